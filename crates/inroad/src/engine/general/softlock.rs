//! Whether a plan can get stuck: every state that a plan can come to, and then a flood backward from
//! those that have finished.
//!
//! The states with least in hand come first, then those with most pushes, and the [outlook](super::outlook) of each new traveller
//! is tested, so most dead ends are found long before all states are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::actions::{Actions, State};
use super::outlook::Outlook;
use super::tree::{NONE, Offer, Tree};
use super::uses::Policy;
use crate::collections::BitSet;
use crate::graph::{Fate, OpenList, Score, Space, best_first};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::state::TravellerState;
use crate::task::{Task, Verdict, features};

pub(super) fn decide(meter: &mut Meter, task: &Task) -> Result<Verdict, Stop> {
    let mut graph = StateGraph {
        actions: Actions::new(task, Policy::foolish(meter, task)?),
        tree: Tree::default(),
        last_edges: Vec::new(),
        edges: Vec::new(),
        finished: Vec::new(),
        travellers: FxHashMap::default(),
    };
    // With none of these, the states are a few for each position.
    if task.has_errands() || task.features().has_any(features! { Tools, Schedules }) {
        meter.hard(u64::MAX, |meter| graph.decide(meter))
    } else {
        meter.scoped(|meter| graph.decide(meter))
    }
}

struct StateGraph<'t> {
    actions: Actions<'t>,
    /// It has one label for each state.
    tree: Tree,
    /// For each label, the latest of the edges into it.
    last_edges: Vec<u32>,
    /// The label that each edge comes from, and the edge before it into the same label.
    edges: Vec<(u32, u32)>,
    finished: Vec<u32>,
    /// Those whose outlook has been tested, with how many blocks they have and could bring to plates.
    travellers: FxHashMap<(TravellerState, [u32; 2]), ()>,
}

impl StateGraph<'_> {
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

impl Space for StateGraph<'_> {
    type Key = u64;
    type State = u32;
    type Error = Stop;

    /// Finds a state from which the goal is out of reach.
    fn settle(&mut self, meter: &mut Meter, _: u64, &label: &u32) -> Result<Fate, Stop> {
        let state = self.tree.state(label);
        if self.actions.has_finished(&state) {
            return meter.push(&mut self.finished, label).map(|()| Fate::Dropped);
        }
        let mut traveller = state.traveller;
        if self.actions.policy.merges {
            traveller.changes = 0;
        }
        meter.reserve_entry(&mut self.travellers)?;
        let blocks = &self.actions.blocks;
        if blocks.pushes_left(state.blocks).is_none() && !state.is_clearing() {
            return Ok(Fate::Found);
        }
        let live =
            [blocks.cells(state.blocks).len() as u32, blocks.may_press(state.blocks, |_| true)];
        if !state.is_free() || self.travellers.insert((traveller, live), ()).is_some() {
            return Ok(Fate::Expanded);
        }
        let may_finish = meter.scoped(|meter| {
            let now = (state.traveller, state.blocks);
            let outlook = Outlook::new(meter, &self.actions, now, &[state.position]);
            outlook.map(|outlook| outlook.may_finish())
        })?;
        Ok(Fate::of(!may_finish, true))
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
