//! A priority queue for searches whose keys never fall.

use crate::Stop;
use crate::search::Meter;

/// An unsigned integer that can order a [`RadixQueue`].
pub(crate) trait Key: Copy + Ord + Default {
    const BITS: usize;

    /// One more than the position of the highest bit in which two keys differ.
    fn bucket(self, other: Self) -> usize;
}

macro_rules! key {
    ($($number:ty),+) => {$(
        impl Key for $number {
            const BITS: usize = Self::BITS as usize;

            #[inline]
            fn bucket(self, other: Self) -> usize {
                (Self::BITS - (self ^ other).leading_zeros()) as usize
            }
        }
    )+};
}
key!(u64, u128);

/// A radix heap. Of equal keys the newest comes first, which takes A* straight across a plateau.
#[derive(Debug)]
pub(crate) struct RadixQueue<K, T> {
    /// The key that was popped last.
    floor: K,
    at_floor: Vec<T>,
    /// Entries by the highest bit in which their key differs from the floor.
    buckets: Vec<Vec<(K, T)>>,
    occupied: u128,
}

impl<K: Key, T> Default for RadixQueue<K, T> {
    fn default() -> Self {
        Self { floor: K::default(), at_floor: Vec::new(), buckets: Vec::new(), occupied: 0 }
    }
}

impl<K: Key, T: Copy> RadixQueue<K, T> {
    pub fn clear(&mut self) {
        self.buckets.resize_with(K::BITS, Vec::new);
        while self.occupied != 0 {
            self.buckets[self.occupied.trailing_zeros() as usize].clear();
            self.occupied &= self.occupied - 1;
        }
        self.at_floor.clear();
        self.floor = K::default();
    }

    /// Adds an entry. A key that rounding has put below the last one popped counts as that one.
    #[inline]
    pub fn push(&mut self, meter: &mut Meter, key: K, value: T) -> Result<(), Stop> {
        if key <= self.floor {
            return meter.push(&mut self.at_floor, value);
        }
        let bucket = key.bucket(self.floor) - 1;
        self.occupied |= 1 << bucket;
        meter.push(&mut self.buckets[bucket], (key, value))
    }

    #[inline]
    pub fn pop(&mut self, meter: &mut Meter) -> Result<Option<(K, T)>, Stop> {
        if self.at_floor.is_empty() && self.occupied != 0 {
            self.raise_floor(meter)?;
        }
        Ok(self.at_floor.pop().map(|value| (self.floor, value)))
    }

    /// No entry has a lower key.
    pub fn floor(&self) -> K {
        self.floor
    }

    fn raise_floor(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let bucket = self.occupied.trailing_zeros() as usize;
        self.occupied &= self.occupied - 1;
        let mut entries = std::mem::take(&mut self.buckets[bucket]);
        self.floor = entries.iter().map(|&(key, _)| key).min().unwrap_or(self.floor);
        let spread = entries.drain(..).try_for_each(|(key, value)| self.push(meter, key, value));
        self.buckets[bucket] = entries;
        spread
    }
}
