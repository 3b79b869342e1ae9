//! Which part of a field is wanted, so that an engine may leave out the rest.

use super::{Feature, Task};
use crate::collections::BitSet;
use crate::graph::{Grid, Score, Weight};
use crate::model::Cell;

/// Any engine may answer for the whole map all the same.
#[derive(Debug, Default)]
pub(crate) enum Wanted {
    #[default]
    Map,
    /// With the moves of each cell's plan, for a search that is to be repaired.
    MapAndRanks,
    /// The cells that have a value, as a list.
    Reached,
    /// The values of these cells, which are in reading order. Those of the others may be wrong.
    Cells(Vec<Cell>),
}

impl Wanted {
    pub fn is_whole_map(&self) -> bool {
        matches!(self, Self::Map | Self::MapAndRanks)
    }

    /// Takes the cells that are not wanted out of a set of the grid's indices.
    pub fn narrow(&self, grid: &Grid, set: &mut BitSet) {
        if let Self::Cells(cells) = self {
            let indices = cells.iter().map(|&cell| grid.index(cell));
            let kept: Vec<usize> = indices.filter(|&index| set.contains(index)).collect();
            set.0.fill(0);
            for index in kept {
                set.insert(index);
            }
        }
    }

    /// The cells after which a search may stop.
    pub fn awaited(&self) -> Awaited<'_> {
        Awaited(if let Self::Cells(cells) = self { Some(cells) } else { None })
    }
}

/// The cells that are not yet known to be settled, unless a search must run to its end.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Awaited<'w>(Option<&'w [Cell]>);

impl Awaited<'_> {
    /// Whether the search may stop. A cell that is found settled is not asked about again.
    #[inline(always)]
    pub fn are_settled(&mut self, is_settled: impl Fn(Cell) -> bool) -> bool {
        let Some(cells) = &mut self.0 else { return false };
        while let [first, rest @ ..] = cells
            && is_settled(*first)
        {
            *cells = rest;
        }
        cells.is_empty()
    }
}

impl Task<'_> {
    /// Whether a field gives the value of a cell that its search has reached. A search from the goal
    /// passes through blocked cells, but no plan starts on one.
    #[inline]
    pub fn shows(&self, cell: Cell) -> bool {
        let grid = &self.grid;
        grid.world.index(cell).is_some() && (!self.backward || grid.terrain(cell).walkable)
    }

    /// No step adds less to the first measure.
    pub fn least_step(&self) -> Weight {
        self.order.first_of(Score { effort: 0, time: self.grid.least_step_time() })
    }

    /// Whether the fewest moves break the ties of a field's plans. Where steps may cost nothing, an
    /// allocation needs that too, or one source would take all the level ground from the others.
    pub fn counts_moves(&self) -> bool {
        self.has(Feature::Flow) || self.wants_allocation() && self.least_step() == Weight::ZERO
    }
}
