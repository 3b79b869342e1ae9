//! Sets of cells of a small map, and straight walks on it.

use std::ops::{Index, IndexMut};

use crate::graph::bit_rows::{Layout, Run};
use crate::model::{Cell, Heading};

/// The most columns and rows.
pub(crate) const SIDE: usize = 64;

/// A word for each row, with a bit for each cell. The rows just off the map can be read too.
#[derive(Debug, Clone)]
pub(super) struct Rows(pub [u64; Rows::LAYOUT.words()]);

impl Rows {
    pub const LAYOUT: Layout = Layout::new(SIDE, SIDE);

    pub fn has(&self, cell: Cell) -> bool {
        self[cell.y] >> cell.x & 1 == 1
    }

    /// A walk through these cells that turns once at most.
    #[inline]
    pub fn direct_walk(&self, from: Cell, to: Cell) -> Option<[Run; 2]> {
        let (columns, rows) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let span = u64::MAX >> (63 - columns) << from.x.min(to.x);
        let turns_at = |corner: Cell| {
            let mut column = from.y.min(to.y)..from.y.max(to.y) + 1;
            self[corner.y] & span == span && column.all(|y| self.has(Cell::new(corner.x, y)))
        };
        let across = (if to.x < from.x { Heading::West } else { Heading::East }, columns);
        let down = (if to.y < from.y { Heading::North } else { Heading::South }, rows);
        if turns_at(Cell::new(to.x, from.y)) {
            return Some([across, down]);
        }
        turns_at(Cell::new(from.x, to.y)).then_some([down, across])
    }
}

impl Default for Rows {
    fn default() -> Self {
        Self([0; Self::LAYOUT.words()])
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
