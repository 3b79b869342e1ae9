//! A priority queue for searches whose keys never fall.

use crate::model::Stop;
use crate::platform::ones;
use crate::runtime::Meter;

/// The low bits of a key, for each value of which there is a slot.
const SLOT_BITS: u32 = 6;
const SLOTS: usize = 1 << SLOT_BITS;

/// A key that sorts as its bits do.
pub(crate) trait Key: Copy + Ord + Default {
    fn to_bits(self) -> u128;

    fn from_bits(bits: u128) -> Self;
}

impl Key for u64 {
    #[inline(always)]
    fn to_bits(self) -> u128 {
        self.into()
    }

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        bits as Self
    }
}

/// Which of the entries with the least key leaves first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ties {
    /// This takes A* straight across a plateau.
    Newest,
    /// This makes a search breadth-first on a plateau.
    Oldest,
    /// The newest, but the oldest of those that were queued before their key was the least.
    LongestWaiting,
}

/// A radix heap, with a slot for each of the keys that come next.
#[derive(Debug)]
pub(crate) struct RadixHeap<K, T> {
    ties: Ties,
    /// The key that was popped last.
    floor: K,
    /// With [`Ties::Oldest`], entries of that key from the newest to the oldest.
    leaving: Vec<T>,
    /// The entries whose keys differ from the floor in the low bits alone.
    slots: [Vec<T>; SLOTS],
    filled: u64,
    /// The others, by the highest bit in which they differ.
    buckets: Vec<Vec<(K, T)>>,
    occupied: u128,
}

impl<K: Key, T> Default for RadixHeap<K, T> {
    fn default() -> Self {
        Self {
            ties: Ties::Newest,
            floor: K::default(),
            leaving: Vec::new(),
            slots: [const { Vec::new() }; SLOTS],
            filled: 0,
            buckets: Vec::new(),
            occupied: 0,
        }
    }
}

impl<K: Key, T: Copy> RadixHeap<K, T> {
    /// Makes it empty, and ready for a search.
    pub fn reset(&mut self, ties: Ties) {
        self.buckets.resize_with(8 * size_of::<K>(), Vec::new);
        while self.occupied != 0 {
            self.buckets[self.occupied.trailing_zeros() as usize].clear();
            self.occupied &= self.occupied - 1;
        }
        ones(std::mem::take(&mut self.filled)).for_each(|slot| self.slots[slot].clear());
        self.leaving.clear();
        (self.ties, self.floor) = (ties, K::default());
    }

    /// Adds an entry. A key that rounding has put below the last one popped counts as that one.
    #[inline(always)]
    pub fn push(&mut self, meter: &mut Meter, key: K, value: T) -> Result<(), Stop> {
        let key = key.max(self.floor);
        if let Some(bucket) = ((key.to_bits() ^ self.floor.to_bits()) >> SLOT_BITS).checked_ilog2()
        {
            self.occupied |= 1 << bucket;
            return meter.push(&mut self.buckets[bucket as usize], (key, value));
        }
        self.filled |= 1 << slot(key);
        meter.push(&mut self.slots[slot(key)], value)
    }

    #[inline(always)]
    pub fn pop(&mut self, meter: &mut Meter) -> Result<Option<(K, T)>, Stop> {
        if let Some(value) = self.leaving.pop() {
            return Ok(Some((self.floor, value)));
        }
        if self.slots[slot(self.floor)].is_empty() {
            self.raise_floor(meter)?;
        }
        let mut next = &mut self.slots[slot(self.floor)];
        if self.ties == Ties::Oldest && next.len() > 1 {
            next.reverse();
            std::mem::swap(next, &mut self.leaving);
            next = &mut self.leaving;
        }
        Ok(next.pop().map(|value| (self.floor, value)))
    }

    /// Puts all entries that have the least key in place of those in `batch`. Returns whether there
    /// are any. It is not for a search that also calls [`pop`](Self::pop).
    #[inline]
    pub fn pop_all(&mut self, meter: &mut Meter, batch: &mut Vec<T>) -> Result<bool, Stop> {
        if self.slots[slot(self.floor)].is_empty() {
            self.raise_floor(meter)?;
        }
        batch.clear();
        std::mem::swap(batch, &mut self.slots[slot(self.floor)]);
        Ok(!batch.is_empty())
    }

    /// No entry has a lower key.
    pub fn floor(&self) -> K {
        self.floor
    }

    fn raise_floor(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.filled &= !(1 << slot(self.floor));
        if self.filled != 0 {
            let high_bits = self.floor.to_bits() >> SLOT_BITS << SLOT_BITS;
            self.floor = K::from_bits(high_bits | u128::from(self.filled.trailing_zeros()));
        } else if self.occupied != 0 {
            // The least key of the lowest bucket is the new floor, which moves each of the bucket's
            // entries to a lower one. So no entry moves more often than its key has bits.
            let bucket = self.occupied.trailing_zeros() as usize;
            self.occupied &= self.occupied - 1;
            let mut entries = std::mem::take(&mut self.buckets[bucket]);
            self.floor = entries.iter().map(|&(key, _)| key).min().unwrap_or(self.floor);
            entries.drain(..).try_for_each(|(key, value)| self.push(meter, key, value))?;
            self.buckets[bucket] = entries;
        }
        if self.ties == Ties::LongestWaiting {
            self.slots[slot(self.floor)].reverse();
        }
        Ok(())
    }
}

#[inline(always)]
fn slot(key: impl Key) -> usize {
    key.to_bits() as usize % SLOTS
}
