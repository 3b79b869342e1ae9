//! A queue for searches that take whole buckets of nodes, and whose keys rise in small steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::Stop;
use crate::runtime::Meter;

const BUCKETS: usize = 256;
/// A bucket with room for so many nodes passes its memory on. Few buckets are in use at a time, and
/// all of them would not fit the cache.
const LARGE: usize = 128;

/// A bucket of nodes for each of the next levels, and a heap for those beyond.
#[derive(Debug)]
pub(crate) struct Ring {
    buckets: Box<[Vec<u32>; BUCKETS]>,
    beyond: BinaryHeap<Reverse<(u64, u32)>>,
    /// The memory of large buckets that are done.
    spare: Vec<Vec<u32>>,
    /// That of the current bucket.
    level: u64,
    /// How many nodes have been taken from the front of that bucket.
    taken: usize,
    /// The nodes in all buckets, with those that have been taken from the front.
    count: usize,
}

impl Default for Ring {
    fn default() -> Self {
        let buckets = Box::new([const { Vec::new() }; BUCKETS]);
        Self { buckets, beyond: BinaryHeap::new(), spare: Vec::new(), level: 0, taken: 0, count: 0 }
    }
}

impl Ring {
    /// Makes it empty, with this as the current level.
    pub fn reset(&mut self, level: u64) {
        while self.count > 0 {
            self.clear_bucket();
            self.level += 1;
        }
        self.beyond.clear();
        self.level = level;
    }

    #[inline(always)]
    fn clear_bucket(&mut self) {
        let bucket = &mut self.buckets[slot(self.level)];
        (self.count, self.taken) = (self.count - bucket.len(), 0);
        bucket.clear();
        if bucket.capacity() >= LARGE {
            self.spare.push(std::mem::take(bucket));
        }
    }

    #[inline(always)]
    pub fn level(&self) -> u64 {
        self.level
    }

    /// Adds nodes, each at its level. One below the current level counts as that one.
    #[inline(always)]
    pub fn push_all(
        &mut self,
        meter: &mut Meter,
        nodes: &[u32],
        levels: &[u64],
    ) -> Result<(), Stop> {
        let (levels, current) = (&levels[..nodes.len()], self.level);
        let mut pushed = 0;
        for next in 0..nodes.len() {
            let bucket = &mut self.buckets[slot(levels[next])];
            if levels[next].wrapping_sub(current) < BUCKETS as u64
                && bucket.len() < bucket.capacity()
            {
                bucket.push(nodes[next]);
                pushed += 1;
            } else {
                self.count += std::mem::take(&mut pushed);
                self.push(meter, levels[next], nodes[next])?;
            }
        }
        self.count += pushed;
        Ok(())
    }

    /// The same for one node.
    #[cold]
    pub fn push(&mut self, meter: &mut Meter, level: u64, node: u32) -> Result<(), Stop> {
        let level = level.max(self.level);
        if level - self.level < BUCKETS as u64 {
            let bucket = &mut self.buckets[slot(level)];
            if bucket.len() == bucket.capacity()
                && let Some(mut larger) = self.spare.pop_if(|spare| spare.capacity() > bucket.len())
            {
                larger.append(bucket);
                *bucket = larger;
            }
            meter.push(bucket, node)?;
            self.count += 1;
        } else {
            meter.reserve_heap(&mut self.beyond)?;
            self.beyond.push(Reverse((level, node)));
        }
        Ok(())
    }

    /// Whether the current bucket is empty.
    #[inline(always)]
    pub fn is_level_done(&self) -> bool {
        self.taken == self.buckets[slot(self.level)].len()
    }

    /// Takes the oldest nodes of the current bucket, but no more than `most`.
    #[inline(always)]
    pub fn take_oldest(&mut self, most: usize) -> &[u32] {
        let left = &self.buckets[slot(self.level)][self.taken..];
        let nodes = &left[..left.len().min(most)];
        self.taken += nodes.len();
        nodes
    }

    /// Takes the newest node of the current bucket.
    #[inline(always)]
    pub fn take_newest(&mut self) -> Option<u32> {
        if self.is_level_done() {
            return None;
        }
        self.count -= 1;
        self.buckets[slot(self.level)].pop()
    }

    /// Goes on from a bucket that is done to the next that has a node. Returns whether there is one.
    #[inline(always)]
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        self.clear_bucket();
        while self.count > 0 && self.buckets[slot(self.level)].is_empty() {
            self.level += 1;
        }
        if !self.beyond.is_empty() {
            self.refill(meter)?;
        }
        Ok(!self.is_level_done())
    }

    /// Moves into the buckets those nodes of the heap that have come within reach.
    #[inline(never)]
    fn refill(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        while let Some(&Reverse((level, node))) = self.beyond.peek() {
            if self.count == 0 {
                self.level = level;
            } else if level - self.level >= BUCKETS as u64 {
                break;
            }
            self.beyond.pop();
            self.push(meter, level, node)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn slot(level: u64) -> usize {
    level as usize % BUCKETS
}
