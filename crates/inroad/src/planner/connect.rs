//! `connect`: the cheapest network, and the rules for which one is not defined.

use super::dispatch::Dispatcher;
use crate::graph::{Neighbourhood, View};
use crate::model::{Connection, Measure, Query, Question, Status, StepTime, World};
use crate::model::{Error, ErrorKind, Origin};
use crate::task::Task;

pub(super) fn connect(
    dispatcher: &mut Dispatcher,
    world: &World,
    query: &Query,
) -> Result<Connection, Error> {
    let world = world.seen_by(query.unit.as_deref())?;
    if let Err(stop) = dispatcher.charge_places(world, query, Question::Connect) {
        return Ok(Connection { stopped: Some(stop), ..Connection::new(Status::Unknown) });
    }
    query.validate(Question::Connect, world)?;
    refuse_rules(world, query.objective(Question::Connect, world).first())?;
    let view = View::of(world);
    let task = Task::new(&view, query, Question::Connect)?;
    if let Some(&cell) = task.sources.iter().find(|&&cell| !task.grid.terrain(cell).plain) {
        let name = world.terrain(cell).map_or("", |terrain| &terrain.name);
        let message = format!(
            "{cell} is {name:?}, which is not plain: each cell to join must be walkable, \
             with no schedule, and not fragile",
            cell = world.label(cell)
        );
        return Err(Error::query(ErrorKind::Invalid, "join", message));
    }
    let mut connection = Connection::new(Status::Unknown);
    let result = dispatcher
        .prove(&task, |strategy, context| strategy.connect(context, &task, &mut connection));
    if query.cost_only {
        connection.network = None;
    }
    Ok(Connection { stopped: result.err(), ..connection })
}

/// Refuses, by name, the first thing in play that a network has no meaning for.
fn refuse_rules(world: &World, measure: Measure) -> Result<(), Error> {
    let refuse = |origin, message: &str| Err(Error::new(ErrorKind::Refused, origin, message));
    let no_items = "`connect` takes no items, since a network has no traveller to carry them";
    let mean = world.rules().step_time() == StepTime::Mean;
    if !mean && Neighbourhood::of(world.rules().moves()).is_euclidean {
        let message = "`connect` does not take \"octile\" while a network pays for its cells and \
                       not its steps: use \"eight\", or set `step_time` to \"mean\"";
        return refuse(Origin::Query("moves"), message);
    }
    if !mean && world.rules().cell_size() != (1.0, 1.0) {
        let message = "`connect` takes no `cell_size` while a network pays for its cells and not \
                       its steps: set `step_time` to \"mean\"";
        return refuse(Origin::Query("cell_size"), message);
    }
    for (_, tool) in world.tools_in_play() {
        let origin = |key| Origin::Tool(tool.name.clone(), key);
        if mean {
            return refuse(origin("on"), "`connect` takes no tool when `step_time` is \"mean\"");
        }
        if tool.limit.is_some() {
            return refuse(origin("limit"), "`connect` takes no `limit` on a tool: remove it");
        }
        if tool.spends.is_some() {
            return refuse(origin("spends"), no_items);
        }
        if tool.is_wide() && measure == Measure::Time {
            let message = "`connect` takes no wide tool when it minimizes time: minimize \
                           \"effort\", or make the `size` one cell";
            return refuse(origin("size"), message);
        }
    }
    if mean && measure == Measure::Effort {
        let message = "`connect` does not minimize \"effort\" when `step_time` is \"mean\": the \
                       network pays in time for its steps";
        return refuse(Origin::Query("minimize"), message);
    }
    if let Some(link) = world.links_in_play().next() {
        let message = "`connect` takes no `link`, since a network is made of neighbouring cells";
        return refuse(Origin::Link(link.name.clone(), "from"), message);
    }
    for terrain in world.terrains_in_play() {
        if let Some(key) = terrain.one_way_key() {
            let message = "`connect` takes no one-way terrain, since a network has no direction";
            return refuse(Origin::Terrain(terrain.name.clone(), key), message);
        }
        let keys = [("needs", &terrain.needs), ("gives", &terrain.gives)];
        if let Some((key, _)) = keys.into_iter().find(|(_, item)| item.is_some()) {
            return refuse(Origin::Terrain(terrain.name.clone(), key), no_items);
        }
    }
    Ok(())
}
