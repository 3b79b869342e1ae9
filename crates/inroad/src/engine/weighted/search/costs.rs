//! What the two layers of a search add along an edge.

use crate::graph::{Distances, Edge, Weight};
use crate::model::Measure;
use crate::task::{Feature, Seed, Task, features};

/// A graph with the edges of the map. No edge lowers a distance.
pub(super) trait Costs {
    /// Whether a second way that is just as short counts as a change.
    const MINDS_TIES: bool;

    fn task(&self) -> &Task<'_>;

    /// The distance with which a source begins.
    fn at_source(&self, node: usize, seed: Seed) -> Weight;

    /// No step between two nodes gives less. It spares most steps a closer look.
    fn bound(&self, distance: Weight, ends: [usize; 2]) -> Weight;

    /// The distance after an edge between two nodes. It is infinite if no way may take that edge.
    fn extend(&self, distance: Weight, edge: &Edge, ends: [usize; 2]) -> Weight;
}

/// The measure of the field.
#[derive(Debug, Clone, Copy)]
pub(super) struct ValueCosts<'t> {
    task: &'t Task<'t>,
    measure: Measure,
    is_real: bool,
    budget: Weight,
    /// No step costs less.
    least_step: Weight,
}

impl<'t> ValueCosts<'t> {
    pub fn new(task: &'t Task<'t>) -> Self {
        let has_budget = task.features().has_any(features! { EffortBudget, TimeBudget });
        let budget = if has_budget { task.order.first_budget() } else { Weight::INFINITE };
        let (measure, least_step) = (task.order.first(), task.least_step());
        Self { task, measure, is_real: task.has_real_values(), budget, least_step }
    }

    #[inline(always)]
    fn comparable(&self, value: Weight) -> Weight {
        if self.is_real && value.as_whole().is_some() { value.to_real() } else { value }
    }

    #[inline(always)]
    fn after(&self, value: Weight, edge: &Edge) -> Weight {
        self.comparable(value + self.task.grid.edge_cost(edge, self.measure))
    }

    #[inline(always)]
    fn affordable(&self, value: Weight) -> Weight {
        if value <= self.budget { value } else { Weight::INFINITE }
    }
}

impl Costs for ValueCosts<'_> {
    const MINDS_TIES: bool = false;

    #[inline(always)]
    fn task(&self) -> &Task<'_> {
        self.task
    }

    fn at_source(&self, _: usize, seed: Seed) -> Weight {
        self.affordable(self.comparable(seed.value))
    }

    #[inline(always)]
    fn bound(&self, value: Weight, _: [usize; 2]) -> Weight {
        self.affordable(self.comparable(value + self.least_step))
    }

    #[inline(always)]
    fn extend(&self, value: Weight, edge: &Edge, _: [usize; 2]) -> Weight {
        self.affordable(self.after(value, edge))
    }
}

/// The ranks, over the tight edges. A rank has the moves above the number of the source.
#[derive(Debug, Clone, Copy)]
pub(super) struct RankCosts<'t> {
    costs: ValueCosts<'t>,
    values: &'t Distances,
    /// What a move adds.
    per_move: u64,
}

impl<'t> RankCosts<'t> {
    pub fn new(costs: ValueCosts<'t>, values: &'t Distances) -> Self {
        Self { costs, values, per_move: Self::per_move(costs.task) }
    }

    /// Whether a task needs ranks at all.
    pub fn are_needed(task: &Task) -> bool {
        task.has(Feature::Flow) || task.wants_allocation()
    }

    pub fn per_move(task: &Task) -> u64 {
        u64::from(task.counts_moves()) << if task.wants_allocation() { u32::BITS } else { 0 }
    }

    /// Whether a node's value is as much as `offered`, or differs only by rounding.
    #[inline(always)]
    fn is_tight(&self, node: usize, offered: Weight) -> bool {
        let value = self.values.get(node);
        value.is_finite() && !value.beats(offered)
    }
}

impl Costs for RankCosts<'_> {
    /// It may come first in the order of the headings.
    const MINDS_TIES: bool = true;

    #[inline(always)]
    fn task(&self) -> &Task<'_> {
        self.costs.task
    }

    fn at_source(&self, node: usize, seed: Seed) -> Weight {
        let is_root = self.is_tight(node, self.costs.comparable(seed.value));
        if is_root { Weight::whole(seed.number.into()) } else { Weight::INFINITE }
    }

    #[inline(always)]
    fn bound(&self, rank: Weight, [from, to]: [usize; 2]) -> Weight {
        let least = self.costs.comparable(self.values.get(from) + self.costs.least_step);
        if self.is_tight(to, least) {
            rank + Weight::whole(self.per_move)
        } else {
            Weight::INFINITE
        }
    }

    #[inline(always)]
    fn extend(&self, rank: Weight, edge: &Edge, [from, to]: [usize; 2]) -> Weight {
        if !self.is_tight(to, self.costs.after(self.values.get(from), edge)) {
            return Weight::INFINITE;
        }
        rank + Weight::whole(if let Edge::Land(_) = edge { 0 } else { self.per_move })
    }
}
