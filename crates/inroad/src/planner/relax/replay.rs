//! Checks the plan of a simpler task under the true rules.

use super::odd_cells::is_ordinary;
use crate::model::{Action, Cell, Heading, Plan};
use crate::task::{Inventory, Task, Traveller};

/// The cells that a plan stands on and that are not ordinary, and those that forbid its diagonals.
/// If there are none, it keeps the true rules as it is.
pub(super) fn odd_cells_on(task: &Task, plan: &Plan) -> Vec<Cell> {
    let (grid, mut here, mut cells) = (&task.grid, plan.start(), Vec::new());
    if !is_ordinary(grid, grid.node(here)) {
        cells.push(here);
    }
    for (heading, steps) in plan.runs() {
        for _ in 0..steps {
            if !grid.has_neighbour(here, heading) {
                let sides = [here.offset(heading.dx(), 0), here.offset(0, heading.dy())];
                cells.extend(sides.into_iter().filter(|&side| !grid.terrain(side).plain));
            }
            here = here.step(heading);
            if !is_ordinary(grid, grid.node(here)) {
                cells.push(here);
            }
        }
    }
    cells
}

/// The true plan over the same cells, if there is one. It waits where it must, and opens what the
/// simpler task took as open.
pub(super) fn replay(task: &Task, plan: &Plan) -> Option<Plan> {
    let (grid, start) = (&task.grid, plan.start());
    let (mut traveller, mut inventory) =
        (Traveller::new(task, start, 0), Inventory::new(task, start));
    for action in plan.actions() {
        let aim = match action {
            Action::Move(to) => to,
            Action::Use(used) => used.aim,
            Action::Wait(ticks) => {
                traveller.wait(ticks)?;
                continue;
            }
            Action::Link { link, to } => {
                let mut links = grid.links_at(traveller.here(), false);
                let taken = links.find(|edge| edge.link == link && edge.to.contains(&to))?;
                traveller.take_link(taken.id, to)?;
                inventory.pick_up(to);
                continue;
            }
        };
        let heading = Heading::between(traveller.here(), aim)?;
        if !grid.has_neighbour(traveller.here(), heading) {
            return None;
        }
        let terrain = traveller.look(aim).terrain;
        if !terrain.walkable {
            let (tool, at) = match action {
                Action::Use(used) => {
                    (grid.tools.iter().position(|tool| tool.id == used.tool)?, used.at)
                }
                _ => (terrain.tools().min_by_key(|&tool| grid.tools[tool].effort)?, aim),
            };
            inventory.pay_for(tool)?;
            traveller.use_tool(tool, at, aim)?;
        }
        if action == Action::Move(aim) {
            if traveller
                .look(aim)
                .terrain
                .needs
                .is_some_and(|item| inventory.items() >> item & 1 == 0)
            {
                return None;
            }
            traveller.step(heading)?;
            inventory.pick_up(aim);
        }
    }
    Some(traveller.finish())
}
