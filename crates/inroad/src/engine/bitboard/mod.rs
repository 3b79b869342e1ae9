//! Shortest walks on a map of at most 64×64 cells, with four moves of one time and no other rule.
//!
//! The map is kept as bits for as long as it stays the same. From its second query on, so is a
//! table of its dead ends, which need no search. The walk is the same with or without that.

mod dead_ends;
mod rows;
mod search;

use dead_ends::DeadEnds;
use fearless_simd::Level;
use rows::Rows;
pub(crate) use rows::SIDE;
use search::Search;

use crate::search::{Board, Hop, Selector, Sketch, Task};
use crate::vector::vectorized;

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Bitboard {
    /// The revision of the world in `open`, and which of its cells were taken as open.
    packed: Option<(u64, Selector)>,
    open: Rows,
    dead_ends: Option<DeadEnds>,
    /// The walk from the goal to where it meets that from the start.
    back: Vec<Hop>,
}

impl Bitboard {
    /// A shortest walk, which turns only where it must.
    pub fn route(&mut self, level: Level, task: &Task) -> Option<Sketch> {
        let (start, goal) = (task.sources[0], task.targets[0].cells()[0]);
        self.catch_up(level, &task.board);
        let Self { open, dead_ends, back, .. } = self;
        if !open.has(goal) {
            return None;
        }
        let mut hops = Vec::with_capacity(64);
        back.clear();
        let [from, to] = match dead_ends {
            Some(dead_ends) => dead_ends.climb([start, goal], [&mut hops, back]),
            None => [start, goal],
        };
        if from != to {
            let (source, target, trail) =
                if goal.x < start.x { (to, from, &mut hops) } else { (from, to, &mut *back) };
            let mut search = Search::new(open, source, target);
            search.run().then(|| search.trace(trail))?;
        } else if let (Some(Hop::Walk(up, a)), Some(Hop::Walk(also_up, b))) =
            (hops.last_mut(), back.last_mut())
            && up == also_up
        {
            // The two climbs went the last stretch together.
            (*a, *b) = (a.saturating_sub(*b), b.saturating_sub(*a));
        }
        hops.extend(back.iter().rev().map(|&hop| match hop {
            Hop::Walk(heading, steps) => Hop::Walk(heading.reversed(), steps),
            Hop::Cross { .. } => hop,
        }));
        Some(Sketch { start, hops })
    }

    /// Makes all that is kept true of this board.
    fn catch_up(&mut self, level: Level, board: &Board) {
        let now = (board.world.revision(), Selector::new(board, |kind| kind.walkable));
        if self.packed.as_ref() == Some(&now) {
            self.dead_ends.get_or_insert_with(|| DeadEnds::find(&self.open));
            return;
        }
        (self.open, self.dead_ends) = (Rows::default(), None);
        let keep = |y: usize, row: u64| self.open[y as i32] = row;
        vectorized!(level, simd => now.1.narrow_rows(simd, board, keep));
        self.packed = Some(now);
    }
}
