//! A row of the table of engines, and how a small program leaves an engine's code out.

use super::probe::Probe;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::model::{Connection, Seal};
use crate::task::{Incumbent, PartialField, Task, Verdict};

pub(super) struct Row {
    pub profile: Profile,
    pub strategy: Box<dyn Strategy>,
}

pub(super) fn row<S: Strategy + Default + 'static>() -> Row {
    let strategy = Box::<S>::default();
    Row { profile: strategy.profile(), strategy }
}

/// The row of an engine that stops after the steps of its [head start](Probe::head_start).
pub(super) fn probe<S: Strategy + Default + 'static>(head_start: fn(&Task) -> Option<u64>) -> Row {
    let strategy = Box::new(Probe { strategy: S::default(), head_start });
    Row { profile: strategy.profile(), strategy }
}

/// Which engines a table holds. It is a type, so that the linker sees which are never used.
pub(super) trait Extent {
    /// The row of an engine that may be left out. The engine declines a task unless it `applies`.
    fn optional_if<S: Strategy + Default + 'static>(&self, applies: fn(&Task) -> bool) -> Row;

    fn optional<S: Strategy + Default + 'static>(&self) -> Row {
        self.optional_if::<S>(|_| true)
    }
}

pub(super) struct Whole;

impl Extent for Whole {
    fn optional_if<S: Strategy + Default + 'static>(&self, _: fn(&Task) -> bool) -> Row {
        row::<S>()
    }
}

/// Calls its function wherever an optional engine would run, so any answer is that of [`Whole`].
pub(super) struct Small(pub fn() -> !);

impl Extent for Small {
    fn optional_if<S: Strategy + Default + 'static>(&self, applies: fn(&Task) -> bool) -> Row {
        let profile = S::default().profile();
        Row { profile, strategy: Box::new(StandIn { profile, applies, missing: self.0 }) }
    }
}

struct StandIn {
    profile: Profile,
    applies: fn(&Task) -> bool,
    missing: fn() -> !,
}

impl StandIn {
    fn attempt(&self, task: &Task) -> Attempt {
        if (self.applies)(task) { (self.missing)() } else { Ok(Outcome::Declined) }
    }
}

impl Strategy for StandIn {
    fn profile(&self) -> Profile {
        self.profile
    }

    fn route(&mut self, _: &mut Context, task: &Task, _: &mut Incumbent) -> Attempt {
        self.attempt(task)
    }

    fn field(&mut self, _: &mut Context, task: &Task, _: &mut PartialField) -> Attempt {
        self.attempt(task)
    }

    fn connect(&mut self, _: &mut Context, task: &Task, _: &mut Connection) -> Attempt {
        self.attempt(task)
    }

    fn softlock(&mut self, _: &mut Context, task: &Task, _: &mut Verdict) -> Attempt {
        self.attempt(task)
    }

    fn seal(&mut self, _: &mut Context, task: &Task, _: &mut Seal) -> Attempt {
        self.attempt(task)
    }
}
