//! The one place that chooses engines.

use super::{Context, Engine};
use crate::search::Task;

/// On a larger map, a search near the start is tried before anything looks at all of it.
const LARGE_MAP: usize = 1 << 17;

/// One way of running an engine for `route` or `tradeoffs`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// Labels, for a lower bound and a plan that often meets it.
    Hopeful,
    /// Labels, for a better plan.
    Honest,
    Keys,
    ExactNearby,
    Exact,
}

impl Step {
    pub fn engine(self) -> Engine {
        match self {
            Self::Hopeful | Self::Honest => Engine::Labels,
            Self::Keys => Engine::Keys,
            Self::ExactNearby | Self::Exact => Engine::Exact,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Choice {
    pub step: Step,
    pub reason: &'static str,
}

impl Choice {
    pub fn is_allowed(&self, context: &Context) -> bool {
        self.step == Step::Exact || context.allows(self.step.engine())
    }
}

/// The steps that suit a task, the fastest first. Each runs unless an earlier one has a proof.
pub(super) fn for_plans(task: &Task) -> impl Iterator<Item = Choice> {
    type Row = (Step, fn(&Task) -> bool, &'static str);
    const TABLE: &[Row] = &[
        (
            Step::Hopeful,
            |task| !task.has_errands(),
            "with no items or stops, changes can be forgotten",
        ),
        (
            Step::Honest,
            |task| !task.has_errands() && task.has_wide_tool() && !task.uses_race_the_clock(),
            "the plan misses the bound, so holes are priced as they are",
        ),
        (
            Step::ExactNearby,
            |task| task.board.area() > LARGE_MAP,
            "on a large map the answer may lie near the start",
        ),
        (Step::Keys, |_| true, "a flood shows what is out of reach even with endless tools"),
        (Step::Exact, |_| true, "the state of the map, the items or the clock must be remembered"),
    ];
    TABLE
        .iter()
        .filter(|(_, suits, _)| suits(task))
        .map(|&(step, _, reason)| Choice { step, reason })
}

/// Whether labels with hopeful pricing are exact, unless they meet schedules that touch.
pub(super) fn forgetting_is_exact(task: &Task) -> bool {
    let holes_are_exact =
        task.order.ignores_time() && task.is_static() || task.crossings_are_straight();
    !task.has_errands() && !task.uses_race_the_clock() && (!task.has_wide_tool() || holes_are_exact)
}
