//! A lower bound on the effort of a tree, by Wong's dual ascent.
//!
//! Direct a tree away from the root, and let each arc cost the effort of the node that it enters. A
//! *cut* is a set of nodes that holds a terminal and not the root, so every tree enters it. Each cut
//! is given a toll, which is taken from the cost of all arcs into it. A tree then costs at least the
//! sum of the tolls, and the *slack* that is left on its arcs.
//!
//! The graph stores no arcs. But the cuts of one terminal are nested, so it is enough to keep, for
//! each terminal and node, the tolls of those that hold the node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Neighbours, NodeId, UseGraph, whole};
use super::terminals::Terminals;
use crate::collections::{BitSet, UnionFind};
use crate::graph::{Dijkstra, Weight};
use crate::model::Stop;
use crate::runtime::Meter;

#[derive(Debug)]
pub(super) struct Dual<'g> {
    graph: &'g UseGraph<'g>,
    terminals: &'g Terminals,
    /// The tolls of each required terminal.
    totals: Vec<u64>,
    /// For each node and then each such terminal, those of the cuts that hold the node.
    inside: Vec<u64>,
}

/// Why a terminal's cut stopped growing.
enum Pause {
    /// It has so many nodes that another terminal should go first.
    Large(usize),
    /// It came to another terminal, whose cuts can stand for both.
    Joined(u32),
    Rooted,
    /// It holds all that leads to the terminal.
    CutOff,
}

impl<'g> Dual<'g> {
    /// There is none if no tree exists.
    pub fn ascend(
        meter: &mut Meter,
        graph: &'g UseGraph,
        terminals: &'g Terminals,
    ) -> Result<Option<Self>, Stop> {
        let count = terminals.required;
        let inside = meter.sparse(count * graph.len())?;
        let mut dual = Self { graph, terminals, totals: vec![0; count], inside };
        let mut joined = UnionFind::new(count, meter)?;
        let mut search = (Dijkstra::default(), Neighbours::new(meter, graph)?);
        // Small cuts go first, since they use up the least slack.
        let mut turns: BinaryHeap<_> = (0..count as u32).map(|next| Reverse((0, next))).collect();
        while let Some(Reverse((size, terminal))) = turns.pop() {
            // Each turn finds its cut anew, so it must let that grow by a good share.
            let most = turns.peek().map_or(usize::MAX, |next| size.max(next.0.0) * 3 / 2);
            match dual.grow(meter, &mut search, &mut joined, terminal, most)? {
                Pause::Large(size) => turns.push(Reverse((size, terminal))),
                Pause::Joined(other) => _ = joined.merge(other, terminal),
                Pause::Rooted => {}
                Pause::CutOff => return Ok(None),
            }
        }
        Ok(Some(dual))
    }

    /// Gives tolls to ever larger cuts of a terminal, which is a search from it against the slack.
    fn grow(
        &mut self,
        meter: &mut Meter,
        (search, neighbours): &mut (Dijkstra, Neighbours),
        joined: &mut UnionFind,
        terminal: u32,
        most_nodes: usize,
    ) -> Result<Pause, Stop> {
        let (terminals, mut cut, mut level) = (self.terminals, Vec::new(), 0);
        search.reset(meter, self.graph.len())?;
        for &node in &terminals.nodes[terminal as usize] {
            search.relax(meter, node as usize, Weight::ZERO, ())?;
        }
        let pause = loop {
            let Some((node, distance, ())) = search.settle(meter)? else { break Pause::CutOff };
            let (node, before) = (node as NodeId, std::mem::replace(&mut level, whole(distance)));
            let mut others = terminals.required_in(terminals.held_by(node)).map(|bit| bit as u32);
            if terminals.root.binary_search(&node).is_ok() {
                break Pause::Rooted;
            } else if let Some(other) = others.find(|&other| joined.leader(other) != terminal) {
                break Pause::Joined(other);
            } else if level > before && cut.len() > most_nodes {
                break Pause::Large(cut.len());
            }
            cut.push((node, level));
            for &from in neighbours.of(meter, node)? {
                if search.distance(from as usize) > distance {
                    let farther = distance + Weight::whole(self.slack(from, node));
                    search.relax(meter, from as usize, farther, ())?;
                }
            }
        };
        self.totals[terminal as usize] += level;
        for (node, distance) in cut {
            self.inside[node as usize * self.totals.len() + terminal as usize] += level - distance;
        }
        Ok(pause)
    }

    /// No tree takes less effort.
    pub fn bound(&self) -> u64 {
        self.totals.iter().sum()
    }

    #[inline]
    fn inside(&self, node: NodeId) -> &[u64] {
        &self.inside[node as usize * self.totals.len()..][..self.totals.len()]
    }

    /// The tolls of a required terminal's cuts that lie between it and a node.
    #[inline]
    pub fn tolls_between(&self, terminal: usize, node: NodeId) -> u64 {
        self.totals[terminal] - self.inside(node)[terminal]
    }

    #[inline]
    fn slack(&self, from: NodeId, to: NodeId) -> u64 {
        let pairs = self.inside(to).iter().zip(self.inside(from));
        self.graph.effort(to) - pairs.map(|(to, from)| to.saturating_sub(*from)).sum::<u64>()
    }

    /// For each node, the least slack on a way to it from the root, where that is at most `most`.
    pub fn slack_from_root(&self, meter: &mut Meter, most: u64) -> Result<Vec<Weight>, Stop> {
        let (mut search, graph) = (Dijkstra::default(), self.graph);
        let mut neighbours = Neighbours::new(meter, graph)?;
        search.reset(meter, graph.len())?;
        for &node in &self.terminals.root {
            search.relax(meter, node as usize, Weight::ZERO, ())?;
        }
        while let Some((node, distance, ())) = search.settle(meter)? {
            for &to in neighbours.of(meter, node as NodeId)? {
                if search.distance(to as usize) > distance
                    && let farther = distance + Weight::whole(self.slack(node as NodeId, to))
                    && whole(farther) <= most
                {
                    search.relax(meter, to as usize, farther, ())?;
                }
            }
        }
        Ok(search.into_distances(graph.len()))
    }

    /// The uses of a good tree: each terminal is joined in turn, by a way with little slack.
    pub fn good_tree(&self, meter: &mut Meter) -> Result<Vec<NodeId>, Stop> {
        const WEIGHT_OF_SLACK: u64 = 4;
        let (graph, mut search) = (self.graph, Dijkstra::default());
        let (mut tree, mut neighbours) =
            (BitSet::new(meter, graph.len())?, Neighbours::new(meter, graph)?);
        let mut onward: Vec<NodeId> = meter.sparse(graph.len())?;
        self.terminals.root.iter().for_each(|&node| _ = tree.insert(node as usize));
        for nodes in &self.terminals.nodes[..self.terminals.required] {
            search.reset(meter, graph.len())?;
            for &node in nodes {
                search.relax(meter, node as usize, Weight::ZERO, node)?;
            }
            while let Some((node, distance, next)) = search.settle(meter)? {
                onward[node] = next;
                if tree.contains(node) {
                    let mut node = next;
                    while tree.insert(node as usize) {
                        node = onward[node as usize];
                    }
                    break;
                }
                let to = node as NodeId;
                for &from in neighbours.of(meter, to)? {
                    let cost = graph.effort(to) + WEIGHT_OF_SLACK * self.slack(from, to);
                    search.relax(meter, from as usize, distance + Weight::whole(cost), to)?;
                }
            }
        }
        Ok(tree.iter().map(|node| node as NodeId).filter(|&node| !graph.is_room(node)).collect())
    }
}
