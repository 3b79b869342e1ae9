//! A queue for small whole keys that never fall.

use crate::model::Stop;
use crate::runtime::Meter;

/// A list of nodes for each key, from zero to the greatest.
#[derive(Debug, Default)]
pub(crate) struct BucketQueue {
    /// For each key, one more than the position of its newest entry.
    newest: Vec<u32>,
    /// A node, and what `newest` was before it came.
    entries: Vec<(u32, u32)>,
    /// No entry has a lower key.
    floor: usize,
}

impl BucketQueue {
    pub fn clear(&mut self) {
        self.newest.clear();
        self.entries.clear();
        self.floor = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, meter: &mut Meter, key: usize, node: u32) -> Result<(), Stop> {
        debug_assert!(key >= self.floor);
        if key >= self.newest.len() {
            let more = key + 64 - self.newest.len();
            meter.reserve(&mut self.newest, more)?;
            self.newest.resize(key + 64, 0);
        }
        meter.push(&mut self.entries, (node, self.newest[key]))?;
        self.newest[key] = self.entries.len() as u32;
        Ok(())
    }

    /// The least key, and the newest node that has it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, usize)> {
        self.floor += self.newest[self.floor..].iter().position(|&entry| entry != 0)?;
        let (node, older) = self.entries[self.newest[self.floor] as usize - 1];
        self.newest[self.floor] = older;
        Some((self.floor, node as usize))
    }
}
