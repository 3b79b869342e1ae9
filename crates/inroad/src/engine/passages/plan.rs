//! From the tunnels to dig to a plan, which fetches the nearest item whenever it cannot go on.

use super::graph::{Dig, PassageGraph};
use crate::graph::Placement;
use crate::model::{Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Navigator, Task};

/// A walk goes this many steps round to spare a use that is free.
const DETOUR: u64 = 1 << 10;

pub(super) fn follow(
    meter: &mut Meter,
    task: &Task,
    graph: &PassageGraph,
    (start, digs): (Cell, Vec<usize>),
) -> Result<Option<Plan>, Stop> {
    let opener = |cell| graph.free_tool(task.grid.terrain(cell));
    let (mut navigator, anywhere) = (Navigator::new(task, start, opener, DETOUR), |_| true);
    for dig in digs {
        let Dig { from, placement: Placement { tool, at, aim }, .. } = graph.digs[dig];
        if !navigator.fetch_and_walk(meter, Some(tool), anywhere, |cell| cell == from)? {
            return Ok(None);
        }
        // Earlier uses may have changed all that this one would.
        if navigator.traveller.use_tool(tool, at, aim).is_some() {
            navigator.inventory.pay_for(tool);
        }
    }
    for visit in &task.visits {
        if !navigator.fetch_and_walk(meter, None, anywhere, |cell| cell == *visit)? {
            return Ok(None);
        }
    }
    for target in &task.targets {
        if !navigator.fetch_and_walk(meter, None, anywhere, |cell| target.contains(cell))? {
            return Ok(None);
        }
    }
    Ok(Some(navigator.traveller.finish()))
}
