//! A field of real times by Meyer and Sanders's Δ-stepping: Dijkstra's search with buckets of some
//! width, within which cells are expanded in any order, and again if their values fall.
//!
//! **Why it is exact.** Each value is always that of some walk, and the search ends only when no
//! step lowers any. So it has the very bits that Dijkstra's search gives. The width matters only to
//! the speed: it is that of a few steps, at which few cells are expanded twice. Where many
//! are, it gives up after linear time. It takes one number for each cell.

use fearless_simd::{Level, Simd};

use super::cell_times::CellTimes;
use super::parents::Parents;
use super::surface::{BLOCKED, ByHeading, Surface};
use super::tight;
use crate::collections::{RadixHeap, Ties};
use crate::model::{Cell, Heading, Stop, Values};
use crate::platform::{ones, vectorized};
use crate::runtime::Meter;
use crate::task::{Awaited, Task, features};

/// The cells that are expanded together: one for each bit of a word.
const CHUNK: usize = 64;
const MOST_OFFERS: usize = Heading::ALL.len() * CHUNK;
const STEPS_PER_CELL: u64 = 2;

/// The values in reading order, and the parents of the cells if those are wanted.
type Found = (Values, Option<Parents>);

/// It finds nothing if the task has other rules than these, or if it gives up.
pub(super) fn field(
    meter: &mut Meter,
    level: Level,
    task: &Task,
    awaited: Awaited,
    wants_parents: bool,
) -> Result<Option<Found>, Stop> {
    let supported = task.features().is_within(features! {
        Field, Diagonals, UnequalSteps, CellSize, MeanTimes, CornerCutting, VariedTimes,
        SeveralStarts, LeastTime, TimeBudget, Backward, Flow, Seeds, Penalties, Knights, Relief,
        Cliffs, Wraps,
    });
    let is_known = task.grid.hexagons.is_none() || task.grid.topography.is_none();
    if !supported || !is_known || task.order.ignores_time() {
        return Ok(None);
    }
    let (grid, backward) = (&task.grid, task.backward);
    match CellTimes::of(meter, grid)? {
        CellTimes::Reals(times) => {
            let surface = Surface::new(meter, grid, backward, &times, |time| time)?;
            Search::new(meter, level, task, surface)?.finish(meter, awaited, wants_parents)
        }
        CellTimes::Coded(codes, table) => {
            let surface =
                Surface::new(meter, grid, backward, codes, |code| table[usize::from(code)])?;
            Search::new(meter, level, task, surface)?.finish(meter, awaited, wants_parents)
        }
    }
}

struct Search<'s, T, F> {
    task: &'s Task<'s>,
    level: Level,
    surface: Surface<'s, T, F>,
    /// In reading order. A cell's has a minus sign while it waits to be expanded.
    values: Vec<f64>,
}

/// Some cells that are being expanded, and what they offer.
struct Chunk {
    count: usize,
    cells: [u32; CHUNK],
    offers: [ByHeading; CHUNK],
    /// For each cell, a bit for each heading in which its offer is lower: those of the compass, and then the knight's.
    lower: [[u8; CHUNK]; 2],
    /// The lower offers of the cells that the surface does not take, each with the cell that it goes to.
    others: Vec<(u32, f64)>,
}

impl<'s, T: Copy, F: Fn(T) -> f64> Search<'s, T, F> {
    fn new(
        meter: &mut Meter,
        level: Level,
        task: &'s Task,
        surface: Surface<'s, T, F>,
    ) -> Result<Self, Stop> {
        let (grid, ids) = (&task.grid, task.grid.view.bytes());
        let is_walkable = |id: usize| grid.terrains.get(id).is_some_and(|terrain| terrain.walkable);
        let first_values: [f64; 256] =
            std::array::from_fn(|id| if is_walkable(id) { f64::INFINITY } else { BLOCKED });
        let mut values = meter.with_capacity(ids.len())?;
        values.extend(ids.iter().map(|&id| first_values[usize::from(id)]));
        Ok(Self { task, level, surface, values })
    }

    fn finish(
        mut self,
        meter: &mut Meter,
        awaited: Awaited,
        wants_parents: bool,
    ) -> Result<Option<Found>, Stop> {
        if !self.run(meter, awaited)? {
            return Ok(None);
        }
        let Self { task, level, surface, values } = self;
        let budget = task.order.max_time.as_f64();
        let affordable =
            |value: f64| if value.abs() <= budget { value.abs() } else { f64::INFINITY };
        let values: Vec<_> = values.into_iter().map(affordable).collect();
        let parents = || vectorized!(level, _ => tight::of_reals(meter, task, &surface, &values));
        let parents = wants_parents.then(parents).transpose()?;
        if task.has_real_values() {
            return Ok(Some((Values::Real(values), parents)));
        }
        // Whole totals are exact as far as an `f64` holds them. Infinity becomes the greatest `u64`.
        let is_exact = |&value: &u64| value < 1 << 53 || value == u64::MAX;
        let values: Vec<_> = values.into_iter().map(|value| value as u64).collect();
        Ok(values.iter().all(is_exact).then_some((Values::Whole(values), parents)))
    }

    /// Returns whether it came to its end.
    fn run(&mut self, meter: &mut Meter, mut awaited: Awaited) -> Result<bool, Stop> {
        let (task, width, area) = (self.task, self.surface.width, self.values.len());
        let (buckets_per_unit, budget) = (1.0 / self.bucket_width(), task.order.max_time.as_f64());
        // Adding 2⁵² rounds to a whole number, and the bits of the sum rise with it.
        let bucket = |value: f64| (value.abs() * buckets_per_unit + (1_u64 << 52) as f64).to_bits();
        let last_bucket = bucket(budget);
        let index_of = |cell: Cell| cell.y as usize * width + cell.x as usize;
        let mut queue = RadixHeap::<u64, u32>::default();
        queue.reset(Ties::Oldest);
        for (position, &cell) in task.sources.iter().enumerate() {
            let (index, value) = (index_of(cell), task.seed(position).value.as_f64());
            if value < self.values[index].abs() {
                self.values[index] = -value;
                queue.push(meter, bucket(value), index as u32)?;
            }
        }
        meter.expect(STEPS_PER_CELL * area as u64);
        let offsets = Heading::ALL.map(|heading| heading.offset(width) as u32);
        let offsets = &offsets.as_chunks::<8>().0[..self.surface.groups.div_ceil(2)];
        let (mut batch, mut expanded) = (Vec::new(), 0);
        let mut improved = [(0, 0); MOST_OFFERS];
        let mut chunk = Chunk {
            count: 0,
            cells: [0; CHUNK],
            offers: [ByHeading::default(); CHUNK],
            lower: [[0; CHUNK]; 2],
            others: Vec::new(),
        };
        // Each stage goes over a whole chunk and hands on bits. If where it wrote depended on what
        // it had just read, the processor could not work on several cells at once.
        while queue.pop_all(meter, &mut batch)? {
            if awaited.are_settled(|cell| bucket(self.values[index_of(cell)]) < queue.floor()) {
                break;
            }
            for queued in batch.chunks(CHUNK) {
                vectorized!(self.level, simd => match self.surface.groups {
                    1 => self.expand::<_, 1>(simd, queued, &mut chunk),
                    2 => self.expand::<_, 2>(simd, queued, &mut chunk),
                    _ => self.expand::<_, 4>(simd, queued, &mut chunk),
                });
                let found = self.lower(&mut chunk, offsets, bucket, &mut improved);
                for &(bucket, index) in &improved[..found] {
                    if bucket <= last_bucket {
                        queue.push(meter, bucket, index)?;
                    }
                }
                expanded += chunk.count;
                meter.tick(STEPS_PER_CELL * chunk.count as u64)?;
            }
            if expanded / 4 > area {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes a chunk of the `queued` cells that wait. A cell is queued each time that it improves,
    /// and waits only until its first turn.
    #[inline(always)]
    fn expand<S: Simd, const GROUPS: usize>(&mut self, simd: S, queued: &[u32], chunk: &mut Chunk) {
        let (mut waits, mut count) = (0, 0);
        for (position, &index) in queued.iter().enumerate() {
            let value = &mut self.values[index as usize];
            waits |= u64::from(value.is_sign_negative()) << position;
            *value = value.abs();
        }
        for position in ones(waits) {
            (chunk.cells[count % CHUNK], count) = (queued[position], count + 1);
            self.surface.prefetch::<GROUPS>(&self.values, queued[position] as usize);
        }
        (chunk.count, chunk.lower) = (count, [[0; CHUNK]; 2]);
        for position in 0..count.min(CHUNK) {
            let (index, offers) = (chunk.cells[position] as usize, &mut chunk.offers[position]);
            match self.surface.offer::<S, GROUPS>(simd, (&self.values, index), offers) {
                Some(lower) => {
                    [chunk.lower[0][position], chunk.lower[1][position]] = lower.to_le_bytes()
                }
                None => self.offer_by_grid(index, &mut chunk.others),
            }
        }
    }

    /// Gives the neighbours of a chunk its lower offers, and makes them wait. It lists them with their
    /// buckets, and returns how many there are. The `offsets` are those of the headings, in eights.
    #[inline(always)]
    fn lower(
        &mut self,
        chunk: &mut Chunk,
        offsets: &[[u32; 8]],
        bucket: impl Fn(f64) -> u64,
        improved: &mut [(u64, u32); MOST_OFFERS],
    ) -> usize {
        let mut found = 0;
        let mut lower = |(index, offer): (u32, f64)| {
            let value = &mut self.values[index as usize];
            // Another cell of the chunk may have offered less.
            *value = -if offer < value.abs() { offer } else { value.abs() };
            improved[found % MOST_OFFERS] = (bucket(*value), index);
            found += 1;
        };
        for (half, offsets) in offsets.iter().enumerate() {
            let octets = &chunk.lower[half % 2].as_chunks().0[..chunk.count.div_ceil(8)];
            for (octet, &bytes) in octets.iter().enumerate() {
                for bit in ones(u64::from_le_bytes(bytes)) {
                    let (position, way) = ((8 * octet + bit / 8) % CHUNK, bit % 8);
                    let offer = chunk.offers[position].as_flattened()[8 * (half % 2) + way];
                    lower((chunk.cells[position].wrapping_add(offsets[way]), offer));
                }
            }
        }
        chunk.others.drain(..).for_each(lower);
        found
    }

    #[cold]
    #[inline(never)]
    fn offer_by_grid(&self, index: usize, offers: &mut Vec<(u32, f64)>) {
        let grid = &self.task.grid;
        for step in grid.steps(grid.node(grid.world.cell_at(index)), self.task.backward) {
            let Cell { x, y } = step.far.cell;
            let next = y as usize * self.surface.width + x as usize;
            let offer = self.values[index] + grid.step_time(&step).as_f64();
            if offer < self.values[next].abs() {
                offers.push((next as u32, offer));
            }
        }
    }

    /// The time of three usual steps in a sample of the map, but not of very many fast ones.
    fn bucket_width(&self) -> f64 {
        let (mut times, length) = self.surface.sample(&self.values);
        times.retain(|&time| time > 0.0);
        times.sort_unstable_by(f64::total_cmp);
        let tenths =
            |tenths: usize| times.get(times.len() * tenths / 10).copied().unwrap_or(length);
        // Its inverse must be finite.
        f64::min(3.0 * tenths(5), 256.0 * tenths(1)).max(f64::MIN_POSITIVE)
    }
}
