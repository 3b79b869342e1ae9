//! Disjoint sets.

use crate::model::Stop;
use crate::runtime::Meter;

/// The numbers below some count, in sets that can be merged.
#[derive(Debug, Clone)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Each number in a set of its own.
    pub fn new(count: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut parents = meter.with_capacity(count)?;
        parents.extend(0..count as u32);
        Ok(Self { parents })
    }

    /// The member that stands for the set.
    #[inline]
    pub fn leader(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            if parent == member {
                return member;
            }
            let grandparent = self.parents[parent as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Puts the set of `member` under the leader of `host`. False if they were one already.
    #[inline]
    pub fn merge(&mut self, host: u32, member: u32) -> bool {
        let (host, member) = (self.leader(host), self.leader(member));
        self.parents[member as usize] = host;
        host != member
    }
}
