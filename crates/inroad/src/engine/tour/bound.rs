//! Held and Karp's bound. A tour is a spanning tree in which the start and the goal have one edge,
//! and every other vertex two. With a penalty on each vertex's edges, the least spanning tree is a
//! bound, and subgradient ascent looks for the penalties that make it greatest.

use super::times::Times;
use crate::collections::UnionFind;
use crate::model::Stop;
use crate::runtime::Meter;

/// The legs as a complete undirected graph. Where they are not symmetric, each cell is two vertices
/// that every tree must join: one that is entered, and one that is left (Jonker and Volgenant).
#[derive(Debug, Clone, Copy)]
pub(super) struct Graph<'g>(pub &'g Times<'g>);

impl Graph<'_> {
    /// The weight of an edge that must be taken, and costs nothing.
    pub const REQUIRED: f64 = f64::NEG_INFINITY;

    pub fn vertices(self) -> usize {
        self.0.goal() + 1 + if self.0.symmetric { 0 } else { self.0.cells }
    }

    /// How many edges a vertex has in a tour.
    #[inline]
    pub fn degree(self, vertex: usize) -> i32 {
        if vertex == self.0.start() || vertex == self.0.goal() { 1 } else { 2 }
    }

    /// The vertex by which a node is left. It is entered by the vertex of its own number.
    pub fn exit(self, node: usize) -> usize {
        if self.0.symmetric || node >= self.0.cells { node } else { self.0.goal() + 1 + node }
    }

    #[inline(always)]
    pub fn weight(self, a: usize, b: usize) -> f64 {
        let (times, low, high) = (self.0, a.min(b), a.max(b));
        match high.checked_sub(times.goal() + 1) {
            _ if high == times.start() => times.at_least(high, low),
            None if times.symmetric && high < times.cells => times.at_least(a, b),
            None if times.symmetric && high == times.goal() => times.at_least(low, high),
            Some(left) if left == low => Self::REQUIRED,
            Some(left) if low <= times.goal() => times.at_least(left, low),
            _ => f64::INFINITY,
        }
    }

    pub fn edge(self, a: usize, b: usize) -> Edge {
        let (ends, weight) = ([a.min(b) as u32, a.max(b) as u32], self.weight(a, b));
        if weight == Self::REQUIRED {
            return Edge { ends, weight: 0.0, choice: Choice::Taken };
        }
        Edge { ends, weight, choice: Choice::Open }
    }

    /// The least spanning tree under some penalties, by Prim's method: each vertex but the first
    /// with its parent, which comes before it.
    pub fn tree(self, meter: &mut Meter, penalties: &[f64]) -> Result<Vec<[usize; 2]>, Stop> {
        let mut outside: Vec<_> =
            (1..self.vertices()).map(|vertex| (f64::INFINITY, vertex, 0)).collect();
        let (mut tree, mut newest) = (Vec::new(), 0);
        while !outside.is_empty() {
            meter.tick(outside.len() as u64 / 2 + 1)?;
            let mut nearest = (f64::INFINITY, 0);
            for (position, (key, vertex, parent)) in outside.iter_mut().enumerate() {
                let weight = self.weight(newest, *vertex) + penalties[newest] + penalties[*vertex];
                if weight < *key {
                    (*key, *parent) = (weight, newest);
                }
                if *key < nearest.0 {
                    nearest = (*key, position);
                }
            }
            let (_, vertex, parent) = outside.remove(nearest.1);
            tree.push([vertex, parent]);
            newest = vertex;
        }
        Ok(tree)
    }

    /// The bound that the least spanning tree under these penalties gives.
    pub fn bound(self, tree: impl Iterator<Item = Edge>, penalties: &[f64]) -> f64 {
        let due =
            penalties.iter().enumerate().map(|(at, penalty)| f64::from(self.degree(at)) * penalty);
        tree.map(|edge| edge.penalized(penalties)).sum::<f64>() - due.sum::<f64>()
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub ends: [u32; 2],
    pub weight: f64,
    pub choice: Choice,
}

impl Edge {
    #[inline]
    pub fn penalized(&self, penalties: &[f64]) -> f64 {
        self.weight + penalties[self.ends[0] as usize] + penalties[self.ends[1] as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Open,
    Taken,
    Refused,
}

/// The best that an ascent found.
#[derive(Debug)]
pub(super) struct Relaxation {
    /// It is infinite if the edges span no tree.
    pub bound: f64,
    pub penalties: Vec<f64>,
    /// Positions in the list of edges.
    pub tree: Vec<usize>,
    /// For each vertex, its edges in the tree less those in a tour.
    pub excess: Vec<i32>,
}

impl Relaxation {
    pub fn is_tour(&self) -> bool {
        self.bound.is_finite() && self.excess.iter().all(|&excess| excess == 0)
    }
}

/// How an ascent goes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ascent {
    /// The length of a known tour, which sizes the steps.
    pub target: f64,
    /// A bound above this is enough.
    pub cutoff: f64,
    /// The steps without gain after which they are halved, and how often that may happen.
    pub patience: u32,
    pub halvings: u32,
}

impl Ascent {
    /// Raises the bound on the tours that keep to these edges and their choices.
    pub fn run(
        self,
        meter: &mut Meter,
        graph: Graph,
        edges: &[Edge],
        mut penalties: Vec<f64>,
    ) -> Result<Relaxation, Stop> {
        let mut spare: Vec<i32> = (0..penalties.len()).map(|vertex| graph.degree(vertex)).collect();
        let taken = || (0..edges.len()).filter(|&id| edges[id].choice == Choice::Taken);
        taken().flat_map(|id| edges[id].ends).for_each(|end| spare[end as usize] -= 1);
        let is_open = |&id: &usize| {
            edges[id].choice == Choice::Open
                && edges[id].ends.iter().all(|&end| spare[end as usize] > 0)
        };
        let mut open: Vec<(f64, usize)> =
            (0..edges.len()).filter(is_open).map(|id| (0.0, id)).collect();
        let mut span = |meter: &mut Meter, penalties: &[f64]| {
            meter.tick(3 * (open.len() + penalties.len()) as u64)?;
            open.iter_mut().for_each(|(key, id)| *key = edges[*id].penalized(penalties));
            open.sort_by(|a, b| a.0.total_cmp(&b.0));
            let by_weight = taken().chain(open.iter().map(|&(_, id)| id));
            meter.scoped(|meter| kruskal(meter, graph, edges, by_weight, penalties))
        };

        let mut best = span(meter, &penalties)?;
        let (mut bound, mut direction) = (best.bound, vec![0.0; penalties.len()]);
        let (mut excess, mut scale, mut idle) = (best.excess.clone(), 1.0, 0);
        for _ in 0..8 * self.patience * self.halvings {
            if best.is_tour() || best.bound > self.cutoff || idle >= self.patience * self.halvings {
                break;
            }
            // Some of the last direction damps the zigzag between two trees.
            direction
                .iter_mut()
                .zip(&excess)
                .for_each(|(along, &new)| *along = 0.5 * *along + f64::from(new));
            let norm: f64 = direction.iter().map(|along| along * along).sum();
            let step = scale * (self.target - bound).max(0.0) / norm.max(1.0);
            penalties
                .iter_mut()
                .zip(&direction)
                .for_each(|(penalty, along)| *penalty += step * along);
            let next = span(meter, &penalties)?;
            (bound, excess) = (next.bound, next.excess.clone());
            if next.bound > best.bound || next.is_tour() {
                (best, idle) = (next, idle - idle % self.patience);
            } else {
                idle += 1;
                scale *= if idle % self.patience == 0 { 0.5 } else { 1.0 };
            }
        }
        Ok(best)
    }
}

/// The spanning tree that takes each edge in turn unless it closes a cycle.
fn kruskal(
    meter: &mut Meter,
    graph: Graph,
    edges: &[Edge],
    by_weight: impl Iterator<Item = usize>,
    penalties: &[f64],
) -> Result<Relaxation, Stop> {
    let vertices = penalties.len();
    let mut sets = UnionFind::new(vertices, meter)?;
    let joins = |&id: &usize| {
        let [a, b] = edges[id].ends.map(|end| sets.leader(end));
        if a != b {
            sets.merge(a, b);
        }
        a != b
    };
    let tree: Vec<usize> = by_weight.filter(joins).take(vertices - 1).collect();
    let mut excess: Vec<i32> = (0..vertices).map(|vertex| -graph.degree(vertex)).collect();
    tree.iter().flat_map(|&id| edges[id].ends).for_each(|end| excess[end as usize] += 1);
    let bound = graph.bound(tree.iter().map(|&id| edges[id]), penalties);
    let bound = if tree.len() + 1 == vertices { bound } else { f64::INFINITY };
    Ok(Relaxation { bound, penalties: penalties.to_vec(), tree, excess })
}
