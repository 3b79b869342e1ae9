//! `field`: the best measure for every cell, in one call.

use std::borrow::Cow;

use super::seeds::{Listing, spread};
use crate::graph::View;
use crate::model::{
    Direction, Error, Field, Posed, Query, Question, Remainder, Sources, Stop, World,
};
use crate::planner::dispatch::Dispatcher;
use crate::task::{Feature, Task};

pub(in crate::planner) fn field(
    dispatcher: &mut Dispatcher,
    view: &View,
    query: &Query,
) -> Result<Field, Error> {
    with_task(view, query, |task, listing| answer(dispatcher, task, listing))
}

/// Calls `ask` with the task of a field's query and its sources, unless the query is bad.
pub(in crate::planner) fn with_task<T>(
    view: &View,
    query: &Query,
    ask: impl FnOnce(&Task, Listing) -> T,
) -> Result<T, Error> {
    query.validate(Question::Field, view.world)?;
    let listing = Listing::of(view.world, query)?;
    let query = with_sources_as_place(query);
    let task = Task::new(view, &query, Question::Field)?;
    let remainder = Some(Remainder {
        tool: task.grid.tools.first().map(|tool| tool.id),
        has_items: task.has(Feature::Items),
    });
    Posed { world: view.world, query: &query, question: Question::Field, remainder }
        .check_pairs()?;
    Ok(ask(&task, listing))
}

/// The field of a task that is no corridor.
pub(super) fn answer(dispatcher: &mut Dispatcher, task: &Task, listing: Listing) -> Field {
    let field = spread(dispatcher, task, listing).and_then(|field| in_form(field, task.query));
    field.unwrap_or_else(|stop| unknown(task.grid.world, task.query, stop))
}

/// A field in the form that its query asks for.
pub(super) fn in_form(field: Field, query: &Query) -> Result<Field, Stop> {
    Ok(if query.sparse { field.into_sparse()? } else { field })
}

/// The answer of a search that a limit has stopped.
pub(in crate::planner) fn unknown(world: &World, query: &Query, stop: Stop) -> Field {
    let measure = query.objective(Question::Field, world).first();
    let field = Field::unknown((world.width(), world.height()), measure, stop);
    if query.sparse { field.listing(Vec::new()) } else { field }
}

/// The query whose start or goal is all of this one's sources, if it has any.
fn with_sources_as_place(query: &Query) -> Cow<'_, Query> {
    if query.source.is_empty() || query.direction == Direction::Through {
        return Cow::Borrowed(query);
    }
    let place = query.source.iter().map(|(place, _)| place.clone()).collect();
    let query = Query { source: Sources::default(), ..query.clone() };
    Cow::Owned(match query.direction {
        Direction::To => Query { goal: place, ..query },
        _ => Query { start: place, ..query },
    })
}
