//! A field of real times by Meyer and Sanders's Δ-stepping: Dijkstra's search with buckets of some
//! width, within which cells are expanded in any order, and again if their values fall.
//!
//! **Why it is exact.** Each value is always that of some walk, and the search ends only when no
//! step lowers any. So it has the very bits that Dijkstra's search gives. The width matters only to
//! the speed: it is that of a few steps, at which few cells are expanded twice. Where many
//! are, it gives up after linear time. It takes one word for each cell.

use std::borrow::Cow;

use super::penalties::near_charged;
use super::raster::HEXAGON;
use crate::collections::{BitSet, RadixHeap, Ties};
use crate::graph::{Grid, Metric, Timing, Weight};
use crate::model::{Cell, CutCorners, Heading, Moves, Stop, Values};
use crate::platform::{ones, prefetch};
use crate::runtime::Meter;
use crate::task::{Awaited, Task, features};

/// A cell's word sorts as its value does, and has this bit set while the cell waits to be expanded.
const WAITING: u64 = 1;
/// No value is less, so no step enters a cell with this word.
const BLOCKED: u64 = 0;
const UNREACHED: u64 = waiting(f64::INFINITY) - WAITING;
/// The cells that are expanded together: one for each bit of a word.
const CHUNK: usize = 64;
const STEPS_PER_CELL: u64 = 2;

#[inline(always)]
const fn waiting(value: f64) -> u64 {
    2 * value.to_bits() + 2 + WAITING
}

#[inline(always)]
fn value_of(word: u64) -> f64 {
    f64::from_bits((word / 2).wrapping_sub(1))
}

/// The values in reading order, unless the task has other rules than these, or it gives up.
pub(super) fn field(
    meter: &mut Meter,
    task: &Task,
    awaited: Awaited,
) -> Result<Option<Vec<f64>>, Stop> {
    let supported = task.features().is_within(features! {
        Field, Diagonals, UnequalSteps, CellSize, MeanTimes, CornerCutting, VariedTimes,
        SeveralStarts, LeastTime, TimeBudget, Backward, Flow, Seeds, Penalties,
    });
    if !supported || task.order.ignores_time() {
        return Ok(None);
    }
    let values = match CellTimes::of(meter, &task.grid)? {
        CellTimes::Reals(times) => with_times(meter, task, awaited, &times, |time| time),
        CellTimes::Coded(codes, table) => {
            with_times(meter, task, awaited, codes, |code| table[usize::from(code)])
        }
    }?;
    // Whole totals are exact as far as an `f64` holds them.
    let is_exact = |&value: &f64| value < (1_u64 << 53) as f64 || value == f64::INFINITY;
    Ok(values.filter(|values| task.has_real_values() || values.iter().all(is_exact)))
}

/// Those values as a field stores them.
pub(super) fn stored(task: &Task, values: Vec<f64>) -> Values {
    if task.has_real_values() {
        return Values::Real(values);
    }
    // Infinity becomes the greatest `u64`.
    Values::Whole(values.into_iter().map(|value| value as u64).collect())
}

/// The time of each cell, in reading order.
pub(super) enum CellTimes<'g> {
    Reals(Cow<'g, [f64]>),
    /// A byte for each cell, and the time that each byte stands for.
    Coded(&'g [u8], Box<[f64; 256]>),
}

impl<'g> CellTimes<'g> {
    pub fn of(meter: &mut Meter, grid: &'g Grid) -> Result<Self, Stop> {
        let (world, own_times) = (grid.world, grid.world.cell_times());
        if let Some(own_times) = own_times.filter(|_| grid.overrides_cell_times()) {
            let ids = grid.view.bytes();
            let mut times = meter.with_capacity(world.width() * world.height())?;
            times.extend(ids.iter().enumerate().map(|(index, &id)| {
                let terrain = &grid.terrains[usize::from(id)];
                if terrain.timing == Timing::Cell {
                    own_times.get(index)
                } else {
                    terrain.time.as_f64()
                }
            }));
            return Ok(Self::Reals(times.into()));
        }
        if let Some(reals) = own_times.and_then(|times| times.as_reals()) {
            return Ok(Self::Reals(reals.into()));
        }
        if let Some(bytes) = own_times.and_then(|times| times.as_bytes()) {
            return Ok(Self::Coded(bytes, Box::new(std::array::from_fn(|byte| byte as f64))));
        }
        let time = |id: usize| grid.terrains.get(id).map_or(0.0, |terrain| terrain.time.as_f64());
        Ok(Self::Coded(grid.view.bytes(), Box::new(std::array::from_fn(time))))
    }
}

/// How much a step pays of the time of the cell that the search leaves, and of the one it comes to.
pub(super) fn shares(task: &Task, metric: &Metric) -> (f64, f64) {
    match (metric.mean, task.backward) {
        (true, _) => (0.5, 0.5),
        (false, false) => (0.0, 1.0),
        (false, true) => (1.0, 0.0),
    }
}

fn with_times<T: Copy>(
    meter: &mut Meter,
    task: &Task,
    awaited: Awaited,
    codes: &[T],
    time: impl Fn(T) -> f64,
) -> Result<Option<Vec<f64>>, Stop> {
    let (grid, metric) = (&task.grid, Metric::new(task.grid.world.rules()));
    let is_walkable = |id: usize| grid.terrains.get(id).is_some_and(|terrain| terrain.walkable);
    let first_words: [u64; 256] =
        std::array::from_fn(|id| if is_walkable(id) { UNREACHED } else { BLOCKED });
    let mut words = meter.with_capacity(codes.len())?;
    words.extend(grid.view.bytes().iter().map(|&id| first_words[usize::from(id)]));
    let shares = shares(task, &metric);
    let (lengths, width) =
        (Heading::COMPASS.map(|heading| metric.length(heading)), grid.world.width());
    let near_charged = near_charged(meter, grid)?;
    let mut search = Search { task, words, codes, time, width, shares, lengths, near_charged };
    let finished = match (grid.moves, grid.corners) {
        (Moves::Four, _) => search.run::<4, 0>(meter, awaited),
        (Moves::Eight | Moves::Octile, CutCorners::Always) => search.run::<8, 0>(meter, awaited),
        (Moves::Eight | Moves::Octile, CutCorners::One) => search.run::<8, 1>(meter, awaited),
        (Moves::Eight | Moves::Octile, CutCorners::Never) => search.run::<8, 2>(meter, awaited),
        (Moves::Hex, _) => search.run::<HEXAGON, 0>(meter, awaited),
    }?;
    // The word of a blocked cell gives NaN.
    let budget = task.order.max_time.as_f64();
    let affordable =
        |word| Some(value_of(word)).filter(|&value| value <= budget).unwrap_or(f64::INFINITY);
    Ok(finished.then(|| search.words.into_iter().map(affordable).collect()))
}

struct Search<'s, T, F> {
    task: &'s Task<'s>,
    /// In reading order, as are the `codes` of which `time` gives the cells' times.
    words: Vec<u64>,
    codes: &'s [T],
    time: F,
    width: usize,
    shares: (f64, f64),
    /// By heading.
    lengths: [f64; 8],
    near_charged: Option<BitSet>,
}

/// Offers a value to a cell, and returns whether that lowers it. Since that cannot be foreseen,
/// nothing branches on it.
#[inline(always)]
fn relax(word: &mut u64, offered: u64) -> bool {
    let is_lower = offered < *word;
    *word = std::hint::select_unpredictable(is_lower, offered, *word);
    is_lower
}

impl<T: Copy, F: Fn(T) -> f64> Search<'_, T, F> {
    /// Returns whether it came to its end. A cell has so many `STEPS`, and a diagonal one
    /// needs `CORNERS` walkable cells beside it.
    fn run<const STEPS: usize, const CORNERS: u32>(
        &mut self,
        meter: &mut Meter,
        mut awaited: Awaited,
    ) -> Result<bool, Stop> {
        let (task, width, area) = (self.task, self.width, self.words.len());
        let (buckets_per_unit, budget) = (1.0 / self.bucket_width(), task.order.max_time.as_f64());
        // Adding 2⁵² rounds to a whole number, and the bits of the sum rise with it.
        let bucket = |value: f64| (value * buckets_per_unit + (1_u64 << 52) as f64).to_bits();
        let last_bucket = bucket(budget);
        let mut queue = RadixHeap::<Weight, u32>::default();
        queue.reset(Ties::Oldest);
        for (position, cell) in task.sources.iter().enumerate() {
            let (index, value) =
                (cell.y as usize * width + cell.x as usize, task.seed(position).value.as_f64());
            self.words[index] = self.words[index].min(waiting(value));
            queue.push(meter, Weight::whole(bucket(value)), index as u32)?;
        }
        meter.expect(STEPS_PER_CELL * area as u64);
        let offsets =
            Heading::COMPASS.map(|heading| (heading.dy() * width as i32 + heading.dx()) as u32);
        let (mut batch, mut expanded) = (Vec::new(), 0);
        let (mut due, mut improved) = ([0; CHUNK], [(0, 0); 8 * CHUNK]);
        // Each stage goes over a whole chunk and hands on bits. If where it wrote depended on what
        // it had just read, the processor could not work on several cells at once.
        while queue.pop_all(meter, &mut batch)? {
            let value =
                |cell: Cell| value_of(self.words[cell.y as usize * width + cell.x as usize]);
            if awaited.are_settled(|cell| Weight::whole(bucket(value(cell))) < queue.floor()) {
                break;
            }
            for chunk in batch.chunks(CHUNK) {
                let count = self.take_waiting(chunk, &mut due);
                let mut lowered = [0; CHUNK];
                for position in 0..count {
                    lowered[position] = self.expand::<STEPS, CORNERS>(due[position] as usize);
                }
                let mut found = 0;
                for (group, &bytes) in lowered.as_chunks().0[..count.div_ceil(8)].iter().enumerate()
                {
                    for bit in ones(u64::from_le_bytes(bytes)) {
                        let index =
                            due[(8 * group + bit / 8) % CHUNK].wrapping_add(offsets[bit % 8]);
                        improved[found % improved.len()] =
                            (bucket(value_of(self.words[index as usize])), index);
                        found += 1;
                    }
                }
                for &(bucket, index) in &improved[..found] {
                    if bucket <= last_bucket {
                        queue.push(meter, Weight::whole(bucket), index)?;
                    }
                }
                expanded += count;
                meter.tick(STEPS_PER_CELL * count as u64)?;
            }
            if expanded / 4 > area {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lists the cells of a chunk that wait, and returns how many they are. A cell is queued each
    /// time that it improves, and waits only until its first turn.
    #[inline(always)]
    fn take_waiting(&mut self, chunk: &[u32], due: &mut [u32; CHUNK]) -> usize {
        let (mut waits, mut count) = (0, 0);
        for (position, &index) in chunk.iter().enumerate() {
            let word = &mut self.words[index as usize];
            waits |= (*word & WAITING) << position;
            *word &= !WAITING;
        }
        for position in ones(waits) {
            let index = chunk[position] as usize;
            (due[count % CHUNK], count) = (index as u32, count + 1);
            let (above, below) = (index.wrapping_sub(self.width), index + self.width);
            prefetch(&self.words, above);
            prefetch(&self.words, below);
            prefetch(self.codes, above);
            prefetch(self.codes, index);
            prefetch(self.codes, below);
        }
        count
    }

    /// Returns a bit for each heading in which it has lowered a neighbour.
    #[inline(always)]
    fn expand<const STEPS: usize, const CORNERS: u32>(&mut self, index: usize) -> u8 {
        let width = self.width;
        let (row, column) = (index as u32 / width as u32, (index as u32 % width as u32) as usize);
        let is_at_border = column == 0
            || column + 1 == width
            || index < width
            || index + width >= self.words.len();
        if is_at_border || self.near_charged.as_ref().is_some_and(|cells| cells.contains(index)) {
            return self.expand_by_grid(index);
        }
        let (corner, span) = (index - width - 1, 2 * width + 3);
        let (words, codes) = (&mut self.words[corner..][..span], &self.codes[corner..][..span]);
        let at = |dx: i32, dy: i32| (dy + 1) as usize * width + (dx + 1) as usize;
        let (value, own_share) =
            (value_of(words[at(0, 0)]), (self.time)(codes[at(0, 0)]) * self.shares.0);
        let mut lowered = 0;
        let cell = Cell::new(column as i32, row as i32);
        let headings = match &self.task.grid.hexagons {
            Some(hexagons) if STEPS == HEXAGON => &hexagons.steps()[hexagons.parity(cell)],
            _ => &Heading::COMPASS[..STEPS],
        };
        for &heading in headings {
            let (dx, dy) = (heading.dx(), heading.dy());
            let time = own_share + (self.time)(codes[at(dx, dy)]) * self.shares.1;
            let mut offered = waiting(value + time * self.lengths[heading as usize]);
            if CORNERS > 0 && heading.is_diagonal() {
                let open =
                    u32::from(words[at(dx, 0)] != BLOCKED) + u32::from(words[at(0, dy)] != BLOCKED);
                offered = std::hint::select_unpredictable(open >= CORNERS, offered, UNREACHED);
            }
            lowered |= u8::from(relax(&mut words[at(dx, dy)], offered)) << heading as u8;
        }
        lowered
    }

    #[cold]
    fn expand_by_grid(&mut self, index: usize) -> u8 {
        let mut lowered = 0;
        let (grid, value) = (&self.task.grid, value_of(self.words[index]));
        for edge in grid.steps(grid.node(grid.world.cell_at(index)), self.task.backward) {
            let Cell { x, y } = edge.far.cell;
            let next = y as usize * self.width + x as usize;
            let offered = waiting(value + grid.step_time(&edge).as_f64());
            lowered |= u8::from(relax(&mut self.words[next], offered)) << edge.heading as u8;
        }
        lowered
    }

    /// The time of three usual steps in a sample of the map, but not of very many fast ones.
    fn bucket_width(&self) -> f64 {
        const SAMPLE: usize = 1021;
        let indices = (0..self.words.len()).step_by((self.words.len() / SAMPLE) | 1);
        let times = indices
            .filter(|&index| self.words[index] != BLOCKED)
            .map(|index| (self.time)(self.codes[index]));
        let mut times: Vec<_> = times.filter(|&time| time > 0.0).collect();
        times.sort_unstable_by(f64::total_cmp);
        let tenths = |tenths: usize| times.get(times.len() * tenths / 10).copied().unwrap_or(1.0);
        let time = f64::min(3.0 * tenths(5), 256.0 * tenths(1));
        // Its inverse must be finite.
        (time * self.lengths[0].min(self.lengths[1])).max(f64::MIN_POSITIVE)
    }
}
