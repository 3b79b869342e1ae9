//! The cells of a named place, which come and go in constant time.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Cell, CellBits};
use crate::platform::OutOfMemory;

/// Distinct cells, in the order given. Its indices are made on first use, and then kept true.
#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct NamedPlace {
    cells: Vec<Cell>,
    #[cfg_attr(feature = "serde", serde(skip))]
    positions: OnceLock<FxHashMap<Cell, usize>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    bits: OnceLock<CellBits>,
}

/// An edit of the list of cells. Each has an exact inverse.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Splice {
    /// The cell that had this position, if any, goes to the end.
    Insert(usize, Cell),
    /// The last cell takes this position.
    Remove(usize),
    Replace(usize, Cell),
}

impl NamedPlace {
    pub fn new(mut cells: Vec<Cell>) -> Self {
        // A mask or a layer gives its cells in reading order, and so needs no index to be distinct.
        if cells.is_sorted_by(|a, b| a < b) {
            return Self { cells, ..Self::default() };
        }
        let mut positions = FxHashMap::default();
        cells.retain(|&cell| {
            let next = positions.len();
            *positions.entry(cell).or_insert(next) == next
        });
        Self { cells, positions: positions.into(), bits: OnceLock::new() }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn position(&self, cell: Cell) -> Option<usize> {
        let positions = || self.cells.iter().copied().zip(0..).collect();
        self.positions.get_or_init(positions).get(&cell).copied()
    }

    /// Its cells as bits, on a map of this size.
    pub fn bits(&self, size: (usize, usize)) -> Result<&CellBits, OutOfMemory> {
        if let Some(bits) = self.bits.get() {
            return Ok(bits);
        }
        let mut bits = CellBits::default().fitted(size)?;
        self.cells.iter().for_each(|&cell| bits.insert(cell));
        Ok(self.bits.get_or_init(|| bits))
    }

    /// Makes an edit. Returns its inverse, and the cells that went and came.
    pub fn splice(&mut self, splice: Splice) -> (Splice, [Option<Cell>; 2]) {
        let (position, inverse, went, came) = match splice {
            Splice::Insert(position, cell) => {
                let end = self.cells.len();
                self.cells.push(cell);
                self.cells.swap(position, end);
                (position, Splice::Remove(position), None, Some(cell))
            }
            Splice::Remove(position) => {
                let old = self.cells.swap_remove(position);
                (position, Splice::Insert(position, old), Some(old), None)
            }
            Splice::Replace(position, cell) => {
                let old = std::mem::replace(&mut self.cells[position], cell);
                (position, Splice::Replace(position, old), Some(old), Some(cell))
            }
        };
        if let Some(positions) = self.positions.get_mut() {
            went.inspect(|cell| _ = positions.remove(cell));
            for moved in [position, self.cells.len().wrapping_sub(1)] {
                positions.extend(self.cells.get(moved).map(|&cell| (cell, moved)));
            }
        }
        if let Some(bits) = self.bits.get_mut() {
            went.inspect(|&cell| bits.remove(cell));
            came.inspect(|&cell| bits.insert(cell));
        }
        (inverse, [went, came])
    }
}
