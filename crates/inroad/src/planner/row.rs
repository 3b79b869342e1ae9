//! A row of the table of engines.

use super::probe::Probe;
use crate::engine::strategy::{Profile, Strategy};
use crate::task::Task;

pub(super) struct Row {
    pub profile: Profile,
    pub strategy: Box<dyn Strategy>,
    /// Whether it may use up all the work, so that first plans are sought before it runs.
    pub is_last_resort: bool,
}

pub(super) fn row<S: Strategy + Default + 'static>() -> Row {
    let strategy = Box::<S>::default();
    Row { profile: strategy.profile(), strategy, is_last_resort: false }
}

/// The row of an engine that stops after the steps of its [head start](Probe::head_start).
pub(super) fn probe<S: Strategy + Default + 'static>(head_start: fn(&Task) -> Option<u64>) -> Row {
    let strategy = Box::new(Probe { strategy: S::default(), head_start });
    Row { profile: strategy.profile(), strategy, is_last_resort: false }
}

#[cfg(feature = "hard-searches")]
pub(super) fn last_resort<S: Strategy + Default + 'static>() -> Row {
    Row { is_last_resort: true, ..row::<S>() }
}
