//! Runs the strategies of the table for one query.

use std::ops::Range;

use super::row::Row;
use crate::engine::report::{Engine, Stage};
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::model::Stop;
use crate::task::{Feature, Incumbent, Task, WalkSearch};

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
        attempt: impl FnMut(&mut dyn Strategy, &mut Context) -> Attempt,
    ) -> Result<bool, Stop> {
        self.try_rows(0..self.table.len(), |_| true, task, attempt)
    }

    /// The same for those of some rows whose engines are `chosen`.
    fn try_rows(
        &mut self,
        rows: Range<usize>,
        chosen: impl Fn(Engine) -> bool,
        task: &Task,
        mut attempt: impl FnMut(&mut dyn Strategy, &mut Context) -> Attempt,
    ) -> Result<bool, Stop> {
        for position in rows {
            let Row { profile, strategy, .. } = &mut self.table[position];
            let Profile { engine, reason, .. } = *profile;
            let is_off = || self.disabled.contains(&engine) && !engine.is_required();
            if !profile.takes(task) || !chosen(engine) || is_off() {
                continue;
            }
            let began = self.context.meter.steps();
            let outcome = attempt(strategy.as_mut(), &mut self.context);
            if outcome == Ok(Outcome::Declined) {
                continue;
            }
            self.note_stage(engine, reason, began);
            if outcome? == Outcome::Proven {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Books the steps since `began` to an engine.
    pub fn note_stage(&mut self, engine: Engine, reason: &'static str, began: u64) {
        let steps = self.context.meter.steps() - began;
        match self.stages.iter_mut().find(|stage| stage.reason == reason) {
            Some(stage) => stage.steps += steps,
            None => self.stages.push(Stage { engine, reason, steps, is_missing: false }),
        }
    }

    /// The same, where it is an error that none had a proof.
    pub fn prove(
        &mut self,
        task: &Task,
        attempt: impl FnMut(&mut dyn Strategy, &mut Context) -> Attempt,
    ) -> Result<(), Stop> {
        if self.try_each(task, attempt)? { Ok(()) } else { Err(self.give_up(task)) }
    }

    /// Why no engine proved a task. A rule that none supports counts as running out of work, so
    /// that the answer is `unknown`, and never wrong.
    #[cold]
    pub fn give_up(&mut self, task: &Task) -> Stop {
        let Some((engine, reason)) = missing_engine(task.question) else { return Stop::Work };
        let stage = Stage { engine, reason, steps: 0, is_missing: true };
        if !self.stages.contains(&stage) {
            self.stages.push(stage);
        }
        Stop::MissingFeature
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

    /// Runs a search that proves nothing. Its memory counts as freed afterwards, and its engines are left
    /// out of the stages, which tell how the answer was proven and what a fuller build would have run.
    pub fn aside<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let (stages, landmarks) = (self.stages.len(), self.context.landmarks.take());
        let (observer, arrived) = (self.context.observer.take(), self.context.arrived.take());
        let result = self.scoped(search);
        self.stages.extract_if(stages.., |stage| !stage.is_missing).for_each(drop);
        (self.context.landmarks, self.context.observer) = (landmarks, observer);
        self.context.arrived = arrived;
        result
    }

    /// Lets the `chosen` engines of some rows improve the incumbent. Returns whether it is proven.
    pub fn route_by(
        &mut self,
        rows: Range<usize>,
        chosen: impl Fn(Engine) -> bool,
        task: &Task,
        incumbent: &mut Incumbent,
    ) -> Result<bool, Stop> {
        self.try_rows(rows, chosen, task, |strategy, context| {
            let outcome = strategy.route(context, task, incumbent);
            if incumbent.meets_bound() { Ok(Outcome::Proven) } else { outcome }
        })
    }
}

/// A question's engine of last resort and a line for people, if this build leaves that engine out.
fn missing_engine(question: Feature) -> Option<(Engine, &'static str)> {
    macro_rules! unless_built {
        ($feature:literal, $engine:expr) => {
            (!cfg!(feature = $feature))
                .then_some(($engine, concat!("the cargo feature `", $feature, "` is off")))
        };
    }
    match question {
        Feature::Network => unless_built!("networks", Engine::Steiner),
        Feature::Seal | Feature::Chokepoints => unless_built!("seals", Engine::Cut),
        Feature::Softlock => unless_built!("softlocks", Engine::Regions),
        _ => unless_built!("hard-searches", Engine::Exact),
    }
}
