//! Multi-objective label search. It does not track which cells were changed, which is exact when no
//! best plan enters one twice. It takes any task without items or waypoints, in time about linear in
//! the cells visited, times those of the widest footprint.
//!
//! **Why it is a lower bound.** Take the last changed cell `r` that a plan stands on, and the first
//! cell `a` that it stands on of those that the same use changed. The use can be made just before
//! the step into `a`, and the plan up to there needs nothing of it. So every plan is matched by
//! walks over cells that were always walkable, and moves "use, step to `a`, cross to `r`" that are
//! priced no higher than any real walk from `a` to `r`, or than any link, which such a walk may take.
//!
//! **When it is exact.** Such a move is a real step if the tool changes one cell. With a wide tool
//! it costs its true effort, and its true time if nothing hinders the crossing. With schedules, the
//! earliest arrival is the best as long as one can wait before each scheduled cell, so the search
//! gives up where two of them are next to each other, or one is the end of a link.

mod crossings;
mod search;
mod use_counts;

use crate::collections::BitSet;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{MoveKinds, Weight};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Feature, Features, Incumbent, PartialField, Task, features};

pub(super) use crossings::{Crossings, Move, Pricing};

pub(crate) use search::Labels;
use search::{Halt, Mode};

const SUPPORTS: Features = features! {
    Route, Tradeoffs, Field, Reach, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes, Penalties,
    CellSize, MeanTimes,
    NotPlain, OneWay, Links, OneWayLinks, ScheduledLinks, Fragile, Schedules, FirmSchedules, Tools, SeveralTools, WideTools, ToolTimes,
    VariedEfforts, UseLimits, SeveralStarts, SeveralGoals, LeastEffort, LeastTime, EffortBudget,
    TimeBudget, Backward, Flow,
};

/// The search that gives a lower bound, and a plan that most often meets it.
#[derive(Debug, Default)]
pub(crate) struct Relaxed(Labels);

impl Strategy for Relaxed {
    fn profile(&self) -> Profile {
        let reason =
            "with no items or waypoints, the search need not track which cells were changed";
        Profile {
            engine: Engine::Labels,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS.and(Features::OVERLAND),
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (meter, mut found) = (&mut context.meter, Vec::new());
        let mode = Mode { schedules: !task.uses_race_the_clock(), ..Mode::RELAXED };
        let mut result = self.0.route(meter, task, mode, &mut found);
        if result == Err(Halt::AdjacentSchedules) {
            found.clear();
            result = self.0.route(meter, task, Mode::RELAXED, &mut found);
        }
        for (_, outline) in &found {
            incumbent.add_outline(task, outline);
        }
        let least = found.iter().map(|&(score, _)| task.order.first_of(score)).min();
        incumbent.raise_bound(least.unwrap_or(self.0.bound()));
        Halt::limit(result)?;
        Ok(Outcome::proven_if(found.iter().all(|&(score, _)| incumbent.rules_out(score))))
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        if task.uses_race_the_clock() {
            return Ok(Outcome::Declined);
        }
        let meter = &mut context.meter;
        let completed = fill(&mut self.0, meter, task, Pricing::Relaxed, field)?;
        if completed && is_exact(task) {
            return Ok(Outcome::Proven);
        }
        if completed {
            field.bounds = std::mem::take(&mut field.values);
            let has_bound = |index: usize| field.bounds[index].is_finite();
            field.open = Some(BitSet::from_fn(meter, task.grid.area(), has_bound)?);
        }
        field.clear(meter, task).map(|()| Outcome::Open)
    }
}

/// No plan beats the best one that skips every waypoint, finds every lock open and spends nothing.
pub(super) fn bound_without_errands(meter: &mut Meter, task: &Task) -> Weight {
    if !task.features().is_within(SUPPORTS.and(features! { Items, Waypoints, Visits })) {
        return Weight::ZERO;
    }
    let easier = task.derive(|easier| {
        easier.targets.drain(..task.waypoints().len());
        (easier.order.objective, easier.order.front) = (task.order.first().into(), false);
    });
    let mut found = Vec::new();
    let result = Labels::default().route(meter, &easier, Mode::RELAXED, &mut found);
    result.ok().and(found.first()).map_or(Weight::ZERO, |&(score, _)| task.order.first_of(score))
}

/// Whether each relaxed label is a real plan, unless scheduled cells are next to each other. A route
/// need not ask, since its plan is rebuilt.
pub(super) fn is_exact(task: &Task) -> bool {
    // Where steps differ in length, it can pay to enter a cell as a fast fragile terrain, step back,
    // and enter it again as a slow firm one. A label could, but a traveller cannot.
    let is_of_one_sort = |terrain| task.products_agree(terrain, |made| made.fragile);
    let enters_once =
        !task.has(Feature::UnequalSteps) || task.grid.terrains_present().all(is_of_one_sort);
    let only_effort_counts =
        task.order.ignores_time() && !task.features().has_any(features! { Fragile, Schedules });
    // A cliff may run through a hole.
    let holes_are_crossed = !task.has(Feature::Cliffs)
        && (only_effort_counts || task.crossings_are_straight() && !task.has(Feature::Links));
    enters_once && (!task.has(Feature::WideTools) || holes_are_crossed)
}

/// The search whose crossings of wide holes can really be walked, for a better plan.
#[derive(Debug, Default)]
pub(crate) struct Feasible;

impl Strategy for Feasible {
    fn profile(&self) -> Profile {
        let reason =
            "the relaxed plan cost more than its bound, so search again with true crossing times";
        Profile {
            engine: Engine::Labels,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS,
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !task.has(Feature::WideTools) || task.uses_race_the_clock() {
            return Ok(Outcome::Declined);
        }
        let (mode, mut found) = (Mode { pricing: Pricing::Feasible, schedules: true }, Vec::new());
        let search = |meter: &mut Meter| Labels::default().route(meter, task, mode, &mut found);
        let result = context.meter.hard(u64::MAX, search);
        for (_, outline) in &found {
            incumbent.add_outline(task, outline);
        }
        Halt::limit(result).map(|_| Outcome::Open)
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        if field.bounds.is_empty() || !task.tools_agree() {
            return Ok(Outcome::Declined);
        }
        let meter = &mut context.meter;
        let search =
            |meter: &mut Meter| fill(&mut Labels::default(), meter, task, Pricing::Feasible, field);
        if !meter.hard(u64::MAX, search)? {
            return field.clear(meter, task).map(|()| Outcome::Open);
        }
        let differs = |index: usize| field.bounds[index].is_less(field.values[index]);
        let open = field.open.insert(BitSet::from_fn(meter, task.grid.area(), differs)?);
        field.wanted.narrow(&task.grid, open);
        Ok(Outcome::proven_if(open.iter().next().is_none()))
    }
}

/// Gives each cell the value of its best label. Returns false if the search gave up.
fn fill(
    labels: &mut Labels,
    meter: &mut Meter,
    task: &Task,
    pricing: Pricing,
    field: &mut PartialField,
) -> Result<bool, Stop> {
    field.clear(meter, task)?;
    let wanted = std::mem::take(&mut field.wanted);
    let mut awaited = wanted.awaited();
    let result =
        labels.field(meter, task, Mode { pricing, schedules: true }, &mut |cell, score, next| {
            if !field.values[task.grid.index(cell)].is_finite() {
                field.set_score(task, cell, score, next);
            }
            awaited.are_settled(|cell| field.values[task.grid.index(cell)].is_finite())
        });
    field.wanted = wanted;
    Halt::limit(result)
}
