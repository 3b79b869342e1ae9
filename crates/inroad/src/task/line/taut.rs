//! Pulls a walk over even ground taut.
//!
//! The string is that of a square of one cell, so it turns at the centres of cells, and each cell
//! beside it is even too. Between two rows it can move within the columns that are even in both. So
//! where the walk keeps going up, or down, it leads through one gate in each row. The gate that the
//! straight line misses by most is one that the string turns at, which splits the task in two.

use fearless_simd::Simd;

use super::ground::{Ground, Span};
use crate::model::{Cell, Heading};
use crate::platform::vectorized;

/// The cells at which the string turns, and its last, for a walk of some runs from `start`.
pub(super) fn corners(ground: &Ground, start: Cell, runs: &[(Heading, u32)]) -> Vec<Cell> {
    // The string keeps within the box around the walk.
    let (mut end, mut columns, mut rows) = (start, (start.x, start.x), 0);
    for &(heading, steps) in runs {
        end = end.run(heading, steps);
        columns = (columns.0.min(end.x), columns.1.max(end.x));
        rows += if heading.dy() == 0 { 0 } else { steps as usize };
    }
    let mut string = Taut {
        corners: Vec::with_capacity(runs.len() + 2),
        fixed: start,
        dy: 0,
        gates: Vec::with_capacity(rows),
        ends: Vec::new(),
    };
    vectorized!(ground.level, simd => string.follow(simd, ground, runs, columns));
    string.corners
}

struct Taut {
    /// Those that are settled.
    corners: Vec<Cell>,
    /// The last of them, or the start.
    fixed: Cell,
    /// The change of row with which it goes on from there.
    dy: i32,
    /// The gate in each row from there on.
    gates: Vec<Span>,
    /// The corners ahead that are known, as a column and a count of rows, the nearest last.
    ends: Vec<(i32, usize)>,
}

impl Taut {
    #[inline(always)]
    fn follow<S: Simd>(
        &mut self,
        simd: S,
        ground: &Ground,
        runs: &[(Heading, u32)],
        columns: Span,
    ) {
        let mut here = self.fixed;
        // The even cells of this row, and those by which it has come from the last.
        let (mut row, mut behind) = (ground.span(simd, here, columns), (here.x, here.x));
        for &(heading, steps) in runs {
            if heading.dy() == 0 {
                here = here.run(heading, steps);
                continue;
            }
            for _ in 0..steps {
                let next_row = ground.span(simd, here.step(heading), columns);
                let ahead = overlap(row, next_row);
                let gate = overlap(behind, ahead);
                if heading.dy() == self.dy && gate.0 <= gate.1 {
                    self.gates.push(gate);
                } else {
                    self.slide(here, behind, ahead);
                    self.dy = heading.dy();
                }
                (here, row, behind) = (here.step(heading), next_row, ahead);
            }
        }
        self.slide(here, behind, (here.x, here.x));
    }

    /// Settles it as far as a row along which it runs from the span `behind` to the one `ahead`. The
    /// walk passes `here` between them.
    #[inline(never)]
    fn slide(&mut self, here: Cell, behind: Span, ahead: Span) {
        let exit = Cell::new(here.x.clamp(behind.0, behind.1), here.y);
        if exit != self.fixed {
            self.pull(exit.x);
        }
        self.fixed = Cell::new(exit.x.clamp(ahead.0, ahead.1), here.y);
        if self.fixed != exit {
            self.corners.push(self.fixed);
        }
    }

    /// Settles it through all gates, as far as a column of the row after the last.
    fn pull(&mut self, column: i32) {
        let (mut from, mut rows) = (self.fixed.x, 0);
        let mut end = (column, self.gates.len() + 1);
        loop {
            if let Some((post, gate)) = worst_post(from, &self.gates[rows..end.1 - 1], end.0) {
                self.ends.push(std::mem::replace(&mut end, (post, rows + gate + 1)));
                continue;
            }
            (from, rows) = end;
            self.corners.push(Cell::new(from, self.fixed.y + self.dy * rows as i32));
            let Some(next) = self.ends.pop() else { return self.gates.clear() };
            end = next;
        }
    }
}

/// The column of the end of a gate that is furthest in the way of a straight line between two
/// columns, which lie in the rows before and after the gates, and the position of that gate.
#[inline]
fn worst_post(from: i32, gates: &[Span], to: i32) -> Option<(i32, usize)> {
    /// The bits for a position, below those for how far the line misses, so that one maximum finds both.
    const POSITION: u32 = 31;
    let (rows, slope) = ((gates.len() as i64 + 1) << POSITION, i64::from(to - from) << POSITION);
    let (mut line, mut worst) = (0, 0);
    for (position, &(west, east)) in gates.iter().enumerate() {
        line += slope;
        let misses =
            i64::max(i64::from(west - from) * rows - line, line - i64::from(east - from) * rows);
        worst = i64::max(worst, misses | position as i64);
    }
    let position = (worst & ((1 << POSITION) - 1)) as usize;
    let (west, east) = *gates.get(position).filter(|_| worst >> POSITION > 0)?;
    let is_west = i64::from(west - from) * rows > slope * (position as i64 + 1);
    Some((if is_west { west } else { east }, position))
}

#[inline(always)]
fn overlap(one: Span, other: Span) -> Span {
    (one.0.max(other.0), one.1.min(other.1))
}
