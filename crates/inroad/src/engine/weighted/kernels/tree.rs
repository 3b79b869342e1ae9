//! The flow and the allocation of a field, from its tight steps.
//!
//! The cells are ranked by moves, and then by the numbers of their sources. Each ranking leaves a
//! cell just the parents that give it its rank, and the first that is left is its next step.

use fearless_simd::Level;

use super::parents::{Parents, Rank, Root};
use super::rank_sweeps;
use super::tiles::tiling;
use crate::graph::{Grid, Weight};
use crate::model::{Cell, Heading, Moves, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Task, Wanted, features};

pub(super) fn grow(
    meter: &mut Meter,
    level: Level,
    task: &Task,
    parents: Parents,
    field: &mut PartialField,
) -> Result<(), Stop> {
    let (grid, keeps_ranks) = (&task.grid, matches!(field.wanted, Wanted::MapAndRanks));
    let mut roots = roots(meter, task, field)?;
    let mut tree = Tree { grid, level, parents };
    if task.counts_moves() && (keeps_ranks || !have_equal_moves(task)) {
        let mut at_zero = meter.with_capacity(roots.len())?;
        at_zero.extend(roots.iter().map(|&root| Root { rank: 0, ..root }));
        tree.rank(meter, &at_zero, 1, true, keeps_ranks.then_some(&mut field.moves))?;
    }
    if task.wants_allocation() {
        roots.sort_unstable_by_key(|root| root.rank);
        tree.rank(meter, &roots, 0, task.has(Feature::Flow), Some(&mut field.allocation))?;
    }
    if task.has(Feature::Flow) {
        let Parents { bits, .. } = &tree.parents;
        field.flow = vectorized!(level, _ => tree.by_grid(meter, bits, first_heading))?;
    }
    field.is_direct = true;
    Ok(())
}

/// The sources that keep their own value, with their numbers.
fn roots(meter: &mut Meter, task: &Task, field: &PartialField) -> Result<Vec<Root>, Stop> {
    let (mut roots, is_real) = (meter.with_capacity(task.sources.len())?, task.has_real_values());
    for (position, &cell) in task.sources.iter().enumerate() {
        let (seed, value) = (task.seed(position), field.value(&task.grid, cell));
        if value.is_finite()
            && !value.beats(if is_real { seed.value.to_real() } else { seed.value })
        {
            roots.push(Root { cell, rank: seed.number });
        }
    }
    Ok(roots)
}

/// Whether all best plans from a cell have as many moves, as on ground of one time.
fn have_equal_moves(task: &Task) -> bool {
    task.least_step() > Weight::ZERO
        && task.grid.topography.is_none()
        && !task.features().has_any(features! { VariedTimes, CellSize, Tools })
        && task.seeds.iter().all(|seed| seed.value == Weight::ZERO)
}

/// Unlike a count of trailing zeros, this compiles to vector instructions.
#[inline(always)]
fn first_heading(bits: u8) -> Option<Heading> {
    let mut first = None;
    for &heading in Heading::COMPASS.iter().rev() {
        first =
            std::hint::select_unpredictable(bits >> heading as u8 & 1 == 1, Some(heading), first);
    }
    first
}

struct Tree<'t> {
    grid: &'t Grid<'t>,
    level: Level,
    parents: Parents,
}

impl Tree<'_> {
    /// Ranks the cells, with `step` more for each move. It `narrows` their parents if anything is
    /// to follow, and writes the ranks `out` by the grid's indices.
    fn rank(
        &mut self,
        meter: &mut Meter,
        roots: &[Root],
        step: u16,
        narrows: bool,
        out: Option<&mut Vec<u32>>,
    ) -> Result<(), Stop> {
        let has_slants = match self.grid.moves {
            Moves::Four => false,
            // The parents of a hexagon are among those of eight moves.
            Moves::Eight | Moves::Octile | Moves::Hex => true,
            Moves::Sixteen => unreachable!("a byte has no bits for the parents of a knight"),
        };
        let by_sweeps = if has_slants { Self::by_sweeps::<8> } else { Self::by_sweeps::<4> };
        let by_flood = if has_slants { Parents::flood::<8> } else { Parents::flood::<4> };
        let bytes = meter.bytes();
        if let Some(ranks) = by_sweeps(self, meter, roots, step)? {
            return self.apply(meter, &ranks, step, narrows, out);
        }
        meter.release_to(bytes);
        let ranks = by_flood(&self.parents, meter, roots, step)?;
        self.apply(meter, &ranks, step, narrows, out)
    }

    fn by_sweeps<const STEPS: usize>(
        &self,
        meter: &mut Meter,
        roots: &[Root],
        step: u16,
    ) -> Result<Option<Vec<u16>>, Stop> {
        let Some(tiles) = tiling(self.grid.world) else { return Ok(None) };
        let map = (&self.parents, tiles);
        vectorized!(self.level, simd => rank_sweeps::ranks::<_, STEPS>(simd, meter, map, roots, step))
    }

    fn apply<R: Rank>(
        &mut self,
        meter: &mut Meter,
        ranks: &[R],
        step: u16,
        narrows: bool,
        out: Option<&mut Vec<u32>>,
    ) -> Result<(), Stop> {
        if narrows {
            vectorized!(self.level, _ => self.parents.keep_best(self.grid.headings(), ranks, step));
        }
        if let Some(out) = out {
            let widened = |rank: R| if rank == R::NONE { u32::MAX } else { rank.into() };
            *out = vectorized!(self.level, _ => self.by_grid(meter, ranks, widened))?;
        }
        Ok(())
    }

    /// Turns what goes by the indices of the parents into what goes by those of the grid.
    #[inline(always)]
    fn by_grid<S: Copy, T: Copy>(
        &self,
        meter: &mut Meter,
        cells: &[S],
        convert: impl Fn(S) -> T,
    ) -> Result<Vec<T>, Stop> {
        // The first is of the margin, which has neither parents nor a rank.
        let (grid, none) = (self.grid, convert(cells[0]));
        let mut converted = meter.filled(grid.area(), none)?;
        for y in 0..grid.world.height() {
            let row = &cells[self.parents.row(y)];
            let places = &mut converted[grid.index(Cell::new(0, y as i32))..][..row.len()];
            for x in 0..row.len() {
                places[x] = convert(row[x]);
            }
        }
        meter.tick(grid.area() as u64 / 16)?;
        Ok(converted)
    }
}
