//! A field of real times by Meyer and Sanders's Δ-stepping: Dijkstra's search with buckets of some
//! width, within which cells are expanded in any order, and again if their values fall.
//!
//! **Why it is exact.** Each value is always that of some walk, and the search ends only when no
//! step lowers any. So it has the very bits that Dijkstra's search gives. The width matters only to
//! the speed: it is that of a few steps, at which few cells are expanded twice. Where many
//! are, it gives up after linear time. It takes one word for each cell.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use super::penalties::near_charged;
use super::raster::HEXAGON;
use crate::collections::{BitSet, RadixHeap, Ties};
use crate::graph::{Grid, Metric, Slopes, Timing, Weight, knight_time};
use crate::model::{Cell, CutCorners, Heading, Lengths, Moves, Stop, Values};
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
/// Stands for the corners that a search has in its field, where one copy of a loop serves them all.
const ANY_CORNERS: u32 = u32::MAX;

/// For each cell of a chunk, a bit for each heading in which it has lowered another: those of the
/// compass, and then the knight's.
type Lowered = [[u8; CHUNK]; 2];

#[inline(always)]
const fn waiting(value: f64) -> u64 {
    // What is offered to a cell with no height may be NaN, and have any bits.
    (value.to_bits() << 1).wrapping_add(2 + WAITING)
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
        SeveralStarts, LeastTime, TimeBudget, Backward, Flow, Seeds, Penalties, Knights, Relief,
        Cliffs, Wraps,
    });
    let is_known = task.grid.hexagons.is_none() || task.grid.topography.is_none();
    if !supported || !is_known || task.order.ignores_time() {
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
    let (flat, topography) =
        ([Heading::ALL.map(|heading| metric.length(heading))], grid.topography.as_deref());
    let mut search = Search {
        task,
        words,
        codes,
        time,
        width: grid.world.width(),
        shares: shares(task, &metric),
        lengths: topography.map_or(&flat, |it| &it.lengths),
        heights: topography.map_or(&[], |it| it.heights),
        slopes: topography.map_or(Slopes::LEVEL, |it| it.slopes),
        corners: match grid.corners {
            _ if grid.moves == Moves::Four => 3,
            CutCorners::Always => 0,
            CutCorners::One => 1,
            CutCorners::Never => 2,
        },
        near_charged: near_charged(meter, grid)?,
        across_edges: Vec::new(),
    };
    let expand = match (grid.moves, search.corners, !search.heights.is_empty()) {
        (Moves::Hex, ..) => Search::expand_all::<HEXAGON, 0, false>,
        (Moves::Sixteen, _, true) => Search::expand_all::<16, ANY_CORNERS, true>,
        (Moves::Sixteen, _, false) => Search::expand_all::<16, ANY_CORNERS, false>,
        (Moves::Four | Moves::Eight | Moves::Octile, _, true) => {
            Search::expand_all::<8, ANY_CORNERS, true>
        }
        (Moves::Four, ..) => Search::expand_all::<4, 0, false>,
        (Moves::Eight | Moves::Octile, 0, _) => Search::expand_all::<8, 0, false>,
        (Moves::Eight | Moves::Octile, 1, _) => Search::expand_all::<8, 1, false>,
        (Moves::Eight | Moves::Octile, ..) => Search::expand_all::<8, 2, false>,
    };
    let finished = search.run(meter, awaited, expand)?;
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
    /// Those of each row, or of all.
    lengths: &'s [Lengths],
    /// It is empty unless the `slopes` count.
    heights: &'s [f64],
    slopes: Slopes,
    /// How many of the two cells beside a diagonal must be walkable. With four moves, more than there are.
    corners: u32,
    near_charged: Option<BitSet>,
    /// The cells that a move across joined edges has lowered, and that are yet to be queued.
    across_edges: Vec<u32>,
}

/// Offers a value to a cell, and returns whether that lowers it. Since that cannot be foreseen,
/// nothing branches on it.
#[inline(always)]
fn relax(word: &mut u64, offered: u64) -> bool {
    let is_lower = offered < *word;
    *word = select_unpredictable(is_lower, offered, *word);
    is_lower
}

impl<T: Copy, F: Fn(T) -> f64> Search<'_, T, F> {
    /// Returns whether it came to its end.
    fn run(
        &mut self,
        meter: &mut Meter,
        mut awaited: Awaited,
        expand: fn(&mut Self, &[u32], &mut Lowered),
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
            Heading::ALL.map(|heading| (heading.dy() * width as i32 + heading.dx()) as u32);
        let offsets = &offsets.as_chunks::<8>().0[..task.grid.headings().len().div_ceil(8)];
        let (mut batch, mut expanded) = (Vec::new(), 0);
        let (mut due, mut improved) = ([0; CHUNK], [(0, 0); Heading::ALL.len() * CHUNK]);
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
                let (mut lowered, mut found) = ([[0; CHUNK]; 2], 0);
                expand(self, &due[..count], &mut lowered);
                let mut note = |index: u32| {
                    improved[found % improved.len()] =
                        (bucket(value_of(self.words[index as usize])), index);
                    found += 1;
                };
                for (lowered, offsets) in lowered.iter().zip(offsets) {
                    let groups = &lowered.as_chunks().0[..count.div_ceil(8)];
                    for (group, &bytes) in groups.iter().enumerate() {
                        for bit in ones(u64::from_le_bytes(bytes)) {
                            note(due[(8 * group + bit / 8) % CHUNK].wrapping_add(offsets[bit % 8]));
                        }
                    }
                }
                self.across_edges.drain(..).for_each(note);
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
            if !self.heights.is_empty() {
                [above, index, below].into_iter().for_each(|near| prefetch(self.heights, near));
            }
        }
        count
    }

    /// A cell has so many `STEPS`, of which a diagonal needs `CORNERS` walkable cells beside it.
    fn expand_all<const STEPS: usize, const CORNERS: u32, const SLOPES: bool>(
        &mut self,
        cells: &[u32],
        [adjacent, knights]: &mut Lowered,
    ) {
        for (position, &index) in cells.iter().enumerate().take(CHUNK) {
            let [low, high] = self.expand::<STEPS, CORNERS, SLOPES>(index as usize).to_le_bytes();
            adjacent[position] = low;
            if STEPS > Heading::COMPASS.len() {
                knights[position] = high;
            }
        }
    }

    /// Returns a bit for each heading in which it has lowered a cell.
    #[inline(always)]
    fn expand<const STEPS: usize, const CORNERS: u32, const SLOPES: bool>(
        &mut self,
        index: usize,
    ) -> u16 {
        let (width, reach) = (self.width, if STEPS > Heading::COMPASS.len() { 2 } else { 1 });
        let (row, column) = (index as u32 / width as u32, (index as u32 % width as u32) as usize);
        let is_at_border = column < reach
            || column + reach >= width
            || index < reach * width
            || index + reach * width >= self.words.len();
        if is_at_border || self.near_charged.as_ref().is_some_and(|cells| cells.contains(index)) {
            return self.expand_by_grid(index);
        }
        let (corner, span) = (index - reach * (width + 1), 2 * reach * (width + 1) + 1);
        let (words, codes) = (&mut self.words[corner..][..span], &self.codes[corner..][..span]);
        let heights = if SLOPES { &self.heights[corner..][..span] } else { &[] };
        let lengths = &self.lengths[(row as usize).min(self.lengths.len() - 1)];
        let at =
            |dx: i32, dy: i32| (dy + reach as i32) as usize * width + (dx + reach as i32) as usize;
        let time_at = |dx, dy| (self.time)(codes[at(dx, dy)]);
        let (value, own_time) = (value_of(words[at(0, 0)]), time_at(0, 0));
        let (shares, slopes) = (self.shares, self.slopes);
        let corners = if CORNERS == ANY_CORNERS { self.corners } else { CORNERS };
        let sign = if self.task.backward { -1.0 } else { 1.0 };
        let cell = Cell::new(column as i32, row as i32);
        let headings = match &self.task.grid.hexagons {
            Some(hexagons) if STEPS == HEXAGON => &hexagons.steps()[hexagons.parity(cell)],
            _ => &Heading::ALL[..STEPS],
        };
        let mut lowered = 0;
        for &heading in headings {
            let (dx, dy, length) = (heading.dx(), heading.dy(), lengths[heading as usize]);
            let open = |dx, dy| u32::from(words[at(dx, dy)] != BLOCKED);
            let (time, mut is_clear) = if STEPS > Heading::COMPASS.len() && heading.is_knight() {
                let [(ax, ay), (bx, by)] = heading.crossed();
                let crossed = [time_at(ax, ay), time_at(bx, by)];
                (
                    knight_time([own_time, time_at(dx, dy)], crossed),
                    open(ax, ay) & open(bx, by) == 1,
                )
            } else {
                let cuts_no_corner = CORNERS == 0 || !heading.is_diagonal();
                let is_clear = cuts_no_corner || open(dx, 0) + open(0, dy) >= corners;
                (own_time * shares.0 + time_at(dx, dy) * shares.1, is_clear)
            };
            let mut time = time * length;
            if SLOPES {
                let climb = sign * (heights[at(dx, dy)] - heights[at(0, 0)]);
                is_clear &= !slopes.is_too_steep(length, climb);
                time = slopes.time(time, length, climb);
            }
            let offered = select_unpredictable(is_clear, waiting(value + time), UNREACHED);
            lowered |= u16::from(relax(&mut words[at(dx, dy)], offered)) << heading as u8;
        }
        lowered
    }

    #[cold]
    fn expand_by_grid(&mut self, index: usize) -> u16 {
        let mut lowered = 0;
        let (grid, value) = (&self.task.grid, value_of(self.words[index]));
        for edge in grid.steps(grid.node(grid.world.cell_at(index)), self.task.backward) {
            let Cell { x, y } = edge.far.cell;
            let next = y as usize * self.width + x as usize;
            if !relax(&mut self.words[next], waiting(value + grid.step_time(&edge).as_f64())) {
                continue;
            } else if edge.far.cell == edge.near.cell.step(edge.heading) {
                lowered |= 1 << edge.heading as u8;
            } else {
                self.across_edges.push(next as u32);
            }
        }
        lowered
    }

    /// The time of three usual steps in a sample of the map, but not of very many fast ones.
    fn bucket_width(&self) -> f64 {
        const SAMPLE: usize = 1021;
        let lengths = &self.lengths[self.lengths.len() / 4];
        let length = lengths[Heading::East as usize].min(lengths[Heading::South as usize]);
        let climb = |index: usize| Some(self.heights.get(index + 1)? - self.heights[index]);
        let time = |index: usize| {
            let level = (self.time)(self.codes[index]) * length;
            self.slopes.time(level, length, climb(index).unwrap_or(0.0))
        };
        let indices = (0..self.words.len()).step_by((self.words.len() / SAMPLE) | 1);
        let times = indices.filter(|&index| self.words[index] != BLOCKED).map(time);
        let mut times: Vec<_> = times.filter(|&time| time > 0.0).collect();
        times.sort_unstable_by(f64::total_cmp);
        let tenths =
            |tenths: usize| times.get(times.len() * tenths / 10).copied().unwrap_or(length);
        // Its inverse must be finite.
        f64::min(3.0 * tenths(5), 256.0 * tenths(1)).max(f64::MIN_POSITIVE)
    }
}
