//! Rules out a route to a near goal that is walled in, at a cost by the size of its pocket.
//!
//! It floods backward from the goal, and takes every lock as open and every tool as endless.

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{CompiledTerrain, MoveKinds, is_walled_in};
use crate::task::{Incumbent, Task, features};

/// A search of a smaller map costs little more than the flood. On a larger one, a goal is near if
/// it is within a sixteenth of the side.
const LEAST_AREA: usize = 128 * 128;

#[derive(Debug, Default)]
pub(crate) struct Pocket;

impl Strategy for Pocket {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Recall,
            reason: "the goal is near, and walled in",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, WideIds, VariedTimes,
                CellSize, MeanTimes, Penalties, NotPlain, OneWay, Visits, Fragile, Schedules, FirmSchedules, Items,
                Tools, SeveralTools, WideTools, ToolTimes, VariedEfforts, UseLimits, Waypoints,
                SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget, Links, OneWayLinks,
                ScheduledLinks, Knights, Relief, Cliffs, Wraps,
            },
        }
    }

    fn route(&mut self, _: &mut Context, task: &Task, _: &mut Incumbent) -> Attempt {
        let (grid, start) = (&task.grid, task.sources[0]);
        let Some(goal) = task.goal().filter(|_| grid.area() >= LEAST_AREA) else {
            return Ok(Outcome::Declined);
        };
        let (columns, rows) = goal.gap_from(start);
        let is_near = u64::from(columns.max(rows)).pow(2) <= grid.area() as u64 / 256;
        let is_shut = is_near && is_walled_in(grid, start, goal, CompiledTerrain::passable);
        Ok(if is_shut { Outcome::Proven } else { Outcome::Declined })
    }
}
