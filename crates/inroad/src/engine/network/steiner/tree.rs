//! A tree that holds every terminal.

use super::graph::{ArcId, Graph, NodeId};
use super::history::Ancestors;
use crate::collections::UnionFind;
use crate::model::Stop;
use crate::runtime::Meter;

#[derive(Debug, Clone, Default)]
pub(super) struct Tree {
    pub nodes: Vec<NodeId>,
    /// One arc of each edge.
    pub arcs: Vec<ArcId>,
    /// Without what its graph has [fixed](Graph::fixed).
    pub cost: u64,
}

impl Tree {
    /// A minimum spanning tree of connected nodes that include the terminals, less the branches
    /// that lead to none. A node may be given twice.
    pub fn spanning(graph: &Graph, nodes: &[NodeId], meter: &mut Meter) -> Result<Self, Stop> {
        meter.scoped(|meter| {
            let mut distinct = meter.with_capacity(nodes.len())?;
            // One more than each node's position in `distinct`, or zero.
            let mut places: Vec<u32> = meter.zeroed(graph.nodes.len())?;
            let mut edges = Vec::new();
            for &node in nodes {
                if places[node as usize] != 0 {
                    continue;
                }
                distinct.push(node);
                places[node as usize] = distinct.len() as u32;
                meter.tick(8 + graph.around(node).len() as u64)?;
                for (id, arc) in graph.around(node).filter(|(_, a)| places[a.other as usize] != 0) {
                    let ends = [node, arc.other].map(|end| places[end as usize] - 1);
                    meter.push(&mut edges, (arc.length, id, ends))?;
                }
            }
            edges.sort_unstable();
            let mut parts = UnionFind::new(distinct.len(), meter)?;
            edges.retain(|&(_, _, [one, other])| parts.merge(one, other));
            Self::pruned(graph, &distinct, &edges, meter)
        })
    }

    fn pruned(
        graph: &Graph,
        nodes: &[NodeId],
        edges: &[(u64, ArcId, [u32; 2])],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        // The degree of each node, and the XOR of its neighbours: a leaf's one neighbour.
        let mut adjacent = meter.filled(nodes.len(), (0u32, 0u32))?;
        for &(_, _, [one, other]) in edges {
            for (near, far) in [(one, other), (other, one)] {
                let (degree, neighbours) = &mut adjacent[near as usize];
                (*degree, *neighbours) = (*degree + 1, *neighbours ^ far);
            }
        }
        for mut leaf in 0..nodes.len() {
            while adjacent[leaf].0 == 1 && !graph.is_terminal(nodes[leaf]) {
                let parent = std::mem::take(&mut adjacent[leaf]).1 as usize;
                adjacent[parent] = (adjacent[parent].0 - 1, adjacent[parent].1 ^ leaf as u32);
                leaf = parent;
            }
        }
        let kept = |place: usize| adjacent[place].0 > 0 || graph.is_terminal(nodes[place]);
        let mut tree = Self::default();
        for node in (0..nodes.len()).filter(|&place| kept(place)).map(|place| nodes[place]) {
            meter.push(&mut tree.nodes, node)?;
            tree.cost = tree.cost.saturating_add(graph.weight(node));
        }
        for &(length, id, ends) in edges {
            if ends.iter().all(|&end| kept(end as usize)) {
                meter.push(&mut tree.arcs, id)?;
                tree.cost = tree.cost.saturating_add(length);
            }
        }
        Ok(tree)
    }

    /// The mean cost of its arcs that have one, without the costliest tenth.
    pub fn typical_cost(&self, graph: &Graph, meter: &mut Meter) -> Result<u64, Stop> {
        let mut costs = meter.with_capacity(self.arcs.len())?;
        let all = self.arcs.iter().map(|&id| graph.cost_along(graph.arc(id)));
        costs.extend(all.filter(|&cost| cost > 0));
        costs.sort_unstable();
        costs.truncate(costs.len() - costs.len() / 10);
        Ok(costs.iter().map(|cost| cost / costs.len() as u64).sum())
    }

    /// All that it stands for in the original graph.
    pub fn ancestors(&self, graph: &Graph, meter: &mut Meter) -> Result<Vec<Ancestors>, Stop> {
        let mut sets = meter.with_capacity(self.nodes.len() + self.arcs.len() + 1)?;
        sets.push(graph.fixed.ancestors);
        sets.extend(self.nodes.iter().map(|&node| graph.nodes[node as usize].ancestors));
        sets.extend(self.arcs.iter().map(|&arc| graph.arc_ancestors[arc as usize]));
        Ok(sets)
    }
}
