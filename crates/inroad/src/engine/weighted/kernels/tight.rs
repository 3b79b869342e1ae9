//! Finds the tight steps of a field, a row at a time.

#![expect(clippy::needless_range_loop, reason = "such loops become vector code in every profile")]

use std::ops::BitOr;

use super::delta_stepping::{CellTimes, shares};
use super::parents::Parents;
use super::penalties::near_charged;
use super::raster::{AMOUNT, Raster};
use crate::collections::BitSet;
use crate::graph::{Metric, Weight};
use crate::model::{Cell, CutCorners, Heading, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// The values and times of a field, as two numbers for each cell.
pub(super) trait Rows {
    type Number: Copy;
    /// A whole number of the same width, in which vector code gathers bits without moving them.
    type Bits: From<u8> + BitOr<Output = Self::Bits> + Into<u64>;
    /// Those of a cell with which no step is tight.
    const NONE: [Self::Number; 2];

    /// Appends those of a row of the map.
    fn load(&self, y: usize, numbers: &mut [Vec<Self::Number>; 2]);

    /// Whether a cell has its value from its neighbour that way.
    fn is_tight(
        &self,
        cell: [Self::Number; 2],
        heading: Heading,
        parent: [Self::Number; 2],
    ) -> bool;
}

/// A row of the map with one more cell at each end.
struct Row<T> {
    numbers: [Vec<T>; 2],
    /// All ones for a plain cell.
    plain: Vec<u8>,
}

#[inline(always)]
pub(super) fn parents<R: Rows>(meter: &mut Meter, task: &Task, rows: &R) -> Result<Parents, Stop> {
    let grid = &task.grid;
    let (width, height) = (grid.world.width(), grid.world.height());
    let corners_matter = grid.neighbourhood.has_diagonals()
        && grid.corners != CutCorners::Always
        && grid.terrains_present().any(|terrain| !terrain.plain);
    let plain_by_id: [u8; 256] = std::array::from_fn(|id| {
        if grid.terrains.get(id).is_some_and(|terrain| terrain.plain) { u8::MAX } else { 0 }
    });
    let mut new_row = || {
        let numbers = [meter.filled(width + 2, R::NONE[0])?, meter.filled(width + 2, R::NONE[1])?];
        Ok::<_, Stop>(Row { numbers, plain: meter.zeroed(width + 2)? })
    };
    // The rows above, at and below the one whose steps are found.
    let mut window = [new_row()?, new_row()?, new_row()?];
    let mut parents = Parents::new(meter, grid)?;
    for below in 0..=height {
        meter.tick(1 + width as u64 / 8)?;
        window.rotate_left(1);
        let Row { numbers, plain } = &mut window[2];
        numbers.iter_mut().for_each(|numbers| numbers.truncate(1));
        if below < height {
            rows.load(below, numbers);
        }
        numbers.iter_mut().zip(R::NONE).for_each(|(numbers, none)| numbers.resize(width + 2, none));
        if corners_matter && below < height {
            for (plain, &id) in plain[1..=width].iter_mut().zip(&grid.view.bytes()[below * width..])
            {
                *plain = plain_by_id[usize::from(id)];
            }
        }
        let Some(y) = below.checked_sub(1) else { continue };
        let bits = parents.row_mut(y);
        mark_tight::<R, 0>(rows, &window, bits);
        if grid.neighbourhood.has_slants() {
            mark_tight::<R, 4>(rows, &window, bits);
        }
        if let Some(hexagons) = &grid.hexagons {
            let steps = [0, 1].map(|x| hexagons.headings(Cell::new(x, y as i32)));
            for x in 0..bits.len() {
                bits[x] &= steps[x % 2];
            }
        }
        if corners_matter {
            drop_cut_corners(&window, grid.corners, bits);
        }
    }
    Ok(parents)
}

/// The part of a row of the window that lies one way from so many cells of the middle row.
#[inline(always)]
fn beside<T>(row: &[T], heading: Heading, width: usize) -> &[T] {
    &row[(1 + heading.dx()) as usize..][..width]
}

/// Sets the bits of four headings, from the `FIRST`.
#[inline(always)]
fn mark_tight<R: Rows, const FIRST: usize>(
    rows: &R,
    window: &[Row<R::Number>; 3],
    bits: &mut [u8],
) {
    let width = bits.len();
    let own = [&window[1].numbers[0][1..][..width], &window[1].numbers[1][1..][..width]];
    let mut others = [own; 4];
    for way in 0..4 {
        let heading = Heading::COMPASS[FIRST + way];
        let [first, second] = &window[(1 + heading.dy()) as usize].numbers;
        others[way] = [beside(first, heading, width), beside(second, heading, width)];
    }
    for x in 0..width {
        let mut tight = R::Bits::from(0);
        for way in 0..4 {
            let (cell, other) = ([own[0][x], own[1][x]], [others[way][0][x], others[way][1][x]]);
            let is_tight = rows.is_tight(cell, Heading::COMPASS[FIRST + way], other);
            tight = tight | if is_tight { R::Bits::from(1 << (FIRST + way)) } else { 0.into() };
        }
        bits[x] |= tight.into() as u8;
    }
}

#[inline(always)]
fn drop_cut_corners<T>(window: &[Row<T>; 3], corners: CutCorners, bits: &mut [u8]) {
    let width = bits.len();
    let needs_one = if corners == CutCorners::One { u8::MAX } else { 0 };
    for &heading in &Heading::COMPASS[Heading::SIDES.len()..] {
        let across = beside(&window[1].plain, heading, width);
        let along = &window[(1 + heading.dy()) as usize].plain[1..][..width];
        let others = !(1 << heading as u8);
        for x in 0..width {
            bits[x] &= across[x] & along[x] | (across[x] | along[x]) & needs_one | others;
        }
    }
}

/// A field of small whole prices. A cell has what a parent must offer, and what it offers itself.
pub(super) struct WholeRows<'r> {
    pub raster: &'r Raster<'r>,
    pub values: &'r [u32],
}

impl Rows for WholeRows<'_> {
    type Number = u32;
    type Bits = u32;
    /// They equal neither each other, nor a value less a price.
    const NONE: [u32; 2] = [2 * AMOUNT, 2 * AMOUNT + 1];

    #[inline(always)]
    fn load(&self, y: usize, [wants, offers]: &mut [Vec<u32>; 2]) {
        let width = self.raster.task.grid.world.width();
        self.raster.extend_with_row(offers, y);
        wants.resize(1 + width, 0);
        let backward = self.raster.backward;
        let (wants, offers) = (&mut wants[1..][..width], &mut offers[1..][..width]);
        let values = &self.values[y * width..][..width];
        for x in 0..width {
            // A step costs the price of the cell that the traveller enters.
            let (value, price) = (values[x], offers[x] & AMOUNT);
            let (before, after) = if backward { (0, price) } else { (price, 0) };
            wants[x] = if value == u32::MAX { Self::NONE[0] } else { value.wrapping_sub(before) };
            offers[x] = if value == u32::MAX { Self::NONE[1] } else { value.wrapping_add(after) };
        }
    }

    #[inline(always)]
    fn is_tight(&self, [wanted, _]: [u32; 2], _: Heading, [_, offered]: [u32; 2]) -> bool {
        wanted == offered
    }
}

/// A field from Δ-stepping. A cell has its value and its time.
pub(super) struct RealRows<'r> {
    values: &'r [f64],
    times: CellTimes<'r>,
    width: usize,
    shares: (f64, f64),
    lengths: [f64; 8],
    /// By how many of its last places a value may differ from an offer that counts as the same.
    rounding: i64,
}

impl<'r> RealRows<'r> {
    pub fn new(meter: &mut Meter, task: &'r Task, values: &'r [f64]) -> Result<Self, Stop> {
        let (grid, metric) = (&task.grid, Metric::new(task.grid.world.rules()));
        Ok(Self {
            values,
            times: CellTimes::of(meter, grid)?,
            width: grid.world.width(),
            shares: shares(task, &metric),
            lengths: Heading::COMPASS.map(|heading| metric.length(heading)),
            rounding: if task.has_real_values() { Weight::ROUNDING as i64 } else { 0 },
        })
    }

    /// Whether there is a value, and it is as much as `offered` or differs only by rounding.
    #[inline(always)]
    fn is_as_much(&self, value: f64, offered: f64) -> bool {
        // Numbers that are not negative sort as their bits do.
        let rounding = if value == 0.0 { 0 } else { self.rounding };
        let most = if value == f64::INFINITY { -1 } else { value.to_bits() as i64 + rounding };
        offered.to_bits() as i64 <= most
    }
}

impl Rows for RealRows<'_> {
    type Number = f64;
    type Bits = u64;
    const NONE: [f64; 2] = [f64::INFINITY, 0.0];

    #[inline(always)]
    fn load(&self, y: usize, [values, times]: &mut [Vec<f64>; 2]) {
        let row = y * self.width..(y + 1) * self.width;
        values.extend_from_slice(&self.values[row.clone()]);
        match &self.times {
            CellTimes::Reals(reals) => times.extend_from_slice(&reals[row]),
            CellTimes::Coded(codes, table) => {
                times.extend(codes[row].iter().map(|&code| table[usize::from(code)]));
            }
        }
    }

    #[inline(always)]
    fn is_tight(&self, [value, time]: [f64; 2], heading: Heading, parent: [f64; 2]) -> bool {
        let time = parent[1] * self.shares.0 + time * self.shares.1;
        let offered = parent[0] + time * self.lengths[heading as usize];
        self.is_as_much(value, offered)
    }
}

/// Finds the tight steps near penalties again, which the rows of real times have left out.
pub(super) fn mind_penalties(
    meter: &mut Meter,
    task: &Task,
    rows: &RealRows,
    parents: &mut Parents,
) -> Result<(), Stop> {
    let (grid, world) = (&task.grid, task.grid.world);
    let value = |cell| world.index(cell).map_or(f64::INFINITY, |index| rows.values[index]);
    for index in near_charged(meter, grid)?.iter().flat_map(BitSet::iter) {
        meter.tick(4)?;
        let (cell, mut bits) = (world.cell_at(index), 0);
        for step in grid.steps(grid.node(cell), !task.backward) {
            let offered = value(step.far.cell) + grid.step_time(&step).as_f64();
            bits |= u8::from(rows.is_as_much(value(cell), offered)) << step.heading as u8;
        }
        parents.row_mut(cell.y as usize)[cell.x as usize] = bits;
    }
    Ok(())
}
