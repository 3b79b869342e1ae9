//! The plainest way to get stuck: to fetch each use that can run out, and waste it on whatever is nearest.

use crate::graph::Fate;
use crate::model::{Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Features, Inventory, Navigator, Task};

/// It takes a search to fetch each item, and one to find the nearest cell for each use.
const MOST_SEARCHES: usize = 256;

/// A plan that keeps off the goal and ends with nothing left to use, if there is anything to waste.
/// Whether it is stuck is for a route to say.
pub(crate) fn squander(meter: &mut Meter, task: &Task) -> Result<Option<Plan>, Stop> {
    let (grid, start) = (&task.grid, task.sources[0]);
    let is_goal = |cell| task.goal().is_some_and(|goal| goal.contains(cell));
    if task.features().has_any(Features::MODAL) || is_goal(start) {
        return Ok(None);
    }
    let mut navigator = Navigator::new(task, start, |_| None, 1);
    let is_spent = |item| grid.tools.iter().any(|tool| tool.spends == Some(item));
    let is_supply = |inventory: &Inventory, cell| {
        !is_goal(cell) && inventory.item_at(cell).is_some_and(is_spent)
    };
    for _ in 0..MOST_SEARCHES {
        let mut tools = 0..grid.tools.len();
        let is_left = |&tool: &usize| task.can_run_out(tool) && navigator.inventory.can_use(tool);
        let Some(tool) = tools.find(is_left) else {
            if task.has(Feature::Items)
                && navigator.walk(meter, |cell| !is_goal(cell), is_supply)?
            {
                continue;
            }
            break;
        };
        let changed = navigator.traveller.changed_cells();
        let aim_from = |cell: Cell| {
            let mut aims = grid.neighbours(cell).map(|(_, aim)| aim);
            aims.find(|aim| grid.terrain(*aim).changed_by(tool) && !changed.contains(aim))
        };
        let fate = |_: &Inventory, cell| match is_goal(cell) {
            true => Fate::Dropped,
            false => Fate::of(aim_from(cell).is_some(), true),
        };
        let Some(hops) = navigator.find(meter, fate)? else { break };
        let aim = navigator.follow(hops).then(|| aim_from(navigator.traveller.here())).flatten();
        if aim.and_then(|aim| navigator.traveller.use_tool(tool, aim, aim)).is_none() {
            return Ok(None);
        }
        navigator.inventory.pay_for(tool);
    }
    Ok(Some(navigator.traveller.finish()).filter(|plan| plan.uses().next().is_some()))
}
