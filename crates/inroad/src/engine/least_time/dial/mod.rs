//! Dial's algorithm: Dijkstra's search with a bucket for each tick, and a layer for each credit.
//!
//! **Takes** the fastest route with four moves, small whole times, fragile crossings, one-way cells,
//! links, and a few uses of a one-cell tool.
//!
//! **Method.** The map is copied into two bytes a cell. Among walls and links a heuristic spares
//! little of the search, so this one has none, and spends a few nanoseconds on each cell. Where all
//! steps take the same, as on most maps of floors, it comes down to a breadth-first search. Otherwise,
//! with one goal and no links, a narrow beam first finds some way. The full search then drops the
//! visits that could not arrive as soon, which leaves about those that A* would make.
//!
//! **Cost.** For each search, one pass over the map, and at most one visit for each cell and credit.
//!
//! **Why it is exact.** The time of a step depends only on the cell entered and on the tick, so the
//! first step into a cell is the best of all that have no more credit. A link may still land there
//! sooner, so each landing is a visit of its own.

mod cells;
mod focus;
mod search;

use focus::{Compass, Focus};
use search::{BUCKETS, Memory, Search, Visit, breadth_first_ticks};

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Clock, CompiledTerrain, MoveKinds, Score, Weight};
use crate::model::{Headings, Stop};
use crate::task::{Incumbent, Task, features};

/// Each layer takes a byte for each cell.
const MOST_USES: u64 = 15;

#[derive(Debug, Default)]
pub(crate) struct Dial(Memory);

const PROFILE: Profile = Profile {
    engine: Engine::Dial,
    reason: "times are small whole numbers, so the search can go tick by tick",
    moves: MoveKinds { four: true, eight: false, octile: false, hex: false },
    supports: features! {
        Route, Tradeoffs, VariedTimes, NotPlain, Fragile, Schedules, OneWay, Links,
        OneWayLinks, Tools, VariedEfforts, UseLimits, SeveralStarts, SeveralGoals,
        LeastTime, EffortBudget, TimeBudget,
    },
};

impl Strategy for Dial {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !suits(task) {
            return Ok(Outcome::Declined);
        }
        let Some(compass) = Compass::of(task) else {
            return Ok(self.search(context, task, incumbent, &|_, _| {}, u64::MAX)?.0);
        };
        let starts =
            task.sources.iter().map(|&cell| compass.ticks_from(task.grid.index(cell) as u32));
        let least = starts.min().unwrap_or(0);
        let beam = |tick, visits: &mut _| compass.narrow(Focus::Beam(2 * least + 64), tick, visits);
        let (outcome, last) = self.search(context, task, incumbent, &beam, least)?;
        if last == Some(least) {
            return Ok(outcome);
        }
        let focus = Focus::Deadline(last.or(task.order.max_time.as_whole()).unwrap_or(u64::MAX));
        let in_time = |tick, visits: &mut _| compass.narrow(focus, tick, visits);
        Ok(self.search(context, task, incumbent, &in_time, u64::MAX)?.0)
    }
}

impl Dial {
    /// Runs one search, and returns the tick at which it met the goal. Its way counts as the best
    /// if that is no later than `proven_by`.
    fn search(
        &mut self,
        context: &mut Context,
        task: &Task,
        incumbent: &mut Incumbent,
        narrow: &dyn Fn(u64, &mut Vec<Visit>),
        proven_by: u64,
    ) -> Result<(Outcome, Option<u64>), Stop> {
        let level = context.level;
        context.meter.scoped(|meter| {
            let mut search = Search::new(meter, level, task, &mut self.0)?;
            let Some((end, tick)) = search.run(meter, narrow)? else {
                return Ok((Outcome::proven_if(proven_by == u64::MAX), None));
            };
            let outcome = if tick > proven_by {
                Outcome::Open
            } else if task.cost_only {
                incumbent.add_score(Score { effort: 0, time: Weight::whole(tick) });
                Outcome::Proven
            } else {
                Outcome::of_best(Some(search.outline(meter, end)?), task, incumbent)
            };
            Ok((outcome, Some(tick)))
        })
    }

    /// The steps that A* should get first, if this search takes the task: at most a third of the
    /// time that this one needs. That is enough where the goal's direction is a good guide.
    pub fn head_start(task: &Task) -> Option<u64> {
        if !PROFILE.takes(task) || !suits(task) {
            return None;
        }
        let visits = task.grid.area() as u64 * (task.most_uses().unwrap_or(0) + 1);
        Some(if breadth_first_ticks(task).is_some() {
            visits / 64 + 256
        } else if Compass::of(task).is_some() {
            visits / 512 + 4096
        } else {
            visits / 8 + 4096
        })
    }
}

fn suits(task: &Task) -> bool {
    let grid = &task.grid;
    let is_short = |terrain: &CompiledTerrain| {
        let wait = terrain.timetable.map_or(0, |timetable| timetable.period - timetable.open);
        let ticks = terrain.time.as_whole().filter(|&time| time > 0);
        // Nothing enters a blocked start, whatever its time.
        terrain.no_entries == Headings::MAX
            || ticks.is_some_and(|ticks| ticks + u64::from(wait) < BUCKETS as u64)
    };
    !grid.world.has_cell_times()
        && grid.clock == Clock::Whole
        && task.most_uses() <= Some(MOST_USES)
        && grid.terrains_in_play().all(is_short)
}
