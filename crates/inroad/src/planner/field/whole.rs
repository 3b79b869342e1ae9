//! `field`: the best measure for every cell, in one call.

use std::borrow::Cow;

use super::refusals;
use super::seeds::{Listing, spread};
use super::solve::solve;
use crate::graph::{View, Weight};
use crate::model::{Cell, Direction, Error, Field, Query, Question, Sources, Stop, World};
use crate::planner::dispatch::Dispatcher;
use crate::task::{PartialField, Task, Wanted};

pub(in crate::planner) fn field(
    dispatcher: &mut Dispatcher,
    view: &View,
    query: &Query,
) -> Result<Field, Error> {
    with_task(view, query, |task, listing| answer(dispatcher, task, listing))?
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
    refusals::refuse_rules(&task)?;
    Ok(ask(&task, listing))
}

pub(super) fn answer(
    dispatcher: &mut Dispatcher,
    task: &Task,
    listing: Listing,
) -> Result<Field, Error> {
    let (world, query) = (task.grid.world, task.query);
    let field = if query.direction == Direction::Through {
        corridor(dispatcher, task, world.resolve(&query.goal, task.grid.ring, "goal")?)
    } else {
        spread(dispatcher, task, listing)
    };
    let field = field.and_then(|field| Ok(if query.sparse { field.into_sparse()? } else { field }));
    Ok(field.unwrap_or_else(|stop| unknown(world, query, stop)))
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

/// The sum of the field from the start and the field to the goal.
fn corridor(dispatcher: &mut Dispatcher, forward: &Task, goals: Vec<Cell>) -> Result<Field, Stop> {
    let backward = forward.derive(|task| (task.sources, task.backward) = (goals, true));
    let backward = Listing::default().seed(&mut dispatcher.context.meter, &backward)?;
    let mut half = |part, task: &Task| {
        dispatcher.context.meter.begin_part(part, 2);
        solve(dispatcher, task, Wanted::Map).map(|field| field.into_weights(&task.grid))
    };
    let (mut sums, rests) = (half(0, forward)?, half(1, &backward)?);
    let (budget, is_real) = (forward.order.first_budget(), forward.has_real_values());
    for (sum, rest) in sums.iter_mut().zip(rests) {
        *sum = Some(*sum + rest).filter(|&sum| sum <= budget).unwrap_or(Weight::INFINITE);
    }
    let size = (forward.grid.world.width(), forward.grid.world.height());
    Ok(Field::solved(size, forward.order.first(), PartialField::stored(sums, is_real)))
}
