//! Rules out a route from what earlier queries on the same world have shown.
//!
//! It knows the latest queries that had no plan. Once those have cost as much, it also finds the
//! map's connected components, taking every lock as open and every tool as endless, and joining
//! the ends of each link. No plan leaves
//! its component, so a goal in another is unreachable. Any edit of the world drops both.

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Cache, CompiledTerrain, Components, Grid};
use crate::model::{Query, Stop, World};
use crate::task::{Incumbent, Task, features};
use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(crate) struct Memory(Cache<(), Known>);

#[derive(Debug, Default)]
struct Known {
    unreachable: VecDeque<Query>,
    /// The steps spent on finding that out.
    wasted: u64,
    components: Option<Components>,
}

impl Memory {
    const MOST_QUERIES: usize = 8;

    fn known(&mut self, world: &World) -> Result<&mut Known, Stop> {
        self.0.get(world, (), |known, (), _| {
            *known = Known::default();
            Ok(())
        })
    }
}

impl Strategy for Memory {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Memory,
            reason: "earlier queries on this world have shown that there is no way",
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, VariedTimes,
                CellSize, MeanTimes,
                NotPlain, OneWay, Links, OneWayLinks, ScheduledLinks, Visits, Fragile, Schedules, FirmSchedules, Items, Tools, SeveralTools, WideTools,
                ToolTimes, VariedEfforts, UseLimits, Stops, SeveralStarts, SeveralGoals,
                LeastEffort, LeastTime, EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, _: &mut Incumbent) -> Attempt {
        let (world, known) = (task.grid.world, self.known(task.grid.world)?);
        if task.derived {
            return Ok(Outcome::Declined);
        } else if known.unreachable.contains(task.query) {
            return Ok(Outcome::Proven);
        }
        if known.components.is_none() && known.wasted >= task.grid.area() as u64 / 4 {
            // They serve later queries too, so they are of the world as no query has simplified it.
            let class = |terrain: &CompiledTerrain| terrain.passable().then_some(0);
            let (meter, grid) = (&mut context.meter, Grid::new(world, false, 0));
            let components = Components::find(meter, &grid, class);
            known.components = components.and_then(|it| it.joined_by_links(meter, &grid)).ok();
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
        if let Ok(known) = self.known(task.grid.world) {
            known.unreachable.truncate(Self::MOST_QUERIES - 1);
            known.unreachable.push_front(task.query.clone());
            known.wasted += steps;
        }
    }
}
