//! Lengths on the ground, in whole units, whatever time the steps take.

use crate::graph::Grid;
use crate::model::{Cell, Heading};

/// 1 and √2, within one part in 10⁹.
const SIDE: u64 = 33_461;
const DIAGONAL: u64 = 47_321;

#[inline]
pub(super) fn length_of(grid: &Grid, step: Heading) -> u64 {
    if step.is_diagonal() && grid.neighbourhood.has_diagonals() { DIAGONAL } else { SIDE }
}

/// That of the shortest walk on an empty map.
#[inline]
pub(super) fn length_between(grid: &Grid, a: Cell, b: Cell) -> u64 {
    if let Some(hexagons) = grid.hexagons {
        return u64::from(hexagons.distance(a, b)) * SIDE;
    }
    let (columns, rows) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    let diagonals = if grid.neighbourhood.has_diagonals() { columns.min(rows) } else { 0 };
    diagonals * DIAGONAL + (columns + rows - 2 * diagonals) * SIDE
}
