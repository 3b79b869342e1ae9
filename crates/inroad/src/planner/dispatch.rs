//! Runs the strategies of the table for one query.

use super::row::Row;
use crate::engine::report::{Engine, Stage};
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::model::Stop;
use crate::task::{Incumbent, Task, WalkSearch};

pub(super) struct Dispatcher<'p> {
    pub context: Context<'p>,
    pub table: &'p mut [Row],
    pub disabled: &'p [Engine],
    pub stages: &'p mut Vec<Stage>,
    pub walk_search: &'p mut WalkSearch,
}

impl Dispatcher<'_> {
    /// Calls `attempt` on each strategy that supports the task, until one has a proof. Returns
    /// whether one had.
    pub fn try_each(
        &mut self,
        task: &Task,
        mut attempt: impl FnMut(&mut dyn Strategy, &mut Context) -> Attempt,
    ) -> Result<bool, Stop> {
        for Row { profile, strategy } in &mut *self.table {
            let Profile { engine, reason, .. } = &*profile;
            let is_off = || self.disabled.contains(engine) && !engine.is_required();
            if !profile.takes(task) || is_off() {
                continue;
            }
            let began = self.context.meter.steps();
            let outcome = attempt(strategy.as_mut(), &mut self.context);
            if outcome == Ok(Outcome::Declined) {
                continue;
            }
            let steps = self.context.meter.steps() - began;
            match self.stages.iter_mut().find(|stage| stage.reason == *reason) {
                Some(stage) => stage.steps += steps,
                None => self.stages.push(Stage { engine: *engine, reason, steps }),
            }
            if outcome? == Outcome::Proven {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same, where no proof counts as running out of work. That is what becomes of a rule that
    /// no engine supports: the answer is `unknown`, and never wrong.
    pub fn prove(
        &mut self,
        task: &Task,
        attempt: impl FnMut(&mut dyn Strategy, &mut Context) -> Attempt,
    ) -> Result<(), Stop> {
        self.try_each(task, attempt)?.then_some(()).ok_or(Stop::Work)
    }

    /// Runs a search whose hard parts may take at most so many steps in all.
    pub fn briefly<T>(&mut self, steps: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.context.meter.withhold_work(steps);
        let result = search(self);
        self.context.meter.restore_work(kept);
        result
    }

    /// Runs a search whose memory counts as freed afterwards.
    pub fn scoped<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let bytes = self.context.meter.bytes();
        let result = search(self);
        self.context.meter.release_to(bytes);
        result
    }

    /// Improves the incumbent until it is proven, or a limit is met.
    pub fn route(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
        self.prove(task, |strategy, context| {
            let outcome = strategy.route(context, task, incumbent);
            if incumbent.meets_bound() { Ok(Outcome::Proven) } else { outcome }
        })
    }
}
