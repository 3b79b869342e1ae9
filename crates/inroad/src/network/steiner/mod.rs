//! The cheapest tree that holds the terminals of a graph.

mod dual;
mod eliminate;
mod graph;
mod grow;
mod improve;
mod paths;
mod record;
mod reduce;
mod rules;
mod subsets;
mod trails;
mod tree;

use dual::Dual;
use graph::Graph;
pub(super) use graph::{Draft, NodeId};
use improve::Improver;
use paths::Paths;
pub(super) use record::Record;
use trails::Trails;
use tree::Tree;

use crate::Stop;
use crate::search::Meter;

/// More than any tree worth having costs, and small enough that a few add up without wrapping.
const HEAVY: u64 = 1 << 60;

/// Improves the record until it is proven, or a limit stops the search.
pub(super) fn solve(draft: Draft, record: &mut Record, meter: &mut Meter) -> Result<(), Stop> {
    record.set_grain(draft.nodes.iter().map(|node| node.weight));
    let trails = Trails::new(draft.nodes.len());
    let mut solver = Solver { record, trails, rounds: 1, epochs: 0 };
    let mut graph = meter.scoped(|meter| {
        let graph = Graph::new(draft, meter)?;
        let alive = meter.filled(graph.arcs.len(), true)?;
        Ok::<_, Stop>(reduce::reduce(&graph, alive, &mut solver.trails, meter)?.unwrap_or(graph))
    })?;
    while let Some(smaller) = meter.scoped(|meter| solver.work_on(&graph, meter))? {
        graph = smaller;
    }
    solver.record.raise(u64::MAX);
    Ok(())
}

struct Solver<'a, 'r> {
    record: &'a mut Record<'r>,
    trails: Trails,
    rounds: u32,
    epochs: usize,
}

impl Solver<'_, '_> {
    fn work_on(&mut self, graph: &Graph, meter: &mut Meter) -> Result<Option<Graph>, Stop> {
        meter.charge(graph.bytes())?;
        let count = graph.terminals.len();
        if count == 1 {
            let tree = Tree::spanning(graph, &graph.terminals, meter)?;
            self.record.offer(&tree, graph, &self.trails, meter)?;
            return Ok(None);
        }
        let itemized = count <= subsets::MOST_TERMINALS && count * graph.nodes.len() <= 1 << 24;
        let root = (self.epochs * 7919 + count / 2) % count;
        let mut dual = Dual::new(graph, root, itemized, meter)?;
        let mut paths = Paths::new(graph, meter)?;
        let mut improver = Improver::new(graph, meter)?;
        let paid = graph.paid.cost;
        let mut age = 0u32;
        loop {
            self.epochs += 1;
            let began = meter.steps();
            let (mut da, mut heur) = (0, 0);
            while age < self.rounds {
                let Some(limit) = self.record.target().checked_sub(paid) else { return Ok(None) };
                let s = meter.steps();
                if age > 0 {
                    dual.refund(graph, (age as u64 / 2 + 2).ilog2().min(10 as u32), meter)?;
                }
                age += 1;
                meter.scoped(|meter| dual.ascend(graph, limit, &mut paths, meter))?;
                self.record.raise(paid + dual.bound);
                da += meter.steps() - s;
                if self.record.is_proven() {
                    return Ok(None);
                }
                if heur * 2 <= da || age == self.rounds {
                    let s = meter.steps();
                    let cost = |arc: graph::Arc| {
                        (dual.slack[arc.twin as usize] == 0)
                            .then(|| arc.length + graph.weight(arc.other))
                    };
                    if let Some(tree) = grow::grow(graph, graph.terminals[root], cost, meter)? {
                        self.record.offer(&tree, graph, &self.trails, meter)?;
                        let better = improver.improve(&tree, meter)?;
                        self.record.offer(&better, graph, &self.trails, meter)?;
                    }
                    heur += meter.steps() - s;
                    if self.record.is_proven() {
                        return Ok(None);
                    }
                }
            }
            let Some(room) = self.record.target().checked_sub(paid + dual.bound) else {
                return Ok(None);
            };
            let smaller = meter.scoped(|meter| {
                let alive = eliminate::affordable(graph, &dual, room, &mut paths, meter)?;
                if alive.iter().filter(|&&alive| alive).count() * 100 > alive.len() * 80 as usize {
                    return Ok(None);
                }
                reduce::reduce(graph, alive, &mut self.trails, meter)
            })?;
            if smaller.is_some() {
                return Ok(smaller);
            }
            if let Some(tolls) = &dual.tolls {
                let budget = (meter.steps() - began) * 100 / 100;
                match meter.hard(budget, |meter| {
                    subsets::cheapest(graph, &dual, tolls, room, &mut paths, meter)
                }) {
                    Ok(tree) => {
                        if let Some(tree) = tree {
                            self.record.offer(&tree, graph, &self.trails, meter)?;
                        }
                        return Ok(None);
                    }
                    Err(Stop::Work | Stop::Memory) => {}
                    Err(stop) => return Err(stop),
                }
            }
            self.rounds = self.rounds.saturating_mul(2);
        }
    }
}
