//! A* over the true state: cell, clock, items, stops and changes. It is right for every mix of
//! rules, and may take exponential time.
//!
//! What keeps it small, none of which loses a best plan:
//!
//! - It moves between points of interest, by [`shortcuts`] that are measured once.
//! - A use is put off until its hole is entered, where the rules allow that, and is dropped if the
//!   same cell was reached as well without it.
//! - One heuristic bounds the [effort](effort_heuristic) to come, and one the [time](time_heuristic).
//! - One label stands for all [repeats](timing) of an arrival on a scheduled cell.

mod abstract_graph;
mod effort_heuristic;
mod open_list;
mod placements;
mod regions;
mod search;
mod shortcuts;
mod state;
mod tables;
mod time_heuristic;
mod timing;
mod trace;

use search::{Search, Style};
use tables::Tables;

use super::labels::Labels;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::Score;
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Features, Incumbent, PartialField, Task, features};

/// The steps after which the search for a proof stops to look for any good plan.
const FIRST_TRY: u64 = 1_000_000;
/// The most steps of any other search that may come to nothing.
const LONG_TRY: u64 = 40_000_000;
/// How a search ends that [wants any plan](Meter::wants_any_plan) and has one: `Ok` would claim a
/// proof. Only `why_not` wants that, and it reports no stop for a route that has a plan.
const SATISFIED: Stop = Stop::Work;

const SUPPORTS: Features = features! {
    Route, Tradeoffs, Field, Reach, Diagonals, UnequalSteps, CornerCutting, Ring, VariedTimes,
    CellSize, MeanTimes,
    NotPlain, Fragile, Schedules, FirmSchedules, Items, Tools, SeveralTools, WideTools, ToolTimes,
    VariedEfforts, UseLimits, Stops, SeveralStarts, SeveralGoals, LeastEffort, LeastTime,
    EffortBudget, TimeBudget,
};

/// The search with no tables, for about as long as one look at each cell would take.
#[derive(Debug, Default)]
pub(crate) struct Nearby;

impl Strategy for Nearby {
    fn profile(&self) -> Profile {
        let reason = "on a large map the answer may lie near the start";
        Profile { engine: Engine::Exact, reason, supports: SUPPORTS }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        const LARGE_MAP: usize = 1 << 17;
        if task.grid.area() <= LARGE_MAP {
            return Ok(Outcome::Declined);
        }
        let (steps, tables) = ((4 * task.grid.area() as u64).min(LONG_TRY), &mut Tables::new(task));
        attempt(&mut context.meter, tables, incumbent, Style::Optimal, steps)
            .map(Outcome::proven_if)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Exact;

impl Strategy for Exact {
    fn profile(&self) -> Profile {
        let reason = "the changed cells, the items or the clock must be tracked";
        Profile { engine: Engine::Exact, reason, supports: SUPPORTS }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let meter = &mut context.meter;
        let result = meter.hard(u64::MAX, |meter| route(meter, task, incumbent));
        if result == Err(Stop::Work) && task.has_errands() && !meter.wants_any_plan() {
            incumbent.raise_bound(Labels::default().bound_without_errands(meter, task));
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

/// Improves the incumbent until it is proven, or a limit is met.
fn route(meter: &mut Meter, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
    let mut tables = Tables::new(task);
    tables.precompute(meter)?;
    if meter.wants_any_plan() {
        if incumbent.best().is_none() {
            attempt(meter, &mut tables, incumbent, Style::Greedy(task.order.max_effort), LONG_TRY)?;
        }
        if incumbent.best().is_some() {
            return Err(SATISFIED);
        }
    } else if attempt(meter, &mut tables, incumbent, Style::Optimal, FIRST_TRY)? {
        return Ok(());
    }
    let least_effort = incumbent.bound().as_whole().unwrap_or(0);
    if task.order.first() == Measure::Effort
        && incumbent.best().is_none_or(|best| best.effort > least_effort)
    {
        attempt(meter, &mut tables, incumbent, Style::Greedy(least_effort), LONG_TRY)?;
    }
    if incumbent.best().is_none() && !meter.wants_any_plan() {
        attempt(meter, &mut tables, incumbent, Style::Greedy(task.order.max_effort), LONG_TRY)?;
    }
    search(&mut tables, meter, incumbent, Style::Optimal)
}

/// Calls `settle` for each cell with a plan, first with the best, until it returns that it is done.
fn visit_cells(
    meter: &mut Meter,
    task: &Task,
    mut settle: impl FnMut(Cell, Score) -> bool,
) -> Result<(), Stop> {
    let (mut tables, mut incumbent) = (Tables::new(task), Incumbent::new(task));
    let mut search = Search::start(&mut tables, meter, &mut incumbent, Style::Optimal)?;
    while let Some(turn) = search.open.pop() {
        let label = search.open.label(turn.id);
        if settle(label.cell, label.score) {
            return Ok(());
        }
        search.expand(turn)?;
    }
    if search.cut_short { Err(Stop::Work) } else { Ok(()) }
}

/// Returns whether the search ended within so many steps.
fn attempt(
    meter: &mut Meter,
    tables: &mut Tables,
    incumbent: &mut Incumbent,
    style: Style,
    steps: u64,
) -> Result<bool, Stop> {
    match meter.hard(steps, |meter| search(tables, meter, incumbent, style)) {
        Err(Stop::Work) => Ok(false),
        result => result.map(|()| true),
    }
}

fn search(
    tables: &mut Tables,
    meter: &mut Meter,
    incumbent: &mut Incumbent,
    style: Style,
) -> Result<(), Stop> {
    let task = tables.task;
    let mut search = Search::start(tables, meter, incumbent, style)?;
    while let Some(turn) = search.open.pop() {
        if style == Style::Optimal && !search.cut_short {
            search.incumbent.raise_bound(turn.key.first());
        }
        let best = search.incumbent.best();
        let beyond =
            |best| turn.key >= task.order.priority(best) && task.order.is_done(best, turn.key);
        if style == Style::Optimal && best.is_some_and(beyond) || search.incumbent.meets_bound() {
            break;
        }
        let label = search.open.label(turn.id);
        if search.least_score(&label, 0).is_none() {
            continue;
        }
        let stops_made = search.states.collected[label.collected].stops == task.stops().len();
        if stops_made && task.goal().is_some_and(|goal| goal.contains(label.cell)) {
            let plan = search.plan(turn.id)?;
            search.incumbent.add(plan);
            if style != Style::Optimal {
                break;
            }
        } else {
            search.expand(turn)?;
        }
    }
    // What lies past the horizon is slower than any plan found, but may take less effort.
    let beaten = search
        .incumbent
        .best()
        .is_some_and(|best| task.order.first() == Measure::Time || best.effort == 0);
    if search.cut_short && !beaten { Err(Stop::Work) } else { Ok(()) }
}
