//! How a question ranks plans.

use crate::graph::{Clock, NEVER, Ticks};
use crate::model::{Cost, Measure, Objective, Plan};

/// The two measures of a plan or a part of one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub effort: u64,
    pub time: Ticks,
}

/// The objective and the budgets.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Order {
    pub clock: Clock,
    pub objective: Objective,
    /// Whether every pair of measures that no plan beats is wanted.
    pub front: bool,
    pub max_effort: u64,
    pub max_time: Ticks,
    /// Whether a wait may undo a lead in time.
    pub waits: bool,
}

impl Order {
    pub fn first(&self) -> Measure {
        self.objective.first()
    }

    /// Whether the time of a plan counts for nothing.
    pub fn ignores_time(&self) -> bool {
        self.objective == Objective::Effort && self.max_time == NEVER
    }

    #[inline]
    pub fn affords(&self, score: Score) -> bool {
        score.effort <= self.max_effort && score.time <= self.max_time
    }

    pub fn score(&self, plan: &Plan) -> Score {
        let whole = plan.time().as_whole().filter(|_| self.clock == Clock::Whole);
        Score {
            effort: plan.effort(),
            time: whole.unwrap_or(self.clock.ticks(plan.time().as_f64())),
        }
    }

    /// The first measure, as a number that sorts.
    #[inline]
    pub fn first_of(&self, score: Score) -> u64 {
        match self.first() {
            Measure::Effort => score.effort,
            Measure::Time => score.time,
        }
    }

    /// Such a number, as an amount.
    pub fn cost(&self, first: u64) -> Cost {
        match self.first() {
            Measure::Effort => first.into(),
            Measure::Time => self.clock.cost(first),
        }
    }

    /// The order in which to search. Time breaks ties of effort even where it need not, since
    /// that costs little and gives a plan without detours.
    #[inline]
    pub fn key(&self, Score { effort, time }: Score) -> u128 {
        let (first, second) = match self.objective {
            Objective::Effort | Objective::EffortThenTime => (effort, time),
            Objective::Time => (time, 0),
            Objective::TimeThenEffort => (time, effort),
        };
        u128::from(first) << 64 | u128::from(second)
    }

    /// Whether a finished plan that scores `a` makes one that scores `b` or worse needless.
    #[inline]
    pub fn settles(&self, a: Score, b: Score) -> bool {
        let no_slower = !self.clock.less(b.time, a.time);
        let no_harder = a.effort <= b.effort;
        match self.objective {
            _ if self.front => no_harder && no_slower,
            Objective::Effort => no_harder,
            Objective::Time => no_slower,
            Objective::EffortThenTime => a.effort < b.effort || no_harder && no_slower,
            Objective::TimeThenEffort => self.clock.less(a.time, b.time) || no_harder && no_slower,
        }
    }

    /// Whether a search that has found a plan that scores `best` can stop at an entry with `key`.
    #[inline]
    pub fn is_done(&self, best: Score, key: u128) -> bool {
        // Times within the tolerance of the best still tie with it, and may take less effort.
        let may_tie = self.objective == Objective::TimeThenEffort && self.clock == Clock::Real;
        !self.front && (!may_tie || self.clock.less(best.time, (key >> 64) as u64))
    }

    /// Whether, of two ways to the same state, whatever follows `b` does as well after `a`.
    #[inline]
    pub fn dominates(&self, a: Score, b: Score) -> bool {
        let no_slower = !self.clock.beats(b.time, a.time);
        let no_harder = a.effort <= b.effort;
        match self.objective {
            _ if no_slower && no_harder => true,
            Objective::Effort | Objective::EffortThenTime => {
                a.effort < b.effort && !self.front && self.max_time == NEVER
            }
            Objective::Time => no_slower && self.max_effort == u64::MAX,
            Objective::TimeThenEffort => {
                self.clock.less(a.time, b.time) && self.max_effort == u64::MAX && !self.waits
            }
        }
    }
}
