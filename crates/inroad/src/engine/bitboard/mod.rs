//! A* on a small map, with a machine word for each row.
//!
//! **Takes** the fastest route on at most 64×64 cells, with four moves of one time and no other rule.
//!
//! **Method.** The map is kept as bits while it stays the same. Once its searches have cost as much
//! as a table of its dead ends, that is built too. The walk is the same with or without the table.
//!
//! **Cost.** A few instructions for each row and each step away from the goal.
//!
//! **Why it is exact.** [`DetourSearch`] and [`dead_ends`] each say so for their part. Of all the
//! shortest walks that the search has seen, a [`TurnSearch`] takes one with the fewest turns.

mod dead_ends;
mod rows;

use dead_ends::DeadEnds;
use rows::{Rows, SIDE};

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::bit_rows::{DetourSearch, Run, TurnSearch};
use crate::graph::{Cache, MoveKinds, Selector};
use crate::model::{Cell, Plan, PlanWriter};
use crate::platform::vectorized;
use crate::task::{Incumbent, Task, features};

/// A search can sweep about so many rows in the time that it takes to find the dead ends.
const COST_OF_DEAD_ENDS: u32 = 2048;

#[derive(Debug, Default)]
pub(crate) struct Bitboard {
    /// By which of the world's cells are taken as open.
    map: Cache<Selector, Map>,
    walk: Walk,
}

/// A walk as it is being found.
#[derive(Debug, Default)]
struct Walk {
    /// The runs from the start and from the goal to where they meet.
    from_start: Vec<Run>,
    from_goal: Vec<Run>,
    turns: TurnSearch,
}

#[derive(Debug, Default)]
struct Map {
    open: Rows,
    dead_ends: Option<DeadEnds>,
    /// The rows that searches of it have swept.
    swept: u32,
}

impl Strategy for Bitboard {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Bitboard,
            reason: "the map is small, and all four moves take the same time",
            moves: MoveKinds { four: true, eight: false, octile: false, hex: false },
            supports: features! { Route, Tradeoffs, NotPlain, LeastTime, TimeBudget },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (grid, level) = (&task.grid, context.level);
        if grid.world.width().max(grid.world.height()) > SIDE {
            return Ok(Outcome::Declined);
        }
        let walkable = Selector::new(grid, |terrain| terrain.walkable);
        let map = self.map.get(grid.view, walkable, |map, walkable, _| {
            *map = Map::default();
            let keep = |y: usize, row: u64| map.open[y as i32] = row;
            vectorized!(level, simd => walkable.narrow_rows(simd, grid, keep));
            Ok(())
        })?;
        if map.swept >= COST_OF_DEAD_ENDS {
            map.dead_ends.get_or_insert_with(|| DeadEnds::find(&map.open));
        }
        if self.walk.find(map, task.ends()) {
            incumbent.add_straight(self.walk.plan(task));
        }
        Ok(Outcome::Proven)
    }
}

impl Walk {
    /// Looks for a shortest walk with the fewest turns, and returns whether there is one.
    fn find(&mut self, map: &mut Map, (start, goal): (Cell, Cell)) -> bool {
        if !map.open.has(goal) {
            return false;
        }
        self.clear();
        if let Some(runs) = map.open.direct_walk(start, goal) {
            self.from_start.extend(runs);
            return true;
        }
        map.dead_ends.as_ref().is_some_and(|dead_ends| self.climb(dead_ends, start, goal))
            || self.search(map, start, goal)
    }

    fn clear(&mut self) {
        self.from_start.clear();
        self.from_goal.clear();
    }

    /// Finds the one walk between two cells of the same tree of dead ends.
    fn climb(&mut self, dead_ends: &DeadEnds, start: Cell, goal: Cell) -> bool {
        let Self { from_start, from_goal, .. } = self;
        let [from, to] = dead_ends.climb([start, goal], [from_start, from_goal]);
        if let (Some((up, a)), Some((also_up, b))) = (from_start.last_mut(), from_goal.last_mut())
            && up == also_up
        {
            // The two climbs went the last stretch together.
            (*a, *b) = (a.saturating_sub(*b), b.saturating_sub(*a));
        }
        from == to
    }

    fn search(&mut self, map: &mut Map, start: Cell, goal: Cell) -> bool {
        self.clear();
        let (west, east, runs) = if goal.x < start.x {
            (goal, start, &mut self.from_goal)
        } else {
            (start, goal, &mut self.from_start)
        };
        let memory = &mut [0; DetourSearch::PLANES * Rows::LAYOUT.words()];
        let mut search = DetourSearch::new(Rows::LAYOUT, &map.open.0, memory, (west, east));
        let is_found = search.run(&mut map.swept).is_some();
        if is_found && let Some(way) = self.turns.way_back(&search, (east, west)) {
            runs.extend(way);
        }
        is_found
    }

    fn plan(&self, task: &Task) -> Plan {
        let Self { from_start, from_goal, .. } = self;
        let mut plan = PlanWriter::new(task.ends().0, from_start.len() + from_goal.len());
        let onward = from_goal.iter().rev().map(|&(heading, steps)| (heading.reversed(), steps));
        let mut length = 0;
        from_start.iter().copied().chain(onward).for_each(|(heading, steps)| {
            plan.run(heading, steps);
            length += steps;
        });
        plan.finish(0, task.grid.walk_time(length, 0).cost())
    }
}
