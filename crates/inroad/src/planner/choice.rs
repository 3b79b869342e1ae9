//! The one place that chooses engines.

use super::{Context, Engine};
use crate::engine::weighted::Weighted;
use crate::engine::{bitboard, jump, layers, wavefront};
use crate::graph::{Grid, NEVER};
use crate::model::{Cell, CutCorners, Measure, Moves, Objective};
use crate::task::Task;

/// On a larger map, a search near the start is tried before anything looks at all of it.
const LARGE_MAP: usize = 1 << 17;

/// One way of running an engine for `route` or `tradeoffs`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Bitboard,
    Jump,
    Layers,
    Wavefront,
    Weighted,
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
            Self::Bitboard => Engine::Bitboard,
            Self::Jump => Engine::Jump,
            Self::Layers => Engine::Layers,
            Self::Wavefront => Engine::Wavefront,
            Self::Weighted => Engine::Weighted,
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
        (Step::Bitboard, suits_bitboard, "the map is small, and all four moves take the same time"),
        (Step::Jump, suits_jump, "moves are octile, and every cell takes the same time"),
        (Step::Layers, suits_layers, "there are four moves, and every step takes the same time"),
        (Step::Wavefront, suits_wavefront, "only effort counts, and every use takes the same"),
        (Step::Weighted, suits_weighted, "only time counts, and one can wait before any schedule"),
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
            |task| task.grid.area() > LARGE_MAP,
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

/// The most uses of the task's only tool, if they are limited.
pub(super) fn most_uses(task: &Task) -> Option<u64> {
    let Some(tool) = task.grid.tools.first() else { return Some(0) };
    let by_effort = task
        .order
        .max_effort
        .checked_div(tool.effort)
        .filter(|_| task.order.max_effort != u64::MAX);
    task.limits.iter().map(|limit| limit.capacity.into()).chain(by_effort).min()
}

/// Whether the fastest plan is the answer, and there is at most a one-cell tool to count.
fn only_time_counts(task: &Task) -> bool {
    !task.has_errands()
        && match &task.grid.tools[..] {
            [] => true,
            [tool] => !tool.is_wide() && task.order.objective == Objective::Time,
            _ => false,
        }
}

/// The start and the goal, if there is one of each and every cell between takes the same time.
fn even_trip(task: &Task) -> Option<(Cell, Cell)> {
    let suits = only_time_counts(task) && task.is_static() && task.uniform && !task.grid.ring;
    let [start] = task.sources[..] else { return None };
    suits.then_some(start).zip(task.goal()?.single())
}

fn suits_bitboard(task: &Task) -> bool {
    let grid = &task.grid;
    grid.world.width().max(grid.world.height()) <= bitboard::SIDE
        && grid.moves == Moves::Four
        && grid.tools.is_empty()
        && even_trip(task).is_some()
}

fn suits_jump(task: &Task) -> bool {
    let grid = &task.grid;
    // Its tables and its scans grow with the map, which a short trip would not repay.
    let is_long = |(start, goal): (Cell, Cell)| {
        let span = start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)) as usize + 16;
        (64 * span).saturating_pow(2) >= grid.area()
    };
    (grid.moves, grid.corners) == (Moves::Octile, CutCorners::Never)
        && grid.tools.is_empty()
        && grid.terrains_in_play().all(|terrain| terrain.plain)
        && jump::fits(grid)
        && even_trip(task).is_some_and(is_long)
}

fn suits_layers(task: &Task) -> bool {
    task.grid.moves == Moves::Four
        && even_trip(task).is_some()
        && task.grid.tools.iter().all(|tool| tool.time == 0)
        && most_uses(task).is_some_and(|uses| uses <= layers::MOST_USES)
}

fn suits_wavefront(task: &Task) -> bool {
    task.grid.moves == Moves::Four
        && task.order.ignores_time()
        && task.is_static()
        && task.limits.is_empty()
        && wavefront::effort_of_a_use(&task.grid).is_some()
}

fn suits_weighted(task: &Task) -> bool {
    only_time_counts(task)
        && !task.uses_race_the_clock()
        && task
            .grid
            .terrains_in_play()
            .all(|terrain| terrain.fragile || terrain.timetable.is_none())
        && most_uses(task).is_none_or(|uses| uses <= Weighted::MOST_USES)
}

/// Whether the wavefront can join so many groups by least effort.
pub(super) fn wavefront_joins(grid: &Grid, groups: usize) -> bool {
    (2..=3).contains(&groups)
        && grid.moves == Moves::Four
        && grid.terrains_in_play().all(|terrain| terrain.plain)
        && grid.tools.iter().all(|tool| !tool.is_wide())
        && wavefront::effort_of_a_use(grid).is_some()
}

/// Whether a field needs one number for each cell.
pub(super) fn suits_weighted_field(task: &Task) -> bool {
    let other_budget = match task.order.first() {
        Measure::Effort => task.order.max_time != NEVER,
        Measure::Time => task.order.max_effort != u64::MAX,
    };
    task.is_static()
        && task.limits.is_empty()
        && !(task.has_wide_tool() || task.grid.ring || other_budget)
}

/// Whether labels with hopeful pricing are exact, unless they meet schedules that touch.
pub(super) fn forgetting_is_exact(task: &Task) -> bool {
    let holes_are_exact =
        task.order.ignores_time() && task.is_static() || task.crossings_are_straight();
    !task.has_errands() && !task.uses_race_the_clock() && (!task.has_wide_tool() || holes_are_exact)
}
