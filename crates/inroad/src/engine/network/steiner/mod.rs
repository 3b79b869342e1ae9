//! The cheapest tree that holds the terminals of a graph.
//!
//! | part | modules |
//! |---|---|
//! | good trees | [`mod@grow`], [`improve`] |
//! | lower bounds | [`dual`], [`relaxation`], [`separate`] |
//! | smaller graphs | [`reduce`], [`eliminate`] |
//! | the proof | [`subsets`], [`ceiling`] |
//!
//! [`mod@attack`] takes them in turn. All of them look only for trees that beat the [`Record`], so
//! the record's own tree may be cut out of the graph, and to run out of trees is to prove it.

mod attack;
mod ceiling;
mod dice;
mod dual;
mod eliminate;
mod graph;
mod grow;
mod improve;
mod paths;
mod record;
mod reduce;
mod relaxation;
mod rules;
mod separate;
mod set;
mod subsets;
#[cfg(test)]
mod tests;
mod trails;
mod tree;

use attack::{Outcome, attack};
use dice::Dice;
use graph::Graph;
pub(super) use graph::{Draft, NodeId};
pub(super) use record::Record;
use trails::Trails;
use tree::Tree;

use crate::model::Stop;
use crate::runtime::Meter;

/// More than any tree worth having costs, and small enough that a few add up without wrapping.
const HEAVY: u64 = 1 << 60;

/// Improves the record until it is proven, or a limit stops the search.
pub(super) fn solve(draft: Draft, record: &mut Record, meter: &mut Meter) -> Result<(), Stop> {
    record.set_grain(draft.nodes.iter().map(|node| node.weight));
    let mut solver =
        Solver { record, trails: Trails::new(draft.nodes.len()), dice: Dice::default() };
    let mut graph = meter.scoped(|meter| {
        let graph = Graph::new(draft, meter)?;
        let alive = meter.filled(graph.arc_count(), true)?;
        Ok::<_, Stop>(reduce::reduce(&graph, alive, &mut solver.trails, meter)?.unwrap_or(graph))
    })?;
    while let Outcome::Reduced(smaller) =
        meter.scoped(|meter| attack(&mut solver, &graph, meter))?
    {
        graph = smaller;
    }
    solver.record.raise(u64::MAX);
    Ok(())
}

/// What lasts from one graph to the next.
struct Solver<'s, 'r> {
    record: &'s mut Record<'r>,
    trails: Trails,
    dice: Dice,
}

impl Solver<'_, '_> {
    fn offer(&mut self, tree: &Tree, graph: &Graph, meter: &mut Meter) -> Result<(), Stop> {
        self.record.offer(tree, graph, &self.trails, meter)
    }
}
