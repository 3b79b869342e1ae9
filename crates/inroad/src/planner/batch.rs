//! Many routes in one call.

use std::ops::Range;
use std::sync::Arc;

use super::outset::Outset;
use super::{Planner, route};
use crate::engine::report::Engine;
use crate::graph::{Grid, View};
use crate::model::{
    Cell, Error, ErrorKind, Moves, Origin, Query, Question, Route, Routes, Status, Stop, World,
};
use crate::runtime::Meter;
use crate::task::Task;

/// A batch that may take so many steps is shared among threads. It goes in rounds, each twice as
/// long as the last, between which the landmarks grow.
const FIRST_ROUND: u64 = 1 << 19;
/// The jobs of a round, unless it has fewer pairs.
const JOBS: usize = 256;
/// What a route costs beside its search, in steps.
const OVERHEAD: u64 = 128;

/// What ends a batch early.
enum Halt {
    Input(Error),
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

#[derive(Clone, Copy)]
struct Batch<'b> {
    world: &'b World,
    query: &'b Query,
    pairs: &'b [(Cell, Cell)],
}

impl Planner {
    /// The [`route`](Self::route) from the first cell of each pair to the second. The pairs take
    /// the place of the query's start and goal, and its other keys hold for all of them.
    ///
    /// The [limits](crate::Limits) on work and memory apply to each route. After a timeout or a
    /// cancellation, the routes that are left are [`Unknown`](Status::Unknown). A large batch is shared
    /// among [threads](Self::set_threads).
    ///
    /// ```
    /// use inroad::{Cell, Planner, Query, Rules, World};
    ///
    /// let world = World::from_text(".3.*.", Rules::default())?;
    /// let pairs = [(0, 2), (2, 4)].map(|(from, to)| (Cell::new(from, 0), Cell::new(to, 0)));
    /// let routes = Planner::new().routes(&world, &Query::new(), &pairs)?;
    /// assert!(routes.times().eq([Some(4.into()), None]));
    /// assert!(routes.next_cells().eq([Some(Cell::new(1, 0)), None]));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route), for the first pair that has one. Also if the query carries on
    /// [`after`](Query::after) a plan, which has a start of its own.
    pub fn routes(
        &mut self,
        world: &World,
        query: &Query,
        pairs: &[(Cell, Cell)],
    ) -> Result<Routes, Error> {
        if query.after.is_some() {
            let message = "each pair has its own start, so it cannot carry on from a plan";
            return Err(Error::query(ErrorKind::Invalid, "after", message));
        }
        // Times, efforts and next cells are read from the plans.
        let batch = Batch { world, query: &query.clone().cost_only(false), pairs };
        let seen = world.seen_by(query.unit.as_deref())?;
        let mut routes = Vec::with_capacity(pairs.len());
        let result = if batch.suits_threads(seen) {
            self.route_in_rounds(batch, seen, &mut routes)
        } else {
            self.route_each(batch, 0..pairs.len(), |route, _| routes.push(route))
        };
        match result {
            Ok(()) => {}
            Err(Halt::Input(error)) => return Err(error),
            Err(Halt::Stopped(stop)) => {
                routes.resize(
                    pairs.len(),
                    Route { stopped: Some(stop), ..Route::new(Status::Unknown) },
                );
            }
        }
        Ok(routes.into())
    }

    /// Hands over the route of each of some pairs, with the steps that landmarks might have saved.
    fn route_each(
        &mut self,
        batch: Batch,
        pairs: Range<usize>,
        mut keep: impl FnMut(Route, u64),
    ) -> Result<(), Halt> {
        let Some(&(start, goal)) = batch.pairs.get(pairs.start) else { return Ok(()) };
        let (mut meter, first) =
            (Meter::new(&self.limits), batch.query.clone().start(start).goal(goal));
        // These keys make a view that depends on the start, and a memory limit counts each query's places.
        let is_alike =
            first.avoid.is_none() && !first.leave_blocked && self.limits.memory.is_none();
        let outset =
            is_alike.then(|| Outset::new(batch.world, &first, Question::Route).ok()).flatten();
        let mut task = outset.as_ref().and_then(|outset| outset.task().ok());
        let mut query = batch.query.clone();
        for position in pairs {
            let (start, goal) = batch.pairs[position];
            let route = match task.as_mut().and_then(|task| with_ends(task, start, goal)) {
                Some(task) => route::route(&mut self.route_dispatcher(), task),
                None => {
                    (query.start, query.goal) = (start.into(), goal.into());
                    self.route(batch.world, &query)
                        .map_err(|error| Halt::Input(in_pair(error, position)))?
                }
            };
            let walks = self
                .stages
                .iter()
                .filter(|stage| matches!(stage.engine, Engine::Near | Engine::Buckets));
            keep(route, walks.map(|stage| stage.steps).sum());
            meter.tick(self.stages.iter().map(|stage| stage.steps).sum::<u64>() + OVERHEAD)?;
        }
        Ok(())
    }

    /// The rounds are the same with any number of threads, and so are the plans.
    fn route_in_rounds(
        &mut self,
        batch: Batch,
        seen: &World,
        routes: &mut Vec<Route>,
    ) -> Result<(), Halt> {
        let (mut meter, mut steps) = (Meter::new(&self.limits), FIRST_ROUND);
        while routes.len() < batch.pairs.len() {
            let round = routes.len()..batch.end_of_round(routes.len(), steps);
            let loan = Arc::new(self.landmarks.lend(&mut meter, self.level, batch.world, seen)?);
            let size = round.len().div_ceil(JOBS);
            let found = self.share(
                (round.len().div_ceil(size), self.threads_for(steps)),
                |planner, job| {
                    let (first, mut found) = (round.start + job * size, Vec::with_capacity(size));
                    planner.landmarks.loan = Some(loan.clone());
                    let result = planner.route_each(
                        batch,
                        first..round.end.min(first + size),
                        |route, steps| found.push((route, steps)),
                    );
                    planner.landmarks.loan = None;
                    result.map(|()| found)
                },
            );
            if let Some(loan) = Arc::into_inner(loan) {
                self.landmarks.take_back(loan, batch.world, seen);
            }
            for (route, searched) in found?.into_iter().flatten() {
                if route.status == Status::Optimal {
                    let start = batch.pairs[routes.len()].0;
                    self.landmarks.earn(&mut meter, self.level, seen, start, searched);
                }
                routes.push(route);
            }
            meter.tick(steps)?;
            steps = steps.saturating_mul(2);
        }
        Ok(())
    }
}

impl Batch<'_> {
    /// On even ground with four moves, the engine whose plans depend on earlier queries gains more
    /// than threads would.
    fn suits_threads(&self, seen: &World) -> bool {
        let is_even =
            || seen.rules().moves() == Moves::Four && Grid::new(&View::of(seen), false, 0).uniform;
        let has_body = seen.rules().parts().body.is_large();
        self.end_of_round(0, FIRST_ROUND) < self.pairs.len() && !is_even() && !has_body
    }

    /// Where the pairs end that may take so many steps from `first` on, judged by their distances.
    fn end_of_round(&self, first: usize, mut steps: u64) -> usize {
        let within = self.pairs[first..].iter().take_while(|(start, goal)| {
            let distance = u64::from(start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)));
            let has_room = steps > 0;
            steps = steps.saturating_sub(distance * distance / 2 + OVERHEAD);
            has_room
        });
        first + within.count()
    }
}

/// A task with other ends, unless those need more of a check than that they are plain cells of the map.
fn with_ends<'t, 'w>(task: &'t mut Task<'w>, start: Cell, goal: Cell) -> Option<&'t Task<'w>> {
    let world = task.grid.world;
    if task.grid.body.is_large() {
        return None;
    }
    world.terrain(goal).and(world.terrain(start)).filter(|terrain| terrain.is_plain())?;
    // The first plan past errands comes from queries, which must then have these ends.
    if task.has_errands() {
        return None;
    }
    (task.derived, task.sources[0]) = (true, start);
    task.targets.last_mut()?.move_to(goal);
    Some(task)
}

/// Names the pair in an error that is about its start or its goal.
fn in_pair(error: Error, position: usize) -> Error {
    match *error.origin() {
        Origin::Query(key @ ("start" | "goal")) => {
            Error::query(error.kind(), key, format!("pair {position}: {}", error.message()))
        }
        _ => error,
    }
}
