//! A graph with weights on its nodes and lengths on its edges.

use std::ops::Range;

use super::history::Ancestors;
use crate::model::Stop;
use crate::platform::prefetch;
use crate::runtime::Meter;

/// More than any tree worth having costs, and small enough that a few add up without wrapping.
pub(super) const MAX_COST: u64 = 1 << 60;

pub(in crate::engine::network) type NodeId = u32;

/// One end of an edge: a position in the list of one of its nodes. As an arc, it *enters* that
/// node from the other.
pub(super) type ArcId = u32;

#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    /// Zero for a terminal.
    pub weight: u64,
    pub terminal: bool,
    pub ancestors: Ancestors,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub ends: [NodeId; 2],
    pub length: u64,
    pub ancestors: Ancestors,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Arc {
    /// The node at the far end.
    pub other: NodeId,
    /// The same edge in that node's list.
    pub twin: ArcId,
    pub length: u64,
}

/// What every tree of a graph pays for besides its own nodes and edges.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Fixed {
    pub cost: u64,
    pub ancestors: Ancestors,
}

/// Nodes and edges in no order. There may be loops and parallel edges.
#[derive(Debug, Default)]
pub(in crate::engine::network) struct EdgeList {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub(super) fixed: Fixed,
}

impl EdgeList {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_node(&mut self, weight: u64, meter: &mut Meter) -> Result<NodeId, Stop> {
        let id = self.nodes.len() as NodeId;
        meter.push(
            &mut self.nodes,
            Node { weight, terminal: false, ancestors: Ancestors::of(id) },
        )?;
        Ok(id)
    }

    pub fn add_edge(
        &mut self,
        ends: [NodeId; 2],
        length: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.push(&mut self.edges, Edge { ends, length, ancestors: Ancestors::default() })
    }

    /// Makes a terminal of a node without weight.
    pub fn add_terminal(&mut self, node: NodeId) {
        self.nodes[node as usize].terminal = true;
    }

    /// Drops loops, and all but the shortest of parallel edges.
    fn simplify(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        const NONE: u32 = u32::MAX;
        // A linked list of edges for each lower end, in which parallel edges meet without a sort.
        let mut heads = meter.filled(self.nodes.len(), NONE)?;
        let mut nexts = meter.with_capacity(self.edges.len())?;
        for (id, edge) in (0..).zip(&mut self.edges) {
            meter.tick(1)?;
            edge.ends.sort_unstable();
            nexts.push(std::mem::replace(&mut heads[edge.ends[0] as usize], id));
        }
        let mut latest = meter.filled(self.nodes.len(), (NONE, 0))?;
        for (low, mut id) in (0..).zip(heads) {
            while id != NONE {
                meter.tick(1)?;
                let edge = self.edges[id as usize];
                let (seen_from, kept) = &mut latest[edge.ends[1] as usize];
                if *seen_from != low {
                    (*seen_from, *kept) = (low, id as usize);
                } else {
                    if edge.length < self.edges[*kept].length {
                        self.edges[*kept] = edge;
                    }
                    self.edges[id as usize].ends = [low, low];
                }
                id = nexts[id as usize];
            }
        }
        self.edges.retain(|edge| edge.ends[0] != edge.ends[1]);
        Ok(())
    }
}

/// A simple graph, with the arcs of each node side by side.
#[derive(Debug)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub terminals: Vec<NodeId>,
    /// The far end and the twin of each arc. Many searches read no lengths, so those lie apart.
    ends: Vec<(NodeId, ArcId)>,
    lengths: Vec<u64>,
    pub arc_ancestors: Vec<Ancestors>,
    pub fixed: Fixed,
    /// Where the arcs of each node begin.
    starts: Vec<ArcId>,
}

impl Graph {
    pub fn new(mut edge_list: EdgeList, meter: &mut Meter) -> Result<Self, Stop> {
        meter.scoped(|meter| edge_list.simplify(meter))?;
        let EdgeList { nodes, edges, fixed } = edge_list;
        let count = ArcId::try_from(2 * edges.len()).map_err(|_| Stop::Memory)? as usize;
        let mut starts: Vec<ArcId> = meter.zeroed(nodes.len() + 1)?;
        edges.iter().flat_map(|edge| edge.ends).for_each(|end| starts[end as usize] += 1);
        // Each list is filled from its end, which leaves `starts` at its beginning.
        (0..nodes.len()).for_each(|node| starts[node + 1] += starts[node]);
        let (mut far_ends, mut lengths) = (meter.filled(count, (0, 0))?, meter.zeroed(count)?);
        let mut arc_ancestors = meter.filled(count, Ancestors::default())?;
        for &Edge { ends, length, ancestors } in edges.iter().rev() {
            meter.tick(2)?;
            let ids = ends.map(|end| {
                starts[end as usize] -= 1;
                starts[end as usize]
            });
            for (near, far) in [(0, 1), (1, 0)] {
                far_ends[ids[near] as usize] = (ends[far], ids[far]);
                lengths[ids[near] as usize] = length;
                arc_ancestors[ids[near] as usize] = ancestors;
            }
        }
        let mut terminals = Vec::new();
        for (id, _) in (0..).zip(&nodes).filter(|(_, node)| node.terminal) {
            meter.push(&mut terminals, id)?;
        }
        Ok(Self { nodes, terminals, ends: far_ends, lengths, arc_ancestors, fixed, starts })
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + size_of::<ArcId>())
            + self.arc_count() * (size_of::<Arc>() + size_of::<Ancestors>())
    }

    /// Whether one pass over it takes long enough that there should be few.
    pub fn is_large(&self) -> bool {
        self.nodes.len() > 1 << 16
    }

    /// Asks for the arcs of a node that a search will soon expand.
    #[inline(always)]
    pub fn prefetch(&self, node: NodeId) {
        let first = self.starts[node as usize] as usize;
        prefetch(&self.ends, first);
        prefetch(&self.lengths, first);
    }

    pub fn arc_count(&self) -> usize {
        self.ends.len()
    }

    pub fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len() as NodeId
    }

    #[inline]
    pub fn weight(&self, node: NodeId) -> u64 {
        self.nodes[node as usize].weight
    }

    #[inline]
    pub fn is_terminal(&self, node: NodeId) -> bool {
        self.nodes[node as usize].terminal
    }

    /// The arcs in a node's list.
    #[inline]
    pub fn around(&self, node: NodeId) -> impl ExactSizeIterator<Item = (ArcId, Arc)> + Clone {
        let (start, end) = (self.starts[node as usize], self.starts[node as usize + 1]);
        (start..end).map(|id| (id, self.arc(id)))
    }

    #[inline]
    pub fn arc(&self, id: ArcId) -> Arc {
        let (other, twin) = self.ends[id as usize];
        Arc { other, twin, length: self.lengths[id as usize] }
    }

    /// What it costs to follow an arc of a node's list to its far end.
    #[inline]
    pub fn cost_along(&self, arc: Arc) -> u64 {
        arc.length + self.weight(arc.other)
    }

    /// The node in whose list an arc is.
    #[inline]
    pub fn owner(&self, id: ArcId) -> NodeId {
        self.arc(self.arc(id).twin).other
    }
}
