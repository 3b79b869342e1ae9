//! Arrays over the map that are cleared at the cost of what was written.

use std::ops::Index;

use crate::model::Stop;
use crate::platform::{Zeroable, prefetch};
use crate::runtime::Meter;

/// An array that is all zeros at the start of each search. Only the blocks that were written are
/// cleared again, so a short search on a huge map stays short.
#[derive(Debug)]
pub(crate) struct Scratch<T> {
    values: Vec<T>,
    is_dirty: Vec<u8>,
    dirty: Vec<u32>,
}

impl<T: Zeroable + Copy + Default> Scratch<T> {
    /// The values that are cleared together.
    const BLOCK: usize = (256 / size_of::<T>() + 1).next_power_of_two();

    /// Makes the first `length` values zero.
    pub fn reset(&mut self, meter: &mut Meter, length: usize) -> Result<(), Stop> {
        if self.values.len() < length {
            *self = Self::default();
            let blocks = length.div_ceil(Self::BLOCK);
            (self.is_dirty, self.dirty) = (meter.zeroed(blocks)?, meter.with_capacity(blocks)?);
            self.values = meter.zeroed(blocks * Self::BLOCK)?;
        }
        for block in self.dirty.drain(..).map(|block| block as usize) {
            self.is_dirty[block] = 0;
            self.values[block * Self::BLOCK..][..Self::BLOCK].fill(T::default());
        }
        Ok(())
    }

    pub fn into_vec(self) -> Vec<T> {
        self.values
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.values, index);
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        self.mark(index / Self::BLOCK);
        &mut self.values[index]
    }

    /// One value or more, from the `first` on.
    #[inline(always)]
    pub fn slice_mut(&mut self, first: usize, length: usize) -> &mut [T] {
        for block in first / Self::BLOCK..(first + length).div_ceil(Self::BLOCK) {
            self.mark(block);
        }
        &mut self.values[first..][..length]
    }

    #[inline(always)]
    fn mark(&mut self, block: usize) {
        if self.is_dirty[block] == 0 {
            self.is_dirty[block] = 1;
            self.dirty.push(block as u32);
        }
    }
}

impl<T> Default for Scratch<T> {
    fn default() -> Self {
        Self { values: Vec::new(), is_dirty: Vec::new(), dirty: Vec::new() }
    }
}

impl<T> Index<usize> for Scratch<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}
