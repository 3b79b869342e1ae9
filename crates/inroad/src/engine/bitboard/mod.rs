//! A* on a small map, with a machine word for each row.
//!
//! **Takes** the fastest route on at most 64×64 cells, with four moves of one time and no other rule.
//!
//! **Method.** The map is kept as bits while it stays the same. Once its searches have cost as much
//! as a table of its dead ends, that is built too. The walk is the same with or without the table.
//!
//! **Cost.** A few instructions for each row and each step away from the goal.
//!
//! **Why it is exact.** [`search`] and [`dead_ends`] each say so for their part.

mod dead_ends;
mod rows;
mod search;

use dead_ends::DeadEnds;

use rows::{Rows, Run, SIDE};
use search::Search;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Cache, MoveKinds, Selector};
use crate::model::{Plan, PlanWriter};
use crate::platform::vectorized;
use crate::task::{Incumbent, Task, features};

/// A search can sweep about so many rows in the time that it takes to find the dead ends.
const COST_OF_DEAD_ENDS: u32 = 2048;

#[derive(Debug, Default)]
pub(crate) struct Bitboard {
    /// By which of the world's cells are taken as open.
    map: Cache<Selector, Map>,
    /// The walks from the start and from the goal to where they meet.
    halves: [Vec<Run>; 2],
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
            moves: MoveKinds { four: true, eight: false, octile: false },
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
        if let Some(plan) = map.shortest_walk(task, &mut self.halves) {
            incumbent.add_straight(plan);
        }
        Ok(Outcome::Proven)
    }
}

impl Map {
    /// A shortest walk, which turns only where it must.
    fn shortest_walk(
        &mut self,
        task: &Task,
        [from_start, from_goal]: &mut [Vec<Run>; 2],
    ) -> Option<Plan> {
        let (Self { open, dead_ends, swept }, (start, goal)) = (self, task.ends());
        if *swept >= COST_OF_DEAD_ENDS {
            dead_ends.get_or_insert_with(|| DeadEnds::find(open));
        }
        if !open.has(goal) {
            return None;
        }
        if let Some([first, second]) = open.direct_walk(start, goal) {
            let mut plan = PlanWriter::new(start, 2);
            plan.run(first.0, first.1);
            plan.run(second.0, second.1);
            return Some(plan.finish(0, task.grid.walk_time(first.1 + second.1, 0).cost()));
        }
        from_start.clear();
        from_goal.clear();
        let [from, to] = match dead_ends {
            Some(dead_ends) => dead_ends.climb([start, goal], [from_start, from_goal]),
            None => [start, goal],
        };
        if from != to {
            let (source, target, runs) = if goal.x < start.x {
                (to, from, &mut *from_start)
            } else {
                (from, to, &mut *from_goal)
            };
            let mut search = Search::new(open, source, target);
            search.run(swept).then(|| search.trace(runs))?;
        } else if let (Some((up, a)), Some((also_up, b))) =
            (from_start.last_mut(), from_goal.last_mut())
            && up == also_up
        {
            // The two climbs went the last stretch together.
            (*a, *b) = (a.saturating_sub(*b), b.saturating_sub(*a));
        }
        let (mut plan, mut length) =
            (PlanWriter::new(start, from_start.len() + from_goal.len()), 0);
        let onward = from_goal.iter().rev().map(|&(heading, steps)| (heading.reversed(), steps));
        from_start.iter().copied().chain(onward).for_each(|(heading, steps)| {
            plan.run(heading, steps);
            length += steps;
        });
        Some(plan.finish(0, task.grid.walk_time(length, 0).cost()))
    }
}
