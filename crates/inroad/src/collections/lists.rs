//! Many short lists of numbers, in two arrays.

use std::ops::Index;

use crate::model::Stop;
use crate::runtime::Meter;

/// Lists that are numbered from 0, and never change once they are added.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    /// Where each list ends in `members`.
    ends: Vec<u32>,
    members: Vec<u32>,
}

impl Lists {
    /// So many lists, from pairs of a list's number and a member. Each keeps the order of its pairs.
    pub fn from_pairs(
        meter: &mut Meter,
        count: usize,
        pairs: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Result<Self, Stop> {
        let (mut ends, mut total) = (meter.zeroed::<u32>(count)?, 0);
        pairs.clone().for_each(|(list, _)| ends[list as usize] += 1);
        // Each entry is first made its list's start, and comes to the end as the list is filled.
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        meter.tick(u64::from(total) / 2)?;
        let mut members = meter.zeroed(total as usize)?;
        pairs.for_each(|(list, member)| {
            members[ends[list as usize] as usize] = member;
            ends[list as usize] += 1;
        });
        Ok(Self { ends, members })
    }

    pub fn push(&mut self, meter: &mut Meter, list: &[u32]) -> Result<(), Stop> {
        meter.reserve(&mut self.members, list.len())?;
        self.members.extend_from_slice(list);
        meter.push(&mut self.ends, self.members.len() as u32)
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: usize) -> &[u32] {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.members[start as usize..self.ends[list] as usize]
    }
}
