//! A field of small prices with four moves, by sweeps over square tiles, a row at a time.
//!
//! **Why it is exact.** Each value is always that of some walk, and the search ends only when no
//! step, within a tile or between two, lowers any. So the order of the tiles matters only to the
//! speed: the one that is offered the least goes first, and most are then visited once or twice.
//! Where ways wind too much for that, as in a maze, it gives up after linear time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Simd, prelude::*, u32x16};

use super::raster::{AMOUNT, Raster, UNSEEN};
use crate::model::Stop;
use crate::platform::prefetch;
use crate::runtime::Meter;

const SIDE: usize = 16;
/// A word has its cell's price in so many low bits, and its value above them.
const SHIFT: u32 = 9;
/// With all of those bits set, the cell cannot be entered.
const PRICE: u32 = (1 << SHIFT) - 1;
/// The value, in its place, of a cell that no walk has reached. Twice as much still fits a word.
const FAR: u32 = i32::MAX as u32 & !PRICE;

/// What a visit costs beyond its sweeps, and what each tile may cost, both in sweeps. With more,
/// Dijkstra's search is faster.
const PRICE_OF_VISIT: u64 = 6;
const ALLOWANCE: u64 = 56;
/// The tiles that are allowed for in advance, since a few say little about a map.
const HEAD_START: u64 = 16;

/// The values in reading order, unless the prices or the totals are too large, or it gives up.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn field<S: Simd>(
    simd: S,
    meter: &mut Meter,
    raster: &Raster,
) -> Result<Option<Vec<u32>>, Stop> {
    let (task, world) = (raster.task, raster.task.grid.world);
    // The rest of each tile would take more room than a thin map does.
    if raster.highest_price >= PRICE || world.width().min(world.height()) < SIDE / 2 {
        return Ok(None);
    }
    let (columns, rows) = (world.width().div_ceil(SIDE), world.height().div_ceil(SIDE));
    let stride = columns * SIDE + 2;
    let mut words = raster.words(meter, (stride, rows * SIDE + 2), |word| FAR | word & PRICE)?;
    let corner = |tile: usize| tile / columns * SIDE * stride + tile % columns * SIDE;
    let mut queue = Queue::new(meter, columns * rows)?;
    for (x, y) in task.sources.iter().map(|cell| (cell.x as usize, cell.y as usize)) {
        let word = &mut words[(y + 1) * stride + x + 1];
        let price = *word & PRICE;
        if price != PRICE {
            *word = price | if raster.backward { price << SHIFT } else { 0 };
            queue.offer(meter, y / SIDE * columns + x / SIDE, 0)?;
        }
    }

    let (mut tile, mut spent) = (Tile::new(), 0);
    while let Some(number) = queue.pop() {
        let mut sweeps = PRICE_OF_VISIT;
        for row in
            queue.peek().iter().flat_map(|&next| (corner(next)..).step_by(stride).take(SIDE + 2))
        {
            [row, row + SIDE + 1].into_iter().for_each(|word| prefetch(&words, word));
        }
        let framed = &mut words[corner(number)..];
        tile.load(simd, framed, stride);
        while tile.sweep::<S, true>(simd) && tile.sweep::<S, false>(simd) {
            sweeps += 2;
        }
        let offers = tile.store(simd, framed, stride);
        let beside = [-1, 1, -(columns as isize), columns as isize];
        for (offer, offset) in offers.into_iter().zip(beside) {
            if offer < FAR && u64::from(offer >> SHIFT) <= raster.horizon() {
                queue.offer(meter, number.wrapping_add_signed(offset), offer)?;
            }
        }
        meter.tick(4 * sweeps)?;
        spent += sweeps;
        if spent > ALLOWANCE * (queue.met + HEAD_START) {
            return Ok(None);
        }
    }

    let mut greatest = 0;
    let values = raster.values(
        meter,
        words,
        stride,
        #[inline(always)]
        |row| {
            for word in row {
                *word = if *word < FAR { *word >> SHIFT } else { UNSEEN };
                greatest = greatest.max(*word & AMOUNT);
            }
        },
    )?;
    // A walk whose value would not fit passes a cell that is within one step of that.
    Ok((greatest + raster.highest_price < FAR >> SHIFT).then_some(values))
}

/// The tiles into which a step would lower some value, by the least such value.
struct Queue {
    heap: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each tile that value, or one of the two below.
    offers: Vec<u32>,
    /// How many tiles were ever queued.
    met: u64,
}

impl Queue {
    const IDLE: u32 = FAR;
    const UNMET: u32 = u32::MAX;

    fn new(meter: &mut Meter, tiles: usize) -> Result<Self, Stop> {
        Ok(Self { heap: BinaryHeap::new(), offers: meter.filled(tiles, Self::UNMET)?, met: 0 })
    }

    fn offer(&mut self, meter: &mut Meter, tile: usize, value: u32) -> Result<(), Stop> {
        self.met += u64::from(self.offers[tile] == Self::UNMET);
        if value < self.offers[tile] {
            self.offers[tile] = value;
            meter.reserve_heap(&mut self.heap)?;
            self.heap.push(Reverse((value, tile as u32)));
        }
        Ok(())
    }

    fn pop(&mut self) -> Option<usize> {
        loop {
            let Reverse((value, tile)) = self.heap.pop()?;
            if self.offers[tile as usize] == value {
                self.offers[tile as usize] = Self::IDLE;
                return Some(tile as usize);
            }
        }
    }

    /// The tile that is likely to come next.
    fn peek(&self) -> Option<usize> {
        self.heap.peek().map(|&Reverse((_, tile))| tile as usize)
    }
}

/// A tile while it is swept, with the values of the cells that frame it.
#[repr(align(64))]
struct Tile {
    /// The tile's own begin at [`Tile::FIRST`], so that they are aligned.
    values: [[u32; 3 * SIDE]; SIDE + 2],
    /// In the place of a value, and [`FAR`] for a cell that cannot be entered.
    prices: [[u32; SIDE]; SIDE],
}

impl Tile {
    const FIRST: usize = SIDE;
    const LAST: usize = Self::FIRST + SIDE - 1;

    fn new() -> Self {
        Self { values: [[0; _]; _], prices: [[0; _]; _] }
    }

    /// The values of a row, moved one cell east, not at all, or west.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, y: usize, dx: isize) -> u32x16<S> {
        u32x16::from_slice(simd, &self.values[y][Self::FIRST.wrapping_add_signed(dx)..][..SIDE])
    }

    /// Reads the words that begin at the top left of the frame.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, framed: &[u32], stride: usize) {
        for (y, values) in self.values.iter_mut().enumerate() {
            let row = &framed[y * stride..][..SIDE + 2];
            let own = u32x16::from_slice(simd, &row[1..=SIDE]);
            (own & FAR).store_slice(&mut values[Self::FIRST..=Self::LAST]);
            (values[Self::FIRST - 1], values[Self::LAST + 1]) = (row[0] & FAR, row[SIDE + 1] & FAR);
            if (1..=SIDE).contains(&y) {
                prices_of(own).store_array(&mut self.prices[y - 1]);
            }
        }
    }

    /// Tries a step into each cell from every side, row by row. Returns whether any value fell.
    #[inline(always)]
    fn sweep<S: Simd, const DOWNWARD: bool>(&mut self, simd: S) -> bool {
        let nth = |step: usize| if DOWNWARD { step } else { SIDE + 1 - step };
        let (mut before, mut here) = (self.row(simd, nth(0), 0), self.row(simd, nth(1), 0));
        let mut changes = u32x16::splat(simd, 0);
        for step in 1..=SIDE {
            let (y, after) = (nth(step), self.row(simd, nth(step + 1), 0));
            let least = self.row(simd, y, -1).min(self.row(simd, y, 1)).min(after).min(before);
            before = here.min(least + u32x16::load_array_ref(simd, &self.prices[y - 1]));
            before.store_slice(&mut self.values[y][Self::FIRST..=Self::LAST]);
            (changes, here) = (changes | before ^ here, after);
        }
        changes.simd_eq(0).any_false()
    }

    /// Writes the values back. Returns the least to which a step out lowers a cell of the frame, to
    /// the west, east, north and south; or [`FAR`].
    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, framed: &mut [u32], stride: usize) -> [u32; 4] {
        let [mut west, mut east, mut west_frame, mut east_frame] = [[0; SIDE]; 4];
        for y in 0..SIDE {
            let (row, values) = (&mut framed[(y + 1) * stride..][..SIDE + 2], &self.values[y + 1]);
            let prices = u32x16::from_slice(simd, &row[1..=SIDE]) & PRICE;
            (prices | self.row(simd, y + 1, 0)).store_slice(&mut row[1..=SIDE]);
            (west[y], west_frame[y]) = (values[Self::FIRST], row[0]);
            (east[y], east_frame[y]) = (values[Self::LAST], row[SIDE + 1]);
        }
        let (north_frame, south_frame) = (&framed[1..], &framed[(SIDE + 1) * stride + 1..]);
        [
            least_offer(u32x16::load_array(simd, west), &west_frame),
            least_offer(u32x16::load_array(simd, east), &east_frame),
            least_offer(self.row(simd, 1, 0), &north_frame[..SIDE]),
            least_offer(self.row(simd, SIDE, 0), &south_frame[..SIDE]),
        ]
    }
}

#[inline(always)]
fn prices_of<S: Simd>(words: u32x16<S>) -> u32x16<S> {
    (words & PRICE).simd_eq(PRICE).select(u32x16::splat(words.simd, FAR), (words & PRICE) << SHIFT)
}

#[inline(always)]
fn least_offer<S: Simd>(values: u32x16<S>, frame: &[u32]) -> u32 {
    let frame = u32x16::from_slice(values.simd, frame);
    let through = values + prices_of(frame);
    through.simd_lt(frame & FAR).select(through, u32x16::splat(values.simd, FAR)).reduce_min()
}
