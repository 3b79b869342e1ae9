//! Routes in slices and in batches must be those of single calls.

use inroad::{Cell, Planner, Query, Route, RouteSearch, Status, Stop, World, check};

use crate::Random;
use crate::case::Case;
use crate::judge::{Verdict, ensure};

/// Advances a search by slices of random sizes, and compares its end with one call.
pub fn compare_slices(
    planner: &mut Planner,
    random: &mut Random,
    world: &World,
    query: &Query,
) -> Verdict {
    let (whole, mut search) = (planner.route(world, query), RouteSearch::new(query.clone()));
    for slice in 0.. {
        let steps = u64::from(random.range(0..=8)) << (slice / 4);
        let route = match planner.advance_route(world, &mut search, steps) {
            Ok(route) if !search.is_done() => route,
            last => {
                ensure!(last == whole, "slices end with {last:?}, but one call gives {whole:?}");
                break;
            }
        };
        judge_unfinished(world, &search, &route)?;
        ensure!(slice < 160, "the slices do not end");
    }
    Ok(())
}

/// Whether a search that is not done claims nothing, and has a partial plan that keeps the rules.
pub fn judge_unfinished(world: &World, search: &RouteSearch, route: &Route) -> Verdict {
    let is_open = route.status == Status::Unknown && route.stopped == Some(Stop::Work);
    ensure!(is_open, "a search that is not done says {route:?}");
    let Some(plan) = search.partial() else { return Ok(()) };
    let replay = check::partial_plan(world, search.query(), plan);
    replay.map(drop).map_err(|fault| format!("the partial plan {plan} is invalid: {fault}"))
}

/// Asks the query of a case between a few pairs of cells at once, and then one by one.
pub fn compare_batch(planner: &mut Planner, random: &mut Random, case: &Case) -> Verdict {
    if case.query.after.is_some() || !random.chance(25) {
        return Ok(());
    }
    let cells: Vec<Cell> = case.cells().collect();
    let pairs: Vec<_> = (0..3).map(|_| (random.pick(&cells), random.pick(&cells))).collect();
    let batch = planner.routes(&case.world, &case.query, &pairs);
    let query = case.query.clone().cost_only(false);
    let ask = |&(start, goal): &(Cell, Cell)| {
        planner.route(&case.world, &query.clone().start(start).goal(goal))
    };
    let singles: Result<Vec<Route>, _> = pairs.iter().map(ask).collect();
    let agree = match (&batch, &singles) {
        (Ok(batch), Ok(singles)) => batch.iter().eq(singles),
        (Err(batch), Err(single)) => batch.origin() == single.origin(),
        _ => false,
    };
    ensure!(agree, "the batch of {pairs:?} is {batch:?}, but its routes are {singles:?}");
    Ok(())
}
