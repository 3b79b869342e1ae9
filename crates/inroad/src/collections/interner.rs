//! Numbers for values.

use std::hash::Hash;
use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::Stop;
use crate::runtime::Meter;

/// Gives each distinct value the next number, so that states are cheap to hash and compare.
#[derive(Debug)]
pub(crate) struct Interner<T> {
    values: Vec<Arc<T>>,
    numbers: FxHashMap<Arc<T>, u32>,
}

impl<T: Eq + Hash> Interner<T> {
    /// The number of a value that owns `bytes` of the heap, and whether it is new.
    pub fn intern(
        &mut self,
        meter: &mut Meter,
        value: T,
        bytes: usize,
    ) -> Result<(u32, bool), Stop> {
        /// What the allocator and the reference counts add to each value.
        const OVERHEAD: usize = 64;
        if let Some(&number) = self.numbers.get(&value) {
            return Ok((number, false));
        }
        meter.charge_small(size_of::<T>() + bytes + OVERHEAD)?;
        meter.reserve_entry(&mut self.numbers)?;
        let (number, value) = (self.values.len() as u32, Arc::new(value));
        meter.push(&mut self.values, Arc::clone(&value))?;
        self.numbers.insert(value, number);
        Ok((number, true))
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T> Index<u32> for Interner<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        &self.values[number as usize]
    }
}
