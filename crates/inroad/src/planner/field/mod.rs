//! `field`: the best measure for every cell; and `matrix`, which is a field for each point.

mod refusals;
mod seeds;
mod solve;

use std::borrow::Cow;

use super::dispatch::Dispatcher;
use super::outset::Outset;
use crate::graph::{View, Weight};
use crate::model::{
    Cell, Direction, Error, ErrorKind, Field, MAX_POINTS, Matrix, Query, Question, Sources, Status,
    Stop, World,
};
use crate::task::{PartialField, Task};
use seeds::{Listing, spread};
pub(super) use solve::reachable;
use solve::solve;

pub(super) fn field(
    dispatcher: &mut Dispatcher,
    view: &View,
    query: &Query,
) -> Result<Field, Error> {
    let world = view.world;
    query.validate(Question::Field, world)?;
    let listing = Listing::of(world, query)?;
    let query = with_sources_as_place(query);
    let task = Task::new(view, &query, Question::Field)?;
    refusals::refuse_rules(&task)?;
    let field = if query.direction == Direction::Through {
        corridor(dispatcher, &task, world.resolve(&query.goal, task.grid.ring, "goal")?)
    } else {
        spread(dispatcher, &task, listing)
    };
    let field = field.and_then(|field| Ok(if query.sparse { field.into_sparse()? } else { field }));
    Ok(field.unwrap_or_else(|stop| unknown(world, &query, stop)))
}

/// The answer of a search that a limit has stopped.
pub(super) fn unknown(world: &World, query: &Query, stop: Stop) -> Field {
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
        solve(dispatcher, task).map(|field| field.into_weights(&task.grid))
    };
    let (mut sums, rests) = (half(0, forward)?, half(1, &backward)?);
    let (budget, is_real) = (forward.order.first_budget(), forward.has_real_values());
    for (sum, rest) in sums.iter_mut().zip(rests) {
        *sum = Some(*sum + rest).filter(|&sum| sum <= budget).unwrap_or(Weight::INFINITE);
    }
    let size = (forward.grid.world.width(), forward.grid.world.height());
    Ok(Field::solved(size, forward.order.first(), PartialField::stored(sums, is_real)))
}

pub(super) fn matrix(
    dispatcher: &mut Dispatcher,
    world: &World,
    query: &Query,
) -> Result<Matrix, Error> {
    if let Err(stop) = dispatcher.charge_places(world, query, Question::Matrix) {
        return Ok(Matrix {
            status: Status::Unknown,
            measure: query.objective(Question::Matrix, world).first(),
            points: Vec::new(),
            rows: Vec::new(),
            stopped: Some(stop),
        });
    }
    let world = world.seen_by(query.unit.as_deref())?;
    query.validate(Question::Matrix, world)?;
    let invalid = |kind, message: String| Err(Error::query(kind, "points", message));
    if query.has_ring(Question::Matrix) {
        return invalid(
            ErrorKind::Invalid,
            "points are cells of the map, and `outside` is none".into(),
        );
    }
    let points = world.resolve_in_order(&query.points, false, "points")?;
    if points.len() > MAX_POINTS {
        return invalid(
            ErrorKind::TooLarge,
            format!("its {} cells are past the limit of {MAX_POINTS}", points.len()),
        );
    }
    let Query { minimize, max_effort, max_time, depart, .. } = *query;
    let (start, holding) = (points.iter().copied().collect(), query.holding.clone());
    let from_all = Query { start, minimize, max_effort, max_time, holding, depart, ..Query::new() };
    // The rest of the query is valid, so this fails only if no point can be stood on.
    let view = View::of(world);
    let task = Task::new(&view, &from_all, Question::Field);
    let is_usable =
        |point: &&Cell| task.as_ref().is_ok_and(|task| task.sources.binary_search(point).is_ok());
    if let Some(&point) = points.iter().find(|point| !is_usable(point)) {
        let name = world.terrain(point).map_or("", |terrain| &terrain.name);
        return invalid(
            ErrorKind::Invalid,
            format!("no plan can begin on {}, which is {name:?}", world.label(point)),
        );
    }
    let task = task?;
    let (avoid, penalty) = (query.avoid.clone(), query.penalty.clone());
    let mut from_one = Query { avoid, penalty, ..from_all.clone() };
    let (mut rows, mut stopped) = (Vec::new(), None);
    for (part, &point) in points.iter().enumerate() {
        dispatcher.context.meter.begin_part(part, points.len());
        // Each row has a view of its own, since only its start is left out of the avoided cells.
        from_one.start = point.into();
        let outset = Outset::new(world, &from_one, Question::Field)?;
        let task = outset.task()?;
        match dispatcher.scoped(|dispatcher| solve(dispatcher, &task)) {
            Ok(field) => {
                let values = points.iter().map(|&to| field.value(&task.grid, to));
                rows.push(values.map(|value| value.is_finite().then(|| value.cost())).collect());
            }
            Err(stop) => {
                (rows, stopped) = (Vec::new(), Some(stop));
                break;
            }
        }
    }
    let status = if stopped.is_none() { Status::Optimal } else { Status::Unknown };
    Ok(Matrix { status, measure: task.order.first(), points, rows, stopped })
}
