//! The best plans that the engines have found for a task, and a bound on any better one.

use std::cmp::Ordering;

use super::straighten::{Quality, WalkSearch, straighten};
use super::{Order, Outline, Priority, Task};
use crate::graph::{Clock, Score, Weight};
use crate::model::{Measure, Objective, Plan, TOLERANCE};
use crate::runtime::Meter;

#[derive(Debug)]
pub(crate) struct Incumbent {
    order: Order,
    clock: Clock,
    /// None of these settles another, so there is one at most unless a front is wanted.
    plans: Vec<(Score, Option<Plan>)>,
    /// Where effort breaks ties of time, the least time of any plan that was kept. A chain of ties must
    /// not lead farther from it than the tolerance.
    fastest: Weight,
    /// No plan that is still to be found comes before this.
    bound: Priority,
    /// No plan at all is faster.
    least_time: Weight,
    /// Whether the plans are known to have no needless turns.
    straight: bool,
}

impl Incumbent {
    pub fn new(task: &Task) -> Self {
        Self::under(task.order, task.grid.clock)
    }

    fn under(order: Order, clock: Clock) -> Self {
        Self {
            order,
            clock,
            plans: Vec::new(),
            fastest: Weight::INFINITE,
            bound: Priority::default(),
            least_time: Weight::ZERO,
            straight: false,
        }
    }

    /// Keeps a valid plan if it is within the budgets, and better than those known.
    pub fn add(&mut self, plan: Plan) {
        let time = self.clock.exact(plan.time());
        self.keep(Score { effort: plan.effort(), time }, Some(plan));
    }

    /// The same for the plan that follows an outline. Returns whether there is one.
    pub fn add_outline(&mut self, task: &Task, outline: &Outline) -> bool {
        outline.realize(task).map(|plan| self.add(plan)).is_some()
    }

    /// The same for the one best plan, if it turns only where it must.
    pub fn add_straight(&mut self, plan: Plan) {
        self.add(plan);
        self.straight = true;
    }

    /// The same, in place of any plan that is as good but may look worse.
    pub fn replace_by_straight(&mut self, plan: Plan) {
        self.plans.clear();
        self.fastest = Weight::INFINITE;
        self.add_straight(plan);
    }

    /// Takes over the plan of a restriction, which no other plan beats.
    pub fn adopt(&mut self, other: Self) {
        *self = Self { order: self.order, ..other };
    }

    /// The same for a plan that is known to exist, but was not written out.
    pub fn add_score(&mut self, score: Score) {
        self.keep(score, None);
    }

    fn keep(&mut self, score: Score, plan: Option<Plan>) {
        if self.order.affords(score) && !self.rules_out(score) {
            self.plans.retain(|&(old, _)| !self.order.settles(score, old));
            let place = self.plans.partition_point(|(old, _)| old.effort <= score.effort);
            self.plans.insert(place, (score, plan));
            if self.order.objective == Objective::TimeThenEffort && !self.order.front {
                self.fastest = self.fastest.min(score.time);
            }
        }
    }

    /// Whether the plans known make any that scores this or worse needless.
    #[inline]
    pub fn rules_out(&self, score: Score) -> bool {
        self.plans.iter().any(|&(known, _)| self.order.settles(known, score))
            || self.fastest.is_less(score.time)
    }

    /// The score that comes first under the objective.
    pub fn best(&self) -> Option<Score> {
        self.plans.iter().map(|&(score, _)| score).min_by_key(|&score| self.order.priority(score))
    }

    /// Notes that every plan that is still to be found has at least this first measure.
    pub fn raise_bound(&mut self, bound: Weight) {
        self.raise_bounds(Priority::new(bound, Weight::ZERO));
    }

    /// The same with a second measure, which those that meet the first have at least.
    pub fn raise_bounds(&mut self, bounds: Priority) {
        self.bound = self.bound.max(bounds);
    }

    /// Notes that no plan at all is faster than this.
    pub fn raise_least_time(&mut self, time: Weight) {
        self.least_time = self.least_time.max(time);
    }

    /// The same bounds with no plan.
    pub fn without_plans(&self) -> Self {
        Self {
            bound: self.bound,
            least_time: self.least_time,
            ..Self::under(self.order, self.clock)
        }
    }

    pub fn bound(&self) -> Weight {
        let bound = self.bound.first();
        self.best().map_or(bound, |best| self.order.first_of(best).min(bound))
    }

    /// A bound on the measure that breaks ties, once the first is proven.
    pub fn second_bound(&self) -> Option<Weight> {
        let (best, measure) = (self.best()?, self.order.objective.second()?);
        let among_ties = match self.order.first_of(best).cmp(&self.bound.first()) {
            Ordering::Greater => return None,
            // Times within the tolerance tie, and the later of them may take less effort.
            _ if measure == Measure::Effort && self.clock == Clock::Real => Weight::ZERO,
            Ordering::Equal => self.bound.second(),
            Ordering::Less => best.get(measure),
        };
        let of_any = Score { effort: 0, time: self.least_time }.get(measure);
        Some(among_ties.max(of_any).min(best.get(measure)))
    }

    /// Whether the bound proves the best plan's first measure.
    pub fn meets_first_bound(&self) -> bool {
        self.best().is_some_and(|best| self.order.first_of(best) <= self.bound.first())
    }

    /// Whether the bound alone proves the best plan.
    pub fn meets_bound(&self) -> bool {
        let meets_second = |measure| {
            let pair = self.second_bound().zip(self.best());
            pair.is_some_and(|(bound, best)| best.get(measure).is_as_good_as(bound))
        };
        !self.order.front
            && self.meets_first_bound()
            && self.order.objective.second().is_none_or(meets_second)
    }

    /// The plans, by rising effort.
    pub fn into_plans(self) -> impl Iterator<Item = Plan> {
        self.plans.into_iter().filter_map(|(_, plan)| plan)
    }

    /// Takes needless moves and turns out of the plans. It helps to know that they are `proven`.
    pub fn straighten(
        &mut self,
        search: &mut WalkSearch,
        meter: &mut Meter,
        task: &Task,
        proven: bool,
    ) {
        let best = if self.straight { Quality::Straight } else { Quality::Best };
        let quality = if proven { best } else { Quality::Valid };
        for (score, plan) in &mut self.plans {
            // A very long plan may be best only within the tolerance. If it gained half a tick, its time
            // could become whole, and so claim to be exact.
            let is_rough = self.clock == Clock::Real && score.time.as_f64() * TOLERANCE >= 0.5;
            let original = plan.as_ref().filter(|_| proven && is_rough).cloned();
            *plan = plan.take().map(|plan| straighten((search, meter), task, plan, quality));
            let has_gained = |plan: &Plan| !score.time.is_as_good_as(self.clock.exact(plan.time()));
            if original.is_some() && plan.as_ref().is_some_and(has_gained) {
                *plan = original;
            }
            // An unproven plan may have become faster.
            if let Some(plan) = plan.as_ref().filter(|_| !proven) {
                *score = Score { effort: plan.effort(), time: self.clock.exact(plan.time()) };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_ties_stays_within_the_tolerance_of_the_fastest() {
        let (objective, max_time) = (Objective::TimeThenEffort, Weight::INFINITE);
        let order = Order { objective, front: false, max_effort: 9, max_time, waits: false };
        let mut incumbent = Incumbent::under(order, Clock::Real);
        for (effort, time) in [(7, 1.5), (2, 1.500_000_001), (1, 1.500_000_002)] {
            incumbent.add_score(Score { effort, time: Weight::real(time) });
        }
        assert_eq!(incumbent.best().unwrap().effort, 2);
    }
}
