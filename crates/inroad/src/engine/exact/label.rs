//! One way to be in a state.

use super::timing::Arrival;
use crate::graph::{Score, Weight};
use crate::model::{Cell, Heading};
use crate::state::TravellerState;

/// The last thing that a label did, after any wait and any walk along a shortcut.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Last {
    Start,
    Step(Heading),
    /// The use of a placement, and a step into its aim.
    Breach(Heading, u32),
    /// The use of a placement, with no step.
    Use(u32),
    Link(u32),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Label {
    pub cell: Cell,
    pub state: TravellerState,
    pub score: Score,
    /// On a scheduled cell, the ticks after which this arrival can be repeated.
    pub period: u64,
    /// It means nothing at the start.
    pub parent: u32,
    pub last: Last,
    /// The time from leaving the parent, which is after any wait.
    pub lapse: Weight,
}

impl Label {
    pub fn arrival(&self) -> Arrival {
        Arrival { time: self.score.time.as_whole().unwrap_or(u64::MAX), period: self.period }
    }
}
