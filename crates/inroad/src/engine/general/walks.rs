//! Dijkstra's search over the map with every door, lock and schedule open. No plan is faster.

use crate::graph::{Dijkstra, Grid, Weight};
use crate::model::Stop;
use crate::runtime::Meter;

/// Settles all positions and hubs. `visit` gets the index and time of each, and says whether to go on from it.
pub(super) fn spread(
    meter: &mut Meter,
    (grid, backward): (&Grid, bool),
    search: &mut Dijkstra,
    visit: &mut dyn FnMut(&mut Meter, usize, Weight) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    while let Some((index, time, ())) = search.settle(meter)? {
        if visit(meter, index, time)? {
            leave(meter, (grid, backward), search, (index, time))?;
        }
    }
    Ok(())
}

/// Offers each position or hub that is one edge away from another.
pub(super) fn leave(
    meter: &mut Meter,
    (grid, backward): (&Grid, bool),
    search: &mut Dijkstra,
    (index, time): (usize, Weight),
) -> Result<(), Stop> {
    meter.tick(4 + 4 * u64::from(grid.body.area()))?;
    grid.for_each_edge_of_body(grid.cell_at(index), backward, |edge| {
        let time = time + grid.least_edge_time(&edge);
        search.relax(meter, grid.index(edge.end()), time, ()).map(drop)
    })
}
