//! Simpler tasks for a body or for turning, which the engines of a plain traveller can take.
//!
//! - With no tools or items, a body is a traveller of one cell on the [eroded](crate::World::eroded) map.
//! - Where effort comes first, any plan with no use is best.
//! - To take turns as free is a relaxation. With no schedules its plan stays valid, and only takes longer.

use super::dispatch::Dispatcher;
use crate::engine::report::Engine;
use crate::graph::{Grid, Turns, Weight};
use crate::model::{Action, Measure, Plan, Stop};
use crate::task::{Feature, Features, Incumbent, Task, features};

/// The rules that erosion keeps.
const ERODIBLE: Features = features! {
    Route, Tradeoffs, Field, Body, Diagonals, UnequalSteps, CellSize, CornerCutting, VariedTimes,
    Penalties, Waypoints, SeveralStarts, SeveralGoals, LeastTime, TimeBudget, Backward, Flow, Seeds,
    Turning,
};

impl Dispatcher<'_> {
    /// Returns whether simpler tasks have proven the incumbent.
    #[inline]
    pub fn route_without_modes(
        &mut self,
        task: &Task,
        incumbent: &mut Incumbent,
    ) -> Result<bool, Stop> {
        if !task.features().has_any(features! { Body, Turning }) {
            return Ok(false);
        }
        let eroded = self.on_eroded_map(task, |dispatcher, task| {
            let began = dispatcher.context.meter.steps();
            let result = dispatcher.route_straight(task, incumbent);
            dispatcher.note_long_search(task, dispatcher.context.meter.steps() - began);
            result
        });
        match eroded {
            Some(result) => result.map(|()| true),
            None if self.disabled.contains(&Engine::Relaxation) => Ok(false),
            None => {
                Ok(self.do_without_tools(task, incumbent)? || self.ignore_turns(task, incumbent)?)
            }
        }
    }

    /// Calls `solve` with the same task on the eroded map, if that has all of its rules.
    pub fn on_eroded_map<T>(
        &mut self,
        task: &Task,
        solve: impl FnOnce(&mut Self, &Task) -> T,
    ) -> Option<T> {
        let (world, began) = (task.grid.world, self.context.meter.steps());
        // Such a flow is sought on a grid whose times count the moves.
        let counts_moves = task.has(Feature::Flow) && task.order.ignores_time();
        if !task.has(Feature::Body)
            || !task.features().is_within(ERODIBLE)
            || counts_moves
            || task.grid.view.standing.is_some()
            || self.disabled.contains(&Engine::Erosion)
        {
            return None;
        }
        self.context.meter.scoped(|meter| meter.charge(world.bytes_to_erode())).ok()?;
        let eroded = world.eroded()?;
        let view = task.grid.view.on_eroded(&eroded)?;
        let grid = Some(Grid::new(&view, false, 0)).filter(|grid| grid.clock == task.grid.clock)?;
        self.note_stage(
            Engine::Erosion,
            "a body is one cell on a map whose walls have grown",
            began,
        );
        Some(solve(self, &task.derive(|task| task.grid = grid)))
    }

    /// Routes a task, and straightens its plans, which nothing will do under the true rules.
    fn route_straight(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let result = self.route(task, incumbent);
        if !task.cost_only {
            incumbent.straighten(self.walk_search, &mut self.context.meter, task, result.is_ok());
        }
        result
    }

    fn do_without_tools(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<bool, Stop> {
        let takes_effort =
            task.has(Feature::Tools) && task.grid.tools.iter().all(|tool| tool.effort > 0);
        let is_easy = !task.has_errands() && !task.order.waits && !task.order.front;
        if !(task.order.first() == Measure::Effort && takes_effort && is_easy) {
            return Ok(false);
        }
        let unarmed = task.derive(Task::disarm);
        let mut walk = Incumbent::new(&unarmed);
        self.route(&unarmed, &mut walk)?;
        let is_found = walk.best().is_some();
        if is_found {
            incumbent.adopt(walk);
        }
        Ok(is_found)
    }

    fn ignore_turns(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<bool, Stop> {
        let is_hard = task.has(Feature::Tools) || task.has_errands();
        if !task.has(Feature::Turning) || !is_hard || task.order.waits {
            return Ok(false);
        }
        let relaxed = task.derive(|task| (task.ignores_turns, task.cost_only) = (true, false));
        let mut found = Incumbent::new(&relaxed);
        let share = self.context.meter.work_left() / 4;
        let result = self
            .scoped(|this| this.briefly(share, |this| this.route_straight(&relaxed, &mut found)));
        let least = found.best().filter(|_| result.is_ok());
        let is_unreachable = result.is_ok() && least.is_none();
        incumbent.raise_bound(least.map_or(found.bound(), |least| task.order.first_of(least)));
        found.into_plans().for_each(|plan| incumbent.add(with_turns(task, plan)));
        if let Err(stop @ (Stop::Timeout | Stop::Cancelled)) = result {
            return Err(stop);
        }
        let meets_least =
            !task.order.front && least.is_some_and(|least| incumbent.rules_out(least));
        Ok(is_unreachable || meets_least || incumbent.meets_bound())
    }
}

/// A plan whose time has left out its turns, with those added.
fn with_turns(task: &Task, plan: Plan) -> Plan {
    let (grid, turns, mut aims) = (&task.grid, Turns::new(&task.grid), Vec::new());
    let (mut here, mut facing, mut turning) = (plan.start(), task.facing(), Weight::ZERO);
    for action in plan.actions() {
        let bearing = match action {
            Action::Move(to) => {
                grid.heading_of(here, to).map(|heading| grid.bearing(here, heading))
            }
            Action::Use(used) => {
                grid.list_aims(here, &mut aims);
                aims.iter().find(|&&(_, aim)| aim == used.aim).map(|&(bearing, _)| bearing)
            }
            Action::Wait(_) | Action::Link { .. } => None,
        };
        if let Some(bearing) = bearing {
            turning = turning + turns.toward(facing.replace(bearing), bearing);
        }
        here = action.destination().unwrap_or(here);
    }
    let time = grid.clock.exact(plan.time()) + turning;
    plan.with_time(time.cost())
}
