//! The first round of the search, on sixteen cells at once and for all layers together.
//!
//! **Why it is exact.** A walk that only heads for the goal enters each cell from one of two
//! neighbours. So a cell's budget is the greater of theirs, less its cost, and one sweep over the
//! box between the two ends finds them all. No walk is shorter than such a one.

use fearless_simd::{Level, Simd, prelude::*, u8x16};

use crate::model::{Cell, Heading, Stop, World};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Outline, Segment};

const LANES: usize = 16;
type Block = [u8; LANES];

/// The box between two cells, from the more western one.
pub(super) struct Sweep<'s> {
    world: &'s World,
    costs: &'s [u8; 256],
    start: Cell,
    from: Cell,
    down: Heading,
    columns: usize,
    rows: usize,
}

impl<'s> Sweep<'s> {
    pub fn new(world: &'s World, costs: &'s [u8; 256], start: Cell, goal: Cell) -> Self {
        let (from, to) = if start.x <= goal.x { (start, goal) } else { (goal, start) };
        let down = if from.y <= to.y { Heading::South } else { Heading::North };
        let (columns, rows) =
            (from.x.abs_diff(to.x) as usize + 1, from.y.abs_diff(to.y) as usize + 1);
        Self { world, costs, start, from, down, columns, rows }
    }

    /// The blocks of cells that it works through.
    pub fn blocks(&self) -> usize {
        self.columns.div_ceil(LANES) * self.rows
    }

    /// A walk that only heads for the goal and leaves some of its `budget`, if there is one.
    pub fn walk(
        &self,
        meter: &mut Meter,
        level: Level,
        budgets: &mut Vec<Block>,
        budget: u8,
    ) -> Result<Option<Outline>, Stop> {
        let arrives = vectorized!(level, simd => self.fill(simd, meter, budgets, budget))?;
        arrives.then(|| self.trace(meter, budgets.as_flattened())).transpose()
    }

    fn cell(&self, column: usize, row: usize) -> Cell {
        self.from.offset(column as i32, row as i32 * self.down.dy())
    }

    /// The terrain ids of a row of the box.
    #[inline(always)]
    fn ids(&self, row: usize) -> &[u8] {
        let first = self.cell(0, row).y as usize * self.world.width() + self.from.x as usize;
        &self.world.terrain_ids()[first..][..self.columns]
    }

    /// Writes the budgets, after a row that only leads into the first cell. Returns whether the
    /// last cell has any.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        meter: &mut Meter,
        budgets: &mut Vec<Block>,
        budget: u8,
    ) -> Result<bool, Stop> {
        let width = self.columns.div_ceil(LANES);
        budgets.clear();
        meter.reserve(budgets, self.blocks() + width)?;
        budgets.resize(width, [0; LANES]);
        budgets[0][0] = budget;
        for row in 0..self.rows {
            meter.tick(1 + width as u64 / 4)?;
            budgets.resize((row + 2) * width, [0; LANES]);
            let (above, here) = budgets[row * width..].split_at_mut(width);
            // The row holds its costs until the scan puts the budgets in their place.
            for (id, _) in self.world.present_terrains() {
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
        Ok(budgets[self.rows * width..].as_flattened()[self.columns - 1] > 0)
    }

    /// Walks from the last cell to the first, straight on where the budgets allow.
    fn trace(&self, meter: &mut Meter, budgets: &[u8]) -> Result<Outline, Stop> {
        let stride = self.columns.next_multiple_of(LANES);
        let budget = |(column, row): (usize, usize)| budgets[(row + 1) * stride + column];
        let cost = |(column, row): (usize, usize)| self.costs[usize::from(self.ids(row)[column])];
        let mut outline = Outline { start: self.start, segments: Vec::new() };
        let (mut here, mut across) = ((self.columns - 1, self.rows - 1), true);
        while here != (0, 0) {
            let leads = |from| budget(from) == budget(here) + cost(here);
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

/// Turns a row of costs into its budgets. Returns whether it has any.
#[inline(always)]
fn scan<S: Simd>(simd: S, above: &[Block], row: &mut [Block]) -> bool {
    let (mut carried, mut most) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
    for (above, block) in above.iter().zip(row) {
        let mut costs = u8x16::load_array_ref(simd, block);
        let mut budgets = u8x16::load_array_ref(simd, above).saturating_sub(costs);
        carry::<1, S>(&mut budgets, &mut costs);
        carry::<2, S>(&mut budgets, &mut costs);
        carry::<4, S>(&mut budgets, &mut costs);
        carry::<8, S>(&mut budgets, &mut costs);
        budgets = budgets.max(carried.saturating_sub(costs));
        budgets.store_array(block);
        carried = u8x16::splat(simd, block[LANES - 1]);
        most = most.max(budgets);
    }
    most.simd_eq(0).any_false()
}

/// Takes budget from `N` cells to the west. Each cost is the sum of the last `N`, and then of
/// twice as many.
#[inline(always)]
fn carry<const N: usize, S: Simd>(budgets: &mut u8x16<S>, costs: &mut u8x16<S>) {
    *budgets = budgets.max(budgets.shift_elements_right::<N>(0).saturating_sub(*costs));
    *costs = costs.saturating_add(costs.shift_elements_right::<N>(0));
}
