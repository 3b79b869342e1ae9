//! What the exact search notes beside each set of changes.

use crate::collections::{Interner, MapId};
use crate::graph::Score;
use crate::model::Stop;
use crate::runtime::Meter;
use crate::state::{States, TravellerState};

/// How some changes first came about.
#[derive(Debug, Clone, Copy)]
pub(super) struct History {
    /// The changes before the last use, and what it would cost to make that use later instead.
    pub before: Option<(u32, Score)>,
    pub abstract_state: u32,
    /// The abstract state at the start, which differs between starts that are apart.
    origin: u32,
    /// Equal for changes that count as alike in a search that merges them.
    pub class: u32,
}

/// Which changes a search takes as alike, keeping only the best way to each state. That makes it
/// fast, but may lose plans.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Merge {
    Nothing,
    /// Those that used up as much, and opened the same rooms.
    ByRooms,
    /// Those that used up as much, wherever they are.
    ByUses,
}

#[derive(Debug)]
pub(super) struct Histories {
    merge: Merge,
    /// By the number of the changes.
    all: Vec<History>,
    classes: Interner<(u32, MapId)>,
}

impl Histories {
    pub fn new(merge: Merge) -> Self {
        Self { merge, all: Vec::new(), classes: Interner::default() }
    }

    #[inline]
    pub fn get(&self, changes: u32) -> &History {
        &self.all[changes as usize]
    }

    /// Notes the changes of the state that was made last, if they are new.
    #[inline]
    pub fn record(
        &mut self,
        meter: &mut Meter,
        states: &States,
        state: TravellerState,
        before: Option<(u32, Score)>,
        abstract_state: u32,
    ) -> Result<(), Stop> {
        if (state.changes as usize) < self.all.len() {
            return Ok(());
        }
        let origin = before.map_or(abstract_state, |(changes, _)| self.get(changes).origin);
        let spent = states.spent(state);
        let class = match self.merge {
            Merge::Nothing => state.changes,
            Merge::ByRooms => self.classes.intern(meter, (abstract_state, spent), 0)?.0,
            Merge::ByUses => self.classes.intern(meter, (origin, spent), 0)?.0,
        };
        meter.push(&mut self.all, History { before, abstract_state, origin, class })
    }
}
