//! A lower bound on the effort still to come, from solving the level on its [`AbstractGraph`].
//!
//! There, walking is free and whatever lies in a room that was reached is picked up, so the only
//! choices are which breaches to make.

use rustc_hash::FxHashMap;

use super::abstract_graph::AbstractGraph;
use crate::collections::{BitSet, Interner};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Stock, Task};

/// The bound of a level that cannot be finished.
pub(super) const INFEASIBLE: u64 = u64::MAX;
/// Any allowance from here up is as good as none.
const UNLIMITED: u64 = 1 << 63;
/// After this many steps, bounds are no longer improved.
const MOST_STEPS: u64 = 60_000_000;
const MOST_DEPTH: usize = 512;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct AbstractState {
    /// The nodes that have been reached, or could be next. Breaches that can never be made count
    /// as touched, so that states that differ only in those are one.
    touched: BitSet,
    /// The items of which one was ever held.
    keys: u64,
    stock: Stock,
}

#[derive(Debug, Clone, Copy)]
struct Bounds {
    lower: u64,
    upper: u64,
}

#[derive(Debug)]
pub(super) struct EffortHeuristic<'t> {
    task: &'t Task<'t>,
    graph: AbstractGraph<'t>,
    /// For each tool, its breaches.
    by_tool: Vec<BitSet>,
    /// The rooms that give or need something.
    notable: Vec<usize>,
    states: Interner<AbstractState>,
    bounds: Vec<Bounds>,
    successors: FxHashMap<(u32, u32), u32>,
    steps: u64,
}

impl<'t> EffortHeuristic<'t> {
    pub fn new(task: &'t Task, graph: AbstractGraph<'t>) -> Self {
        let mut by_tool = vec![BitSet(vec![0; graph.adjacent[0].0.len()]); task.grid.tools.len()];
        for (node, &tool) in (graph.rooms.rooms.len()..).zip(&graph.tools) {
            by_tool[tool].insert(node);
        }
        let rooms = graph.rooms.rooms.iter().enumerate();
        let notable = rooms.filter(|(_, room)| room.needs.is_some() || !room.gives.is_empty());
        let notable = notable.map(|(node, _)| node).collect();
        let (states, successors) = Default::default();
        Self { task, graph, by_tool, notable, states, bounds: Vec::new(), successors, steps: 0 }
    }

    /// The node that a placement belongs to.
    #[inline]
    pub fn breach(&self, placement: u32) -> u32 {
        self.graph.breaches[placement as usize]
    }

    /// The abstract state from a start.
    pub fn initial(&mut self, meter: &mut Meter, start: Cell) -> Result<u32, Stop> {
        let mut state = AbstractState {
            touched: BitSet(vec![0; self.graph.adjacent[0].0.len()]),
            keys: self.task.items_held(),
            stock: Stock::new(self.task),
        };
        let room = self.graph.rooms.of(start).expect("a start is walkable") as usize;
        state.touched.insert(room);
        self.enter(&mut state, room);
        self.register(meter, state)
    }

    /// The abstract state after a breach is made.
    #[inline]
    pub fn after(&mut self, meter: &mut Meter, state: u32, breach: u32) -> Result<u32, Stop> {
        if let Some(&successor) = self.successors.get(&(state, breach)) {
            return Ok(successor);
        }
        let mut next = self.states[state].clone();
        let tool = self.graph.tools[breach as usize - self.graph.rooms.rooms.len()];
        next.stock.spend(self.task, tool, 1);
        self.enter(&mut next, breach as usize);
        let successor = self.register(meter, next)?;
        meter.reserve_entry(&mut self.successors)?;
        self.successors.insert((state, breach), successor);
        Ok(successor)
    }

    /// A lower bound on the effort still needed. Until it has taken its most steps, it is within
    /// `allowance` only if the level can be finished on the graph for that.
    #[inline]
    pub fn bound(&mut self, meter: &mut Meter, state: u32, allowance: u64) -> Result<u64, Stop> {
        self.deepen(meter, state, allowance.min(INFEASIBLE - 1), 0)
    }

    /// A depth-first search within an allowance, which tightens the bounds of the states it meets.
    fn deepen(
        &mut self,
        meter: &mut Meter,
        id: u32,
        allowance: u64,
        depth: usize,
    ) -> Result<u64, Stop> {
        let Bounds { lower, upper } = self.bounds[id as usize];
        if lower > allowance || upper <= allowance || self.steps > MOST_STEPS || depth == MOST_DEPTH
        {
            return Ok(lower);
        }
        let mut choices = self.choices(&self.states[id]);
        self.spend(meter, self.graph.tools.len() as u64)?;
        // If effort is no object, a breach that uses nothing up cannot be a mistake.
        if allowance >= UNLIMITED
            && let Some(&free) = choices.iter().find(|&&(_, tool)| !self.task.can_run_out(tool))
        {
            choices = vec![free];
        }
        let mut least = INFEASIBLE;
        for (breach, tool) in choices {
            let effort = self.task.grid.tools[tool].effort;
            let Some(left) = allowance.checked_sub(effort) else {
                least = least.min(effort);
                continue;
            };
            let successor = self.after(meter, id, breach as u32)?;
            let rest = self.deepen(meter, successor, left, depth + 1)?;
            if rest <= left {
                let through = self.bounds[successor as usize].upper.saturating_add(effort);
                self.bounds[id as usize].upper = upper.min(through);
                return Ok(lower);
            }
            least = least.min(rest.saturating_add(effort));
        }
        self.bounds[id as usize].lower = least;
        Ok(least)
    }

    /// The breaches that can be made and lead somewhere new, with their tools, the best first.
    fn choices(&self, state: &AbstractState) -> Vec<(usize, usize)> {
        let leads_on = |node: usize| {
            self.graph.adjacent[node]
                .0
                .iter()
                .zip(&state.touched.0)
                .any(|(adjacent, touched)| adjacent & !touched != 0)
        };
        let affordable = |tool| state.stock.can_use(self.task, tool);
        let breaches = state.touched.iter().filter_map(|node| Some((node, self.graph.tool(node)?)));
        let mut choices: Vec<_> =
            breaches.filter(|&(node, tool)| affordable(tool) && leads_on(node)).collect();
        choices.sort_by_key(|&(node, _)| self.graph.efforts.last().map(|efforts| efforts[node]));
        choices
    }

    fn is_unlocked(&self, state: &AbstractState, room: usize) -> bool {
        self.graph.rooms.rooms[room].needs.is_none_or(|item| state.keys >> item & 1 == 1)
    }

    /// Goes into a node, and on into every room that can then be reached.
    fn enter(&self, state: &mut AbstractState, node: usize) {
        let rooms = &self.graph.rooms.rooms;
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            for &item in rooms.get(node).map_or(&[][..], |room| &room.gives) {
                state.stock.gain(item);
                if state.keys >> item & 1 == 0 {
                    state.keys |= 1 << item;
                    let waits = |&&room: &&usize| {
                        rooms[room].needs == Some(item) && state.touched.contains(room)
                    };
                    pending.extend(self.notable.iter().filter(waits));
                }
            }
            for (word, adjacent) in self.graph.adjacent[node].0.iter().enumerate() {
                let new = ones(adjacent & !state.touched.0[word]).map(|bit| word * 64 + bit);
                pending.extend(
                    new.filter(|&next| next < rooms.len() && self.is_unlocked(state, next)),
                );
                state.touched.0[word] |= adjacent;
            }
        }
    }

    /// A bit for each item that lies in a room not yet entered.
    fn items_to_come(&self, state: &AbstractState) -> u64 {
        let is_entered = |room| state.touched.contains(room) && self.is_unlocked(state, room);
        let rooms = self.notable.iter().filter(|&&room| !is_entered(room));
        let items = rooms.flat_map(|&room| &self.graph.rooms.rooms[room].gives);
        items.fold(0, |all, &item| all | 1 << item)
    }

    fn register(&mut self, meter: &mut Meter, mut state: AbstractState) -> Result<u32, Stop> {
        // A bit for each tool that has run out for good.
        let mut exhausted = 0;
        for (tool, breaches) in self.by_tool.iter().enumerate() {
            if !state.stock.can_use(self.task, tool)
                && state.stock.is_exhausted(self.task, tool, self.items_to_come(&state))
            {
                exhausted |= 1 << tool;
                state.touched.union_with(breaches);
            }
        }
        let bytes = size_of_val(state.touched.0.as_slice()) + state.stock.bytes();
        self.spend(meter, 30 + bytes as u64 / 8)?;
        let (id, new) = self.states.intern(meter, state, bytes)?;
        if new {
            let touched = &self.states[id].touched;
            let is_open =
                |&node: &usize| self.graph.tool(node).is_none_or(|tool| exhausted >> tool & 1 == 0);
            let nodes = || {
                touched.iter().take_while(|&node| node < self.graph.adjacent.len()).filter(is_open)
            };
            // Each target that is not yet touched takes at least the effort from its nearest node.
            let targets = (self.graph.adjacent.len()..).zip(&self.graph.efforts);
            let unmet = targets.filter(|&(target, _)| !touched.contains(target));
            let lower = unmet
                .map(|(_, efforts)| nodes().map(|node| efforts[node]).min().unwrap_or(INFEASIBLE))
                .max();
            let bounds = lower
                .map_or(Bounds { lower: 0, upper: 0 }, |lower| Bounds { lower, upper: INFEASIBLE });
            meter.push(&mut self.bounds, bounds)?;
            self.spend(meter, (self.graph.adjacent.len() * self.graph.efforts.len() / 4) as u64)?;
        }
        Ok(id)
    }

    fn spend(&mut self, meter: &mut Meter, steps: u64) -> Result<(), Stop> {
        self.steps += steps;
        meter.tick(steps)
    }
}
