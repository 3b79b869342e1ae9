//! A set of cells that a search can test in one step.

use super::Cell;
use crate::platform::{OutOfMemory, zeroed};

/// A bit for each cell of a map and its ring. The system clears its memory as it is touched, so a
/// small set on a huge map costs little.
#[derive(Debug, Clone, Default)]
pub(crate) struct CellBits {
    bytes: Vec<u8>,
    stride: usize,
}

impl CellBits {
    /// This set, which must be empty, for a map of any size.
    pub fn fitted(self, (width, height): (usize, usize)) -> Result<Self, OutOfMemory> {
        let stride = width + 2;
        // A run that begins on the last cell reads one byte more.
        let length = (stride * (height + 2)).div_ceil(8) + 1;
        let bytes = if self.bytes.len() < length { zeroed(length)? } else { self.bytes };
        Ok(Self { bytes, stride })
    }

    #[inline(always)]
    fn position(&self, cell: Cell) -> usize {
        (cell.y + 1) as usize * self.stride + (cell.x + 1) as usize
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        let position = self.position(cell);
        self.bytes[position / 8] >> (position % 8) & 1 == 1
    }

    /// A bit for each of the eight cells from this one eastward. Those beyond the ring mean nothing.
    #[inline(always)]
    pub fn run(&self, first: Cell) -> u8 {
        let position = self.position(first);
        let pair = [self.bytes[position / 8], self.bytes[position / 8 + 1]];
        (u16::from_le_bytes(pair) >> (position % 8)) as u8
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        let position = self.position(cell);
        self.bytes[position / 8] |= 1 << (position % 8);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        let position = self.position(cell);
        self.bytes[position / 8] &= !(1 << (position % 8));
    }
}
