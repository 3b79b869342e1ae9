//! A row of the table that gives an engine a head start on one that is steadier but never quick.

use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::model::Stop;
use crate::task::{Incumbent, Task};

pub(super) struct Probe<S> {
    pub strategy: S,
    /// The steps after which it gives way, or `None` if the other engine does not take the task.
    pub head_start: fn(&Task) -> Option<u64>,
}

impl<S: Strategy> Strategy for Probe<S> {
    fn profile(&self) -> Profile {
        let reason = "the way to the goal may be nearly straight, which a short search would show";
        Profile { reason, ..self.strategy.profile() }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let Some(steps) = (self.head_start)(task) else { return Ok(Outcome::Declined) };
        let outer = context.meter.stop_at(context.meter.steps().saturating_add(steps));
        let outcome = self.strategy.route(context, task, incumbent);
        context.meter.resume(outer);
        if outcome == Err(Stop::Work) { Ok(Outcome::Open) } else { outcome }
    }
}
