//! `connect`: the cheapest network.

use super::dispatch::Dispatcher;
use crate::graph::View;
use crate::model::{Connection, Error, ErrorKind, Query, Question, Status, World};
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
