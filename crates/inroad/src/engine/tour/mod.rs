//! Cells to visit in any order, with no tools, items, schedules or stops.
//!
//! **Method.** Nothing that the traveller does changes the map, so a plan is a travelling salesman's
//! path over the [times](times) between the cells. [Local search](local_search) finds a good order,
//! Held and Karp's [bound](bound) says how good, and [branch and bound](branch) closes the gap.
//!
//! **Cost.** One search of the map for each cell, cut short where there are many, and memory in the
//! square of their number. The proof may take exponential time, and counts as work.
//!
//! **Why it is exact.** Take the cells in the order in which a plan first stands on them: no part of
//! it between two of them is faster than the fastest walk, and those walks make a plan. Whether
//! there is a tour at all depends only on which cells reach which, and is always decided.

mod bound;
mod branch;
mod local_search;
mod times;
mod walks;

use local_search::LocalSearch;
use times::Times;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::model::{Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Task, features};

#[derive(Debug, Default)]
pub(crate) struct Tour;

impl Strategy for Tour {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Tour,
            reason: "nothing changes the map, so only the order of the visits is to be found",
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, MeanTimes, CellSize,
                Ring, VariedTimes, NotPlain, Fragile, OneWay, Links, OneWayLinks, Visits,
                SeveralStarts, SeveralGoals, LeastTime, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if task.visits.is_empty() {
            return Ok(Outcome::Declined);
        }
        context.meter.scoped(|meter| solve(meter, task, incumbent))
    }
}

fn solve(meter: &mut Meter, task: &Task, incumbent: &mut Incumbent) -> Attempt {
    /// How often to search farther around the tour's longest legs, and improve it again.
    const ROUNDS: usize = 6;
    let Some(mut times) = Times::new(meter, task)? else { return Ok(Outcome::Proven) };
    let Some(mut best) = times.nearest_neighbour_order(meter)? else { return Ok(Outcome::Proven) };
    let mut polish = || {
        for _ in 0..ROUNDS {
            LocalSearch::new(meter, &times, &mut best)?.descend(meter)?;
            if !times.widen_around(meter, &best)? {
                break;
            }
        }
        Ok(())
    };
    let polished = polish();
    // Any tour that keeps the budget will do if only effort counts, for none takes any.
    let is_enough = task.order.ignores_time()
        || meter.wants_any_plan() && times.length(&best) <= task.order.max_time.as_f64();
    let result = match polished {
        Ok(()) if is_enough => Err(Stop::Work),
        Ok(()) => prove(meter, task, &mut times, &mut best, incumbent),
        Err(stop) => Err(stop),
    };
    let realized = incumbent.add_outline(task, &times.outline(&best)?);
    result.map(|proven| Outcome::proven_if(proven && realized))
}

/// Improves the order until none within the budget is better, and returns whether that is sure.
fn prove(
    meter: &mut Meter,
    task: &Task,
    times: &mut Times,
    best: &mut Vec<u32>,
    incumbent: &mut Incumbent,
) -> Result<bool, Stop> {
    /// Below this, an `f64` holds the sums of whole times and their halves exactly.
    const EXACT_BELOW: f64 = (1_u64 << 50) as f64;
    let mut raise_bound = |bound: f64| {
        if task.order.first() == Measure::Time && bound.is_finite() {
            incumbent.raise_bound(task.grid.clock.weight(bound.max(0.0)));
        }
    };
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
