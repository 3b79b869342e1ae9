//! The labels of the exact search: which are kept, and which are dominated.

use rustc_hash::FxHashMap;

use super::history::Histories;
use super::label::Label;
use crate::graph::{Score, Timetable};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Order;

const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Queued,
    Expanded,
    Dominated,
}

#[derive(Debug)]
pub(super) struct Labels {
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
}

impl Labels {
    /// A label is compared with those of its own changes, and of the changes before its latest
    /// uses.
    const LOOK_BACK: usize = 3;

    pub fn new(order: Order, reopens: bool, uses_can_wait: bool) -> Self {
        let (labels, siblings, firsts) = Default::default();
        Self { order, reopens, uses_can_wait, labels, siblings, firsts }
    }

    #[inline]
    pub fn get(&self, id: u32) -> Label {
        self.labels[id as usize]
    }

    /// Marks a label as expanded. Returns false instead if it was dominated while it waited.
    #[inline]
    pub fn close(&mut self, id: u32) -> bool {
        let status = &mut self.siblings[id as usize].1;
        if *status == Status::Dominated {
            return false;
        }
        *status = Status::Expanded;
        true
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
        histories: &Histories,
        new: &Label,
        timetable: Option<Timetable>,
    ) -> Result<bool, Stop> {
        let (mut changes, mut owed) = (new.state.changes, Score::default());
        for _ in 0..Self::LOOK_BACK {
            meter.tick(3)?;
            let history = histories.get(changes);
            let first = self.firsts.get(&(new.cell, new.state.collected, history.class));
            let mut id = first.copied().unwrap_or(NONE);
            while let Some(&(next, status)) = self.siblings.get(id as usize) {
                meter.tick(1)?;
                let is_closed = !self.reopens && status == Status::Expanded && timetable.is_none();
                if is_closed || self.covers(&self.labels[id as usize], owed, new, timetable) {
                    return Ok(true);
                }
                id = next;
            }
            // A label without the last use does as well, if it can still make that use.
            match history.before {
                Some((before, cost)) if self.uses_can_wait => {
                    (changes, owed) = (before, owed + cost)
                }
                _ => break,
            }
        }
        Ok(false)
    }

    /// Keeps a label, drops those of its state that it beats, and gives its number.
    pub fn insert(
        &mut self,
        meter: &mut Meter,
        histories: &Histories,
        new: Label,
        timetable: Option<Timetable>,
    ) -> Result<u32, Stop> {
        meter.tick(40)?;
        meter.reserve_entry(&mut self.firsts)?;
        let (id, class) = (self.labels.len() as u32, histories.get(new.state.changes).class);
        let mut next =
            self.firsts.insert((new.cell, new.state.collected, class), id).unwrap_or(NONE);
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
        Ok(id)
    }
}
