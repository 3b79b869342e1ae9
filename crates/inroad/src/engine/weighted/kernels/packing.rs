//! How the sweeps pack a cell into one word: its value, then a tag, then its price.
//!
//! The tag is the part of the cell's rank that a task needs, if it needs just one: the moves of its
//! plan, or the number of its source. So the one search for the least word also finds the least rank,
//! at next to no cost.
//!
//! **Why it is exact.** If no count of moves fills its bits at the end, no step from a cell carries
//! into the value. The words are then least as pairs, since no step lowers any.

use std::hint::select_unpredictable;

use super::raster::Raster;
use crate::graph::Grid;
use crate::model::{Cell, Heading, NO_SOURCE, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Wanted};

#[derive(Debug, Clone, Copy)]
pub(super) struct Packing {
    /// The bits of the price. With all of them set, the cell cannot be entered.
    pub price: u32,
    /// The word, less its price, of a cell that no walk has reached. Twice as much still fits.
    pub far: u32,
    pub tag_shift: u32,
    pub value_shift: u32,
    /// What a move adds to the tag, in its place.
    pub per_move: u32,
}

fn bits_for(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

impl Packing {
    /// The one with no tag.
    pub fn plain(raster: &Raster) -> Self {
        let shift = bits_for(u64::from(raster.highest_price) + 1);
        let price = (1 << shift) - 1;
        let far = i32::MAX as u32 & !price;
        Self { price, far, tag_shift: shift, value_shift: shift, per_move: 0 }
    }

    /// The one with a tag, if the task needs one and the values are likely to fit beside it.
    pub fn tagged(raster: &Raster) -> Option<Self> {
        let (task, world, plain) = (raster.task, raster.task.grid.world, Self::plain(raster));
        let Cell { x, y } = *task.sources.first()?;
        let farthest = (x.max(world.width() as i32 - x) + y.max(world.height() as i32 - y)) as u64;
        let (tag_bits, per_move) = match (task.counts_moves(), task.wants_allocation()) {
            (true, false) => (bits_for(farthest * 3 / 2), 1 << plain.tag_shift),
            (false, true) => {
                (bits_for(task.seeds.iter().map(|seed| seed.number | 1).max()?.into()), 0)
            }
            _ => return None,
        };
        let likely_value = farthest * u64::from(raster.highest_price + 1) / 3;
        let value_shift = plain.tag_shift + tag_bits;
        let fits =
            value_shift + bits_for(likely_value + u64::from(raster.highest_price)) < u32::BITS;
        fits.then_some(Self { value_shift, per_move, ..plain })
    }

    /// What a step into a cell with this word adds.
    #[inline(always)]
    pub fn cost(self, word: u32) -> u32 {
        (word & self.price) << self.value_shift | self.per_move
    }

    /// The bits of the tag, in their place.
    #[inline(always)]
    pub fn tag(self) -> u32 {
        (1 << self.value_shift) - 1 - self.price
    }

    /// Writes what the tags say, from words in rows of `stride` with a margin of one.
    #[inline(always)]
    pub fn write_tree(
        self,
        meter: &mut Meter,
        raster: &Raster,
        map: (&[u32], usize),
        field: &mut PartialField,
    ) -> Result<(), Stop> {
        let task = raster.task;
        let ceiling = u64::from(self.far)
            .min(raster.budget.saturating_add(1).saturating_mul(1 << self.value_shift));

        let plans = Plans { packing: self, ceiling: ceiling as u32, backward: raster.backward };

        if task.has(Feature::Flow) {
            field.flow = each_cell(
                meter,
                &task.grid,
                map,
                None,
                #[inline(always)]
                |word, sides| plans.next(word, sides),
            )?;
        }
        if task.wants_allocation() || matches!(field.wanted, Wanted::MapAndRanks) {
            let tags =
                if task.wants_allocation() { &mut field.allocation } else { &mut field.moves };
            *tags = each_cell(
                meter,
                &task.grid,
                map,
                NO_SOURCE,
                #[inline(always)]
                |word, _| plans.tag(word),
            )?;
        }
        field.is_direct = true;
        Ok(())
    }
}

/// Reads the plans out of the words that the sweeps have left.
#[derive(Clone, Copy)]
struct Plans {
    packing: Packing,
    /// Each plan within the budget is less.
    ceiling: u32,
    backward: bool,
}

impl Plans {
    /// The value and the tag of a cell's plan, in their places.
    #[inline(always)]
    fn of(self, word: u32) -> u32 {
        let far = self.packing.far;
        let own_price = if self.backward & (word < far) { self.packing.cost(word) } else { 0 };
        (word & far).wrapping_sub(own_price)
    }

    #[inline(always)]
    fn tag(self, word: u32) -> u32 {
        let tag = (self.of(word) & self.packing.tag()) >> self.packing.tag_shift;
        if self.of(word) < self.ceiling { tag } else { NO_SOURCE }
    }

    /// The first step of a plan to the goal.
    #[inline(always)]
    fn next(self, word: u32, sides: [u32; 4]) -> Option<Heading> {
        let (plan, mut next) = (self.of(word), None);
        for &heading in Heading::SIDES.iter().rev() {
            let is_next = sides[heading as usize] & self.packing.far == plan;
            next = select_unpredictable(is_next, Some(heading), next);
        }
        select_unpredictable(plan < self.ceiling, next, None)
    }
}

/// For each of the grid's indices, a function of its word and of those at its sides.
#[inline(always)]
fn each_cell<T: Copy>(
    meter: &mut Meter,
    grid: &Grid,
    (words, stride): (&[u32], usize),
    none: T,
    function: impl Fn(u32, [u32; 4]) -> T,
) -> Result<Vec<T>, Stop> {
    let (mut results, width) = (meter.filled(grid.area(), none)?, grid.world.width());
    for y in 0..grid.world.height() {
        meter.tick(1 + width as u64 / 32)?;
        let (first, places) =
            ((y + 1) * stride + 1, &mut results[(y + 1) * grid.stride() + 1..][..width]);
        let (own, east, west) =
            (&words[first..][..width], &words[first + 1..][..width], &words[first - 1..][..width]);
        let (south, north) = (&words[first + stride..][..width], &words[first - stride..][..width]);
        for x in 0..width {
            places[x] = function(own[x], [east[x], south[x], west[x], north[x]]);
        }
    }
    Ok(results)
}
