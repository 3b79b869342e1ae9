//! Shortest paths over a position and a *mode*, which is the way that the traveller faces or slides.
//! It takes a body, turning or ice with no items, waypoints or schedules, in time about linear in the map.
//!
//! **Method.** A* for a route, and Dijkstra's search for a field, from the start or from the goal.
//! Each position has a value for each way to face. An arrival lowers all of them at once, each by
//! its turn, so most arrivals from other sides are dominated and never queued. The [`heuristic`] adds
//! the turns of an empty map to a bound on the moves, which the world's landmarks sharpen.
//!
//! **Why it is exact.** Nothing but the position and the mode bears on what can follow. A field also
//! takes one-cell tools, as part of the cost of a step: a loop turns at least as far as a turn on
//! the spot would, so a best plan enters no cell twice. A body may cover one twice, so its uses must be free.

mod heuristic;
mod labels;
mod rink;
mod search;

use search::{Memory, Search};

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Grid, MoveKinds, Weight};
use crate::model::{Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Features, Incumbent, PartialField, Task, features};

#[derive(Debug, Default)]
pub(crate) struct Modes(Memory);

impl Strategy for Modes {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Modes,
            reason: "only the position and the way that the traveller faces or slides matter",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Tradeoffs, Field, Reach, Diagonals, UnequalSteps, CellSize, MeanTimes,
                CornerCutting, Ring, WideIds, Body, Turning, Ice, VariedTimes, Penalties, NotPlain,
                Fragile, OneWay, Links, OneWayLinks, Tools, SeveralTools, ToolTimes, VariedEfforts,
                SeveralStarts, SeveralGoals, LeastTime, TimeBudget, Backward, Flow, Relief, Cliffs, Wraps,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !task.features().has_any(Features::MODAL) || task.has(Feature::Tools) {
            return Ok(Outcome::Declined);
        }
        let best = context.with_landmarks(task, |meter, bounds| {
            let began = meter.steps();
            let best = Search::new(meter, task, &mut self.0, bounds)?.route(meter)?;
            Ok(best.map(|plan| (plan, credit(&task.grid, meter.steps() - began))))
        })?;
        if let Some(plan) = best {
            incumbent.add(plan);
        }
        Ok(Outcome::Proven)
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        let (meter, grid) = (&mut context.meter, &task.grid);
        if !task.features().has_any(Features::MODAL) || !uses_are_steps(meter, task)? {
            return Ok(Outcome::Declined);
        }
        if let Some(move_time) = rink::move_time(task) {
            field.finished = Some(rink::field(meter, task, move_time)?);
            return Ok(Outcome::Proven);
        }
        let mut search = Search::new(meter, task, &mut self.0, None)?;
        search.spread(meter)?;
        field.clear(meter, task)?;
        meter.tick(grid.area() as u64)?;
        for cell in grid.cells() {
            let time = search.time(cell);
            if !time.is_finite() || task.backward && !grid.fits(cell) {
                continue;
            }
            // Effort comes first only where there is no tool.
            let value = if task.order.first() == Measure::Time { time } else { Weight::ZERO };
            let next = task.has(Feature::Flow).then(|| search.first_action(cell)).flatten();
            field.set(grid, cell, value, next);
        }
        Ok(Outcome::Proven)
    }
}

/// What the steps of a route count toward the price of landmarks. Those know nothing of turns, so
/// the longer a turn takes beside a step, the less they spare.
fn credit(grid: &Grid, steps: u64) -> u64 {
    let steps_per_turn = grid.world.rules().turn_time() / grid.least_step_time().as_f64();
    (steps as f64 / (4.0 + 32.0 * steps_per_turn)) as u64
}

/// Whether each use can count as a part of the step into its hole.
fn uses_are_steps(meter: &mut Meter, task: &Task) -> Result<bool, Stop> {
    let suits_body = !task.has(Feature::Body) || !task.has(Feature::ToolTimes);
    Ok(suits_body
        && !(task.has(Feature::Ice) && task.has(Feature::Tools))
        && task.tools_make_plain()
        && task.tools_agree()
        && !task.grid.has_corners(meter)?)
}
