//! `matrix`: a field for each point, as far as the other points.

use super::solve::solve;
use crate::graph::View;
use crate::model::{Cell, Error, ErrorKind, MAX_POINTS, Matrix, Query, Question, Status, World};
use crate::planner::dispatch::Dispatcher;
use crate::planner::outset::Outset;
use crate::task::{Task, Wanted};

pub(in crate::planner) fn matrix(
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
    let mut wanted = points.clone();
    wanted.sort_unstable();
    wanted.dedup();
    let (mut rows, mut stopped) = (Vec::new(), None);
    for (part, &point) in points.iter().enumerate() {
        dispatcher.context.meter.begin_part(part, points.len());
        // Each row has a view of its own, since only its start is left out of the avoided cells.
        from_one.start = point.into();
        let outset = Outset::new(world, &from_one, Question::Field)?;
        let task = outset.task()?;
        match dispatcher
            .scoped(|dispatcher| solve(dispatcher, &task, Wanted::Cells(wanted.clone())))
        {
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
