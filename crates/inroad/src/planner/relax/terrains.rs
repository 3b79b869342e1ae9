//! Simpler tasks that differ from the true one in whole terrains.

use crate::graph::{CompiledTerrain, CompiledTool, Timing, item_bit};
use crate::model::Objective;
use crate::task::{Feature, Features, Task, features};

/// The rules that these tasks are argued for.
const KNOWN: Features = features! {
    Route, Tradeoffs, Field, Diagonals, UnequalSteps, CellSize, MeanTimes, CornerCutting, Ring, WideIds,
    VariedTimes, Penalties, NotPlain, Fragile, Schedules, FirmSchedules, Items, OneWay, Links,
    OneWayLinks, ScheduledLinks, Tools, SeveralTools, WideTools, ToolTimes, VariedEfforts, UseLimits,
    Waypoints, Visits, SeveralStarts, SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget,
    Seeds,
};

/// Where uses cost nothing that counts, the task in which all that tools can clear is clear. It has the
/// same best measure, since each cell can be cleared just before the step into it.
///
/// Only errands gain by it. Without them, no search remembers its changes anyway.
pub(in crate::planner) fn with_free_uses_made<'w>(task: &Task<'w>) -> Option<Task<'w>> {
    let (order, tools) = (&task.order, &task.grid.tools);
    let is_free = |(id, tool): (usize, &CompiledTool)| {
        let takes_nothing = match order.objective {
            Objective::Time => !task.has(Feature::ToolTimes) && !task.has(Feature::EffortBudget),
            _ => order.ignores_time() && tool.effort == 0 && !task.uses_race_the_clock(),
        };
        takes_nothing && !task.can_run_out(id)
    };
    let applies = task.has(Feature::Tools)
        && task.has_errands()
        && task.features().is_within(KNOWN)
        && !order.front
        && tools.iter().enumerate().all(is_free)
        && task.tools_agree();
    applies.then(|| {
        task.derive(|cleared| {
            for terrain in &mut cleared.grid.terrains {
                if let Some(tool) = terrain.tools().next() {
                    // Corners read the map as it was at the start.
                    let product = *task.grid.product(tool);
                    *terrain = CompiledTerrain { plain: false, timing: Timing::Terrain, ..product };
                }
            }
            cleared.grid.retain_tools(|_, _| false);
            cleared.cost_only = false;
        })
    })
}

/// The restriction in which each terrain that hinders a step is rock. None of them is plain, so corners
/// and blasts are as they were, and each of its plans keeps the true rules.
pub(super) fn with_hindrances_barred<'w>(task: &Task<'w>) -> Option<Task<'w>> {
    let grid = &task.grid;
    let applies = task.features().is_within(KNOWN)
        && grid.terrains_present().any(hinders)
        && !task.sources.iter().any(|&start| hinders(grid.terrain(start)))
        && !(0..grid.tools.len()).any(|tool| hinders(grid.product(tool)));
    let spent = grid.tools.iter().fold(0, |spent, tool| spent | item_bit(tool.spends));
    applies.then(|| {
        task.derive(|barred| {
            for terrain in &mut barred.grid.terrains {
                if hinders(terrain) {
                    *terrain = CompiledTerrain::default();
                }
                terrain.gives = terrain.gives.filter(|&item| spent >> item & 1 == 1);
            }
            barred.cost_only = false;
        })
    })
}

fn hinders(terrain: &CompiledTerrain) -> bool {
    terrain.timetable.is_some()
        || terrain.fragile
        || terrain.is_one_way()
        || terrain.needs.is_some()
}
