//! The labels of the exact search: which are kept, and which comes next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::label::Label;
use super::state::States;
use crate::graph::{Score, Timetable};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Order, Priority};

const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Queued,
    Expanded,
    Dominated,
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
    /// Whether a state that was expanded is expanded again when a better way to it is found.
    reopens: bool,
    /// Whether a label with fewer uses could still make the others later, at the same cost.
    uses_can_wait: bool,
    labels: Vec<Label>,
    /// For each label, the next of the same state, and what has become of it.
    siblings: Vec<(u32, Status)>,
    /// The first label of each cell, collection and class of changes.
    firsts: FxHashMap<(Cell, u32, u32), u32>,
    /// A binary heap, since an estimate may fall along a path.
    queue: BinaryHeap<(Reverse<Priority>, u32)>,
}

impl OpenList {
    /// A label is compared with those of its own changes, and of the changes before its latest uses.
    const LOOK_BACK: usize = 3;

    pub fn new(order: Order, reopens: bool, uses_can_wait: bool) -> Self {
        let (labels, siblings, firsts, queue) = Default::default();
        Self { order, reopens, uses_can_wait, labels, siblings, firsts, queue }
    }

    #[inline]
    pub fn label(&self, id: u32) -> Label {
        self.labels[id as usize]
    }

    pub fn pop(&mut self) -> Option<Turn> {
        loop {
            let (Reverse(key), id) = self.queue.pop()?;
            let status = &mut self.siblings[id as usize].1;
            if *status != Status::Dominated {
                *status = Status::Expanded;
                return Some(Turn { id, key });
            }
        }
    }

    pub fn schedule(&mut self, meter: &mut Meter, id: u32, key: Priority) -> Result<(), Stop> {
        meter.reserve_heap(&mut self.queue)?;
        self.queue.push((Reverse(key), id));
        Ok(())
    }

    /// Whether `a`, once it has paid what is `owed`, can do all that `b` can.
    #[inline]
    fn covers(&self, a: &Label, owed: Score, b: &Label, timetable: Option<Timetable>) -> bool {
        let score = a.score + owed;
        match timetable {
            Some(timetable) => {
                score.effort <= b.score.effort && a.arrival().covers(b.arrival(), timetable)
            }
            None => self.order.dominates(score, b.score),
        }
    }

    /// Whether a label, on a cell with this timetable, is no better than one that is known.
    pub fn is_dominated(
        &self,
        meter: &mut Meter,
        states: &States,
        new: &Label,
        timetable: Option<Timetable>,
    ) -> Result<bool, Stop> {
        let (mut changes, mut owed) = (new.changes, Score::default());
        for _ in 0..Self::LOOK_BACK {
            meter.tick(3)?;
            let history = states.history(changes);
            let first = self.firsts.get(&(new.cell, new.collected, history.class));
            let mut id = first.copied().unwrap_or(NONE);
            while let Some(&(next, status)) = self.siblings.get(id as usize) {
                meter.tick(1)?;
                let is_closed = !self.reopens && status == Status::Expanded && timetable.is_none();
                if is_closed || self.covers(&self.labels[id as usize], owed, new, timetable) {
                    return Ok(true);
                }
                id = next;
            }
            let Some((before, cost)) = history.before.filter(|_| self.uses_can_wait) else { break };
            (changes, owed) = (before, owed + cost);
        }
        Ok(false)
    }

    /// Queues a label, and drops those of its state that it beats.
    pub fn insert(
        &mut self,
        meter: &mut Meter,
        states: &States,
        new: Label,
        timetable: Option<Timetable>,
        key: Priority,
    ) -> Result<(), Stop> {
        meter.tick(40)?;
        meter.reserve_entry(&mut self.firsts)?;
        let (id, class) = (self.labels.len() as u32, states.history(new.changes).class);
        let mut next = self.firsts.insert((new.cell, new.collected, class), id).unwrap_or(NONE);
        let mut kept = NONE;
        while let Some(old) = self.labels.get(next as usize) {
            let beaten = self.covers(&new, Score::default(), old, timetable);
            let (old, (sibling, status)) = (next, &mut self.siblings[next as usize]);
            next = *sibling;
            if beaten {
                *status = Status::Dominated;
            } else {
                *sibling = std::mem::replace(&mut kept, old);
            }
        }
        meter.push(&mut self.labels, new)?;
        meter.push(&mut self.siblings, (kept, Status::Queued))?;
        self.schedule(meter, id, key)
    }
}
