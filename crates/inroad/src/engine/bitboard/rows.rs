//! Sets of cells of a small map, and straight walks on it.

use std::ops::{Index, IndexMut};

use crate::model::{Cell, Heading};

/// So many steps one way, or none.
pub(super) type Run = (Heading, u32);

/// The most columns and rows.
pub(crate) const SIDE: usize = 64;

/// A word for each row, with a bit for each cell. The rows just off the map can be read too.
#[derive(Debug, Clone)]
pub(super) struct Rows([u64; SIDE + 2]);

impl Rows {
    pub fn has(&self, cell: Cell) -> bool {
        self[cell.y] >> cell.x & 1 == 1
    }
}

impl Default for Rows {
    fn default() -> Self {
        Self([0; SIDE + 2])
    }
}

impl Index<i32> for Rows {
    type Output = u64;

    #[inline]
    fn index(&self, y: i32) -> &u64 {
        &self.0[(y + 1) as usize]
    }
}

impl IndexMut<i32> for Rows {
    #[inline]
    fn index_mut(&mut self, y: i32) -> &mut u64 {
        &mut self.0[(y + 1) as usize]
    }
}
