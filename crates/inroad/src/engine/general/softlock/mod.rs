//! Whether a plan can get stuck: every state that a plan can come to, and then a flood backward from
//! those that have finished.
//!
//! The states with least in hand come first, then those with most pushes, and each is tested for a
//! [dead end](dead_ends). So most are found long before all states are. Among blocks, a [`hunt`] comes first.

mod dead_ends;
mod hunt;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dead_ends::DeadEnds;
use hunt::Quarry;

use super::actions::{Actions, State};
use super::overview::Sites;
use super::route::{LONG_TRY, attempt};
use super::tree::{NONE, Offer, Tree};
use super::uses::Policy;
use crate::collections::BitSet;
use crate::graph::{Fate, OpenList, Score, Space, best_first};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Task, Verdict, features};

pub(super) fn decide(meter: &mut Meter, task: &Task) -> Result<Verdict, Stop> {
    let (sites, mut doomed) = (Sites::of(meter, task)?, None);
    // Each takes one block more than the last.
    for quarry in [Quarry::Waste, Quarry::Jam].into_iter().take(task.blocks.len()) {
        attempt(meter, LONG_TRY, |meter| {
            doomed = hunt::run(meter, task, sites.as_ref(), quarry)?;
            Ok(())
        })?;
        if let Some(plan) = doomed.take() {
            return Ok(Verdict::Doomed(plan));
        }
    }
    let mut graph = StateGraph {
        actions: Actions::new(task, Policy::foolish(meter, task)?),
        tree: Tree::new(meter, task),
        last_edges: Vec::new(),
        edges: Vec::new(),
        finished: Vec::new(),
        dead_ends: DeadEnds::new(sites.as_ref()),
    };
    // With none of these, the states are a few for each position.
    if task.has_errands() || task.features().has_any(features! { Tools, Schedules }) {
        meter.hard(u64::MAX, |meter| graph.decide(meter))
    } else {
        meter.scoped(|meter| graph.decide(meter))
    }
}

struct StateGraph<'s, 't> {
    actions: Actions<'t>,
    /// It has one label for each state.
    tree: Tree,
    /// For each label, the latest of the edges into it.
    last_edges: Vec<u32>,
    /// The label that each edge comes from, and the edge before it into the same label.
    edges: Vec<(u32, u32)>,
    finished: Vec<u32>,
    dead_ends: DeadEnds<'s>,
}

impl StateGraph<'_, '_> {
    fn decide(&mut self, meter: &mut Meter) -> Result<Verdict, Stop> {
        let mut open = BinaryHeap::<Reverse<(u64, u32)>>::new();
        for &start in &self.actions.task.sources {
            let state = self.actions.start(meter, start)?;
            self.offer(meter, (state, Score::default(), NONE), &mut open)?;
        }
        if let Some((_, doomed)) = best_first(meter, self, &mut open)? {
            return self.tree.plan(meter, &mut self.actions, doomed).map(Verdict::Doomed);
        }
        if self.finished.is_empty() {
            return Ok(Verdict::Unreachable);
        }
        // A label comes after its parent, so the first that is stuck ends with the mistake.
        let can_finish = self.flood_backward(meter)?;
        let is_stuck = |&label: &u32| {
            !can_finish.contains(label as usize) && !self.tree.state(label).is_clearing()
        };
        Ok(match (0..self.last_edges.len() as u32).find(is_stuck) {
            Some(label) => Verdict::Stuck(self.tree.plan(meter, &mut self.actions, label)?, None),
            None => Verdict::Safe,
        })
    }

    fn flood_backward(&mut self, meter: &mut Meter) -> Result<BitSet, Stop> {
        let mut can_finish = BitSet::new(meter, self.last_edges.len())?;
        let mut pending = std::mem::take(&mut self.finished);
        while let Some(label) = pending.pop() {
            meter.tick(2)?;
            if can_finish.insert(label as usize) {
                let mut edge = self.last_edges[label as usize];
                while let Some(&(from, earlier)) = self.edges.get(edge as usize) {
                    meter.push(&mut pending, from)?;
                    edge = earlier;
                }
            }
        }
        Ok(can_finish)
    }

    fn offer(
        &mut self,
        meter: &mut Meter,
        way @ (state, score, parent): (State, Score, u32),
        open: &mut impl OpenList<u64, u32>,
    ) -> Result<(), Stop> {
        let label = match self.tree.offer(meter, &self.actions, way, |_, _| true)? {
            Offer::DominatedBy(label) => label,
            Offer::Kept(label) => {
                meter.push(&mut self.last_edges, NONE)?;
                let in_hand = u64::from(self.actions.states.stock(state.traveller).total());
                let pushes = if self.actions.task.blocks.is_empty() { 0 } else { score.effort };
                open.push(meter, in_hand << 32 | u64::from(!(pushes as u32)), label)?;
                label
            }
        };
        if parent == NONE {
            return Ok(());
        }
        let earlier =
            std::mem::replace(&mut self.last_edges[label as usize], self.edges.len() as u32);
        meter.push(&mut self.edges, (parent, earlier))
    }
}

impl Space for StateGraph<'_, '_> {
    type Key = u64;
    type State = u32;
    type Error = Stop;

    /// Finds a state from which the goal is out of reach.
    fn settle(&mut self, meter: &mut Meter, _: u64, &label: &u32) -> Result<Fate, Stop> {
        let state = self.tree.state(label);
        if self.actions.has_finished(&state) {
            return meter.push(&mut self.finished, label).map(|()| Fate::Dropped);
        }
        Ok(Fate::of(self.dead_ends.contains(meter, &mut self.actions, &state)?, true))
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &label: &u32,
        open: &mut impl OpenList<u64, u32>,
    ) -> Result<(), Stop> {
        self.tree.expand(meter, &mut self.actions, label)?;
        (0..self.actions.transitions.len())
            .try_for_each(|next| self.offer(meter, self.tree.way(&self.actions, label, next), open))
    }
}
