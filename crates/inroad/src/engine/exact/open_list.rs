//! The labels of the exact search: which are kept, and which comes next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::state::States;
use super::timing::Arrival;
use crate::graph::{Score, Timetable, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Order, Priority};

/// One way to be in a state.
#[derive(Debug, Clone, Copy)]
pub(super) struct Label {
    pub cell: Cell,
    pub collected: u32,
    pub changes: u32,
    pub score: Score,
    /// On a scheduled cell, the ticks after which this arrival can be repeated.
    pub period: u64,
    pub parent: Option<u32>,
    /// Where the walk from the parent's cell ended: the use and the last step are made from here.
    pub approach: Cell,
    /// The placement that was used there.
    pub used: Option<u32>,
    /// The time from leaving the parent, which is after any wait.
    pub lapse: Weight,
}

impl Label {
    pub fn arrival(&self) -> Arrival {
        Arrival { time: self.score.time.as_whole().unwrap_or(u64::MAX), period: self.period }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Queued,
    Expanded,
    Dominated,
}

#[derive(Debug)]
struct Entry {
    label: Label,
    sibling: Option<u32>,
    state: State,
}

/// A label whose turn has come.
#[derive(Debug, Clone, Copy)]
pub(super) struct Turn {
    pub id: u32,
    pub key: Priority,
}

#[derive(Debug)]
pub(super) struct OpenList {
    order: Order,
    /// Whether to take labels as alike wherever their changes are: fast, but it may lose plans.
    greedy: bool,
    /// Whether a label with fewer uses could still make the others later, at the same cost.
    uses_can_wait: bool,
    entries: Vec<Entry>,
    firsts: FxHashMap<(Cell, u32, u32), u32>,
    queue: BinaryHeap<(Reverse<Priority>, u32)>,
}

impl OpenList {
    /// A label is compared with those of its own changes, and of the changes before its latest uses.
    const LOOK_BACK: usize = 3;

    pub fn new(order: Order, greedy: bool, uses_can_wait: bool) -> Self {
        let (firsts, queue) = Default::default();
        Self { order, greedy, uses_can_wait, entries: Vec::new(), firsts, queue }
    }

    #[inline]
    pub fn label(&self, id: u32) -> Label {
        self.entries[id as usize].label
    }

    pub fn pop(&mut self) -> Option<Turn> {
        loop {
            let (Reverse(key), id) = self.queue.pop()?;
            let state = &mut self.entries[id as usize].state;
            if *state != State::Dominated {
                *state = State::Expanded;
                return Some(Turn { id, key });
            }
        }
    }

    pub fn schedule(&mut self, meter: &mut Meter, id: u32, key: Priority) -> Result<(), Stop> {
        meter.reserve_heap(&mut self.queue)?;
        self.queue.push((Reverse(key), id));
        Ok(())
    }

    /// Queues a label, on a cell with this timetable, unless another is as good.
    pub fn offer(
        &mut self,
        meter: &mut Meter,
        states: &States,
        new: Label,
        timetable: Option<Timetable>,
        key: Priority,
    ) -> Result<(), Stop> {
        let class = |changes| if self.greedy { states.history(changes).use_count } else { changes };
        let covers = |a: &Label, owed: Score, b: &Label| {
            let score = a.score + owed;
            match timetable {
                Some(timetable) => {
                    score.effort <= b.score.effort && a.arrival().covers(b.arrival(), timetable)
                }
                None => self.order.dominates(score, b.score),
            }
        };
        let (mut changes, mut owed) = (new.changes, Score::default());
        for _ in 0..Self::LOOK_BACK {
            meter.tick(3)?;
            let mut next = self.firsts.get(&(new.cell, new.collected, class(changes))).copied();
            while let Some(old) = next.map(|id| &self.entries[id as usize]) {
                meter.tick(1)?;
                let done_with = self.greedy && old.state == State::Expanded && timetable.is_none();
                if done_with || covers(&old.label, owed, &new) {
                    return Ok(());
                }
                next = old.sibling;
            }
            let Some((before, cost)) =
                states.history(changes).before.filter(|_| self.uses_can_wait)
            else {
                break;
            };
            changes = before;
            owed = owed + cost;
        }

        meter.tick(40)?;
        meter.reserve_entry(&mut self.firsts)?;
        meter.reserve(&mut self.entries, 1)?;
        let id = self.entries.len() as u32;
        let (mut next, mut sibling) =
            (self.firsts.insert((new.cell, new.collected, class(new.changes)), id), None);
        while let Some(old_id) = next {
            let old = &mut self.entries[old_id as usize];
            next = old.sibling;
            if covers(&new, Score::default(), &old.label) {
                old.state = State::Dominated;
            } else {
                old.sibling = sibling.replace(old_id);
            }
        }
        self.entries.push(Entry { label: new, sibling, state: State::Queued });
        self.schedule(meter, id, key)
    }
}
