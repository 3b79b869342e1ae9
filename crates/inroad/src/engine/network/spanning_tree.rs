//! Turns a connected set of cells into a network that pays for its steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::instance::Instance;
use crate::graph::Weight;
use crate::model::{Cell, Network, Stop};
use crate::runtime::Meter;

/// A minimum spanning tree of the `chosen` cells and those to join, by Prim's method, less the
/// branches that lead to no cell to join. No tree among those cells that was found before costs
/// less.
pub(super) fn spanning_tree(
    Instance { grid, groups, .. }: &Instance,
    chosen: impl IntoIterator<Item = Cell>,
    meter: &mut Meter,
) -> Result<Network, Stop> {
    let mut waiting: FxHashSet<Cell> = groups.cells.iter().copied().chain(chosen).collect();
    let (root, mut steps, mut queued) = (groups.cells[0], Vec::new(), 0u64);
    // Of equal steps the oldest goes first, so that a tree over free ground does not wander.
    let mut queue = BinaryHeap::from([Reverse((Weight::ZERO, queued, root, root))]);
    while let Some(Reverse((time, _, from, to))) = queue.pop() {
        if !waiting.remove(&to) {
            continue;
        }
        meter.tick(16)?;
        meter.push(&mut steps, (from, to, time))?;
        for edge in grid.steps_from(grid.node(to)) {
            if edge.suits_network() && waiting.contains(&edge.far.cell) {
                queued += 1;
                meter.reserve_heap(&mut queue)?;
                queue.push(Reverse((grid.step_time(&edge), queued, to, edge.far.cell)));
            }
        }
    }

    // Each step comes after the one that leads to it, so one pass backwards finds those needed.
    let mut needed: FxHashSet<Cell> = groups.cells.iter().copied().collect();
    for (from, to, _) in steps.iter().rev() {
        if needed.contains(to) {
            needed.insert(*from);
        }
    }
    steps.retain(|(from, to, _)| from != to && needed.contains(to));
    let cells =
        steps.iter().map(|step| step.1).filter(|cell| groups.cells.binary_search(cell).is_err());
    let time = steps.iter().fold(Weight::ZERO, |sum, step| sum + step.2);
    let network = Network::new(cells.collect(), Vec::new(), 0, time.cost());
    Ok(network.with_edges(steps.iter().map(|&(from, to, _)| (from, to)).collect()))
}
