//! A field of real times by Meyer and Sanders's Δ-stepping: Dijkstra's search with buckets of some
//! width, within which cells are expanded in any order, and again if their values fall.
//!
//! **Why it is exact.** Each value is always that of some walk, and the search ends only when no
//! step lowers any. So it has the very bits that Dijkstra's search gives. The width matters only to
//! the speed: it is about that of a short step, so that few cells are expanded twice. Where many
//! are, it gives up after linear time. It takes one word for each cell.

use crate::collections::{RadixHeap, Ties};
use crate::graph::{Metric, Weight};
use crate::model::{Cell, CutCorners, Heading, Moves, Stop, Values};
use crate::platform::prefetch;
use crate::runtime::Meter;
use crate::task::{Task, features};

/// A cell's word sorts as its value does, and has this bit set while the cell waits to be expanded.
const WAITING: u64 = 1;
/// No value is less, so no step enters a cell with this word.
const BLOCKED: u64 = 0;
const UNREACHED: u64 = waiting(f64::INFINITY) - WAITING;
/// The cells that are expanded together, and the most neighbours that those can improve.
const CHUNK: usize = 64;
const MOST_IMPROVED: usize = 8 * CHUNK;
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
pub(super) fn field(meter: &mut Meter, task: &Task) -> Result<Option<Values>, Stop> {
    let supported = task.features().is_within(features! {
        Field, Diagonals, UnequalSteps, CellSize, MeanTimes, CornerCutting, VariedTimes,
        SeveralStarts, LeastTime, TimeBudget, Backward, Flow, Seeds,
    });
    let (grid, own_times) = (&task.grid, task.grid.world.cell_times());
    if !supported || task.order.ignores_time() {
        return Ok(None);
    }
    let values = if let Some(reals) = own_times.and_then(|times| times.as_reals()) {
        with_times(meter, task, reals, |time| time)
    } else {
        let bytes = own_times.and_then(|times| times.as_bytes());
        let of_terrain =
            |id: usize| grid.terrains.get(id).map_or(0.0, |terrain| terrain.time.as_f64());
        let table: [f64; 256] =
            std::array::from_fn(
                |byte| if bytes.is_some() { byte as f64 } else { of_terrain(byte) },
            );
        with_times(meter, task, bytes.unwrap_or(grid.world.terrain_ids()), |byte| {
            table[usize::from(byte)]
        })
    }?;
    if task.has_real_values() {
        return Ok(values.map(Values::Real));
    }
    // Whole totals are exact as far as an `f64` holds them. Infinity becomes the greatest `u64`.
    let is_exact = |&value: &f64| value < (1_u64 << 53) as f64 || value == f64::INFINITY;
    let exact = values.filter(|values| values.iter().all(is_exact));
    Ok(exact.map(|values| Values::Whole(values.into_iter().map(|value| value as u64).collect())))
}

fn with_times<T: Copy>(
    meter: &mut Meter,
    task: &Task,
    codes: &[T],
    time: impl Fn(T) -> f64,
) -> Result<Option<Vec<f64>>, Stop> {
    let (grid, metric) = (&task.grid, Metric::new(task.grid.world.rules()));
    let is_walkable = |id: usize| grid.terrains.get(id).is_some_and(|terrain| terrain.walkable);
    let first_words: [u64; 256] =
        std::array::from_fn(|id| if is_walkable(id) { UNREACHED } else { BLOCKED });
    let mut words = meter.with_capacity(codes.len())?;
    words.extend(grid.world.terrain_ids().iter().map(|&id| first_words[usize::from(id)]));
    let shares = match (metric.mean, task.backward) {
        (true, _) => (0.5, 0.5),
        (false, false) => (0.0, 1.0),
        (false, true) => (1.0, 0.0),
    };
    let (lengths, width) = (Heading::ALL.map(|heading| metric.length(heading)), grid.world.width());
    let mut search = Search { task, words, codes, time, width, shares, lengths };
    let finished = match (grid.moves, grid.corners) {
        (Moves::Four, _) => search.run::<4, 0>(meter),
        (_, CutCorners::Always) => search.run::<8, 0>(meter),
        (_, CutCorners::One) => search.run::<8, 1>(meter),
        (_, CutCorners::Never) => search.run::<8, 2>(meter),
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
    /// How much a step pays of the time of the cell that is expanded, and of its neighbour's.
    shares: (f64, f64),
    /// By heading.
    lengths: [f64; 8],
}

/// The cells whose values have fallen.
struct Improved {
    indices: [u32; MOST_IMPROVED],
    count: usize,
}

impl Improved {
    /// Offers a value to a cell. Whether that lowers it cannot be foreseen, so nothing branches on it.
    #[inline(always)]
    fn relax(&mut self, word: &mut u64, index: usize, offered: u64) {
        self.indices[self.count % MOST_IMPROVED] = index as u32;
        self.count += usize::from(offered < *word);
        *word = std::hint::select_unpredictable(offered < *word, offered, *word);
    }
}

impl<T: Copy, F: Fn(T) -> f64> Search<'_, T, F> {
    /// Returns whether it came to its end. A step has one of the first `STEPS` headings, and a
    /// diagonal one needs `CORNERS` walkable cells beside it.
    fn run<const STEPS: usize, const CORNERS: u32>(
        &mut self,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (task, width, area) = (self.task, self.width, self.words.len());
        let (buckets_per_unit, budget) = (1.0 / self.bucket_width(), task.order.max_time.as_f64());
        let bucket = |value: f64| Weight::whole((value * buckets_per_unit) as i64 as u64);
        let mut queue = RadixHeap::<Weight, u32>::default();
        queue.reset(Ties::Oldest);
        for (position, cell) in task.sources.iter().enumerate() {
            let (index, value) =
                (cell.y as usize * width + cell.x as usize, task.seed(position).value.as_f64());
            self.words[index] = self.words[index].min(waiting(value));
            queue.push(meter, bucket(value), index as u32)?;
        }
        meter.expect(STEPS_PER_CELL * area as u64);
        let (mut batch, mut due, mut expanded) = (Vec::new(), [0; CHUNK], 0);
        let mut improved = Improved { indices: [0; _], count: 0 };
        while queue.pop_all(meter, &mut batch)? {
            for chunk in batch.chunks(CHUNK) {
                // A cell is queued each time that it improves, and waits only until its first turn.
                let mut count = 0;
                for &index in chunk {
                    let word = &mut self.words[index as usize];
                    due[count % CHUNK] = index as usize;
                    count += (*word & WAITING) as usize;
                    *word &= !WAITING;
                }
                for &index in &due[..count] {
                    for row in [index.wrapping_sub(width), index, index + width] {
                        prefetch(&self.words, row);
                        prefetch(self.codes, row);
                    }
                }
                improved.count = 0;
                due[..count]
                    .iter()
                    .for_each(|&index| self.expand::<STEPS, CORNERS>(index, &mut improved));
                for &index in &improved.indices[..improved.count] {
                    let value = value_of(self.words[index as usize]);
                    if value <= budget {
                        queue.push(meter, bucket(value), index)?;
                    }
                }
                expanded += count;
                meter.tick(STEPS_PER_CELL * count as u64)?;
            }
            if expanded / 3 > area {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn expand<const STEPS: usize, const CORNERS: u32>(
        &mut self,
        index: usize,
        improved: &mut Improved,
    ) {
        let width = self.width;
        let column = (index as u32 % width as u32) as usize;
        if column == 0 || column + 1 == width || index < width || index + width >= self.words.len()
        {
            return self.expand_at_border(index, improved);
        }
        let (corner, span) = (index - width - 1, 2 * width + 3);
        let (words, codes) = (&mut self.words[corner..][..span], &self.codes[corner..][..span]);
        let at = |dx: i32, dy: i32| (dy + 1) as usize * width + (dx + 1) as usize;
        let (value, own_share) =
            (value_of(words[at(0, 0)]), (self.time)(codes[at(0, 0)]) * self.shares.0);
        for heading in &Heading::ALL[..STEPS] {
            let (dx, dy) = (heading.dx(), heading.dy());
            let time = own_share + (self.time)(codes[at(dx, dy)]) * self.shares.1;
            let mut offered = waiting(value + time * self.lengths[*heading as usize]);
            if CORNERS > 0 && heading.is_diagonal() {
                let open =
                    u32::from(words[at(dx, 0)] != BLOCKED) + u32::from(words[at(0, dy)] != BLOCKED);
                offered = std::hint::select_unpredictable(open >= CORNERS, offered, UNREACHED);
            }
            improved.relax(&mut words[at(dx, dy)], corner + at(dx, dy), offered);
        }
    }

    #[cold]
    fn expand_at_border(&mut self, index: usize, improved: &mut Improved) {
        let (grid, value) = (&self.task.grid, value_of(self.words[index]));
        for edge in grid.edges(grid.node(grid.world.cell_at(index)), self.task.backward) {
            let Cell { x, y } = edge.far.cell;
            let next = y as usize * self.width + x as usize;
            improved.relax(
                &mut self.words[next],
                next,
                waiting(value + grid.step_time(&edge).as_f64()),
            );
        }
    }

    /// The time of a short step across the faster cells of a sample.
    fn bucket_width(&self) -> f64 {
        const SAMPLE: usize = 1021;
        let indices = (0..self.words.len()).step_by(self.words.len() / SAMPLE | 1);
        let times = indices
            .filter(|&index| self.words[index] != BLOCKED)
            .map(|index| (self.time)(self.codes[index]));
        let mut times: Vec<_> = times.filter(|&time| time > 0.0).collect();
        times.sort_unstable_by(f64::total_cmp);
        let time = times.get(times.len() / 10).copied().unwrap_or(1.0);
        time * self.lengths[0].min(self.lengths[1])
    }
}
