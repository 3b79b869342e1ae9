//! The keys that every plan must fetch.

use super::legs::LegSearch;
use crate::graph::{Sense, item_bit};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// The task with more cells to visit, if there are any: each is the only one that gives an item
/// without which the goal, or a cell to visit, is out of reach.
pub(super) fn as_visits<'w>(meter: &mut Meter, task: &Task<'w>) -> Result<Option<Task<'w>>, Stop> {
    let grid = &task.grid;
    let needed = grid.terrains_present().fold(0, |items, terrain| items | item_bit(terrain.needs));
    let (lacking, mut visits) = (needed & !task.items_held(), task.visits.clone());
    if lacking == 0 {
        return Ok(None);
    }
    let mut walks = LegSearch::new(grid, None);
    for item in ones(lacking) {
        let mut givers = grid.cells().filter(|&cell| grid.terrain(cell).gives == Some(item as u8));
        let (Some(key), None) = (givers.next(), givers.next()) else { continue };
        walks.set_keys(!(1 << item));
        walks.start(meter, &task.sources, Sense::Forward)?;
        while walks.settle(meter)?.is_some() {}
        let is_reached = |&cell: &Cell| walks.has_reached(cell);
        if !(task.visits.iter().all(is_reached) && task.targets[0].cells().iter().any(is_reached)) {
            visits.push(key);
        }
    }
    visits.sort_unstable();
    visits.dedup();
    Ok((visits.len() > task.visits.len()).then(|| task.derive(|task| task.visits = visits)))
}
