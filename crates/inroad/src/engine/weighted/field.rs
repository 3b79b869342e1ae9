//! A field in which each step has one cost, whatever came before.

use super::search::{Frame, Search};
use crate::engine::report::{Engine, Stage};
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{CompiledTool, MoveKinds, Weight};
use crate::model::{Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Task, Wanted, features};

#[cfg(feature = "fast-fields")]
pub(crate) use super::kernels::field as by_kernels;

/// This build has no kernel for any task.
#[cfg(not(feature = "fast-fields"))]
pub(crate) fn by_kernels(_: &mut Context, _: &Task, _: &mut PartialField) -> Result<bool, Stop> {
    Ok(false)
}

/// It keeps the memory of its searches for a few cells.
#[derive(Debug, Default)]
pub(crate) struct DistanceField(Search);

impl Strategy for DistanceField {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        if !has_one_cost(task) {
            return Ok(Outcome::Declined);
        }
        let meter = &mut context.meter;
        let head_start = head_start(task, &field.wanted);
        let is_near = head_start > 0 && self.list(meter, task, field, head_start)?;
        if is_near {
            return Ok(Outcome::Proven);
        }
        if by_kernels(context, task, field)? {
            Search::add_tree(&mut context.meter, task, field)?;
        } else if field.wanted.is_whole_map() {
            Search::fill(&mut context.meter, task, field)?;
        } else {
            self.list(&mut context.meter, task, field, u64::MAX)?;
        }
        Ok(Outcome::Proven)
    }
}

impl DistanceField {
    /// Lists the cells that are wanted, and returns whether so many steps were enough for that.
    fn list(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        field: &mut PartialField,
        steps: u64,
    ) -> Result<bool, Stop> {
        self.0.begin(meter, task, Frame::within_budget(task), true)?;
        self.0.list_wanted(meter, task, field, steps)
    }
}

const PROFILE: Profile = Profile {
    engine: Engine::Weighted,
    reason: "each step has one cost, whatever came before",
    moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
    supports: features! {
        Field, Diagonals, UnequalSteps, CellSize, MeanTimes, CornerCutting, Ring, WideIds, VariedTimes,
        Penalties, NotPlain, Fragile, OneWay, Links, OneWayLinks, Tools, SeveralTools, WideTools, ToolTimes,
        VariedEfforts, SeveralStarts, LeastEffort, LeastTime, EffortBudget, TimeBudget,
        Backward, Flow, Seeds, Knights, Relief, Cliffs, Wraps,
    },
};

/// Whether a [`Search`] is right for a task.
pub(crate) fn takes(task: &Task) -> bool {
    PROFILE.takes(task) && has_one_cost(task)
}

/// The report of a [`Search`] that has run apart from the table of engines.
pub(crate) fn stage(steps: u64) -> Stage {
    Stage { engine: PROFILE.engine, reason: PROFILE.reason, steps, is_missing: false }
}

/// The steps in which a search may show that few cells are needed. A kernel is several times as
/// fast for each cell, but pays for the whole map.
fn head_start(task: &Task, wanted: &Wanted) -> u64 {
    const LEAST: u64 = 8192;
    let steps = LEAST + task.grid.area() as u64 / 8;
    match wanted {
        Wanted::Map | Wanted::MapAndRanks => 0,
        Wanted::Reached => steps,
        Wanted::Cells(cells) => {
            let source = task.sources[0];
            let distances =
                cells.iter().map(|cell| cell.x.abs_diff(source.x).max(cell.y.abs_diff(source.y)));
            let side = 2 * u64::from(distances.max().unwrap_or(0));
            if side * side * Search::STEPS_PER_CELL <= steps { steps } else { 0 }
        }
    }
}

/// Whether one number for each cell says all that matters of the best way there.
fn has_one_cost(task: &Task) -> bool {
    let grid = &task.grid;
    // With mean times, the best tool for a cell depends on the step that leaves it.
    let tool_matters_later = task.order.first() == Measure::Time
        && task.has(Feature::MeanTimes)
        && task.has(Feature::SeveralTools);
    // A budget is for the plan alone, so a way with a greater value may be the one that keeps it.
    let starts_late = task.seeds.iter().any(|seed| seed.value > Weight::ZERO);
    let has_budget = task.features().has_any(features! { EffortBudget, TimeBudget });
    let is_free = |tool: &CompiledTool| tool.cost().get(task.order.first()) == Weight::ZERO;
    let holes_matter =
        task.has(Feature::WideTools) && !(grid.tools.iter().all(is_free) && task.tools_agree());
    !(task.has_other_budget() || holes_matter || tool_matters_later || starts_late && has_budget)
        && (0..grid.tools.len()).all(|tool| !grid.product(tool).fragile)
}
