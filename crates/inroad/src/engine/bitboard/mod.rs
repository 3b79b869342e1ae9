//! Shortest walks on a map of at most 64×64 cells, with four moves of one time and no other rule.
//! [`search`] and [`dead_ends`] each say why they are exact.
//!
//! The map is kept as bits for as long as it stays the same. Once its searches have paid for it,
//! so is a table of its dead ends, which need none. The walk is the same with or without that.

mod dead_ends;
mod rows;
mod search;

use dead_ends::DeadEnds;
use fearless_simd::Level;
use rows::Rows;
pub(crate) use rows::SIDE;
use search::Search;

use crate::graph::{Grid, Selector};
use crate::model::{Heading, Plan, PlanWriter};
use crate::platform::vectorized;
use crate::task::Task;

/// A search can sweep about so many rows in the time that it takes to find the dead ends.
const PRICE_OF_DEAD_ENDS: u32 = 2048;

/// So many steps one way, or none.
type Run = (Heading, u32);

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Bitboard {
    /// The revision of the world in `open`, and which of its cells were taken as open.
    packed: Option<(u64, Selector)>,
    open: Rows,
    dead_ends: Option<DeadEnds>,
    /// The rows that searches of this map have swept.
    swept: u32,
    /// The walks from the start and from the goal to where they meet.
    halves: [Vec<Run>; 2],
}

impl Bitboard {
    /// A shortest walk, which turns only where it must.
    pub fn route(&mut self, level: Level, task: &Task) -> Option<Plan> {
        let (grid, start, goal) = (&task.grid, task.sources[0], task.targets[0].cells()[0]);
        self.catch_up(level, grid);
        let Self { open, dead_ends, swept, halves: [forth, back], .. } = self;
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
        Some(plan.finish(0, grid.clock.cost(grid.walk_time(length, 0, task.least_time))))
    }

    /// Makes all that is kept true of this grid.
    fn catch_up(&mut self, level: Level, grid: &Grid) {
        let now = (grid.world.revision(), Selector::new(grid, |terrain| terrain.walkable));
        if self.packed.as_ref() != Some(&now) {
            (self.open, self.dead_ends, self.swept) = (Rows::default(), None, 0);
            let keep = |y: usize, row: u64| self.open[y as i32] = row;
            vectorized!(level, simd => now.1.narrow_rows(simd, grid, keep));
            self.packed = Some(now);
        } else if self.swept >= PRICE_OF_DEAD_ENDS {
            self.dead_ends.get_or_insert_with(|| DeadEnds::find(&self.open));
        }
    }
}
