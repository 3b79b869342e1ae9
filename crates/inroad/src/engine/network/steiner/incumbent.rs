//! The best tree and the best bound so far.

use super::graph::{Graph, NodeId};
use super::history::History;
use super::tree::Tree;
use crate::model::Stop;
use crate::runtime::Meter;

/// What is known of the cheapest tree. It outlives the search, however that ends.
pub(in crate::engine::network) struct Incumbent<'r> {
    cost: u64,
    /// The original nodes of the tree of that cost, if the search found it.
    nodes: Option<Vec<NodeId>>,
    bound: u64,
    /// Every tree costs a multiple of this.
    granularity: u64,
    /// A tree that saves no more than this is no better.
    tolerance: u64,
    report: &'r mut dyn FnMut(u64, u64),
}

impl<'r> Incumbent<'r> {
    /// Starts from a known cost and bound. `report` is told both, now and whenever one improves.
    pub fn new(cost: u64, bound: u64, tolerance: u64, report: &'r mut dyn FnMut(u64, u64)) -> Self {
        report(cost, bound);
        Self { cost, nodes: None, bound, granularity: 1, tolerance, report }
    }

    pub fn bound(&self) -> u64 {
        self.bound
    }

    pub fn into_nodes(self) -> Option<Vec<NodeId>> {
        self.nodes
    }

    /// Learns what all costs are multiples of.
    pub(super) fn set_granularity(&mut self, weights: impl Iterator<Item = u64>) {
        let gcd = |mut a: u64, mut b: u64| {
            while a != b && b != 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        self.granularity = weights.fold(0, |granularity, weight| gcd(weight, granularity)).max(1);
        self.raise(self.bound);
    }

    /// The most that a better tree may cost.
    pub(super) fn target(&self) -> u64 {
        self.cost.saturating_sub(self.tolerance + 1) / self.granularity * self.granularity
    }

    pub(super) fn is_proven(&self) -> bool {
        self.bound >= self.cost
    }

    /// Notes that no tree which meets the [target](Self::target) costs less than `bound`.
    pub(super) fn raise(&mut self, bound: u64) {
        let bound = if bound > self.target() {
            self.cost
        } else {
            bound.next_multiple_of(self.granularity)
        };
        if bound > self.bound {
            self.bound = bound;
            (self.report)(self.cost, bound);
        }
    }

    /// Keeps a tree if it is the best.
    pub(super) fn offer(
        &mut self,
        tree: &Tree,
        graph: &Graph,
        history: &History,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let cost = tree.cost.saturating_add(graph.fixed.cost);
        if cost < self.cost {
            let unfold = |meter: &mut Meter| history.unfold(tree.ancestors(graph, meter)?, meter);
            self.nodes = Some(meter.scoped(unfold)?);
            (self.cost, self.bound) = (cost, self.bound.min(cost));
            (self.report)(cost, self.bound);
            self.raise(self.bound);
        }
        Ok(())
    }
}
