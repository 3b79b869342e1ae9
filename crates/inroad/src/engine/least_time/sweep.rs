//! The first round of the search, on sixteen cells at once and for all layers together.
//!
//! **Why it is exact.** A walk that only heads for the goal enters each cell from one of two
//! neighbours. So a cell's credit is the greater of theirs, less its cost, and one sweep over the
//! box between the two ends finds them all. No walk is shorter than such a one.

use fearless_simd::{Level, Simd, prelude::*, u8x16};

use crate::graph::Grid;
use crate::model::{Cell, Heading, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Outline, Segment};

const LANES: usize = 16;
type Block = [u8; LANES];

/// The box between two cells, from the more western one.
pub(super) struct Sweep<'s> {
    grid: &'s Grid<'s>,
    ids: &'s [u8],
    costs: &'s [u8; 256],
    start: Cell,
    from: Cell,
    down: Heading,
    columns: usize,
    rows: usize,
}

impl<'s> Sweep<'s> {
    pub fn new(grid: &'s Grid, costs: &'s [u8; 256], start: Cell, goal: Cell) -> Self {
        let (from, to) = if start.x <= goal.x { (start, goal) } else { (goal, start) };
        let down = if from.y <= to.y { Heading::South } else { Heading::North };
        let (columns, rows) =
            (from.x.abs_diff(to.x) as usize + 1, from.y.abs_diff(to.y) as usize + 1);
        Self { grid, ids: grid.view.bytes(), costs, start, from, down, columns, rows }
    }

    /// The blocks of cells that it works through.
    pub fn blocks(&self) -> usize {
        self.columns.div_ceil(LANES) * self.rows
    }

    /// A walk that only heads for the goal and leaves some of its `credit`, if there is one.
    pub fn walk(
        &self,
        meter: &mut Meter,
        level: Level,
        credits: &mut Vec<Block>,
        credit: u8,
    ) -> Result<Option<Outline>, Stop> {
        let arrives = vectorized!(level, simd => self.fill(simd, meter, credits, credit))?;
        arrives.then(|| self.trace(meter, credits.as_flattened())).transpose()
    }

    fn cell(&self, column: usize, row: usize) -> Cell {
        self.from.offset(column as i32, row as i32 * self.down.dy())
    }

    /// The terrain ids of a row of the box.
    #[inline(always)]
    fn ids(&self, row: usize) -> &[u8] {
        let first = self.cell(0, row).y as usize * self.grid.world.width() + self.from.x as usize;
        &self.ids[first..][..self.columns]
    }

    /// Writes the credits, after a row that only leads into the first cell. Returns whether the
    /// last cell has any.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        meter: &mut Meter,
        credits: &mut Vec<Block>,
        credit: u8,
    ) -> Result<bool, Stop> {
        let width = self.columns.div_ceil(LANES);
        credits.clear();
        meter.reserve(credits, self.blocks() + width)?;
        credits.resize(width, [0; LANES]);
        credits[0][0] = credit;
        for row in 0..self.rows {
            meter.tick(1 + width as u64 / 4)?;
            credits.resize((row + 2) * width, [0; LANES]);
            let (above, here) = credits[row * width..].split_at_mut(width);
            // The row holds its costs until the scan puts the credits in their place.
            for (id, _) in self.grid.byte_terrains() {
                let cost = self.costs[usize::from(id)];
                let cells = here.as_flattened_mut().iter_mut().zip(self.ids(row));
                if cost > 0 {
                    cells.for_each(|(slot, &own)| *slot |= if own == id { cost } else { 0 });
                }
            }
            if !scan(simd, above, here) {
                return Ok(false);
            }
        }
        Ok(credits[self.rows * width..].as_flattened()[self.columns - 1] > 0)
    }

    /// Walks from the last cell to the first, straight on where the credits allow.
    fn trace(&self, meter: &mut Meter, credits: &[u8]) -> Result<Outline, Stop> {
        let stride = self.columns.next_multiple_of(LANES);
        let credit = |(column, row): (usize, usize)| credits[(row + 1) * stride + column];
        let cost = |(column, row): (usize, usize)| self.costs[usize::from(self.ids(row)[column])];
        let mut outline = Outline { start: self.start, segments: Vec::new() };
        let (mut here, mut across) = ((self.columns - 1, self.rows - 1), true);
        while here != (0, 0) {
            let leads = |from| credit(from) == credit(here) + cost(here);
            let from_west = here.0 > 0 && leads((here.0 - 1, here.1));
            let from_above = here.1 > 0 && leads((here.0, here.1 - 1));
            across = from_west && (across || !from_above);
            let (before, onward) = match across {
                true => ((here.0 - 1, here.1), Heading::East),
                false => ((here.0, here.1 - 1), self.down),
            };
            let (entered, heading) =
                if self.from == self.start { (here, onward) } else { (before, onward.reversed()) };
            meter.reserve(&mut outline.segments, 1)?;
            outline.push(Segment::step(
                heading,
                self.cell(entered.0, entered.1),
                cost(entered) > 0,
            ));
            here = before;
        }
        if self.from == self.start {
            outline.segments.reverse();
        }
        Ok(outline)
    }
}

/// Turns a row of costs into its credits. Returns whether it has any.
#[inline(always)]
fn scan<S: Simd>(simd: S, above: &[Block], row: &mut [Block]) -> bool {
    let (mut carried, mut most) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
    for (above, block) in above.iter().zip(row) {
        let mut costs = u8x16::load_array_ref(simd, block);
        let mut credits = u8x16::load_array_ref(simd, above).saturating_sub(costs);
        carry::<1, S>(&mut credits, &mut costs);
        carry::<2, S>(&mut credits, &mut costs);
        carry::<4, S>(&mut credits, &mut costs);
        carry::<8, S>(&mut credits, &mut costs);
        credits = credits.max(carried.saturating_sub(costs));
        credits.store_array(block);
        carried = u8x16::splat(simd, block[LANES - 1]);
        most = most.max(credits);
    }
    most.simd_eq(0).any_false()
}

/// Takes credit from `N` cells to the west. Each cost is the sum of the last `N`, and then of
/// twice as many.
#[inline(always)]
fn carry<const N: usize, S: Simd>(credits: &mut u8x16<S>, costs: &mut u8x16<S>) {
    *credits = credits.max(credits.shift_elements_right::<N>(0).saturating_sub(*costs));
    *costs = costs.saturating_add(costs.shift_elements_right::<N>(0));
}
