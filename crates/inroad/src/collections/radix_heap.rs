//! A priority queue for searches whose keys never fall.

use crate::model::Stop;
use crate::platform::ones;
use crate::runtime::Meter;

/// The low bits of a key, for each value of which there is a slot.
const SLOT_BITS: u32 = 6;
const SLOTS: usize = 1 << SLOT_BITS;

/// An unsigned integer that can order a [`RadixHeap`].
pub(crate) trait Key: Copy + Ord + Default {
    const BITS: usize;

    /// The highest bit in which two keys differ, unless that is one of the low bits.
    fn bucket(self, other: Self) -> Option<usize>;

    fn slot(self) -> usize;

    fn with_slot(self, slot: usize) -> Self;
}

macro_rules! key {
    ($($number:ty),+) => {$(
        impl Key for $number {
            const BITS: usize = Self::BITS as usize;

            #[inline]
            fn bucket(self, other: Self) -> Option<usize> {
                ((self ^ other) >> SLOT_BITS).checked_ilog2().map(|bit| bit as usize)
            }

            #[inline]
            fn slot(self) -> usize {
                self as usize % SLOTS
            }

            #[inline]
            fn with_slot(self, slot: usize) -> Self {
                self >> SLOT_BITS << SLOT_BITS | slot as Self
            }
        }
    )+};
}
key!(u64, u128);

/// A radix heap, with a slot for each of the keys that come next. Of equal keys the newest comes
/// first, which takes A* straight across a plateau.
#[derive(Debug)]
pub(crate) struct RadixHeap<K, T> {
    /// Whether the entries that had to wait for their key come oldest first instead.
    pub rewards_waiting: bool,
    /// The key that was popped last.
    floor: K,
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
            rewards_waiting: false,
            floor: K::default(),
            slots: [const { Vec::new() }; SLOTS],
            filled: 0,
            buckets: Vec::new(),
            occupied: 0,
        }
    }
}

impl<K: Key, T: Copy> RadixHeap<K, T> {
    /// Makes it ready for a search.
    pub fn clear(&mut self) {
        self.buckets.resize_with(K::BITS, Vec::new);
        while self.occupied != 0 {
            self.buckets[self.occupied.trailing_zeros() as usize].clear();
            self.occupied &= self.occupied - 1;
        }
        ones(std::mem::take(&mut self.filled)).for_each(|slot| self.slots[slot].clear());
        self.floor = K::default();
    }

    /// Adds an entry. A key that rounding has put below the last one popped counts as that one.
    #[inline(always)]
    pub fn push(&mut self, meter: &mut Meter, key: K, value: T) -> Result<(), Stop> {
        let key = key.max(self.floor);
        if let Some(bucket) = key.bucket(self.floor) {
            self.occupied |= 1 << bucket;
            return meter.push(&mut self.buckets[bucket], (key, value));
        }
        self.filled |= 1 << key.slot();
        meter.push(&mut self.slots[key.slot()], value)
    }

    #[inline(always)]
    pub fn pop(&mut self, meter: &mut Meter) -> Result<Option<(K, T)>, Stop> {
        if self.slots[self.floor.slot()].is_empty() {
            self.raise_floor(meter)?;
        }
        Ok(self.slots[self.floor.slot()].pop().map(|value| (self.floor, value)))
    }

    /// No entry has a lower key.
    pub fn floor(&self) -> K {
        self.floor
    }

    fn raise_floor(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.filled &= !(1 << self.floor.slot());
        if self.filled != 0 {
            self.floor = self.floor.with_slot(self.filled.trailing_zeros() as usize);
        } else if self.occupied != 0 {
            let bucket = self.occupied.trailing_zeros() as usize;
            self.occupied &= self.occupied - 1;
            let mut entries = std::mem::take(&mut self.buckets[bucket]);
            self.floor = entries.iter().map(|&(key, _)| key).min().unwrap_or(self.floor);
            entries.drain(..).try_for_each(|(key, value)| self.push(meter, key, value))?;
            self.buckets[bucket] = entries;
        }
        if self.rewards_waiting {
            self.slots[self.floor.slot()].reverse();
        }
        Ok(())
    }
}
