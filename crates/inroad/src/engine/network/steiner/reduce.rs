//! Makes a graph smaller, and keeps a cheapest tree.

use super::graph::{Arc, ArcId, Edge, EdgeList, Fixed, Graph, MAX_COST, Node, NodeId};
use super::history::History;
use super::rules::{Rule, note};
use crate::collections::UnionFind;
use crate::model::Stop;
use crate::runtime::Meter;

/// A pass that changes less than one part in this many is not worth the new graph.
const LEAST_SHARE: usize = 64;

/// The graph without the edges that are not `alive`, reduced until little more can be gained; or
/// `None` if little can be gained at all. Both arcs of an edge must agree.
pub(super) fn reduce(
    graph: &Graph,
    alive: Vec<bool>,
    history: &mut History,
    meter: &mut Meter,
) -> Result<Option<Graph>, Stop> {
    let Some(mut smaller) = pass(graph, alive, history, meter)? else { return Ok(None) };
    loop {
        let again = |meter: &mut Meter| {
            meter.charge(smaller.bytes())?;
            pass(&smaller, meter.filled(smaller.arc_count(), true)?, history, meter)
        };
        match meter.scoped(again)? {
            Some(next) => smaller = next,
            None => return Ok(Some(smaller)),
        }
    }
}

fn pass(
    graph: &Graph,
    alive: Vec<bool>,
    history: &mut History,
    meter: &mut Meter,
) -> Result<Option<Graph>, Stop> {
    meter.scoped(|meter| {
        let mut pass = Pass::new(graph, alive, history, meter)?;
        pass.remove_leaves(meter)?;
        pass.contract(meter)?;
        let dead = pass.alive.iter().filter(|&&alive| !alive).count();
        let passed = graph.ids().filter(|&node| pass.is_in_chain(node)).count();
        if (dead + 2 * passed) * LEAST_SHARE <= graph.arc_count() {
            return Ok(None);
        }
        let edge_list = pass.into_edge_list(meter)?;
        Graph::new(edge_list, meter).map(Some)
    })
}

struct Pass<'a> {
    graph: &'a Graph,
    history: &'a mut History,
    alive: Vec<bool>,
    degrees: Vec<u32>,
    nodes: Vec<Node>,
    terminals: usize,
    merged: UnionFind,
    /// Whether each node is in a set of `merged` with others.
    in_merger: Vec<bool>,
    fixed: Fixed,
}

impl<'a> Pass<'a> {
    fn new(
        graph: &'a Graph,
        alive: Vec<bool>,
        history: &'a mut History,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let count = graph.nodes.len();
        let (mut nodes, mut degrees) = (meter.with_capacity(count)?, meter.with_capacity(count)?);
        for node in graph.ids() {
            meter.tick(2)?;
            nodes.push(graph.nodes[node as usize]);
            degrees.push(graph.around(node).filter(|&(id, _)| alive[id as usize]).count() as u32);
        }
        let (merged, in_merger) = (UnionFind::new(count, meter)?, meter.filled(count, false)?);
        let (terminals, fixed) = (graph.terminals.len(), graph.fixed);
        Ok(Self { graph, history, alive, degrees, nodes, terminals, merged, in_merger, fixed })
    }

    fn live_arcs(&self, node: NodeId) -> impl Iterator<Item = (ArcId, Arc)> {
        self.graph.around(node).filter(|&(id, _)| self.alive[id as usize])
    }

    fn remove(&mut self, node: NodeId, (id, arc): (ArcId, Arc)) {
        (self.alive[id as usize], self.alive[arc.twin as usize]) = (false, false);
        self.degrees[node as usize] -= 1;
        self.degrees[arc.other as usize] -= 1;
    }

    /// Puts an edge in every tree.
    fn fix_edge(&mut self, id: ArcId, meter: &mut Meter) -> Result<(), Stop> {
        self.fixed.cost = self.fixed.cost.saturating_add(self.graph.arc(id).length);
        self.history.extend(&mut self.fixed.ancestors, self.graph.arc_ancestors[id as usize], meter)
    }

    /// Removes leaves. No tree needs one that is no terminal; every tree has the edge of one that
    /// is, so its neighbour takes its place.
    fn remove_leaves(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for mut leaf in self.graph.ids() {
            while self.degrees[leaf as usize] == 1 && self.terminals > 1 {
                meter.tick(4)?;
                let Some((id, arc)) = self.live_arcs(leaf).next() else { break };
                self.remove(leaf, (id, arc));
                if std::mem::take(&mut self.nodes[leaf as usize].terminal) {
                    note(Rule::TerminalLeaf);
                    self.fix_edge(id, meter)?;
                    self.history.extend(
                        &mut self.fixed.ancestors,
                        self.nodes[leaf as usize].ancestors,
                        meter,
                    )?;
                    let neighbour = &mut self.nodes[arc.other as usize];
                    self.terminals -= usize::from(std::mem::replace(&mut neighbour.terminal, true));
                    self.fixed.cost =
                        self.fixed.cost.saturating_add(std::mem::take(&mut neighbour.weight));
                } else {
                    note(Rule::Leaf);
                }
                leaf = arc.other;
            }
        }
        Ok(())
    }

    /// Contracts free edges between free nodes, and each terminal's shortest edge if that leads to
    /// another terminal: a tree without it can take it in place of one of the terminal's others.
    fn contract(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut chosen = Vec::new();
        for node in self.graph.ids().filter(|&node| self.nodes[node as usize].weight == 0) {
            meter.tick(1 + u64::from(self.degrees[node as usize]))?;
            let far = |arc: &Arc| self.nodes[arc.other as usize];
            for (id, arc) in self.live_arcs(node) {
                if arc.length == 0 && far(&arc).weight == 0 && node < arc.other {
                    note(Rule::FreeEdge);
                    meter.push(&mut chosen, (node, id))?;
                }
            }
            if self.nodes[node as usize].terminal
                && let Some((id, arc)) =
                    self.live_arcs(node).min_by_key(|(_, arc)| (arc.length, !far(arc).terminal))
                && far(&arc).terminal
                && arc.length > 0
            {
                note(Rule::NearestTerminal);
                meter.push(&mut chosen, (node, id))?;
            }
        }
        for (node, id) in chosen {
            let arc = self.graph.arc(id);
            let (host, guest) = (self.merged.leader(node), self.merged.leader(arc.other));
            if self.merged.merge(host, guest) {
                self.fix_edge(id, meter)?;
                self.remove(node, (id, arc));
                (self.in_merger[host as usize], self.in_merger[guest as usize]) = (true, true);
                let guest = self.nodes[guest as usize];
                let host = &mut self.nodes[host as usize];
                host.terminal |= guest.terminal;
                self.history.extend(&mut host.ancestors, guest.ancestors, meter)?;
            }
        }
        Ok(())
    }

    /// Whether a tree can only pass through a node, so that it can be part of one long edge.
    fn is_in_chain(&self, node: NodeId) -> bool {
        let index = node as usize;
        self.degrees[index] == 2 && !self.nodes[index].terminal && !self.in_merger[index]
    }

    /// The reduced graph.
    fn into_edge_list(mut self, meter: &mut Meter) -> Result<EdgeList, Stop> {
        let mut edge_list = EdgeList { fixed: self.fixed, ..EdgeList::new() };
        let mut renumbered = meter.filled(self.nodes.len(), NodeId::MAX)?;
        for node in self.graph.ids() {
            let index = node as usize;
            let needed =
                self.degrees[index] > 0 || self.nodes[index].terminal || self.in_merger[index];
            if needed && !self.is_in_chain(node) && self.merged.leader(node) == node {
                renumbered[index] = edge_list.nodes.len() as NodeId;
                meter.push(&mut edge_list.nodes, self.nodes[index])?;
            }
        }
        for node in self.graph.ids() {
            meter.tick(2 + u64::from(self.degrees[node as usize]))?;
            for (id, _) in self.graph.around(node) {
                if self.alive[id as usize] && !self.is_in_chain(node) {
                    let edge = self.follow(node, id, meter)?;
                    let ends = edge.ends.map(|end| renumbered[self.merged.leader(end) as usize]);
                    meter.push(&mut edge_list.edges, Edge { ends, ..edge })?;
                }
            }
        }
        Ok(edge_list)
    }

    /// Takes the edge that begins with an arc, and goes on through any chains.
    fn follow(&mut self, from: NodeId, mut id: ArcId, meter: &mut Meter) -> Result<Edge, Stop> {
        let mut edge = Edge { ends: [from, from], length: 0, ancestors: Default::default() };
        loop {
            let arc = self.graph.arc(id);
            self.alive[arc.twin as usize] = false;
            edge.ends[1] = arc.other;
            edge.length = (edge.length + arc.length).min(MAX_COST);
            self.history.extend(
                &mut edge.ancestors,
                self.graph.arc_ancestors[id as usize],
                meter,
            )?;
            let onward = self.is_in_chain(arc.other).then(|| self.live_arcs(arc.other).next());
            let Some((next, _)) = onward.flatten() else { return Ok(edge) };
            note(Rule::Chain);
            let inner = self.nodes[arc.other as usize];
            edge.length += inner.weight;
            self.history.extend(&mut edge.ancestors, inner.ancestors, meter)?;
            id = next;
        }
    }
}
