//! A* over the true state: cell, clock, items, waypoints and changes. It is right for every mix
//! of rules, and may take exponential time.
//!
//! What keeps it small, none of which loses a best plan:
//!
//! - It moves between points of interest, by [`shortcuts`] that are measured once.
//! - A use is put off until its hole is entered, where the rules allow that, and is dropped if the
//!   same cell was reached as well without it.
//! - One heuristic bounds the [effort](effort_heuristic) to come. Two bound the time: by the
//!   [waypoints](time_heuristic) that are left, and by a [tour](tour_heuristic) of all errands.
//! - One label stands for all [repeats](timing) of an arrival on a scheduled cell.
//!
//! Before the proof, quicker [`runs`] of the same search merge states that differ only in where
//! their changes are. Those give a good plan even where the proof is out of reach.

mod abstract_graph;
mod effort_heuristic;
mod errands;
mod frontier;
mod history;
mod label;
mod labels;
mod relaxed_times;
mod runs;
mod search;
mod shortcuts;
mod tables;
mod time_heuristic;
mod timing;
mod tour_heuristic;
mod trace;

use frontier::Style;
use runs::{LONG_TRY, Runs, visit_cells};
use tables::Tables;

use super::labels::bound_without_errands;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::MoveKinds;
use crate::model::Stop;
use crate::task::{Features, Incumbent, PartialField, Task, features};

const SUPPORTS: Features = features! {
    Route, Tradeoffs, Field, Reach, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds,
    VariedTimes, Penalties, CellSize, MeanTimes, NotPlain, Fragile, Schedules, FirmSchedules, Items, Tools,
    SeveralTools, WideTools, ToolTimes, VariedEfforts, UseLimits, Waypoints, SeveralStarts,
    SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget, OneWay, Links, OneWayLinks,
    ScheduledLinks, Visits,
};

/// The search with no tables, for about as long as one look at each cell would take.
#[derive(Debug, Default)]
pub(crate) struct Nearby;

impl Strategy for Nearby {
    fn profile(&self) -> Profile {
        let reason = "on a large map the answer may lie near the start";
        Profile {
            engine: Engine::Exact,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS,
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        const LARGE_MAP: usize = 1 << 17;
        if task.grid.area() <= LARGE_MAP {
            return Ok(Outcome::Declined);
        }
        let steps = (4 * task.grid.area() as u64).min(LONG_TRY);
        let mut runs = Runs { tables: Tables::new(task), incumbent, report: &mut |_, _| {} };
        context
            .meter
            .scoped(|meter| runs.attempt(meter, Style::Optimal, steps))
            .map(Outcome::proven_if)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Exact;

impl Strategy for Exact {
    fn profile(&self) -> Profile {
        let reason = "the changed cells, the items or the clock must be tracked";
        Profile {
            engine: Engine::Exact,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS,
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (meter, mut progress) = context.meter_and_progress();
        let report = &mut |cost, bound| {
            if !task.derived {
                progress(cost, bound)
            }
        };
        let result = meter.hard(u64::MAX, |meter| {
            Runs { tables: Tables::new(task), incumbent, report }.solve(meter)
        });
        if result == Err(Stop::Work) && task.has_errands() && !meter.wants_any_plan() {
            incumbent.raise_bound(bound_without_errands(meter, task));
        }
        result.map(|()| Outcome::Proven)
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        let mut open = field.take_open(&mut context.meter, task)?;
        let mut left = open.iter().count();
        let settle = |cell, score| {
            if open.remove(task.grid.index(cell)) {
                field.set(&task.grid, cell, task.order.first_of(score), None);
                left -= 1;
            }
            left == 0
        };
        context
            .meter
            .hard(u64::MAX, |meter| visit_cells(meter, task, settle))
            .map(|()| Outcome::Proven)
    }
}
