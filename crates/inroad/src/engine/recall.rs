//! Rules out a route from what earlier queries on the same world have shown.
//!
//! It knows the latest queries that had no plan. Once those have cost as much, it also finds the
//! map's connected components, taking every lock as open and every tool as endless, and joining
//! the ends of each link. No plan leaves
//! its component, so a goal in another is unreachable. Any edit of the world drops both.
//!
//! It must decide nothing that a fresh planner would not. A flood finds what the components show,
//! and takes no work. A query is known only under the work limit that it had.

use std::collections::VecDeque;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Cache, CompiledTerrain, Components, Grid, MoveKinds, View};
use crate::model::{Query, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Task, features};

#[derive(Debug, Default)]
pub(crate) struct Recall {
    known: Cache<(), Known>,
    /// What the current query was given.
    allowance: Allowance,
}

/// All but the query and the map that bears on whether a search proves that there is no plan.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Allowance {
    work_limit: u64,
    work_left: u64,
    any_plan: bool,
    /// The named places that the query was read with.
    place_revision: u64,
}

impl Allowance {
    fn of(meter: &Meter, view: &View) -> Self {
        let (work_limit, work_left) = (meter.work_limit(), meter.work_left());
        Self {
            work_limit,
            work_left,
            any_plan: meter.wants_any_plan(),
            place_revision: view.world.place_revision(),
        }
    }
}

#[derive(Debug, Default)]
struct Known {
    unreachable: VecDeque<(Query, Allowance)>,
    /// The steps spent on finding that out.
    wasted: u64,
    components: Option<Components>,
}

impl Recall {
    const MOST_QUERIES: usize = 8;

    fn known(&mut self, view: &View) -> Result<&mut Known, Stop> {
        self.known.get(view, (), |known, (), _| {
            *known = Known::default();
            Ok(())
        })
    }
}

impl Strategy for Recall {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Recall,
            reason: "earlier queries on this world have shown that there is no way",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes,
                CellSize, MeanTimes,
                NotPlain, OneWay, Links, OneWayLinks, ScheduledLinks, Visits, Fragile, Schedules, FirmSchedules, Items, Tools, SeveralTools, WideTools,
                ToolTimes, VariedEfforts, UseLimits, Waypoints, SeveralStarts, SeveralGoals,
                LeastEffort, LeastTime, EffortBudget, TimeBudget, Knights, Relief, Cliffs,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, _: &mut Incumbent) -> Attempt {
        // What is known of a view is gone with it.
        if task.derived || !task.grid.view.is_plain() {
            return Ok(Outcome::Declined);
        }
        self.allowance = Allowance::of(&context.meter, task.grid.view);
        let (view, allowance) = (task.grid.view, self.allowance);
        let known = self.known(view)?;
        if known.unreachable.iter().any(|(query, given)| *given == allowance && query == task.query)
        {
            return Ok(Outcome::Proven);
        }
        if known.components.is_none() && known.wasted >= task.grid.area() as u64 / 4 {
            // They serve later queries too, so they are of the world as no query has simplified it.
            let class = |terrain: &CompiledTerrain| terrain.passable().then_some(0);
            let (meter, grid) = (&mut context.meter, Grid::new(view, false, 0));
            let components = Components::find(meter, &grid, class);
            known.components =
                components.and_then(|found| found.joined_by_links(meter, &grid)).ok();
            known.wasted = 0;
        }
        let Some(components) = known.components.as_ref().filter(|_| !task.grid.ring) else {
            return Ok(Outcome::Declined);
        };
        let mut started: Vec<_> = task.sources.iter().map(|&cell| components.of(cell)).collect();
        started.sort_unstable();
        let is_near = |&cell| started.binary_search(&components.of(cell)).is_ok();
        let connected = task.targets.iter().all(|target| target.cells().iter().any(is_near))
            && task.visits.iter().all(is_near);
        Ok(if connected { Outcome::Declined } else { Outcome::Proven })
    }

    fn note_unreachable(&mut self, task: &Task, steps: u64) {
        if task.derived || !task.grid.view.is_plain() {
            return;
        }
        let allowance = self.allowance;
        let Ok(known) = self.known(task.grid.view) else { return };
        known.wasted += steps;
        // The search for the nearest cell gets the work that the proof has left.
        if !task.query.nearest {
            known.unreachable.truncate(Self::MOST_QUERIES - 1);
            known.unreachable.push_front((task.query.clone(), allowance));
        }
    }
}
