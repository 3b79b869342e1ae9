//! Branch and bound over the edges of a tour, depth first.

use std::rc::Rc;

use super::bound::{Ascent, Choice, Edge, Graph, Relaxation};
use super::times::{Times, legs, nearest};
use crate::model::{Stop, TOLERANCE};
use crate::runtime::Meter;

/// With more edges that a better tour could have, no proof is in reach.
const MOST_EDGES: usize = 1 << 16;

/// Replaces `order` by the best, if one within the budget is better.
pub(super) fn search(
    meter: &mut Meter,
    times: &Times,
    order: &mut Vec<u32>,
    budget: f64,
    raise_bound: &mut impl FnMut(f64),
) -> Result<(), Stop> {
    let unit = if times.are_whole { unit(meter, times)? } else { 0.0 };
    let mut search =
        Search { graph: Graph(times), length: times.length(order), order, unit, budget };
    while !exhaust(meter, &mut search, raise_bound)? {}
    Ok(())
}

/// Tries every branch and returns true, unless it finds a tour that is far shorter than the first.
/// The penalties are of the size of the first, so their rounding would drown that tour's legs.
fn exhaust(
    meter: &mut Meter,
    search: &mut Search,
    raise_bound: &mut impl FnMut(f64),
) -> Result<bool, Stop> {
    let (graph, far_shorter) = (search.graph, search.length / 4.0);
    let root = search.root(meter, raise_bound)?;
    if root.bound > search.cutoff() {
        return Ok(true);
    }
    let mut edges = search.promising_edges(meter, &root)?;

    // Each branch is a choice for one edge, after so many of the choices on the trail.
    let (mut trail, mut branches) = (Vec::<usize>::new(), Vec::new());
    let (mut penalties, mut deepest) = (root.penalties, 0);
    loop {
        let ascent = search.ascent(4, 5);
        let relaxed = ascent.run(meter, graph, &edges, penalties)?;
        if relaxed.is_tour() {
            search.consider(relaxed.tree.iter().map(|&id| edges[id]));
            if search.length < far_shorter {
                return Ok(false);
            }
        } else if relaxed.bound <= search.cutoff()
            && let Some(edge) = branching_edge(&edges, &relaxed)
        {
            // The first branch of each pair is taken at once, so there is one list for each depth.
            if branches.len() >= deepest {
                deepest = branches.len() + 1;
                meter.charge(size_of_val(&relaxed.penalties[..]))?;
            }
            let penalties = Rc::new(relaxed.penalties);
            for choice in [Choice::Taken, Choice::Refused] {
                meter.push(&mut branches, (trail.len(), edge, choice, penalties.clone()))?;
            }
        }
        let Some((depth, edge, choice, inherited)) = branches.pop() else { return Ok(true) };
        trail.drain(depth..).for_each(|id| edges[id].choice = Choice::Open);
        trail.push(edge);
        (edges[edge].choice, penalties) = (choice, Rc::unwrap_or_clone(inherited));
    }
}

/// The dearest open edge of the tree at a vertex that has too many.
fn branching_edge(edges: &[Edge], relaxed: &Relaxation) -> Option<usize> {
    let excess = |id: usize| edges[id].ends.map(|end| relaxed.excess[end as usize]);
    let is_open = |&id: &usize| {
        edges[id].choice == Choice::Open && excess(id).iter().any(|&excess| excess > 0)
    };
    let weight = |id: usize| edges[id].penalized(&relaxed.penalties);
    relaxed.tree.iter().copied().filter(is_open).max_by(|&a, &b| weight(a).total_cmp(&weight(b)))
}

/// A whole number by multiples of which all tours differ. On a plain grid it is two steps.
fn unit(meter: &mut Meter, times: &Times) -> Result<f64, Stop> {
    // Potentials cancel along a tour, so any will do; these cancel the parity of cells.
    let finite = |time: f64| if time.is_finite() { time } else { 0.0 };
    let first = |node| finite(times.at_least(times.start(), node));
    let at_goal = first(0) + finite(times.at_least(0, times.goal()));
    let potential = |node| if node == times.goal() { at_goal } else { first(node) };
    let mut unit = 0;
    for from in 0..times.goal() {
        meter.tick(times.cells as u64)?;
        for to in 0..=times.goal() {
            let mut other =
                finite(times.at_least(from, to) + potential(from) - potential(to)).abs();
            // A half is left over where a leg that no tour has stands in the way of cancelling it.
            if other >= (1_u64 << 50) as f64 || other.fract() != 0.0 || unit == 1 {
                return Ok(1.0);
            }
            while other != 0.0 {
                (unit, other) = (other as u64, (unit % other as u64) as f64);
            }
        }
    }
    Ok(unit.max(1) as f64)
}

/// The bound on all tours, and the tree that gives it.
struct Root {
    bound: f64,
    penalties: Vec<f64>,
    tree: Vec<[usize; 2]>,
}

struct Search<'s> {
    graph: Graph<'s>,
    order: &'s mut Vec<u32>,
    length: f64,
    /// A better tour is better by at least this.
    unit: f64,
    budget: f64,
}

impl Search<'_> {
    /// More than the rounding in any bound.
    fn noise(&self) -> f64 {
        self.length * TOLERANCE / 100.0
    }

    /// No tour that is worth finding has a bound above this.
    fn cutoff(&self) -> f64 {
        let least_gain = match self.length * TOLERANCE / 2.0 {
            _ if self.unit > 0.0 => self.unit,
            // Two whole times never tie.
            tie if self.length.fract() == 0.0 => tie.min(0.5),
            tie => tie,
        };
        (self.length - least_gain).min(self.budget) + self.noise()
    }

    fn ascent(&self, patience: u32, halvings: u32) -> Ascent {
        Ascent { target: self.length, cutoff: self.cutoff(), patience, halvings }
    }

    /// Ascends on the short edges alone, and adds those that the whole graph's tree then has.
    fn root(&self, meter: &mut Meter, raise_bound: &mut impl FnMut(f64)) -> Result<Root, Stop> {
        const NEIGHBOURS: usize = 6;
        const ROUNDS: usize = 4;
        let (graph, vertices) = (self.graph, self.graph.vertices());
        let mut edges: Vec<_> =
            legs(self.order).map(|(a, b)| graph.edge(graph.exit(a), b)).collect();
        for a in 0..vertices {
            meter.tick(vertices as u64 / 2)?;
            let nearest = nearest(NEIGHBOURS, vertices, |b| graph.weight(a, b));
            edges.extend(nearest.into_iter().map(|(_, b)| graph.edge(a, b as usize)));
        }
        let mut evaluate = |meter: &mut Meter, penalties: Vec<f64>| {
            let tree = graph.tree(meter, &penalties)?;
            let bound = graph.bound(tree.iter().map(|&[a, b]| graph.edge(a, b)), &penalties);
            let sure = (bound - self.noise()).min(self.length);
            let units = ((self.length - sure) / self.unit).floor();
            raise_bound(if self.unit > 0.0 { self.length - units * self.unit } else { sure });
            Ok::<_, Stop>(Root { bound, penalties, tree })
        };
        let mut best = evaluate(meter, vec![0.0; vertices])?;
        let (mut penalties, mut tree) = (best.penalties.clone(), best.tree.clone());
        for _ in 0..ROUNDS {
            if best.bound > self.cutoff() || self.length == 0.0 {
                break;
            }
            edges.extend(tree.iter().map(|&[a, b]| graph.edge(a, b)));
            edges.sort_by_key(|edge| edge.ends);
            edges.dedup_by_key(|edge| edge.ends);
            let relaxed = self.ascent(10, 9).run(meter, graph, &edges, penalties)?;
            let root = evaluate(meter, relaxed.penalties)?;
            let is_settled = root.bound >= relaxed.bound - self.noise();
            (penalties, tree) = (root.penalties.clone(), root.tree.clone());
            if root.bound > best.bound {
                best = root;
            }
            if is_settled {
                break;
            }
        }
        // No time is negative.
        Ok(Root { bound: if self.length == 0.0 { f64::INFINITY } else { best.bound }, ..best })
    }

    /// The edges with which the root's tree, less the dearest edge that each replaces, is short enough.
    fn promising_edges(&self, meter: &mut Meter, root: &Root) -> Result<Vec<Edge>, Stop> {
        let (graph, slack) = (self.graph, self.cutoff() - root.bound);
        let weight =
            |a: usize, b: usize| graph.weight(a, b) + root.penalties[a] + root.penalties[b];
        let (mut edges, mut parents) = (Vec::new(), vec![None; graph.vertices()]);
        let tree: Vec<_> =
            root.tree.iter().map(|&[at, parent]| (at, parent, weight(at, parent))).collect();
        tree.iter().for_each(|&(at, parent, weight)| parents[at] = Some((parent, weight)));
        for a in 0..graph.vertices() {
            meter.tick(graph.vertices() as u64)?;
            // The dearest edge on the way through the tree from `a` to each vertex.
            let mut dearest = vec![None; graph.vertices()];
            let (mut at, mut most) = (a, Graph::REQUIRED);
            dearest[a] = Some(most);
            while let Some((parent, weight)) = parents[at] {
                (at, most) = (parent, most.max(weight));
                dearest[at] = Some(most);
            }
            for &(at, parent, weight) in &tree {
                dearest[at] = dearest[at].or(dearest[parent].map(|most| most.max(weight)));
            }
            for (b, dearest) in dearest.into_iter().enumerate().skip(a + 1) {
                let weight = weight(a, b);
                if weight == Graph::REQUIRED || dearest.is_some_and(|most| weight - most <= slack) {
                    edges.push(graph.edge(a, b));
                }
            }
            if edges.len() > MOST_EDGES {
                return Err(Stop::Work);
            }
        }
        Ok(edges)
    }

    /// Takes the tour with these edges, if it is better.
    fn consider(&mut self, edges: impl Iterator<Item = Edge>) {
        let times = self.graph.0;
        // The sum of a vertex's neighbours, less one of them, is the other.
        let mut sums = vec![0; self.graph.vertices()];
        for Edge { ends: [a, b], .. } in edges {
            sums[a as usize] += b;
            sums[b as usize] += a;
        }
        let (mut before, mut here) = (0, times.start() as u32);
        let mut order = vec![here];
        while here as usize != times.goal() {
            (before, here) = (here, sums[here as usize] - before);
            order.extend((here as usize <= times.goal()).then_some(here));
        }
        if times.length(&order) < self.length {
            (self.length, *self.order) = (times.length(&order), order);
        }
    }
}
