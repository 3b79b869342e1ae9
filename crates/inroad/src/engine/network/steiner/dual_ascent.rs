//! A lower bound, by dual ascent on the directed cut relaxation (after Wong).
//!
//! Direct a tree away from a root. It must enter every set of nodes that holds a terminal and not
//! the root, so such a *cut* can have a multiplier, which is taken from the cost of every arc that
//! enters it. The multipliers add up to a bound, and a tree costs at least that plus the *slack*
//! (the reduced cost) left on its arcs. An arc without slack is *tight*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{ArcId, Graph, NodeId};
use super::paths::{Paths, START};
use crate::collections::UnionFind;
use crate::model::Stop;
use crate::runtime::Meter;

#[derive(Debug)]
pub(super) struct Dual {
    /// A position in [`Graph::terminals`].
    pub root: usize,
    pub bound: u64,
    /// What is left of the cost of each arc: its length, and the weight of the node it enters.
    pub slack: Vec<u64>,
    /// For each node, then each terminal: the multipliers on that terminal's sets that hold the
    /// node. Only the exact search needs them.
    pub multipliers: Option<Vec<u64>>,
}

/// An arc that entered a terminal's growing set, from one depth of a turn to another.
#[derive(Debug, Clone, Copy)]
pub(super) struct Crossing {
    pub id: ArcId,
    from: NodeId,
    pub since: u64,
    pub until: u64,
}

/// The nested cuts that one terminal raised in one go.
#[derive(Debug, Clone, Copy)]
pub(super) struct Turn<'a> {
    pub terminal: u32,
    /// In the order in which they began.
    pub crossings: &'a [Crossing],
    pub total: u64,
}

/// Why a terminal's turn ended.
enum Pause {
    /// This many arcs enter its set, which is too many for now.
    Wide(usize),
    /// Tight arcs lead to it from this terminal, so it needs no more sets of its own.
    Met(u32),
    /// The bound has passed the limit.
    Done,
}

impl Dual {
    /// No multipliers yet.
    pub fn new(graph: &Graph, root: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut slack = meter.with_capacity(graph.arc_count())?;
        for node in graph.ids() {
            meter.tick(1)?;
            slack.extend(graph.around(node).map(|(_, arc)| arc.length + graph.weight(node)));
        }
        Ok(Self { root, bound: 0, slack, multipliers: None })
    }

    /// From now on, keeps [`multipliers`](Self::multipliers).
    pub fn itemize(&mut self, graph: &Graph, meter: &mut Meter) -> Result<&mut [u64], Stop> {
        Ok(self.multipliers.insert(meter.zeroed(graph.terminals.len() * graph.nodes.len())?))
    }

    /// Raises multipliers until tight arcs lead from the root to every terminal, or the bound is
    /// above `limit`. Narrow sets go first, since they use up the least slack.
    pub fn ascend(
        &mut self,
        graph: &Graph,
        limit: u64,
        paths: &mut Paths,
        meter: &mut Meter,
        mut observe: impl FnMut(Turn, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.bound > limit {
            return Ok(());
        }
        let count = graph.terminals.len();
        let mut turns = meter.with_capacity(count)?;
        let others = (0..count as u32).filter(|&terminal| terminal as usize != self.root);
        turns.extend(others.map(|t| Reverse((graph.around(graph.terminals[t as usize]).len(), t))));
        let mut turns = BinaryHeap::from(turns);
        let connected = UnionFind::new(count, meter)?;
        let mut ascent = Ascent { graph, limit, paths, connected, crossed: Vec::new() };
        while let Some(Reverse((width, terminal))) = turns.pop() {
            // Each turn begins by finding its set again, so it may run on past the next
            // one.
            let runner_up = turns.peek().map_or(usize::MAX, |next| next.0.0.max(width));
            let before = self.bound;
            let lead = if graph.is_large() { runner_up } else { runner_up / 4 };
            let pause = ascent.turn(self, terminal, runner_up.saturating_add(lead), meter)?;
            observe(
                Turn { terminal, crossings: &ascent.crossed, total: self.bound - before },
                meter,
            )?;
            match pause {
                Pause::Wide(width) => turns.push(Reverse((width, terminal))),
                Pause::Met(other) => _ = ascent.connected.merge(other, terminal),
                Pause::Done => break,
            }
        }
        Ok(())
    }
}

struct Ascent<'a, 'g> {
    graph: &'a Graph,
    limit: u64,
    paths: &'a mut Paths<'g>,
    /// Each terminal is under one from which tight arcs lead to it.
    connected: UnionFind,
    /// The arcs that have entered the set during this turn, in order.
    crossed: Vec<Crossing>,
}

impl Ascent<'_, '_> {
    /// Grows the set of nodes that tight arcs lead from to a terminal, with a multiplier for each
    /// size. That is a search backwards over the slack, so the arcs can be charged once, at the
    /// end.
    fn turn(
        &mut self,
        dual: &mut Dual,
        terminal: u32,
        widest: usize,
        meter: &mut Meter,
    ) -> Result<Pause, Stop> {
        let graph = self.graph;
        let gap = self.limit - dual.bound;
        let (mut level, mut width) = (0, 0);
        self.paths.clear(meter)?;
        self.crossed.clear();
        self.paths.relax(graph.terminals[terminal as usize], 0, START, meter)?;
        let pause = loop {
            let next = self.paths.settle(meter)?.filter(|&(distance, _)| distance <= gap);
            let Some((distance, node)) = next else {
                level = gap + 1;
                break Pause::Done;
            };
            if distance > level && width > widest {
                break Pause::Wide(width);
            }
            level = distance;
            if graph.is_terminal(node)
                && let Ok(other) = graph.terminals.binary_search(&node)
                && self.connected.leader(other as u32) != terminal
            {
                break Pause::Met(other as u32);
            }
            let arcs = graph.around(node);
            meter.tick(1 + arcs.len() as u64 / 2)?;
            meter.reserve(&mut self.crossed, arcs.len())?;
            for (id, arc) in arcs {
                if self.paths.is_settled(arc.other) {
                    width -= 1;
                    continue;
                }
                width += 1;
                let slack = dual.slack[id as usize];
                if slack > 0 {
                    self.crossed.push(Crossing { id, from: arc.other, since: level, until: level });
                }
                self.paths.relax(arc.other, level + slack, START, meter)?;
            }
        };
        self.charge(dual, terminal, level);
        Ok(pause)
    }

    fn charge(&mut self, dual: &mut Dual, terminal: u32, level: u64) {
        dual.bound += level;
        for arc in &mut self.crossed {
            arc.until = self.paths.distance(arc.from).min(level);
            dual.slack[arc.id as usize] -= arc.until - arc.since;
        }
        if let Some(multipliers) = &mut dual.multipliers {
            let (inside, count) =
                (&mut multipliers[terminal as usize..], self.graph.terminals.len());
            for &node in self.paths.settled() {
                inside[node as usize * count] += level.saturating_sub(self.paths.distance(node));
            }
        }
    }
}
