//! The labels of a search: each is a way to a state, with its score and its parent.

use super::actions::{Actions, State};
use crate::collections::Interner;
use crate::graph::Score;
use crate::model::{Action, Plan, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// The number of no label.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
struct Label {
    /// Its state among the keys, but for the `changes`, which a key may leave out.
    key: u32,
    changes: u32,
    parent: u32,
    /// The next label with its key that none dominates.
    next: u32,
    score: Score,
}

#[derive(Debug)]
pub(super) struct Tree {
    keys: Interner<State>,
    /// For each key, the first of its labels that none dominates.
    fronts: Vec<u32>,
    labels: Vec<Label>,
    most_bytes: usize,
}

/// What becomes of a way that is offered.
#[derive(Debug, Clone, Copy)]
pub(super) enum Offer {
    Kept(u32),
    DominatedBy(u32),
}

impl Tree {
    pub fn new(meter: &Meter, task: &Task) -> Self {
        let (keys, fronts, labels) = Default::default();
        Self { keys, fronts, labels, most_bytes: meter.bytes_at_end_of_work(task.grid.area()) }
    }

    /// Adds a way to a state, in place of those that it dominates, unless one dominates it.
    #[inline]
    pub fn offer(
        &mut self,
        meter: &mut Meter,
        actions: &Actions,
        (mut state, score, parent): (State, Score, u32),
        dominates: impl Fn(Score, Score) -> bool,
    ) -> Result<Offer, Stop> {
        meter.tick(8)?;
        let changes = state.traveller.changes;
        if actions.policy.merges && state.is_free() {
            state.traveller.changes = 0;
        }
        let (key, is_new) = self.keys.intern(meter, state, 0)?;
        if is_new {
            meter.push(&mut self.fronts, NONE)?;
        }
        if let Some(old) = self.front(key).find(|&old| dominates(self.score(old), score)) {
            return Ok(Offer::DominatedBy(old));
        }
        meter.tick(32)?;
        if meter.is_hard() && meter.bytes() > self.most_bytes {
            return Err(Stop::Work);
        }
        let (new, mut old) = (self.labels.len() as u32, self.fronts[key as usize]);
        meter.push(&mut self.labels, Label { key, changes, parent, next: NONE, score })?;
        self.fronts[key as usize] = new;
        while old != NONE {
            let next = self.labels[old as usize].next;
            if !dominates(score, self.score(old)) {
                self.labels[old as usize].next =
                    std::mem::replace(&mut self.fronts[key as usize], old);
            }
            old = next;
        }
        Ok(Offer::Kept(new))
    }

    #[inline]
    fn front(&self, key: u32) -> impl Iterator<Item = u32> {
        let given = |label: u32| (label != NONE).then_some(label);
        let next = move |&label: &u32| given(self.labels[label as usize].next);
        std::iter::successors(given(self.fronts[key as usize]), next)
    }

    #[inline]
    pub fn is_dominated(&self, label: u32) -> bool {
        !self.front(self.labels[label as usize].key).any(|other| other == label)
    }

    #[inline]
    pub fn state(&self, label: u32) -> State {
        let Label { key, changes, .. } = self.labels[label as usize];
        let mut state = self.keys[key];
        state.traveller.changes = changes;
        state
    }

    #[inline]
    pub fn score(&self, label: u32) -> Score {
        self.labels[label as usize].score
    }

    /// Lists the transitions from a label.
    #[inline]
    pub fn expand(&self, meter: &mut Meter, actions: &mut Actions, label: u32) -> Result<(), Stop> {
        actions.expand(meter, self.state(label), self.score(label).time)
    }

    /// The way that goes on from a label by one of those.
    #[inline]
    pub fn way(&self, actions: &Actions, label: u32, transition: usize) -> (State, Score, u32) {
        let next = &actions.transitions[transition];
        (next.state, self.score(label) + next.cost, label)
    }

    /// The plan that leads to a label. Its actions are found again, which spares each label their room.
    pub fn plan(&self, meter: &Meter, actions: &mut Actions, end: u32) -> Result<Plan, Stop> {
        let (meter, mut label, mut taken) = (&mut meter.for_finishing(), end, Vec::new());
        while self.labels[label as usize].parent != NONE {
            let parent = self.labels[label as usize].parent;
            let (before, after) = (self.score(parent), (self.state(label), self.score(label)));
            actions.expand(meter, self.state(parent), before.time)?;
            let mut transitions = actions.transitions.iter();
            let transition = transitions.find(|next| (next.state, before + next.cost) == after);
            match (transition.expect("the label came from its parent").action, taken.last_mut()) {
                (Action::Wait(ticks), Some(Action::Wait(later))) => *later += ticks,
                (action, _) => meter.push(&mut taken, action)?,
            }
            label = parent;
        }
        let (start, Score { effort, time }) = (self.state(label).position, self.score(end));
        Ok(Plan::new(start, taken.into_iter().rev(), effort, time.cost()))
    }
}
