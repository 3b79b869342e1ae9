//! Empties a bucket from its newest cell on, for long trips with four moves that landmarks guide.
//!
//! There the bounds are often exact, so three in four of the cells that a search in batches expands
//! tie with the goal. Depth first, it meets the goal after a few of those. Each cell then waits
//! for the last, which suits scalar code with branches better than vectors.

use fearless_simd::Simd;

use super::expand::WAITING;
use super::scale::Scale;
use super::tiles::flag;
use super::window::{Outgrown, Window};
use crate::collections::{Ring, Shortlist};
use crate::graph::landmarks::LaneBounds;
use crate::graph::{Block, Bounds, Grid, Targets};
use crate::model::{Cell, Heading, Moves, Stop};
use crate::runtime::Meter;

/// The most cells that are kept aside from the ring.
const STACK: usize = 64;

/// The steps for which a search over so many columns and rows should take this order.
///
/// With small whole times a bucket has few keys, so no order expands a cell more than a few times. A
/// short trip is cheap anyway, and looks best if all its ties are seen. One that takes long has poor
/// bounds, and batches are then faster.
pub(super) fn steps(grid: &Grid, bounds: &Bounds, trip: u32) -> u64 {
    const LONG_TRIP: u32 = 48;
    const SMALL_TIME: f64 = 16.0;
    const STEPS_FOR_A_MOVE: u64 = 32;
    let (across, down) = grid.world.rules().cell_size();
    let suits = trip > LONG_TRIP
        && bounds.are_sharp
        && grid.moves == Moves::Four
        && across == down
        && grid.world.has_whole_times()
        && grid.penalties.is_none_or(|penalties| penalties.is_whole)
        && grid.least_time.as_f64() <= SMALL_TIME;
    if suits { STEPS_FOR_A_MOVE * u64::from(trip) } else { 0 }
}

/// The four headings, of which the last leads most nearly from a start to a goal.
pub(super) fn order(start: Cell, goal: Cell) -> [Heading; 4] {
    let mut order = Heading::SIDES;
    order.sort_by_key(|way| way.dx() * (goal.x - start.x) + way.dy() * (goal.y - start.y));
    order
}

/// The parts of a search that it works on.
pub(super) struct DepthFirst<'s, S: Simd> {
    pub window: &'s mut Window,
    pub ring: &'s mut Ring,
    pub grid: &'s Grid<'s>,
    pub goal: &'s Targets,
    pub scale: Scale,
    /// The [`order`] in which neighbours are stacked.
    pub order: [Heading; 4],
    pub bounds: LaneBounds<'s, S>,
    /// A cell whose key is above this cannot lie on a walk that is wanted.
    pub limit: i64,
}

impl<S: Simd> DepthFirst<'_, S> {
    /// Expands at most so many cells of the current bucket, and returns their number. It stops once
    /// it has lowered labels in the box around the goal, and lists those cells as `arrivals`.
    #[inline(always)]
    pub fn run(
        &mut self,
        meter: &mut Meter,
        most: u64,
        arrivals: &mut Shortlist,
    ) -> Result<Result<u64, Outgrown>, Stop> {
        let (current, frame) = (self.ring.level(), self.window.frame);
        let neighbours = self.order.map(|heading| {
            (Block::bit(heading), frame.block().step(0, heading), (heading.dx(), heading.dy()))
        });
        let (mut steps, mut arrivals) = (0, arrivals.rewrite());
        // Where these two lists grow does not depend on a key, so the processor can run ahead of it.
        let (mut stack, mut stacked) = ([0; STACK], 0);
        let (mut later, mut levels, mut put_off) = ([0; STACK], [0; STACK], 0);
        while steps < most && arrivals.is_empty() && stacked.max(put_off) < STACK - 4 {
            let here = if stacked > 0 {
                stacked -= 1;
                stack[stacked % STACK]
            } else if let Some(here) = self.ring.take_newest() {
                here
            } else {
                break;
            };
            if self.window.labels[here as usize] & WAITING == 0 {
                continue;
            }
            steps += 1;
            let Ok(lowered) = self.expand(here) else { return Ok(Err(Outgrown)) };
            let cell = frame.cell(here as usize);
            for (bit, offset, (dx, dy)) in neighbours {
                if lowered & bit == 0 {
                    continue;
                }
                let position = here.wrapping_add(offset);
                let (level, is_at_goal) = self.level(position, cell.offset(dx, dy));
                if level <= current {
                    stack[stacked % STACK] = position;
                    stacked += 1;
                } else {
                    (later[put_off % STACK], levels[put_off % STACK]) = (position, level);
                    put_off += 1;
                }
                if is_at_goal {
                    arrivals.push_if(true, position);
                }
            }
        }
        self.ring.push_all(meter, &later[..put_off], &levels)?;
        self.ring.push_all(meter, &stack[..stacked], &[current; STACK])?;
        Ok(Ok(steps))
    }

    /// Expands a cell, and returns the set of neighbours whose labels fall.
    #[inline(always)]
    fn expand(&mut self, here: u32) -> Result<u8, Outgrown> {
        let (block, scale) = (self.window.frame.block(), &self.scale);
        while !is_regular(block, block.around(&self.window.flags, here)) {
            if !self.window.copy_around(self.grid, here as usize)? {
                return Ok(self.window.expand_irregular(self.grid, scale, here as usize));
            }
        }
        let labels = block.around_mut(&mut self.window.labels, here);
        let times = block.around(&self.window.times, here);
        let (label, time_left) = (labels[block.centre()], times[block.centre()] * scale.share_left);
        labels[block.centre()] = label & !WAITING;
        let mut lowered = 0;
        Block::for_each_heading::<false>(
            #[inline(always)]
            |heading| {
                let next = block.toward(heading);
                let offered = label + scale.across.weight(time_left + times[next]);
                if offered < labels[next] {
                    labels[next] = offered;
                    lowered |= Block::bit(heading);
                }
            },
        );
        Ok(lowered)
    }

    /// The level of a cell's key, and whether it lies in the box around the goal.
    #[inline(always)]
    fn level(&self, position: u32, cell: Cell) -> (u64, bool) {
        let (columns, rows) = self.goal.gap_from(cell);
        let straight = self.scale.least_weight(columns + rows, 0);
        let key =
            self.window.labels[position as usize] + straight.max(self.bounds.weight_from(cell));
        (self.scale.level_of(key, self.limit), columns | rows == 0)
    }
}

/// Whether the steps out of the middle of a block depend on nothing but times that have been copied.
#[inline(always)]
fn is_regular(block: Block, flags: &[u8]) -> bool {
    let (own, mut common) = (flags[block.centre()], flag::REGULAR);
    Block::for_each_heading::<false>(|heading| common &= flags[block.toward(heading)]);
    own & (common | flag::PENALTY) == flag::REGULAR
}
