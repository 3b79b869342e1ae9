//! Dial's algorithm: Dijkstra's search with a bucket for each tick, and a layer for each credit.
//!
//! **Takes** the fastest route with four moves, small whole times, fragile crossings, one-way cells,
//! links, and a few uses of a one-cell tool.
//!
//! **Method.** The map is copied into two bytes a cell. Among walls and links a heuristic spares
//! little of the search, so this one has none, and spends a few nanoseconds on each cell. Where all
//! steps take the same, as on most maps of floors, it comes down to a breadth-first search.
//!
//! **Cost.** One pass over the map, then at most one visit for each cell and credit.
//!
//! **Why it is exact.** The time of a step depends only on the cell entered and on the tick, so the
//! first step into a cell is the best of all that have no more credit. A link may still land there
//! sooner, so each landing is a visit of its own.

mod cells;
mod search;

use search::{BUCKETS, Memory, Search, breadth_first_ticks};

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Clock, CompiledTerrain, MoveKinds, Score, Weight};
use crate::model::Headings;
use crate::task::{Incumbent, Task, features};

/// Each layer takes a byte for each cell.
const MOST_USES: u64 = 15;

#[derive(Debug, Default)]
pub(crate) struct Dial(Memory);

const PROFILE: Profile = Profile {
    engine: Engine::Dial,
    reason: "times are small whole numbers, so the search can go tick by tick",
    moves: MoveKinds { four: true, eight: false, octile: false },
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
        let level = context.level;
        context.meter.scoped(|meter| {
            let mut search = Search::new(meter, level, task, &mut self.0)?;
            let Some((end, tick)) = search.run(meter)? else { return Ok(Outcome::Proven) };
            if task.cost_only {
                incumbent.add_score(Score { effort: 0, time: Weight::whole(tick) });
                return Ok(Outcome::Proven);
            }
            Ok(Outcome::of_best(Some(search.outline(meter, end)?), task, incumbent))
        })
    }
}

impl Dial {
    /// The steps that A* should get first, if this search takes the task: about a third of the time
    /// that this one needs. That is enough where the goal's direction is a good guide.
    pub fn head_start(task: &Task) -> Option<u64> {
        if !PROFILE.takes(task) || !suits(task) {
            return None;
        }
        let visits = task.grid.area() as u64 * (task.most_uses().unwrap_or(0) + 1);
        Some(if breadth_first_ticks(task).is_some() {
            visits / 64 + 256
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
