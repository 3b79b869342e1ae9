//! The labels of the exact search: which are kept, and which comes next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::state::States;
use super::timing::Arrival;
use crate::graph::{Ticks, Timetable};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Order, Score};

/// One way to be in a state.
#[derive(Debug, Clone, Copy)]
pub(super) struct Label {
    pub cell: Cell,
    pub gains: u32,
    pub works: u32,
    pub score: Score,
    /// On a scheduled cell, the ticks after which this arrival can be repeated.
    pub period: u64,
    pub parent: Option<u32>,
    /// Where the walk from the parent's cell ended: the use and the last step are made from here.
    pub approach: Cell,
    /// The placement that was used there.
    pub used: Option<u32>,
    /// The time from leaving the parent, which is after any wait.
    pub lapse: Ticks,
}

impl Label {
    pub fn arrival(&self) -> Arrival {
        Arrival { time: self.score.time, period: self.period }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Life {
    Queued,
    Expanded,
    Beaten,
}

#[derive(Debug)]
struct Entry {
    label: Label,
    sibling: Option<u32>,
    life: Life,
}

/// A label whose turn has come.
#[derive(Debug, Clone, Copy)]
pub(super) struct Turn {
    pub id: u32,
    pub key: u128,
}

#[derive(Debug)]
pub(super) struct Frontier {
    order: Order,
    /// Whether to take labels as alike wherever their changes are: fast, but it may lose plans.
    hasty: bool,
    /// Whether a label with fewer uses could still make the others later, at the same cost.
    uses_can_wait: bool,
    entries: Vec<Entry>,
    firsts: FxHashMap<(Cell, u32, u32), u32>,
    queue: BinaryHeap<(Reverse<(u64, u64)>, u32)>,
}

impl Frontier {
    /// A label is compared with those of its own works, and of the works before its latest uses.
    const LOOK_BACK: usize = 3;

    pub fn new(order: Order, hasty: bool, uses_can_wait: bool) -> Self {
        let (firsts, queue) = Default::default();
        Self { order, hasty, uses_can_wait, entries: Vec::new(), firsts, queue }
    }

    #[inline]
    pub fn label(&self, id: u32) -> Label {
        self.entries[id as usize].label
    }

    pub fn pop(&mut self) -> Option<Turn> {
        loop {
            let (Reverse((high, low)), id) = self.queue.pop()?;
            let life = &mut self.entries[id as usize].life;
            if *life != Life::Beaten {
                *life = Life::Expanded;
                return Some(Turn { id, key: u128::from(high) << 64 | u128::from(low) });
            }
        }
    }

    pub fn schedule(&mut self, meter: &mut Meter, id: u32, key: u128) -> Result<(), Stop> {
        meter.reserve_heap(&mut self.queue)?;
        self.queue.push((Reverse(((key >> 64) as u64, key as u64)), id));
        Ok(())
    }

    /// Queues a label, on a cell with this timetable, unless another is as good.
    pub fn offer(
        &mut self,
        meter: &mut Meter,
        states: &States,
        new: Label,
        timetable: Option<Timetable>,
        key: u128,
    ) -> Result<(), Stop> {
        let class = |works| if self.hasty { states.history(works).thrift } else { works };
        let covers = |a: &Label, owed: Score, b: &Label| {
            let time = self.order.clock.add(a.score.time, owed.time);
            let score = Score { effort: a.score.effort + owed.effort, time };
            match timetable {
                Some(timetable) => {
                    score.effort <= b.score.effort && a.arrival().covers(b.arrival(), timetable)
                }
                None => self.order.dominates(score, b.score),
            }
        };
        let (mut works, mut owed) = (new.works, Score::default());
        for _ in 0..Self::LOOK_BACK {
            meter.tick(3)?;
            let mut next = self.firsts.get(&(new.cell, new.gains, class(works))).copied();
            while let Some(old) = next.map(|id| &self.entries[id as usize]) {
                meter.tick(1)?;
                let done_with = self.hasty && old.life == Life::Expanded && timetable.is_none();
                if done_with || covers(&old.label, owed, &new) {
                    return Ok(());
                }
                next = old.sibling;
            }
            let Some((before, cost)) = states.history(works).before.filter(|_| self.uses_can_wait)
            else {
                break;
            };
            works = before;
            owed = Score {
                effort: owed.effort + cost.effort,
                time: self.order.clock.add(owed.time, cost.time),
            };
        }

        meter.tick(40)?;
        meter.reserve_entry(&mut self.firsts)?;
        meter.reserve(&mut self.entries, 1)?;
        let id = self.entries.len() as u32;
        let (mut next, mut sibling) =
            (self.firsts.insert((new.cell, new.gains, class(new.works)), id), None);
        while let Some(old_id) = next {
            let old = &mut self.entries[old_id as usize];
            next = old.sibling;
            if covers(&new, Score::default(), &old.label) {
                old.life = Life::Beaten;
            } else {
                old.sibling = sibling.replace(old_id);
            }
        }
        self.entries.push(Entry { label: new, sibling, life: Life::Queued });
        self.schedule(meter, id, key)
    }
}
