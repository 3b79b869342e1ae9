//! A* search that takes a whole row at a time.
//!
//! **Why it is exact.** Call a step *free* if it goes east or toward the target's row, and a
//! *detour* otherwise. The reverse of either is the other, so between two cells the walk with the
//! fewest detours is the shortest. Round `k` finds the cells that take `k` of them: one detour
//! from the last round's cells, then any free steps. Those never lead back to an earlier row of the
//! sweep, and along a row they are the carries of one addition.
//!
//! The rounds of two neighbours differ by at most one, so their parity tells which is the nearer.

use super::rows::{Rows, Run, SIDE};
use crate::model::{Cell, Heading};

pub(super) struct Search<'o> {
    open: &'o Rows,
    source: Cell,
    target: Cell,
    unseen: Rows,
    /// The cells of the latest round.
    frontier: Rows,
    /// The cells of the odd rounds.
    odd: Rows,
}

impl<'o> Search<'o> {
    /// A search between two open cells. It is fastest if the target is the further east.
    #[inline]
    pub fn new(open: &'o Rows, source: Cell, target: Cell) -> Self {
        let (frontier, odd) = Default::default();
        Self { open, source, target, unseen: open.clone(), frontier, odd }
    }

    /// Runs until the target is reached, and counts the rows `swept`. Returns whether it was.
    pub fn run(&mut self, swept: &mut u32) -> bool {
        let Self { source, target, .. } = *self;
        let (mut top, mut bottom) = (source.y.min(target.y), source.y.max(target.y));
        let first = |y: i32| u64::from(y == source.y) << source.x;
        let (mut above, mut below, mut parity) = (first(top), first(bottom), 0);
        loop {
            for y in top..target.y {
                above = self.sweep(y, self.frontier[y + 1], above, parity);
            }
            for y in (target.y + 1..bottom + 1).rev() {
                below = self.sweep(y, self.frontier[y - 1], below, parity);
            }
            self.sweep(target.y, 0, above | below, parity);
            *swept = swept.saturating_add(top.abs_diff(bottom) + 1);
            if !self.unseen.has(target) {
                return true;
            }
            while top < target.y && self.frontier[top] == 0 {
                top += 1;
            }
            while bottom > target.y && self.frontier[bottom] == 0 {
                bottom -= 1;
            }
            if self.frontier[top] | self.frontier[bottom] == 0 {
                return false;
            }
            (top, bottom) = ((top - 1).max(0), (bottom + 1).min(SIDE as i32 - 1));
            (above, below, parity) = (0, 0, !parity);
        }
    }

    /// Takes a row through a round, and returns its new cells. It is entered by a detour from the
    /// row that comes next, or by a free step from the one before.
    #[inline(always)]
    fn sweep(&mut self, y: i32, detours: u64, free: u64, parity: u64) -> u64 {
        let unseen = self.unseen[y];
        let entered = (self.frontier[y] >> 1 | detours | free) & unseen;
        // Adding a bit to its run of ones clears the run from there eastward.
        let new = entered | unseen & !unseen.wrapping_add(entered);
        (self.frontier[y], self.unseen[y]) = (new, unseen ^ new);
        self.odd[y] |= new & parity;
        new
    }

    /// Continues some runs from the target to the source, turning only where it must.
    pub fn trace(&self, runs: &mut Vec<Run>) {
        let mut cell = self.target;
        if matches!(runs.last(), Some((Heading::North | Heading::South, _))) {
            runs.push(self.along_column(&mut cell));
        }
        while cell != self.source {
            runs.extend([self.along_row(&mut cell), self.along_column(&mut cell)]);
        }
    }

    #[inline(always)]
    fn seen(&self, y: i32) -> u64 {
        self.open[y] ^ self.unseen[y]
    }

    /// Moves a cell east or west for as long as that brings it nearer to the source.
    #[inline(always)]
    fn along_row(&self, cell: &mut Cell) -> Run {
        let (seen, odd) = (self.seen(cell.y), self.odd[cell.y]);
        let east = ((seen >> 1 & (odd ^ odd >> 1)) >> cell.x).trailing_ones();
        let west = ((seen << 1 & !(odd ^ odd << 1)) << (63 - cell.x)).leading_ones();
        let (heading, steps) = if west > 0 { (Heading::West, west) } else { (Heading::East, east) };
        *cell = cell.run(heading, steps);
        (heading, steps)
    }

    /// The same, north or south.
    #[inline(always)]
    fn along_column(&self, cell: &mut Cell) -> Run {
        let Cell { x, y: first } = *cell;
        let is_nearer = |y: i32, dy: i32| {
            let is_free = (y - self.target.y) * dy >= 0;
            let turn = (self.odd[y] ^ self.odd[y + dy]) >> x ^ u64::from(is_free);
            self.seen(y + dy) >> x & turn & 1 == 1
        };
        let heading = if is_nearer(first, 1) { Heading::South } else { Heading::North };
        while is_nearer(cell.y, heading.dy()) {
            cell.y += heading.dy();
        }
        (heading, cell.y.abs_diff(first))
    }
}
