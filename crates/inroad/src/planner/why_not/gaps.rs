//! The gaps that a body is too large for.

use crate::graph::Grid;
use crate::model::{Barrier, Cell, Heading};

/// The cells of each row or column that leads from a barrier to something solid, and is shorter than
/// that side of the body. They are in reading order.
pub(super) fn find(grid: &Grid, barriers: &[Barrier]) -> Vec<Cell> {
    let is_solid = |cell: Cell| !grid.terrain(cell).passable();
    let mut gaps = Vec::new();
    for &wall in barriers.iter().flat_map(|barrier| &barrier.cells).filter(|&&cell| is_solid(cell))
    {
        for heading in Heading::SIDES {
            let side = if heading.dx() == 0 { grid.body.1 } else { grid.body.0 };
            let line = (1..=side).map(|steps| wall.run(heading, steps));
            if let Some(width) = line.clone().position(is_solid) {
                gaps.extend(line.take(width));
            }
        }
    }
    gaps.sort_unstable();
    gaps.dedup();
    gaps
}
