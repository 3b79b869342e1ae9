//! Shortest walks on a map of at most 64×64 cells, with four moves of one time and no other rule.
//! [`search`] and [`dead_ends`] each say why they are exact.
//!
//! The map is kept as bits for as long as it stays the same. Once its searches have paid for it,
//! so is a table of its dead ends, which need none. The walk is the same with or without that.

mod dead_ends;
mod rows;
mod search;

use dead_ends::DeadEnds;

use rows::{Rows, SIDE};
use search::Search;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Cache, Selector};
use crate::model::{Heading, Plan, PlanWriter};
use crate::platform::vectorized;
use crate::task::{Incumbent, Task, features};

/// A search can sweep about so many rows in the time that it takes to find the dead ends.
const PRICE_OF_DEAD_ENDS: u32 = 2048;

/// So many steps one way, or none.
type Run = (Heading, u32);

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
            supports: features! { Route, Tradeoffs, NotPlain, LeastTime, TimeBudget },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (grid, level) = (&task.grid, context.level);
        if grid.world.width().max(grid.world.height()) > SIDE {
            return Ok(Outcome::Declined);
        }
        let walkable = Selector::new(grid, |terrain| terrain.walkable);
        let map = self.map.get(grid.world, walkable, |map, walkable, _| {
            *map = Map::default();
            let keep = |y: usize, row: u64| map.open[y as i32] = row;
            vectorized!(level, simd => walkable.narrow_rows(simd, grid, keep));
            Ok(())
        })?;
        map.shortest_walk(task, &mut self.halves)
            .into_iter()
            .for_each(|plan| incumbent.add_straight(plan));
        Ok(Outcome::Proven)
    }
}

impl Map {
    /// A shortest walk, which turns only where it must.
    fn shortest_walk(&mut self, task: &Task, [forth, back]: &mut [Vec<Run>; 2]) -> Option<Plan> {
        let (Self { open, dead_ends, swept }, (start, goal)) = (self, task.ends());
        if *swept >= PRICE_OF_DEAD_ENDS {
            dead_ends.get_or_insert_with(|| DeadEnds::find(open));
        }
        if !open.has(goal) {
            return None;
        }
        forth.clear();
        back.clear();
        let [from, to] = match dead_ends {
            Some(dead_ends) => dead_ends.climb([start, goal], [forth, back]),
            None => [start, goal],
        };
        if from != to {
            let (source, target, runs) =
                if goal.x < start.x { (to, from, &mut *forth) } else { (from, to, &mut *back) };
            let mut search = Search::new(open, source, target);
            search.run(swept).then(|| search.trace(runs))?;
        } else if let (Some((up, a)), Some((also_up, b))) = (forth.last_mut(), back.last_mut())
            && up == also_up
        {
            // The two climbs went the last stretch together.
            (*a, *b) = (a.saturating_sub(*b), b.saturating_sub(*a));
        }
        let (mut plan, mut length) = (PlanWriter::new(start, forth.len() + back.len()), 0);
        let onward = back.iter().rev().map(|&(heading, steps)| (heading.reversed(), steps));
        forth.iter().copied().chain(onward).for_each(|(heading, steps)| {
            plan.run(heading, steps);
            length += steps;
        });
        Some(plan.finish(0, task.grid.walk_time(length, 0).cost()))
    }
}
