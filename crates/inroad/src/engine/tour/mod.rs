//! Cells to visit in any order, with no schedules or waypoints.
//!
//! **Method.** On a map that does not change, a plan is a travelling salesman's path over the
//! [times](times) between the cells. [Local search](local_search) finds a good order, Held and
//! Karp's [bound](bound) says how good, and [branch and bound](branch) closes the gap.
//!
//! With tools or items, the map is first made one that does not change: every lock is open, and
//! either all that a tool can clear is clear, or nothing is. The [keys](keys) that every plan needs
//! become cells to visit. Each tour is then followed under the real rules, which it may not survive.
//!
//! **Cost.** One search of the map for each cell, cut short where there are many, and memory in the
//! square of their number. The proof may take exponential time, and counts as work.
//!
//! **Why it is exact.** Take the cells in the order in which a plan first stands on them: no part of
//! it between two of them is faster than the fastest walk, and those walks make a plan. Whether
//! there is a tour at all depends only on which cells reach which, and is always decided. Every plan
//! is a tour of the map that is all clear, and every plan with no use one of the map that is not. So
//! a plan that is as fast as the best such tour is proven, by time or by effort and then time.

mod bound;
mod branch;
mod keys;
mod legs;
mod local_search;
mod times;

use local_search::LocalSearch;
use rustc_hash::FxHashSet;
use times::Times;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{MoveKinds, Score};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Inventory, Task, features};

/// The work for a tour that cannot prove a plan, since another search must follow.
const SHARED_WORK: u64 = 20_000_000;
const LARGE_MAP: usize = 1 << 19;

#[derive(Debug, Default)]
pub(crate) struct Tour;

impl Strategy for Tour {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Tour,
            reason: "on a map that does not change, only the order of the visits is to be found",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, MeanTimes, CellSize,
                Ring, WideIds, VariedTimes, Penalties, NotPlain, Fragile, OneWay, Links, OneWayLinks, Items, Tools,
                SeveralTools, WideTools, ToolTimes, VariedEfforts, UseLimits, Visits, SeveralStarts,
                SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget, Knights, Relief, Cliffs, Wraps,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        // Only the locks on the map are followed, and other searches are quicker to find any plan.
        let has_other_locks = task.has(Feature::Items)
            && (!task.tools_make_plain()
                || task.grid.links.is_some_and(|links| links.needs() != 0));
        if task.visits.is_empty()
            || has_other_locks
            || can_change(task) && context.meter.wants_any_plan()
        {
            return Ok(Outcome::Declined);
        }
        let with_keys = context.meter.scoped(|meter| keys::as_visits(meter, task))?;
        let (task, has_tools) = (with_keys.as_ref().unwrap_or(task), task.has(Feature::Tools));
        let mut outcome = Outcome::Open;
        if !has_tools || task.order.first() == Measure::Time {
            outcome = context.meter.scoped(|meter| solve(meter, task, None, incumbent))?;
        }
        if has_tools && outcome == Outcome::Open {
            return through(&mut context.meter, task, &FxHashSet::default(), incumbent);
        }
        Ok(outcome)
    }
}

/// Looks for the fastest plan that clears no cells but some.
pub(super) fn through(
    meter: &mut Meter,
    task: &Task,
    cleared: &FxHashSet<Cell>,
    incumbent: &mut Incumbent,
) -> Attempt {
    meter.scoped(|meter| solve(meter, task, Some(cleared), incumbent))
}

fn can_change(task: &Task) -> bool {
    task.features().has_any(features! { Tools, Items })
}

/// Tours the map in which some cells are `cleared`, or with `None` all that can be.
fn solve(
    meter: &mut Meter,
    task: &Task,
    cleared: Option<&FxHashSet<Cell>>,
    incumbent: &mut Incumbent,
) -> Attempt {
    let (order, holds_every_plan) = (&task.order, cleared.is_none());
    let no_tour = Ok(Outcome::proven_if(holds_every_plan));
    let Some(mut times) = Times::new(meter, task, cleared)? else { return no_tour };
    let Some(mut best) = times.nearest_neighbour_order(meter)? else { return no_tour };
    let polished = polish(meter, &mut times, &mut best);

    let is_any_use_worse = order.first() == Measure::Effort
        && !order.front
        && task.grid.tools.iter().all(|tool| tool.effort > 0);
    let is_bound = holds_every_plan || is_any_use_worse;
    // Gives the incumbent the plan of a tour, and returns whether it has one as good as the tour.
    let offer = |meter: &Meter, times: &mut Times, best: &[u32], incumbent: &mut Incumbent| {
        let plan = times.outline(meter, best)?.and_then(|outline| outline.realize(task));
        plan.into_iter()
            .filter(|plan| Inventory::suffices(task, plan))
            .for_each(|plan| incumbent.add(plan));
        let least = Score { effort: 0, time: task.grid.clock.weight(times.length(best)) };
        let is_over_budget = holds_every_plan && !order.affords(least);
        Ok::<_, Stop>(is_bound && incumbent.rules_out(least) || is_over_budget)
    };
    // After a timeout there may be too little time to follow a tour across a large map.
    let is_urgent = meter.has_deadline() && task.grid.area() > LARGE_MAP;
    let is_met = (can_change(task) || is_urgent) && offer(meter, &mut times, &best, incumbent)?;
    let is_tight = is_met || !can_change(task);
    let is_enough = meter.wants_any_plan() && times.length(&best) <= order.max_time.as_f64();
    let result = polished.and_then(|()| {
        let raise_bound = |bound: f64| {
            if holds_every_plan && order.first() == Measure::Time && bound.is_finite() {
                incumbent.raise_bound(task.grid.clock.weight(bound.max(0.0)));
            }
        };
        let prove = |meter: &mut Meter| prove(meter, task, &mut times, &mut best, raise_bound);
        if order.ignores_time() {
            Ok(false)
        } else if is_enough {
            Err(Stop::Work)
        } else if is_tight {
            prove(meter)
        } else {
            let result = meter.hard(SHARED_WORK, prove);
            result
                .or_else(|waypoint| if waypoint == Stop::Work { Ok(false) } else { Err(waypoint) })
        }
    });
    let is_met = offer(meter, &mut times, &best, incumbent)?;
    result.map(|is_best| Outcome::proven_if(is_best && is_met))
}

/// Descends to a local optimum, and searches farther around its longest legs for better ones.
fn polish(meter: &mut Meter, times: &mut Times, best: &mut [u32]) -> Result<(), Stop> {
    const ROUNDS: usize = 6;
    for _ in 0..ROUNDS {
        LocalSearch::new(meter, times, best)?.descend(meter)?;
        if !times.widen_around(meter, best)? {
            break;
        }
    }
    Ok(())
}

/// Improves the order until none within the budget is better, and returns whether that is sure.
fn prove(
    meter: &mut Meter,
    task: &Task,
    times: &mut Times,
    best: &mut Vec<u32>,
    mut raise_bound: impl FnMut(f64),
) -> Result<bool, Stop> {
    /// Below this, an `f64` holds the sums of whole times and their halves exactly.
    const EXACT_BELOW: f64 = (1_u64 << 50) as f64;
    raise_bound(times.least_departures());
    meter.hard(u64::MAX, |meter| LocalSearch::new(meter, times, best)?.perturb(meter))?;
    if times.are_whole && times.length(best) >= EXACT_BELOW {
        return Ok(false);
    }
    loop {
        // The search takes the bounds on legs for their times, so what it finds must be measured.
        let (mut found, budget) = (best.clone(), task.order.max_time.as_f64());
        let result = meter.hard(u64::MAX, |meter| {
            branch::search(meter, times, &mut found, budget, &mut raise_bound)
        });
        let was_exact = times.has_exact_legs(&found);
        if !was_exact {
            result?;
            times.measure_legs(meter, &found)?;
        }
        if times.length(&found) < times.length(best) {
            *best = found;
        }
        if was_exact {
            return result.map(|()| true);
        }
    }
}
