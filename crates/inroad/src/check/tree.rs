//! Tests that the edges of a network form a tree on its cells.

use rustc_hash::FxHashMap;

use super::fault::{Fault, require};
use super::map_state::MapState;
use super::move_time::move_time;
use super::total::Total;
use crate::model::Cell;

/// The time of `edges`, if they are steps that form a tree on `cells`. Those must be distinct.
pub(super) fn tree_time(
    map: &MapState,
    cells: &[Cell],
    edges: &[(Cell, Cell)],
) -> Result<Total, Fault> {
    let mut adjacent: FxHashMap<_, _> = cells.iter().map(|&cell| (cell, Vec::new())).collect();
    let mut time = Total::default();
    for &(from, to) in edges {
        let ((here, left), (there, entered)) = (map.walkable(from)?, map.walkable(to)?);
        map.adjoins(from, to)?;
        let has_plain_end = here.is_plain() || there.is_plain();
        require!(has_plain_end, Fragile, to, "neither {from} nor {to} is plain");
        for (near, far) in [(from, to), (to, from)] {
            let is_listed = adjacent.get_mut(&near).map(|others| others.push(far)).is_some();
            require!(is_listed, NotATree, near, "an edge ends on {near}, which is not in `cells`");
        }
        time.add(move_time(map, (from, left), (to, entered))?)?;
    }
    let (root, mut pending) = (cells[0], vec![cells[0]]);
    while let Some(cell) = pending.pop() {
        pending.extend(adjacent.remove(&cell).into_iter().flatten());
    }
    for &cell in cells {
        let is_reached = !adjacent.contains_key(&cell);
        require!(is_reached, Disconnected, cell, "the edges do not connect {cell} to {root}");
    }
    require!(edges.len() < cells.len(), NotATree, None, "the edges form a cycle");
    Ok(time)
}
