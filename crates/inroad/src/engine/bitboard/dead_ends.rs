//! The parts of a map in which there is only one way to go.
//!
//! **Why it is exact.** Cells with one neighbour are taken off the map until none is left. Those
//! form trees, each of which hangs from one cell that stays, so a shortest walk can only climb out
//! of the start's tree, cross the cells that stay, and descend into the goal's.

use super::rows::{Rows, SIDE};
use crate::graph::bit_rows::Run;
use crate::model::{Cell, Heading};
use crate::platform::ones;

/// The way out of a dead end, as far as its next turn.
#[derive(Debug, Clone, Copy)]
struct Climb {
    heading: Heading,
    steps: u8,
    /// The index of the cell where it ends.
    to: u16,
    /// The climbs from here to the top of the tree, this one included.
    depth: u16,
}

#[derive(Debug)]
pub(super) struct DeadEnds {
    /// For each cell, by [`index`]. The depth of a cell that stays is 0.
    climbs: Vec<Climb>,
}

impl DeadEnds {
    pub fn find(open: &Rows) -> Self {
        let top = Climb { heading: Heading::East, steps: 0, to: 0, depth: 0 };
        let mut climbs = vec![top; SIDE * SIDE];
        for (cell, heading) in peel(open.clone()).into_iter().rev() {
            let to = index(cell.step(heading));
            let next = climbs[usize::from(to)];
            let longer = Climb { steps: next.steps + 1, ..next };
            let turn = Climb { heading, steps: 1, to, depth: next.depth + 1 };
            let goes_on = (next.depth > 0) & (next.heading == heading);
            climbs[usize::from(index(cell))] =
                std::hint::select_unpredictable(goes_on, longer, turn);
        }
        Self { climbs }
    }

    /// Climbs from two cells until their ways meet, or both are out of the dead ends. Appends the
    /// runs of each to its list, and returns where they end.
    pub fn climb(&self, cells: [Cell; 2], runs: [&mut Vec<Run>; 2]) -> [Cell; 2] {
        let ([mut a, mut b], [runs_a, runs_b]) = (cells.map(index), runs);
        let depth = |at: u16| self.climbs[usize::from(at)].depth;
        let climb = |at: u16, runs: &mut Vec<Run>| {
            let Climb { heading, steps, to, .. } = self.climbs[usize::from(at)];
            runs.push((heading, steps.into()));
            to
        };
        let shared = depth(a).min(depth(b));
        (shared..depth(a)).for_each(|_| a = climb(a, runs_a));
        (shared..depth(b)).for_each(|_| b = climb(b, runs_b));
        for _ in 0..shared {
            if a == b {
                break;
            }
            (a, b) = (climb(a, runs_a), climb(b, runs_b));
        }
        [a, b].map(|at| Cell::new(i32::from(at) % SIDE as i32, i32::from(at) / SIDE as i32))
    }
}

fn index(cell: Cell) -> u16 {
    (cell.y * SIDE as i32 + cell.x) as u16
}

/// The cells of the dead ends with the step out of each, every cell before the one it steps to.
fn peel(mut left: Rows) -> Vec<(Cell, Heading)> {
    let mut peeled = Vec::with_capacity(SIDE * SIDE);
    for y in 0..SIDE as i32 {
        let [east, south, west, north] = beside(&left, y);
        let several = east & west | south & north | (east | west) & (south | north);
        for x in ones((east | south | west | north) & !several) {
            let mut cell = Cell::new(x as i32, y);
            while let Some(heading) = only_exit(&left, cell) {
                left[cell.y] &= !(1 << cell.x);
                peeled.push((cell, heading));
                cell = cell.step(heading);
            }
        }
    }
    peeled
}

/// For each of [`Heading::SIDES`], the cells of a row that have a neighbour that way.
#[inline]
fn beside(cells: &Rows, y: i32) -> [u64; 4] {
    [cells[y] >> 1, cells[y + 1], cells[y] << 1, cells[y - 1]].map(|row| row & cells[y])
}

#[inline]
fn only_exit(cells: &Rows, cell: Cell) -> Option<Heading> {
    let beside = beside(cells, cell.y);
    let exits: u64 = (0..4).map(|side| (beside[side] >> cell.x & 1) << side).sum();
    exits.is_power_of_two().then(|| Heading::SIDES[exits.trailing_zeros() as usize])
}
