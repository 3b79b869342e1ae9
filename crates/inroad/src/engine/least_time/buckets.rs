//! The fastest walk from one start, by the [bucket search](crate::graph::BucketSearch).
//!
//! **Takes** routes that need no tool, link, item or clock. Where time only breaks ties of effort and every use
//! takes some, it also looks for a walk with no use, since no plan is better than the fastest such.

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, NEAR, Outcome, Profile, Strategy};
use crate::graph::{Ending, MoveKinds, Node, Walk, Weight};
use crate::model::{Cell, Heading, Moves, Objective, Plan, Stop};
use crate::task::{Feature, Incumbent, Task, Traveller, features};

/// A near route gives way to the other engines after so many steps.
const HEAD_START: u64 = 2048;

const PROFILE: Profile = Profile {
    engine: Engine::Buckets,
    reason: "the best plan may be a walk, of which only the times of the steps count",
    moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
    supports: features! {
        Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, WideIds, VariedTimes, CellSize,
        MeanTimes, Penalties, NotPlain, OneWay, Fragile, Tools, SeveralTools, WideTools, ToolTimes,
        VariedEfforts, UseLimits, SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget,
    },
};

/// The whole search.
#[derive(Debug, Default)]
pub(crate) struct Buckets;

/// Its head start on the engines that begin with a pass over the map.
#[derive(Debug, Default)]
pub(crate) struct NearBuckets;

impl Strategy for Buckets {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !Self::suits(task) {
            return Ok(Outcome::Declined);
        }
        solve(context, task, incumbent, u64::MAX)
    }
}

impl Strategy for NearBuckets {
    fn profile(&self) -> Profile {
        let reason = "the goal is near, so a short search may find a walk there";
        Profile { engine: Engine::Near, reason, ..PROFILE }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (columns, rows) = task.targets[0].gap_from(task.sources[0]);
        if columns.max(rows) > NEAR || !Buckets::suits(task) {
            return Ok(Outcome::Declined);
        }
        // A walk with no use is a gamble, which must not cost more than the search with tools.
        solve(
            context,
            task,
            incumbent,
            if task.has(Feature::Tools) { HEAD_START / 4 } else { HEAD_START },
        )
    }
}

impl Buckets {
    /// Whether a search of this kind may answer a task.
    pub fn takes(task: &Task) -> bool {
        PROFILE.takes(task) && Self::suits(task)
    }

    fn suits(task: &Task) -> bool {
        let is_walk_best = || {
            let all_take_effort = task.grid.tools.iter().all(|tool| tool.effort > 0);
            task.order.objective == Objective::EffortThenTime
                && !task.order.front
                && all_take_effort
        };
        task.targets[0].is_compact() && (!task.has(Feature::Tools) || is_walk_best())
    }

    /// The budget of a task's search, and whether that may dive across a plateau of ties.
    pub fn terms(task: &Task) -> (Weight, bool) {
        let is_easy_to_straighten = match task.grid.moves {
            Moves::Four | Moves::Octile | Moves::Sixteen => true,
            // That would search the whole plateau after all, and ten times as slowly.
            Moves::Eight | Moves::Hex => false,
        };
        (task.order.max_time, task.cost_only || is_easy_to_straighten)
    }

    /// The plan that takes a walk from the task's start.
    pub fn plan(task: &Task, walk: &Walk) -> Option<Plan> {
        let mut traveller = Traveller::new(task, task.sources[0], walk.runs.len());
        let is_unhindered = task.only_length_matters();
        for &(bearing, steps) in walk.runs {
            if task.grid.hexagons.is_some() {
                for _ in 0..steps {
                    traveller.step(task.grid.heading_toward(traveller.here(), bearing))?;
                }
            } else if is_unhindered {
                traveller.run(bearing, steps);
            } else {
                traveller.walk(bearing, steps)?;
            }
        }
        Some(traveller.finish())
    }
}

fn solve(context: &mut Context, task: &Task, incumbent: &mut Incumbent, steps: u64) -> Attempt {
    let is_walkable = |&cell: &Cell| task.grid.terrain(cell).walkable;
    if !task.targets[0].cells().iter().any(is_walkable) {
        return Ok(Outcome::proven_if(!task.has(Feature::Tools)));
    }
    if let Some(runs) = direct_walk(task) {
        let walk = Walk { runs: &runs, most_time: f64::INFINITY, is_natural: true };
        if offer(task, &walk, incumbent) == Outcome::Proven {
            return Ok(Outcome::Proven);
        }
    }
    let bytes = context.meter.bytes();
    match search(context, task, incumbent, steps) {
        // The other engines take less memory for each cell.
        Err(Stop::Memory) => {
            context.meter.release_to(bytes);
            Ok(Outcome::Declined)
        }
        outcome => outcome,
    }
}

/// The runs of a walk with one turn at most that keeps to the fastest cells. No
/// walk is faster or looks better, and in a game there often is one.
fn direct_walk(task: &Task) -> Option<[(Heading, u32); 2]> {
    let (grid, start, goal) =
        (&task.grid, task.grid.node(task.sources[0]), task.targets[0].single()?);
    let is_fastest = |node: &Node| {
        node.terrain.walkable
            && node.time == grid.least_time
            && grid.penalty(node.cell) == Weight::ZERO
    };
    let pays_for_start = grid.metric.is_some_and(|metric| metric.mean);
    if !is_fastest(&grid.node(goal)) || pays_for_start && start.time > grid.least_time {
        return None;
    }
    let is_clear = |runs: &[(Heading, u32); 2]| {
        let mut here = start;
        for &(bearing, steps) in runs {
            for _ in 0..steps {
                match grid.step(here, grid.heading_toward(here.cell, bearing), false) {
                    Some(step) if is_fastest(&step.far) => here = step.far,
                    _ => return false,
                }
            }
        }
        true
    };
    let [first, second] = match &grid.hexagons {
        Some(hexagons) => hexagons.direct_runs(start.cell, goal),
        None => grid.neighbourhood.direct_runs(start.cell, goal),
    };
    let has_turn = first.1 > 0 && second.1 > 0;
    Some([first, second])
        .filter(is_clear)
        .or_else(|| Some([second, first]).filter(|runs| has_turn && is_clear(runs)))
}

fn search(context: &mut Context, task: &Task, incumbent: &mut Incumbent, steps: u64) -> Attempt {
    let Context { meter, level, buckets, landmarks, arrived, .. } = context;
    let (grid, start, goal) = (&task.grid, task.sources[0], &task.targets[0]);
    // Where steps are counted against a limit, they must not depend on a table.
    let mut landmarks = landmarks.as_deref_mut().filter(|_| !meter.is_bounded());
    let is_lent = arrived.as_mut().is_some_and(|search| search.resume(grid, start));
    let (search, ending) = match arrived.as_mut().filter(|_| is_lent) {
        Some(search) if search.steps() >= steps => return Ok(Outcome::Open),
        Some(search) => (&mut **search, Ending::Arrived),
        None => {
            let bounds = match &mut landmarks {
                Some(landmarks) => landmarks.bounds(meter, *level, grid, goal, steps)?,
                None => None,
            };
            let (terms, bounds) = (Buckets::terms(task), bounds.as_ref());
            let mut ending = buckets.begin(meter, grid, (start, goal), terms, bounds)?;
            if ending == Ending::Paused {
                ending = buckets.run(meter, *level, (grid, goal), bounds, steps)?;
            }
            (&mut **buckets, ending)
        }
    };
    let outcome = match ending {
        Ending::Unfit => return Ok(Outcome::Declined),
        Ending::Paused => return Ok(Outcome::Open),
        Ending::NoWay => Outcome::proven_if(!task.has(Feature::Tools)),
        Ending::Arrived => offer(task, &search.walk(meter, *level, grid)?, incumbent),
    };
    if let Some(landmarks) = landmarks.filter(|_| ending == Ending::Arrived && !is_lent) {
        landmarks.earn(meter, *level, grid.world, start, search.steps());
    }
    Ok(outcome)
}

fn offer(task: &Task, walk: &Walk, incumbent: &mut Incumbent) -> Outcome {
    // A walk that misses its budget by a rounding error does not show that all do.
    let is_proven = |plan: &Plan| {
        let time = task.grid.clock.exact(plan.time());
        time.as_f64() <= walk.most_time && time <= task.order.max_time
    };
    match Buckets::plan(task, walk).filter(is_proven) {
        Some(plan) if walk.is_natural => incumbent.replace_by_straight(plan),
        Some(plan) => incumbent.add(plan),
        None => return Outcome::Open,
    }
    Outcome::Proven
}
