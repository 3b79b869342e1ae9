//! Numbers for values.

use std::hash::Hash;
use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::model::Stop;
use crate::runtime::Meter;

/// An [`IndexSet`] that counts its memory. It gives each distinct value the next number, so that
/// states are cheap to hash and compare.
#[derive(Debug)]
pub(crate) struct Interner<T>(IndexSet<T, FxBuildHasher>);

impl<T: Eq + Hash> Interner<T> {
    /// The number of a value that owns `bytes` of the heap, and whether it is new.
    #[inline]
    pub fn intern(
        &mut self,
        meter: &mut Meter,
        value: T,
        bytes: usize,
    ) -> Result<(u32, bool), Stop> {
        /// What the allocator adds to each allocation.
        const OVERHEAD: usize = 32;
        if self.0.len() == self.0.capacity() {
            self.grow(meter)?;
        }
        let (number, is_new) = self.0.insert_full(value);
        if is_new && bytes > 0 {
            meter.charge_small(bytes + OVERHEAD)?;
        }
        Ok((number as u32, is_new))
    }

    /// Doubles the room, and keeps the numbers within a `u32`.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        /// Beside each value the set keeps its hash, and a place in a table that is never full.
        const BOOKKEEPING: usize = 20;
        let more = self.0.len().max(7);
        if more > i32::MAX as usize {
            return Err(Stop::Memory);
        }
        meter.charge(more.saturating_mul(size_of::<T>() + BOOKKEEPING))?;
        self.0.try_reserve_exact(more).map_err(|_| Stop::Memory)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T> Index<u32> for Interner<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        &self.0[number as usize]
    }
}
