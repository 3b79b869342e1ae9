//! How a question ranks plans.

use crate::collections::Key;
use crate::graph::{Score, Weight};
use crate::model::{Measure, Objective};

/// A place in the order of a search: the first measure, then the one that breaks its ties.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority([u64; 2]);

impl Priority {
    #[inline]
    pub fn new(first: Weight, second: Weight) -> Self {
        Self([first.to_bits() as u64, second.to_bits() as u64])
    }

    #[inline]
    pub fn first(self) -> Weight {
        Weight::from_bits(self.0[0].into())
    }

    pub fn second(self) -> Weight {
        Weight::from_bits(self.0[1].into())
    }
}

impl Key for Priority {
    #[inline]
    fn to_bits(self) -> u128 {
        u128::from(self.0[0]) << 64 | u128::from(self.0[1])
    }

    #[inline]
    fn from_bits(bits: u128) -> Self {
        Self([(bits >> 64) as u64, bits as u64])
    }
}

/// The objective and the budgets.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Order {
    pub objective: Objective,
    /// Whether every pair of measures that no plan beats is wanted.
    pub front: bool,
    pub max_effort: u64,
    pub max_time: Weight,
    /// Whether a wait may undo a lead in time.
    pub waits: bool,
}

impl Order {
    pub fn first(&self) -> Measure {
        self.objective.first()
    }

    /// Whether the time of a plan counts for nothing.
    pub fn ignores_time(&self) -> bool {
        self.objective == Objective::Effort && !self.max_time.is_finite()
    }

    #[inline]
    pub fn affords(&self, score: Score) -> bool {
        score.effort <= self.max_effort && score.time <= self.max_time
    }

    #[inline]
    pub fn first_of(&self, score: Score) -> Weight {
        score.get(self.first())
    }

    /// The budget of the first measure.
    pub fn first_budget(&self) -> Weight {
        self.first_of(Score { effort: self.max_effort, time: self.max_time })
    }

    /// The order in which to search. Time breaks ties of effort even where it need not, since
    /// that costs little and gives a plan without detours.
    #[inline]
    pub fn priority(&self, Score { effort, time }: Score) -> Priority {
        match self.objective {
            Objective::Effort | Objective::EffortThenTime => {
                Priority::new(Weight::whole(effort), time)
            }
            Objective::Time => Priority::new(time, Weight::ZERO),
            Objective::TimeThenEffort => Priority::new(time, Weight::whole(effort)),
        }
    }

    /// Whether a finished plan that scores `a` makes one that scores `b` or worse needless.
    #[inline]
    pub fn settles(&self, a: Score, b: Score) -> bool {
        let no_slower = !b.time.is_less(a.time);
        let as_fast = a.time.is_as_good_as(b.time);
        let as_good = a.effort < b.effort && no_slower || a.effort == b.effort && as_fast;
        match self.objective {
            _ if self.front => as_good,
            Objective::Effort => a.effort <= b.effort,
            Objective::Time => as_fast,
            Objective::EffortThenTime => a.effort < b.effort || as_good,
            Objective::TimeThenEffort => a.time.is_less(b.time) || as_good,
        }
    }

    /// Whether a search that has found a plan that scores `best` can stop when it comes to `next`.
    #[inline]
    pub fn is_done(&self, best: Score, next: Priority) -> bool {
        // Times within the tolerance of the best still tie with it, and may take less effort.
        let may_tie = self.objective == Objective::TimeThenEffort && best.time.as_whole().is_none();
        !self.front && (!may_tie || best.time.is_less(next.first()))
    }

    /// Whether, of two ways to the same state, whatever follows `b` does as well after `a`.
    #[inline]
    pub fn dominates(&self, a: Score, b: Score) -> bool {
        let no_slower = !b.time.beats(a.time);
        let no_harder = a.effort <= b.effort;
        match self.objective {
            _ if no_slower && no_harder => true,
            Objective::Effort | Objective::EffortThenTime => {
                a.effort < b.effort && !self.front && !self.max_time.is_finite()
            }
            Objective::Time => no_slower && self.max_effort == u64::MAX,
            Objective::TimeThenEffort => {
                a.time.is_less(b.time) && self.max_effort == u64::MAX && !self.waits
            }
        }
    }
}
