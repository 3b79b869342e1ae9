//! `matrix`: a field for each point, as far as the other points.

use super::failure::Failure;
use super::solve::solve;
use crate::graph::View;
use crate::model::{Cell, Cost, Error, ErrorKind, MAX_POINTS, Query, Question, World};
use crate::planner::dispatch::Dispatcher;
use crate::planner::outset::Outset;
use crate::task::{Task, Wanted};

/// A matrix whose query is valid, and whose rows can be worked out apart.
pub(in crate::planner) struct Rows<'w> {
    /// As the unit sees it.
    world: &'w World,
    pub points: Vec<Cell>,
    /// The same in reading order, each once.
    wanted: Vec<Cell>,
    /// That of each row, but for its start.
    query: Query,
}

impl<'w> Rows<'w> {
    pub fn new(world: &'w World, query: &Query) -> Result<Self, Error> {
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
        let Query { minimize, max_effort, max_time, depart, facing, .. } = *query;
        let (start, holding) = (points.iter().copied().collect(), query.holding.clone());
        let from_all = Query {
            start,
            minimize,
            max_effort,
            max_time,
            holding,
            depart,
            facing,
            ..Query::new()
        };
        // The rest of the query is valid, so this fails only if no point can be stood on.
        let view = View::of(world);
        let task = Task::new(&view, &from_all, Question::Field);
        let is_usable = |point: &&Cell| {
            task.as_ref().is_ok_and(|task| task.sources.binary_search(point).is_ok())
        };
        if let Some(&point) = points.iter().find(|point| !is_usable(point)) {
            let name = world.terrain(point).map_or("", |terrain| &terrain.name);
            return invalid(
                ErrorKind::Invalid,
                format!("no plan can begin on {}, which is {name:?}", world.label(point)),
            );
        }
        let wanted = task?.sources;
        let (avoid, penalty) = (query.avoid.clone(), query.penalty.clone());
        let query = Query { start: points[0].into(), avoid, penalty, ..from_all.clone() };
        Ok(Self { world, points, wanted, query })
    }

    /// The values from one point to each.
    pub fn row(
        &self,
        dispatcher: &mut Dispatcher,
        row: usize,
    ) -> Result<Vec<Option<Cost>>, Failure> {
        // Each row has a view of its own, since only its start is left out of the avoided cells.
        let query = self.query.clone().start(self.points[row]);
        let outset = Outset::new(self.world, &query, Question::Field)?;
        let task = outset.task()?;
        let field = solve(dispatcher, &task, Wanted::Cells(self.wanted.clone()))?;
        let values = self.points.iter().map(|&to| field.value(&task.grid, to));
        Ok(values.map(|value| value.is_finite().then(|| value.cost())).collect())
    }
}
