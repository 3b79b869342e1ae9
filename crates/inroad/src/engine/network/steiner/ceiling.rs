//! The most that a subtree of a cheapest tree can cost, after Hougardy, Silvanus and Vygen.
//!
//! Take the subtree out, and the rest still holds every other terminal. So the subtree costs no
//! more than any forest that hooks each of its terminals to one of those.

use super::graph::{Graph, NodeId};
use super::paths::{FAR, Paths, START};
use super::set::Set;
use crate::collections::UnionFind;
use crate::model::Stop;
use crate::runtime::Meter;

/// A forest that hooks a set of terminals to others.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ceiling {
    pub cost: u64,
    /// Each of its trees holds one of these, which are outside the set.
    hooks: Set,
}

impl Ceiling {
    pub fn lower_to(&mut self, other: Self) {
        if other.cost < self.cost {
            *self = other;
        }
    }

    /// The ceiling of two disjoint sets together, unless each hangs from the other.
    pub fn sum((one, one_set): (Self, Set), (other, other_set): (Self, Set)) -> Self {
        let hooked = one.hooks & other_set == 0 || other.hooks & one_set == 0;
        let cost = if hooked { one.cost.saturating_add(other.cost) } else { FAR };
        Self { cost, hooks: (one.hooks | other.hooks) & !(one_set | other_set) }
    }

    /// The same hooks, for a forest that costs this much more.
    pub fn plus(self, cost: u64) -> Self {
        Self { cost: self.cost.saturating_add(cost), ..self }
    }
}

/// Short paths to the terminals, from one search.
#[derive(Debug)]
pub(super) struct Hooks {
    /// For each node: the cost of its path to the nearest terminal, with its weight, and which.
    nearest: Vec<(u64, u32)>,
    /// A spanning tree of paths between terminals, from the cheapest.
    links: Vec<(u64, [u32; 2])>,
}

impl Hooks {
    pub fn new(graph: &Graph, paths: &mut Paths, meter: &mut Meter) -> Result<Self, Stop> {
        let mut nearest = meter.filled(graph.nodes.len(), (FAR, START))?;
        let mut links = Vec::new();
        paths.clear();
        (0..).zip(&graph.terminals).try_for_each(|(id, &node)| paths.reach(node, 0, id, meter))?;
        while let Some((distance, node)) = paths.next(meter)?.filter(|it| it.0 < super::HEAVY) {
            meter.tick(2 + graph.around(node).len() as u64)?;
            let owner = paths.via(node);
            nearest[node as usize] = (distance, owner);
            for (_, arc) in graph.around(node) {
                let (beyond, other) = nearest[arc.other as usize];
                if other == START {
                    paths.reach(arc.other, distance + graph.cost_along(arc), owner, meter)?;
                } else if other != owner {
                    meter.push(&mut links, (distance + arc.length + beyond, [owner, other]))?;
                }
            }
        }
        links.sort_unstable();
        let mut parts = UnionFind::new(graph.terminals.len(), meter)?;
        links.retain(|&(_, [one, other])| parts.merge(one, other));
        Ok(Self { nearest, links })
    }

    /// The cheapest links that hook every terminal of a set.
    pub fn spanning(&self, set: Set, meter: &mut Meter) -> Result<Ceiling, Stop> {
        const OUTSIDE: u32 = Set::BITS;
        meter.tick(8 + self.links.len() as u64 / 2)?;
        let mut parts = meter.scoped(|meter| UnionFind::new(OUTSIDE as usize + 1, meter))?;
        let (mut forest, mut loose) = (Ceiling { cost: 0, hooks: 0 }, set.count_ones());
        for &(cost, ends) in &self.links {
            let [one, other] = ends.map(|end| if set >> end & 1 == 1 { end } else { OUTSIDE });
            if parts.merge(one, other) {
                forest = forest.plus(cost);
                forest.hooks |= (1 << ends[0] | 1 << ends[1]) & !set;
                loose -= 1;
            }
        }
        Ok(if loose == 0 { forest } else { forest.plus(FAR) })
    }

    /// The cheapest link from a set to another terminal.
    pub fn exit(&self, set: Set) -> Ceiling {
        let ends = |link: &(u64, [u32; 2])| -> Set { 1 << link.1[0] | 1 << link.1[1] };
        let exit = self.links.iter().find(|link| (ends(link) & set).count_ones() == 1);
        exit.map_or(Ceiling { cost: FAR, hooks: 0 }, |link| Ceiling {
            cost: link.0,
            hooks: ends(link) & !set,
        })
    }

    /// The path from a node to its nearest terminal, if that is outside the set.
    pub fn exit_at(&self, node: NodeId, set: Set) -> Option<Ceiling> {
        let (cost, owner) = self.nearest[node as usize];
        let hooks = Set::checked_shl(1, owner)? & !set;
        (hooks != 0).then_some(Ceiling { cost, hooks })
    }
}
