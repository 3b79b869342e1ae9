//! The rules for which a field to the goal, or a corridor, is not defined.

use crate::model::{Direction, Error, ErrorKind, Measure, Terrain};
use crate::task::{Feature, Task};

/// Such a field has one value for a cell, whatever the clock says and whatever was picked up on the
/// way there. A corridor adds two fields, so neither half may change the map for the other.
pub(super) fn refuse_rules(task: &Task) -> Result<(), Error> {
    let (world, query) = (task.grid.world, task.query);
    let field = match query.direction {
        Direction::From => return Ok(()),
        Direction::To => "a field to the goal",
        Direction::Through => "a corridor",
    };
    let refuse = |fault: String| {
        Err(Error::query(ErrorKind::Refused, "direction", format!("{field} refuses {fault}")))
    };
    if let Some(terrain) = world.terrains_in_play().find(|terrain| terrain.schedule.is_some()) {
        return refuse(format!("schedules, and {:?} has a `period`", terrain.name));
    }
    if query.direction == Direction::Through && task.order.first() == Measure::Effort {
        return refuse("to minimize effort, since it takes no tools".into());
    }
    if let Some(tool) = task.grid.tools.first().filter(|_| query.direction == Direction::Through) {
        let name = &world.rules().tools()[tool.id].name;
        return refuse(format!(
            "tools, and {name:?} has something to change: set `max_effort` to 0 to do without"
        ));
    }
    let are_settled = !task.has(Feature::Items) && (query.no_pickup || !query.holding.is_empty());
    // A lock whose key is held is blamed last.
    let is_held = |terrain: &&Terrain| {
        terrain.needs.as_ref().is_some_and(|key| query.holding.contains_key(key))
    };
    let (held, others): (Vec<_>, Vec<_>) = world.terrains_in_play().partition(is_held);
    let of_terrains = others.into_iter().chain(held).filter_map(|terrain| {
        let key =
            terrain.needs.as_ref().map(|_| "needs").or(terrain.gives.as_ref().map(|_| "gives"))?;
        Some(format!("{:?} has `{key}`", terrain.name))
    });
    let of_links = world.links_in_play().filter(|link| link.needs.is_some());
    let of_links = of_links.map(|link| format!("the link {:?} has `needs`", link.name));
    match of_terrains.chain(of_links).next().filter(|_| !are_settled) {
        None => Ok(()),
        Some(fault) if query.no_pickup => {
            refuse(format!("items that are both needed and spent, and {fault}"))
        }
        Some(fault) => refuse(format!(
            "items, and {fault}: for a traveller who has just those of `holding`, set `no_pickup`"
        )),
    }
}
