//! A first plan for a task with errands: one leg after another, each on the map that the last has left.
//!
//! A leg is an ordinary query that carries on [`after`](Query::after) the plan so far. So this knows
//! nothing of the rules, and serves them all.

use super::dispatch::Dispatcher;
use super::outset::Outset;
use crate::check;
use crate::model::{Cell, Objective, Place, Plan, Query, Question, Stop};
use crate::task::{Incumbent, Task};

/// Each leg replays all those before it.
const MOST_LEGS: usize = 64;
/// The work for one leg.
const WORK_PER_LEG: u64 = 500_000;

/// Offers such a plan for the query of a task, unless the incumbent's first measure is proven.
pub(super) fn offer_first_plan(
    dispatcher: &mut Dispatcher,
    task: &Task,
    query: &Query,
    incumbent: &mut Incumbent,
) -> Result<(), Stop> {
    let errands = task.waypoints().len() + task.visits.len();
    if !(1..MOST_LEGS).contains(&errands) || incumbent.meets_first_bound() {
        return Ok(());
    }
    // An early leg that is only as fast as it can be may use up what a later one needs.
    let thrifty = (!task.grid.tools.is_empty()).then_some(Objective::EffortThenTime);
    let fallback = thrifty.filter(|thrifty| thrifty.first() != task.order.first());
    for objective in [task.order.objective].into_iter().chain(fallback) {
        let whole = query.clone().minimize(objective).cost_only(false);
        let plan = dispatcher.aside(|dispatcher| leg_by_leg(dispatcher, task, &whole))?;
        let world = task.grid.view.shared_world;
        if let Some(plan) = plan.and_then(|plan| check::measured(world, query, &plan).ok())
            && check::plan(world, query, &plan).is_ok()
        {
            incumbent.add(plan);
            break;
        }
    }
    Ok(())
}

/// The waypoints in their order, then always the nearest visit, and then the goal.
fn leg_by_leg(
    dispatcher: &mut Dispatcher,
    task: &Task,
    whole: &Query,
) -> Result<Option<Plan>, Stop> {
    let (mut waypoints, mut unvisited) = (whole.via.iter().cloned(), task.visits.clone());
    let mut so_far: Option<Plan> = None;
    loop {
        let visits =
            || (!unvisited.is_empty()).then(|| unvisited.iter().copied().collect::<Place>());
        let errand = waypoints.next().or_else(visits);
        let (is_last, mut query) = (errand.is_none(), Query { after: so_far, ..whole.clone() });
        if let Some(goal) = errand {
            query = Query { goal, via: Vec::new(), visit: None, cover: None, within: 0.0, ..query };
        }
        let Some(leg) = solve(dispatcher, task, &query)? else { return Ok(None) };
        for cell in leg.cells().flat_map(|position| task.grid.body.covered(position)) {
            unvisited.retain(|&visit: &Cell| visit != cell);
        }
        so_far = query.continued(&leg).after;
        if is_last {
            return Ok(so_far);
        }
    }
}

fn solve(dispatcher: &mut Dispatcher, whole: &Task, query: &Query) -> Result<Option<Plan>, Stop> {
    let outset = Outset::new(whole.grid.view.shared_world, query, Question::Route);
    let Some(task) = outset.as_ref().ok().and_then(|outset| outset.task().ok()) else {
        return Ok(None);
    };
    let task = task.within_reach(&mut dispatcher.context.meter)?;
    let mut found = Incumbent::new(&task);
    match dispatcher.briefly(WORK_PER_LEG, |dispatcher| dispatcher.route(&task, &mut found)) {
        Ok(()) | Err(Stop::Work | Stop::Memory | Stop::MissingFeature) => {
            Ok(found.into_plans().next())
        }
        Err(stop) => Err(stop),
    }
}
