//! The route that gives a cell of a field its value.

use super::outset::Outset;
use super::{Planner, field, route};
use crate::graph::Targets;
use crate::model::{Cell, Direction, Error, Query, Question, Route, Status, World};
use crate::task::Feature;

impl Planner {
    /// The route that gives a cell its value in the [`field`](Self::field) of a query: from the
    /// start to the cell, from the cell to the goal, or for a corridor by way of the cell. It is
    /// [`Unreachable`](Status::Unreachable) if the cell has no value.
    ///
    /// It costs one [`route`](Self::route). Sources with values of their own add one sparse field,
    /// and the route's cost leaves the value of its source out.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("S.5.\n....", Rules::default())?;
    /// let (mut planner, query) = (Planner::new(), Query::new().max_time(3).sparse(true));
    /// let (farthest, time) = planner.field(&world, &query)?.cells().last().unwrap();
    /// let plan = planner.field_route(&world, &query, farthest)?.plan.unwrap();
    /// assert_eq!((plan.end(), plan.time()), ((2, 1).into(), time));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`field`](Self::field); also if the cell is off the map.
    pub fn field_route(
        &mut self,
        world: &World,
        query: &Query,
        cell: impl Into<Cell>,
    ) -> Result<Route, Error> {
        let (cell, query) = (cell.into(), query.as_read_by(Question::Field));
        world.resolve(&cell.into(), false, "cell")?;
        let stopped = |stop| Route { stopped: Some(stop), ..Route::new(Status::Unknown) };
        let mut source = None;
        if !query.source.is_empty() {
            let field =
                self.field(world, &query.clone().flow(false).allocation(true).sparse(true))?;
            let Some(position) = field.nearest_source(cell) else {
                return Ok(field.stopped.map_or(Route::new(Status::Unreachable), stopped));
            };
            source = Some(field.sources()[position]);
        }
        let mut dispatcher = self.dispatcher();
        if let Err(stop) = dispatcher.charge_places(world, &query, Question::Field) {
            return Ok(stopped(stop));
        }
        let outset = Outset::new(world, &query, Question::Field)?;
        field::with_task(&outset.view, &query, |task, _| {
            if !task.shows(cell) || task.backward && !task.grid.fits(cell) {
                return Ok(Route::new(Status::Unreachable));
            }
            let sources = source.map_or_else(|| task.sources.clone(), |source| vec![source]);
            let positions = |cells| task.grid.world.positions_over(cells);
            let (starts, places) = match query.direction {
                Direction::From => (sources, vec![vec![cell]]),
                Direction::To if source.is_some() => (vec![cell], vec![positions(sources)]),
                Direction::To => (vec![cell], vec![sources]),
                Direction::Through => {
                    let goal = positions(world.resolve(&query.goal, task.grid.ring, "goal")?);
                    (sources, vec![vec![cell], goal])
                }
            };
            let task = task.derive(|task| {
                (task.question, task.backward, task.sources) = (Feature::Route, false, starts);
                task.targets = places.into_iter().map(Targets::new).collect();
            });
            Ok(route::route(&mut dispatcher, &task))
        })?
    }
}
