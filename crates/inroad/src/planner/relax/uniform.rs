//! Answers a task with a few odd cells by the engines for uniform ground.
//!
//! **Method.** A *relaxation* takes the [odd cells](odd_cells) as ordinary ground. Its best plan is
//! [checked](replay) under the true rules. If odd cells spoil it, a *restriction* bars those, and the
//! search is repeated. Whatever is not proven after a few rounds is left to the other engines.
//!
//! **Why it is exact.** Each true plan is one of the relaxation too, with no more effort or time. So
//! the relaxation's best score is a bound, and any true plan that meets it is best. Barring cells
//! that no true plan can use leaves a relaxation, whose bound may be higher.
//!
//! **A further rule** needs its feature in [`RELAXABLE`], and its part in [`odd_cells`] and [`replay`].

use super::odd_cells::{self, Census, Walls};
use super::replay;
use crate::engine::report::Engine;
use crate::engine::strategy::Outcome;
use crate::graph::{Score, View, Weight};
use crate::model::{Measure, Objective, Plan, Stop};
use crate::planner::dispatch::Dispatcher;
use crate::task::{Feature, Features, Incumbent, Task, features};

/// The rules that odd cells bring.
const ODD: Features = features! {
    VariedTimes, MeanTimes, NotPlain, OneWay, Fragile, Schedules, FirmSchedules, Items, Tools,
    Penalties,
};
/// Those, and the rules that a relaxation keeps.
const RELAXABLE: Features = ODD.and(features! {
    Route, Diagonals, UnequalSteps, CornerCutting, Ring, SeveralTools, WideTools, ToolTimes,
    VariedEfforts, UseLimits, SeveralStarts, SeveralGoals, LeastEffort, LeastTime, EffortBudget,
    TimeBudget,
});
/// The engines that are far faster than those which take odd cells.
const UNIFORM: [Engine; 3] = [Engine::Bitboard, Engine::Jump, Engine::Wavefront];
/// The steps from which a route may have gained by a table.
const LONG_SEARCH: u64 = 2048;
/// The searches of one task: the relaxation, and then the restrictions.
const MOST_ROUNDS: usize = 4;

/// What the engines for uniform ground make of a task.
enum Found {
    Best(Score, Plan),
    NoPlan,
    NoProof,
}

impl Dispatcher<'_> {
    /// Tells the engines of a search if it was long, so that they may build tables. Those for
    /// uniform ground hear of it as the relaxation that they would be given.
    #[inline]
    pub fn note_long_search(&mut self, task: &Task, steps: u64) {
        if steps < LONG_SEARCH || !self.context.may_learn() {
            return;
        }
        let plain = View::of(task.grid.world);
        let census = self.census(task).filter(|census| !census.walls_are_common);
        let relaxed = census.map(|_| odd_cells::relaxed(task, &plain, Walls::Opened));
        for row in &mut *self.table {
            row.strategy.note_long_search(relaxed.as_ref().unwrap_or(task), steps);
        }
    }

    /// There is one if the task has odd cells, and they are few.
    fn census(&self, task: &Task) -> Option<Census> {
        let (features, grid) = (task.features(), &task.grid);
        let applies = (features.has_any(ODD) || grid.view.moves_ids())
            && features.is_within(RELAXABLE)
            && grid.hexagons.is_none()
            && grid.world.has_solid_filler()
            && grid.only_hinders()
            && grid.least_time != Weight::ZERO
            && self.relaxes();
        applies.then(|| Census::take(task)).flatten()
    }

    /// Returns whether simpler tasks have proven the incumbent.
    pub(super) fn relax(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<bool, Stop> {
        let Some(census) = self.census(task) else { return Ok(false) };
        let began = self.context.meter.steps();
        let outcome = self.scoped(|this| this.try_simpler(task, census, incumbent));
        if outcome != Ok(Outcome::Declined) {
            let reason = "the best plan under simpler rules may keep the true ones";
            self.note_stage(Engine::Relaxation, reason, began);
        }
        // A simpler task may need memory that the true one does not.
        if outcome == Err(Stop::Memory) { Ok(false) } else { Ok(outcome? == Outcome::Proven) }
    }

    fn try_simpler(
        &mut self,
        task: &Task,
        census: Census,
        incumbent: &mut Incumbent,
    ) -> Result<Outcome, Stop> {
        let has_tools = task.has(Feature::Tools);
        if has_tools && (census.walls_are_common || task.order.ignores_time()) {
            let is_needless = self.is_uniform(task);
            return if is_needless {
                Ok(Outcome::Declined)
            } else {
                self.relax_and_restrict(task, Walls::Kept, 0, incumbent)
            };
        }
        let cheapest_use = task.grid.tools.iter().map(|tool| tool.effort).min().unwrap_or(0);
        let is_easy = !task.has_errands() && !task.order.waits;
        if !(task.order.first() == Measure::Effort && cheapest_use > 0 && is_easy) {
            return self.relax_and_restrict(task, Walls::Opened, 0, incumbent);
        }
        // This restriction loses nothing if it has a plan, since any use takes more effort.
        let unarmed = task.derive(Task::disarm);
        let mut walk = Incumbent::new(&unarmed);
        self.route(&unarmed, &mut walk)?;
        if walk.best().is_some() {
            incumbent.adopt(walk);
            return Ok(Outcome::Proven);
        }
        let outcome = self.relax_and_restrict(task, Walls::Opened, cheapest_use, incumbent)?;
        Ok(Outcome::proven_if(outcome == Outcome::Proven))
    }

    /// No plan takes less than `least_effort`.
    fn relax_and_restrict(
        &mut self,
        task: &Task,
        walls: Walls,
        least_effort: u64,
        incumbent: &mut Incumbent,
    ) -> Result<Outcome, Stop> {
        let plain = View::of(task.grid.world);
        let mut simpler = odd_cells::relaxed(task, &plain, walls);
        let (mut bound, mut is_relaxation) = (Score::default(), true);
        for round in 0..MOST_ROUNDS {
            let (score, plan) = match self.solve_uniform(&simpler)? {
                Found::Best(score, plan) => (score, plan),
                Found::NoPlan => return Ok(Outcome::proven_if(is_relaxation)),
                Found::NoProof if round == 0 => return Ok(Outcome::Declined),
                Found::NoProof => break,
            };
            let score = Score { effort: score.effort.max(least_effort), ..score };
            if is_relaxation {
                bound = score;
                incumbent.raise_bound(task.order.first_of(bound));
            }
            let spoilers = replay::odd_cells_on(task, &plan);
            let is_true = spoilers.is_empty() && plan.uses().next().is_none();
            let replayed = if is_true { Some(plan) } else { replay::replay(task, &plan) };
            let is_slower = |plan: &Plan| bound.time.is_less(task.grid.clock.exact(plan.time()));
            match replayed {
                Some(plan) if round == 0 && is_true => incumbent.add_straight(plan),
                // By effort alone a slow plan would be proven, and never made faster.
                Some(plan) if task.order.objective == Objective::Effort && is_slower(&plan) => {}
                Some(plan) => incumbent.add(plan),
                None => {}
            }
            if incumbent.rules_out(bound) {
                return Ok(Outcome::Proven);
            }
            if spoilers.is_empty() || !task.order.settles(score, bound) {
                break;
            }
            let Some(barred) = odd_cells::patches_around(task, spoilers) else { break };
            is_relaxation &= barred.iter().all(|&cell| !task.grid.terrain(cell).passable());
            simpler = simpler.derive(|simpler| simpler.barred.extend(barred));
        }
        Ok(Outcome::Open)
    }

    fn is_uniform(&self, task: &Task) -> bool {
        self.table
            .iter()
            .any(|row| UNIFORM.contains(&row.profile.engine) && row.profile.takes(task))
    }

    fn solve_uniform(&mut self, task: &Task) -> Result<Found, Stop> {
        let (mut found, rows) = (Incumbent::new(task), 0..self.table.len());
        if !self.route_by(rows, |engine| UNIFORM.contains(&engine), task, &mut found)? {
            return Ok(Found::NoProof);
        }
        // Straightening knows nothing of barred cells.
        if task.barred.is_empty() {
            found.straighten(self.walk_search, &mut self.context.meter, task, true);
        }
        let best = found.best().zip(found.into_plans().next());
        Ok(best.map_or(Found::NoPlan, |(score, plan)| Found::Best(score, plan)))
    }
}
