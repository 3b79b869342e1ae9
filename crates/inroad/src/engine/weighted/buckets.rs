//! A field of small whole prices, in four bytes a cell.
//!
//! A cell costs the same from every side, so the first time the search touches it is final: each
//! cell is queued once, in the bucket of its value.

use fearless_simd::Level;

use super::field::Prices;
use crate::model::Heading;
use crate::search::{Clock, Meter, NEVER};
use crate::store::prefetch;
use crate::vector::vectorized;
use crate::{Cell, CutCorners, Measure, Moves, Stop};

/// A cell's word holds its price while this bit is set, and afterwards its value.
const UNSEEN: u32 = 1 << 31;
const PLAIN: u32 = 1 << 30;
/// The bits of the price or value. With all of them set, the cell cannot be entered.
const AMOUNT: u32 = PLAIN - 1;
/// How many cells before its turn the rows around a cell are fetched.
const LOOK_AHEAD: usize = 16;
const MOST_PRICE: u64 = 1023;

/// The values in reading order, unless the prices or the totals are too large.
pub(super) fn field(
    meter: &mut Meter,
    level: Level,
    prices: &Prices,
) -> Result<Option<Vec<u32>>, Stop> {
    let Some(grid) = Grid::new(prices) else { return Ok(None) };
    vectorized!(level, _ => {
        let mut words = grid.words(meter)?;
        let finished = match (prices.task.board.moves, prices.task.board.corners) {
            (Moves::Four, _) => grid.search::<4, 0>(meter, &mut words)?,
            (_, CutCorners::Always) => grid.search::<8, 0>(meter, &mut words)?,
            (_, CutCorners::One) => grid.search::<8, 1>(meter, &mut words)?,
            (_, CutCorners::Never) => grid.search::<8, 2>(meter, &mut words)?,
        };
        if finished { grid.values(meter, words).map(Some) } else { Ok(None) }
    })
}

struct Grid<'p> {
    prices: &'p Prices<'p>,
    /// The word of each terrain's cells before the search.
    by_terrain: [u32; 256],
    /// Times to add to the words of walkable cells.
    times: Option<&'p [u8]>,
    dearest: u32,
}

impl<'p> Grid<'p> {
    fn new(prices: &'p Prices) -> Option<Self> {
        let (task, board) = (prices.task, &prices.task.board);
        let own_times = board.world.cell_times().filter(|_| task.order.first() == Measure::Time);
        let times = match own_times {
            Some(times) => Some(times.as_bytes()?),
            None => None,
        };
        let mut dearest = own_times.map_or(0, |times| times.most as u32);
        let mut by_terrain = [AMOUNT; 256];
        for (id, _) in board.world.present_terrains() {
            let kind = &board.kinds[usize::from(id)];
            let price = prices.of(kind, if times.is_some() { 0 } else { kind.time }, Heading::East);
            if price != NEVER {
                let price = (price <= MOST_PRICE).then_some(price as u32)?;
                by_terrain[usize::from(id)] = UNSEEN | if kind.plain { PLAIN } else { 0 } | price;
                dearest = dearest.max(price);
            }
        }
        (prices.clock == Clock::Whole).then_some(Self { prices, by_terrain, times, dearest })
    }

    /// Appends the words of a row as they are before the search.
    #[inline(always)]
    fn extend_with_row(&self, words: &mut Vec<u32>, y: usize) {
        let world = self.prices.task.board.world;
        let row = y * world.width()..(y + 1) * world.width();
        let first = words.len();
        words.extend(
            world.terrain_ids()[row.clone()].iter().map(|&id| self.by_terrain[usize::from(id)]),
        );
        // A blocked cell's own time is zero, but not that of a lock that never opens.
        for (word, &time) in
            words[first..].iter_mut().zip(self.times.map_or(&[][..], |times| &times[row]))
        {
            *word += if *word == AMOUNT { 0 } else { time.into() };
        }
    }

    /// The words of all cells, by the board's indices.
    #[inline(always)]
    fn words(&self, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let board = &self.prices.task.board;
        let mut words = meter.with_capacity(board.area())?;
        for y in 0..board.world.height() {
            meter.tick(board.stride() as u64 / 16)?;
            words.resize(board.index(Cell::new(0, y as i32)), AMOUNT);
            self.extend_with_row(&mut words, y);
        }
        words.resize(board.area(), AMOUNT);
        Ok(words)
    }

    /// Returns whether the values stayed small enough. A diagonal step needs `CORNERS` plain cells
    /// beside it. Backward, a cell's value includes its own price.
    #[inline(always)]
    fn search<const STEPS: usize, const CORNERS: u32>(
        &self,
        meter: &mut Meter,
        words: &mut [u32],
    ) -> Result<bool, Stop> {
        let (task, board) = (self.prices.task, &self.prices.task.board);
        let stride = board.stride() as isize;
        let mut buckets = vec![Vec::<u32>::new(); (self.dearest as usize + 1).next_power_of_two()];
        let (last_bucket, mut queued) = (buckets.len() - 1, 0);
        for index in task.sources.iter().map(|&cell| board.index(cell)) {
            if words[index] & UNSEEN != 0 {
                words[index] &= if task.backward { !UNSEEN } else { PLAIN };
                meter.push(&mut buckets[(words[index] & AMOUNT) as usize], index as u32)?;
                queued += 1;
            }
        }
        let (mut batch, mut touched) = (Vec::new(), Vec::new());
        let mut value = 0;
        while queued > 0
            && u64::from(value) <= self.prices.budget.saturating_add(self.dearest.into())
        {
            std::mem::swap(&mut batch, &mut buckets[value as usize & last_bucket]);
            if batch.is_empty() {
                value += 1;
                continue;
            }
            if value + self.dearest >= AMOUNT {
                return Ok(false);
            }
            meter.tick(batch.len() as u64)?;
            if touched.len() <= STEPS * batch.len() {
                touched = meter.zeroed::<[u32; 2]>(2 * STEPS * batch.len())?;
            }
            let mut count = 0;
            for (position, &index) in batch.iter().enumerate() {
                let soon = batch[(position + LOOK_AHEAD).min(batch.len() - 1)] as usize;
                for row in [soon - board.stride(), soon, soon + board.stride()] {
                    prefetch(words, row);
                }
                for heading in &Heading::ALL[..STEPS] {
                    let beside = |dx: i32, dy: i32| {
                        (index as usize).wrapping_add_signed(dx as isize + dy as isize * stride)
                    };
                    let next = beside(heading.dx(), heading.dy());
                    let word = words[next];
                    let mut new = word & UNSEEN != 0;
                    if CORNERS > 0 && heading.is_diagonal() {
                        let plain = |index: usize| u32::from(words[index] & PLAIN != 0);
                        new &= plain(beside(heading.dx(), 0)) + plain(beside(0, heading.dy()))
                            >= CORNERS;
                    }
                    // Whether a cell is new cannot be foreseen, so nothing here branches on it.
                    let settled = std::hint::select_unpredictable(
                        new,
                        word.wrapping_add(value ^ UNSEEN),
                        word,
                    );
                    words[next] = settled;
                    touched[count] = [next as u32, settled];
                    count += usize::from(new);
                }
            }
            for &[index, word] in &touched[..count] {
                meter.push(&mut buckets[word as usize & last_bucket], index)?;
            }
            queued = queued + count - batch.len();
            batch.clear();
        }
        Ok(true)
    }

    /// Turns the words into values in reading order, in place.
    #[inline(always)]
    fn values(&self, meter: &mut Meter, mut words: Vec<u32>) -> Result<Vec<u32>, Stop> {
        let (task, board) = (self.prices.task, &self.prices.task.board);
        let (width, height) = (board.world.width(), board.world.height());
        let budget = self.prices.budget.min(u64::from(AMOUNT) - 1) as u32;
        let mut before = meter.with_capacity(if task.backward { width } else { 0 })?;
        for y in 0..height {
            let first = board.index(Cell::new(0, y as i32));
            words.copy_within(first..first + width, y * width);
            let row = &mut words[y * width..][..width];
            if task.backward {
                before.clear();
                self.extend_with_row(&mut before, y);
                let ids = &board.world.terrain_ids()[y * width..];
                for ((word, price), &id) in row.iter_mut().zip(&before).zip(ids) {
                    *word = if board.kinds[usize::from(id)].walkable {
                        *word - (price & AMOUNT)
                    } else {
                        UNSEEN
                    };
                }
            }
            row.iter_mut().for_each(|word| {
                *word = if *word & !PLAIN <= budget { *word & !PLAIN } else { u32::MAX }
            });
        }
        words.truncate(width * height);
        Ok(words)
    }
}
