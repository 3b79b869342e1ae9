//! What a planner remembers of goals that it could not reach.

use std::collections::VecDeque;

use crate::engine::islands::Islands;
use crate::model::{Query, World};
use crate::runtime::Meter;
use crate::task::Task;

/// All of it is about one revision of one world, so no edit can leave it stale.
#[derive(Debug, Default)]
pub(super) struct Verdicts {
    revision: u64,
    unreachable: VecDeque<Query>,
    /// The steps spent on finding that out.
    wasted: u64,
    islands: Option<Islands>,
}

impl Verdicts {
    const MOST_QUERIES: usize = 8;

    /// Whether the task is known to have no plan.
    pub fn rule_out(&mut self, meter: &mut Meter, task: &Task, query: &Query) -> bool {
        let world = task.grid.world;
        if self.revision != world.revision() {
            return false;
        }
        if self.unreachable.contains(query) {
            return true;
        }
        // Finding the islands must cost no more than the searches that it would have saved.
        if self.islands.is_none() && self.wasted >= task.grid.area() as u64 / 4 {
            self.wasted = 0;
            self.islands = Islands::find(meter, world).ok();
        }
        let Some(islands) = self.islands.as_ref().filter(|_| !task.grid.ring) else {
            return false;
        };
        let mut started: Vec<_> = task.sources.iter().map(|&cell| islands.of(cell)).collect();
        started.sort_unstable();
        let is_near = |&cell| started.binary_search(&islands.of(cell)).is_ok();
        !task.targets.iter().all(|target| target.cells().iter().any(is_near))
    }

    pub fn note_unreachable(&mut self, world: &World, query: &Query, steps: u64) {
        if self.revision != world.revision() {
            *self = Self { revision: world.revision(), ..Self::default() };
        }
        self.unreachable.truncate(Self::MOST_QUERIES - 1);
        self.unreachable.push_front(query.clone());
        self.wasted += steps;
    }
}
