//! The graph of the states found so far, and what is known of the fate of each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::transitions::{Game, State, Successors, Transition};
use crate::collections::BitSet;
use crate::model::Stop;
use crate::runtime::Meter;

/// Ends a list, or stands for the parent of a start.
const NONE: u32 = u32::MAX;

#[derive(Debug)]
struct Entry {
    state: State,
    /// The state from which it was first found, and how.
    parent: u32,
    transition: Transition,
    /// The first of the edges that lead to it.
    edges: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Traversal {
    BreadthFirst,
    /// The state with the fewest items and uses left, and of those the newest.
    BestFirst,
}

/// States are numbered as they are found.
#[derive(Debug)]
pub(super) struct StateGraph {
    traversal: Traversal,
    entries: Vec<Entry>,
    numbers: FxHashMap<State, u32>,
    /// For each edge, its tail and the next edge with the same head.
    edges: Vec<(u32, u32)>,
    /// The states whose successors are not known, each after its rank.
    open: BinaryHeap<(Reverse<u32>, u32)>,
    finished: Vec<u32>,
}

/// A state that is in neither set is proven stuck.
pub(super) struct Fates {
    pub can_finish: BitSet,
    pub leads_to_open: BitSet,
}

impl StateGraph {
    pub fn new(meter: &mut Meter, game: &mut Game, traversal: Traversal) -> Result<Self, Stop> {
        let (entries, numbers, edges, open, finished) = Default::default();
        let (mut states, mut starts) =
            (Self { traversal, entries, numbers, edges, open, finished }, Successors::new());
        game.starts(meter, &mut starts)?;
        states.add(meter, game, NONE, &mut starts).map(|()| states)
    }

    pub fn is_complete(&self) -> bool {
        self.open.is_empty()
    }

    /// Expands states until none is open, or it has taken so many steps.
    pub fn explore(&mut self, meter: &mut Meter, game: &mut Game, steps: u64) -> Result<(), Stop> {
        let (began, mut found) = (meter.steps(), Successors::new());
        while meter.steps() - began < steps
            && let Some((_, number)) = self.open.pop()
        {
            if game.expand(meter, self.entries[number as usize].state, &mut found)? {
                meter.push(&mut self.finished, number)?;
            }
            self.add(meter, game, number, &mut found)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        meter: &mut Meter,
        game: &Game,
        parent: u32,
        found: &mut Successors,
    ) -> Result<(), Stop> {
        for (state, transition) in found.drain(..) {
            meter.tick(15)?;
            meter.reserve_entry(&mut self.numbers)?;
            let number = *self.numbers.entry(state).or_insert(self.entries.len() as u32);
            if number as usize == self.entries.len() {
                meter.tick(15)?;
                meter.push(&mut self.entries, Entry { state, parent, transition, edges: NONE })?;
                let rank = match self.traversal {
                    Traversal::BreadthFirst => number,
                    Traversal::BestFirst => game.stock(state),
                };
                meter.reserve_heap(&mut self.open)?;
                self.open.push((Reverse(rank), number));
            }
            if parent != NONE {
                let first = &mut self.entries[number as usize].edges;
                let next = std::mem::replace(first, self.edges.len() as u32);
                meter.push(&mut self.edges, (parent, next))?;
            }
        }
        Ok(())
    }

    pub fn fates(&self, meter: &mut Meter) -> Result<Fates, Stop> {
        Ok(Fates {
            can_finish: self.ancestors(meter, self.finished.clone())?,
            leads_to_open: self
                .ancestors(meter, self.open.iter().map(|&(_, number)| number).collect())?,
        })
    }

    /// Some states, and all that lead to them.
    fn ancestors(&self, meter: &mut Meter, mut pending: Vec<u32>) -> Result<BitSet, Stop> {
        let mut found = BitSet::new(meter, self.entries.len())?;
        pending.retain(|&number| found.insert(number as usize));
        while let Some(number) = pending.pop() {
            let mut edge = self.entries[number as usize].edges;
            while let Some(&(tail, next)) = self.edges.get(edge as usize) {
                meter.tick(2)?;
                if found.insert(tail as usize) {
                    pending.push(tail);
                }
                edge = next;
            }
        }
        Ok(found)
    }

    /// Each state's number, with that of its parent unless it is a start.
    pub fn with_parents(&self) -> impl Iterator<Item = (usize, Option<usize>)> + Clone {
        let parent = |entry: &Entry| (entry.parent != NONE).then_some(entry.parent as usize);
        self.entries.iter().map(parent).enumerate()
    }

    /// The states from a start to this one, each with the way to it.
    pub fn path_to(&self, number: usize) -> Successors {
        let parent = |entry: &&Entry| self.entries.get(entry.parent as usize);
        let entries = std::iter::successors(self.entries.get(number), parent);
        let mut path: Vec<_> = entries.map(|entry| (entry.state, entry.transition)).collect();
        path.reverse();
        path
    }
}
