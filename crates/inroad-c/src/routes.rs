//! Routes: one, a batch, and one in slices.

use std::sync::{Mutex, MutexGuard};

use inroad::{Answer as Found, Question};
use inroad_binding::Job;

use crate::boundary::{Freed, New, Out, exports};
use crate::declaration::handle;
use crate::failure::{Code, Failure, Result};
use crate::planner::{Caller, Planner, UNWATCHED};
use crate::query::Query;
use crate::values::{Cell, RouteSummary, require_room};

handle! {
    /// A route that is worked out over several frames, while its world may be edited.
    pub struct RouteSearch {
        search: Mutex<inroad_binding::RouteSearch>,
        start: Cell,
    }
}

/// Waits for a search's turn. One in which a call has panicked is of no more use.
pub(crate) fn lock<T>(search: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    search.lock().map_err(|_| Failure::new(Code::Panic, "a fault has ended this search"))
}

/// The job of a query, with any ends that are given in place of its own.
#[inline]
fn between(query: &Query, start: Option<&Cell>, goal: Option<&Cell>, by: &Caller) -> Result<Job> {
    let mut job = query.job(Question::Route, by)?;
    if let Some(start) = start {
        job.query.start = start.on(&job.map, "start")?.into();
    }
    if let Some(goal) = goal {
        job.query.goal = goal.on(&job.map, "goal")?.into();
    }
    Ok(job)
}

exports!(
    /// Finds the best route, and writes its cells from the start. A null `start` or `goal` is that
    /// of the query, which is at first the symbol S or G. With a `capacity` of 0 there is only the
    /// summary. With `smooth`, the cells and the time are those of the line.
    fn inroad_route(
        planner: &Planner,
        query: &Query,
        start: Option<&Cell>,
        goal: Option<&Cell>,
        #[length(capacity)] cells: &mut [Cell],
        summary: Out<RouteSummary>,
    ) -> Result {
        let job = between(query, start, goal, &planner.caller)?;
        let route = job.search(&mut planner.lock(), inroad::Planner::route)?;
        let start = start.copied().unwrap_or_default();
        let written = RouteSummary::write(&job.map, &route, None, start, cells);
        summary.set(written);
        require_room(cells.len(), written.cell_count, "cells")
    }

    /// Finds a route from each start to its goal, and writes a summary of each. One start or one
    /// goal alone stands for all. The cells of the routes follow each other, unless `capacity` is 0.
    fn inroad_routes(
        planner: &Planner,
        query: &Query,
        #[length(start_count)] starts: &[Cell],
        #[length(goal_count)] goals: &[Cell],
        #[length(capacity)] cells: &mut [Cell],
        #[length(count)] summaries: &mut [RouteSummary],
    ) -> Result {
        let count = summaries.len();
        for (name, given) in [("starts", starts.len()), ("goals", goals.len())] {
            if given != count && given != 1 {
                let message = format!("`{name}` has {given} cells for {count} summaries");
                return Err(Failure::new(Code::BadLength, message + ": give as many, or one"));
            }
        }
        let job = query.job(Question::Route, &planner.caller)?;
        let ends = || starts.iter().cycle().zip(goals.iter().cycle()).take(count);
        let pairs = ends()
            .map(|(start, goal)| Ok((start.on(&job.map, "starts")?, goal.on(&job.map, "goals")?)))
            .collect::<Result<Vec<_>>>()?;
        let routes = job.search(&mut planner.lock(), |planner, map, query| {
            planner.routes(map, query, &pairs)
        })?;

        let mut total = 0;
        for ((summary, route), (&start, _)) in summaries.iter_mut().zip(&routes).zip(ends()) {
            let room = cells.get_mut(total..).unwrap_or_default();
            *summary = RouteSummary::write(&job.map, route, None, start, room);
            total += summary.cell_count;
        }
        require_room(cells.len(), total, "cells")
    }

    /// Makes a search for the same route as `inroad_route` would give. It does no work yet.
    fn inroad_route_search_new(
        query: &Query,
        start: Option<&Cell>,
        goal: Option<&Cell>,
        search: New<RouteSearch>,
    ) -> Result {
        let made = inroad_binding::RouteSearch::new(between(query, start, goal, &UNWATCHED)?);
        search.set(RouteSearch { search: made.into(), start: start.copied().unwrap_or_default() });
        Ok(())
    }

    /// Works on a route for about so many steps, of some 10 ns each. Until it is `done`, the status
    /// is unknown, and the cells are those of the best partial route, if there is one.
    fn inroad_route_search_advance(
        planner: &Planner,
        search: &RouteSearch,
        steps: u64,
        #[length(capacity)] cells: &mut [Cell],
        summary: Out<RouteSummary>,
        done: Out<bool>,
    ) -> Result {
        let (start, mut search) = (search.start, lock(&search.search)?);
        let answer = search.advance(&planner.caller, &mut planner.lock(), steps)?;
        let Found::Route(route) = &answer.found else { unreachable!("it searches for a route") };
        let written =
            RouteSummary::write(&answer.world, route, search.partial_plan(), start, cells);
        summary.set(written);
        done.set(search.is_done());
        require_room(cells.len(), written.cell_count, "cells")
    }

    /// Frees a search, whether or not it is done.
    fn inroad_route_search_free(search: Freed<RouteSearch>) {
        drop(search);
    }
);
