//! The most that a subtree of a cheapest tree can cost, after Hougardy, Silvanus and Vygen.
//!
//! Take the subtree out, and the rest still holds every other terminal. So the subtree costs no
//! more than any forest that attaches each of its terminals to one of those.

use super::graph::{Graph, MAX_COST, NodeId};
use super::paths::{FAR, Paths, START};
use super::set::Set;
use crate::collections::UnionFind;
use crate::model::Stop;
use crate::runtime::Meter;

/// A forest that attaches a set of terminals to others.
#[derive(Debug, Clone, Copy)]
pub(super) struct SubtreeBound {
    pub cost: u64,
    /// Each of its trees holds one of these, which are outside the set.
    anchors: Set,
}

impl SubtreeBound {
    pub fn lower_to(&mut self, other: Self) {
        if other.cost < self.cost {
            *self = other;
        }
    }

    /// The bound of two disjoint sets together, unless each hangs from the other.
    pub fn sum((one, one_set): (Self, Set), (other, other_set): (Self, Set)) -> Self {
        let attached = one.anchors & other_set == 0 || other.anchors & one_set == 0;
        let cost = if attached { one.cost.saturating_add(other.cost) } else { FAR };
        Self { cost, anchors: (one.anchors | other.anchors) & !(one_set | other_set) }
    }

    /// The same anchors, for a forest that costs this much more.
    pub fn plus(self, cost: u64) -> Self {
        Self { cost: self.cost.saturating_add(cost), ..self }
    }
}

/// Short paths to the terminals, from one search.
#[derive(Debug)]
pub(super) struct TerminalPaths {
    /// For each node: the cost of its path to the nearest terminal, with its weight, and which.
    nearest: Vec<(u64, u32)>,
    /// A spanning tree of paths between terminals, from the cheapest.
    connections: Vec<(u64, [u32; 2])>,
}

impl TerminalPaths {
    pub fn new(graph: &Graph, paths: &mut Paths, meter: &mut Meter) -> Result<Self, Stop> {
        let mut nearest = meter.filled(graph.nodes.len(), (FAR, START))?;
        let mut connections = Vec::new();
        paths.clear(meter)?;
        (0..).zip(&graph.terminals).try_for_each(|(id, &node)| paths.relax(node, 0, id, meter))?;
        while let Some((distance, node)) =
            paths.settle(meter)?.filter(|settled| settled.0 < MAX_COST)
        {
            meter.tick(2 + graph.around(node).len() as u64)?;
            let owner = paths.via(node);
            nearest[node as usize] = (distance, owner);
            for (_, arc) in graph.around(node) {
                let (beyond, other) = nearest[arc.other as usize];
                if other == START {
                    paths.relax(arc.other, distance + graph.cost_along(arc), owner, meter)?;
                } else if other != owner {
                    meter
                        .push(&mut connections, (distance + arc.length + beyond, [owner, other]))?;
                }
            }
        }
        connections.sort_unstable();
        let mut parts = UnionFind::new(graph.terminals.len(), meter)?;
        connections.retain(|&(_, [one, other])| parts.merge(one, other));
        Ok(Self { nearest, connections })
    }

    /// The cheapest connections that attach every terminal of a set.
    pub fn spanning(&self, set: Set, meter: &mut Meter) -> Result<SubtreeBound, Stop> {
        const OUTSIDE: u32 = Set::BITS;
        meter.tick(8 + self.connections.len() as u64 / 2)?;
        let mut parts = meter.scoped(|meter| UnionFind::new(OUTSIDE as usize + 1, meter))?;
        let (mut forest, mut loose) = (SubtreeBound { cost: 0, anchors: 0 }, set.count_ones());
        for &(cost, ends) in &self.connections {
            let [one, other] = ends.map(|end| if set >> end & 1 == 1 { end } else { OUTSIDE });
            if parts.merge(one, other) {
                forest = forest.plus(cost);
                forest.anchors |= (1 << ends[0] | 1 << ends[1]) & !set;
                loose -= 1;
            }
        }
        Ok(if loose == 0 { forest } else { forest.plus(FAR) })
    }

    /// The cheapest connection from a set to another terminal.
    pub fn exit(&self, set: Set) -> SubtreeBound {
        let ends =
            |connection: &(u64, [u32; 2])| -> Set { 1 << connection.1[0] | 1 << connection.1[1] };
        let exit =
            self.connections.iter().find(|connection| (ends(connection) & set).count_ones() == 1);
        exit.map_or(SubtreeBound { cost: FAR, anchors: 0 }, |connection| SubtreeBound {
            cost: connection.0,
            anchors: ends(connection) & !set,
        })
    }

    /// The path from a node to its nearest terminal, if that is outside the set.
    pub fn exit_at(&self, node: NodeId, set: Set) -> Option<SubtreeBound> {
        let (cost, owner) = self.nearest[node as usize];
        let anchors = Set::checked_shl(1, owner)? & !set;
        (anchors != 0).then_some(SubtreeBound { cost, anchors })
    }
}
