//! Tells that a goal is walled in, without a search of all that the start can reach.

use super::{CompiledTerrain, Grid, Targets};
use crate::model::Cell;

/// The flood keeps to a square of this side around the goal.
const SIDE: i32 = u128::BITS as i32;

/// Whether the cells from which steps lead to the goal all lie near it, and the start is not one of
/// them, nor is the end of a link. Only cells that are `open` are stood on.
///
/// The flood is depth-first, and heads for the start. So it soon ends where there is a way.
pub(crate) fn is_walled_in(
    grid: &Grid,
    start: Cell,
    goal: &Targets,
    open: impl Fn(&CompiledTerrain) -> bool,
) -> bool {
    let corner = goal.cells()[0].offset(-SIDE / 2, -SIDE / 2);
    let mut seen = [0u128; SIDE as usize];
    let mut stack = Vec::with_capacity(256);
    // Returns whether the flood is still shut in.
    let mut visit = |stack: &mut Vec<Cell>, cell: Cell| {
        let Some(index) = cell.offset(-corner.x, -corner.y).index(SIDE as usize, SIDE as usize)
        else {
            return false;
        };
        let (row, bit) = (&mut seen[index / SIDE as usize], 1 << (index % SIDE as usize));
        if *row & bit == 0 && open(grid.terrain(cell)) {
            stack.push(cell);
        }
        *row |= bit;
        cell != start && !(grid.links.is_some() && grid.is_link_end(cell))
    };
    if !goal.cells().iter().all(|&cell| visit(&mut stack, cell)) {
        return false;
    }
    let distance = |cell: &Cell| cell.x.abs_diff(start.x) + cell.y.abs_diff(start.y);
    while let Some(cell) = stack.pop() {
        let older = stack.len();
        if !grid.steps(grid.node(cell), true).all(|step| visit(&mut stack, step.far.cell)) {
            return false;
        }
        if let Some(nearest) = (older..stack.len()).min_by_key(|&new| distance(&stack[new])) {
            let top = stack.len() - 1;
            stack.swap(nearest, top);
        }
    }
    true
}
