//! A field of small prices with four moves, by sweeps over square tiles, a row at a time.
//!
//! **Why it is exact.** Each value is always that of some walk, and the search ends only when no
//! step, within a tile or between two, lowers any. So the order of the tiles matters only to the
//! speed: the one that is offered the least goes first, and most are then visited once or twice.
//! Where ways wind too much for that, as in a maze, it gives up after linear time.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::packing::Packing;
use super::raster::{AMOUNT, Raster, UNSEEN};
use super::tiles::{PRICE_OF_VISIT, Queue, SIDE, tiling};
use crate::model::{Cell, Stop};
use crate::platform::prefetch;
use crate::runtime::Meter;
use crate::task::PartialField;

/// The values in reading order, unless they do not fit their packing or it gives up. If that has a
/// tag, the `field` gets its flow or its allocation.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn field<S: Simd>(
    simd: S,
    meter: &mut Meter,
    raster: &Raster,
    packing: Packing,
    field: &mut PartialField,
) -> Result<Option<Vec<u32>>, Stop> {
    let (task, world) = (raster.task, raster.task.grid.world);
    let Some((columns, rows)) = tiling(world) else {
        return Ok(None);
    };
    let Packing { price: price_bits, far, tag_shift, value_shift, .. } = packing;
    let (stride, mut awaited) = (columns * SIDE + 2, field.wanted.awaited());
    let encode = |word| far | word & price_bits;
    let mut words = raster.words(meter, (stride, rows * SIDE + 2), encode)?;
    let corner = |tile: usize| tile / columns * SIDE * stride + tile % columns * SIDE;
    let mut queue = Queue::new(meter, columns * rows)?;
    for (position, cell) in task.sources.iter().enumerate() {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let word = &mut words[(y + 1) * stride + x + 1];
        if *word & price_bits != price_bits {
            let own_price = if raster.backward { packing.cost(*word) } else { 0 };
            *word = *word & price_bits
                | own_price
                | task.seed(position).number << tag_shift & packing.tag();
            queue.offer(meter, y / SIDE * columns + x / SIDE, 0)?;
        }
    }

    let mut tile = Tile::new(packing);
    while let Some((number, least)) = queue.pop() {
        let word = |cell: Cell| words[(cell.y as usize + 1) * stride + cell.x as usize + 1];
        if awaited.are_settled(|cell| word(cell) < least) {
            break;
        }
        let mut sweeps = 0;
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
            if offer < far && u64::from(offer >> value_shift) <= raster.horizon() {
                queue.offer(meter, number.wrapping_add_signed(offset), offer)?;
            }
        }
        meter.tick(4 * (PRICE_OF_VISIT + sweeps))?;
        if !queue.count_visit(sweeps) {
            return Ok(None);
        }
    }

    if value_shift > tag_shift {
        packing.write_tree(meter, raster, (&words, stride), field)?;
    }
    let (mut greatest, mut greatest_tag, tag) = (0, 0, packing.tag());
    let values = raster.values(
        meter,
        words,
        stride,
        #[inline(always)]
        |row| {
            for word in row {
                let is_reached = *word < far;
                greatest_tag = greatest_tag.max(if is_reached { *word & tag } else { 0 });
                *word = if is_reached { *word >> value_shift } else { UNSEEN };
                greatest = greatest.max(*word & AMOUNT);
            }
        },
    )?;
    // A walk whose value or moves would not fit passes a cell that is within one step of that.
    let fits = greatest + raster.highest_price < far >> value_shift
        && greatest_tag + packing.per_move <= tag;
    field.is_direct &= fits;
    Ok(fits.then_some(values))
}

/// A tile while it is swept, with the values of the cells that frame it.
#[repr(align(64))]
struct Tile {
    /// The tile's own begin at [`Tile::FIRST`], so that they are aligned.
    values: [[u32; 3 * SIDE]; SIDE + 2],
    /// What a step into each cell adds, which is too much if it cannot be entered.
    prices: [[u32; SIDE]; SIDE],
    packing: Packing,
}

impl Tile {
    const FIRST: usize = SIDE;
    const LAST: usize = Self::FIRST + SIDE - 1;

    fn new(packing: Packing) -> Self {
        Self { values: [[0; _]; _], prices: [[0; _]; _], packing }
    }

    /// The values of a row, moved one cell east, not at all, or west.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, y: usize, dx: isize) -> u32x16<S> {
        u32x16::from_slice(simd, &self.values[y][Self::FIRST.wrapping_add_signed(dx)..][..SIDE])
    }

    /// Reads the words that begin at the top left of the frame.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, framed: &[u32], stride: usize) {
        let packing = self.packing;
        for (y, values) in self.values.iter_mut().enumerate() {
            let row = &framed[y * stride..][..SIDE + 2];
            let own = u32x16::from_slice(simd, &row[1..=SIDE]);
            (own & packing.far).store_slice(&mut values[Self::FIRST..=Self::LAST]);
            (values[Self::FIRST - 1], values[Self::LAST + 1]) =
                (row[0] & packing.far, row[SIDE + 1] & packing.far);
            if (1..=SIDE).contains(&y) {
                prices_of(packing, own).store_array(&mut self.prices[y - 1]);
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
    /// the west, east, north and south; or [`Packing::far`].
    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, framed: &mut [u32], stride: usize) -> [u32; 4] {
        let packing = self.packing;
        let [mut west, mut east, mut west_frame, mut east_frame] = [[0; SIDE]; 4];
        for y in 0..SIDE {
            let (row, values) = (&mut framed[(y + 1) * stride..][..SIDE + 2], &self.values[y + 1]);
            let prices = u32x16::from_slice(simd, &row[1..=SIDE]) & packing.price;
            (prices | self.row(simd, y + 1, 0)).store_slice(&mut row[1..=SIDE]);
            (west[y], west_frame[y]) = (values[Self::FIRST], row[0]);
            (east[y], east_frame[y]) = (values[Self::LAST], row[SIDE + 1]);
        }
        let (north_frame, south_frame) = (&framed[1..], &framed[(SIDE + 1) * stride + 1..]);
        [
            least_offer(packing, u32x16::load_array(simd, west), &west_frame),
            least_offer(packing, u32x16::load_array(simd, east), &east_frame),
            least_offer(packing, self.row(simd, 1, 0), &north_frame[..SIDE]),
            least_offer(packing, self.row(simd, SIDE, 0), &south_frame[..SIDE]),
        ]
    }
}

#[inline(always)]
fn prices_of<S: Simd>(packing: Packing, words: u32x16<S>) -> u32x16<S> {
    let (prices, far) = (words & packing.price, u32x16::splat(words.simd, packing.far));
    prices.simd_eq(packing.price).select(far, (prices << packing.value_shift) | packing.per_move)
}

#[inline(always)]
fn least_offer<S: Simd>(packing: Packing, values: u32x16<S>, frame: &[u32]) -> u32 {
    let frame = u32x16::from_slice(values.simd, frame);
    let through = values + prices_of(packing, frame);
    through
        .simd_lt(frame & packing.far)
        .select(through, u32x16::splat(values.simd, packing.far))
        .reduce_min()
}
