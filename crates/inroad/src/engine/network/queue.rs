//! A priority queue for Dijkstra's search.

use crate::model::Stop;
use crate::platform::ones;
use crate::runtime::Meter;

/// A radix heap: no key may be less than the last one popped. Equal keys leave in the order in
/// which they came, so a search over free ground is breadth-first and its paths are short.
/// [`RadixHeap`](crate::collections::RadixHeap) gives the newest first, which would make them wander.
#[derive(Debug)]
pub(super) struct Queue<T> {
    last: u64,
    /// Values with the key `last`, which leave from the back.
    leaving: Vec<T>,
    /// Values with the key `last` that came after those.
    arriving: Vec<T>,
    /// The other entries, by the highest bit in which their key differs from `last`.
    buckets: [Vec<(u64, T)>; u64::BITS as usize],
    /// A bit for each bucket that is not empty.
    filled: u64,
}

impl<T: Copy> Queue<T> {
    pub fn new() -> Self {
        let buckets = std::array::from_fn(|_| Vec::new());
        Self { last: 0, leaving: Vec::new(), arriving: Vec::new(), buckets, filled: 0 }
    }

    pub fn clear(&mut self) {
        ones(self.filled).for_each(|bucket| self.buckets[bucket].clear());
        self.leaving.clear();
        self.arriving.clear();
        (self.last, self.filled) = (0, 0);
    }

    #[inline]
    pub fn push(&mut self, key: u64, value: T, meter: &mut Meter) -> Result<(), Stop> {
        debug_assert!(key >= self.last);
        let Some(bucket) = (key ^ self.last).checked_ilog2() else {
            return meter.push(&mut self.arriving, value);
        };
        self.filled |= 1 << bucket;
        meter.push(&mut self.buckets[bucket as usize], (key, value))
    }

    #[inline]
    pub fn pop(&mut self, meter: &mut Meter) -> Result<Option<(u64, T)>, Stop> {
        if self.leaving.is_empty() {
            self.refill(meter)?;
        }
        Ok(self.leaving.pop().map(|value| (self.last, value)))
    }

    fn refill(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.arriving.is_empty() && self.filled != 0 {
            let lowest = self.filled.trailing_zeros() as usize;
            self.filled &= self.filled - 1;
            let mut entries = std::mem::take(&mut self.buckets[lowest]);
            self.last = entries.iter().fold(u64::MAX, |least, entry| least.min(entry.0));
            entries.drain(..).try_for_each(|(key, value)| self.push(key, value, meter))?;
            self.buckets[lowest] = entries;
        }
        self.arriving.reverse();
        std::mem::swap(&mut self.leaving, &mut self.arriving);
        Ok(())
    }
}
