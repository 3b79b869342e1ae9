//! Finds the tight steps of a field: those by which a cell has its value from a neighbour.

#![expect(clippy::needless_range_loop, reason = "such loops become vector code in every profile")]

use super::parents::Parents;
use super::raster::{AMOUNT, Raster};
use super::surface::Surface;
use crate::collections::BitSet;
use crate::graph::{Grid, blurred};
use crate::model::{Cell, CutCorners, Heading, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// What a cell without a value wants and offers. They equal neither each other, nor a value less a price.
const NO_WANT: u32 = 2 * AMOUNT;
const NO_OFFER: u32 = NO_WANT + 1;

/// A row of the map with one more cell at each end.
struct Row {
    /// What a parent must offer each cell.
    wants: Vec<u32>,
    offers: Vec<u32>,
}

/// Those of a field of small whole prices, a row at a time.
#[inline(always)]
pub(super) fn of_prices(
    meter: &mut Meter,
    raster: &Raster,
    values: &[u32],
) -> Result<Parents, Stop> {
    let grid = &raster.task.grid;
    let (width, height) = (grid.world.width(), grid.world.height());
    let mut new_row = || {
        let (wants, offers) =
            (meter.filled(width + 2, NO_WANT)?, meter.filled(width + 2, NO_OFFER)?);
        Ok::<_, Stop>(Row { wants, offers })
    };
    // The rows above, at and below the one whose steps are found.
    let mut window = [new_row()?, new_row()?, new_row()?];
    let mut parents = Parents::new(meter, grid)?;
    for below in 0..=height {
        meter.tick(1 + width as u64 / 8)?;
        window.rotate_left(1);
        let row = &mut window[2];
        if below < height {
            row.load(raster, below, &values[below * width..][..width]);
        } else {
            row.offers.fill(NO_OFFER);
        }
        let Some(y) = below.checked_sub(1) else { continue };
        let bits = parents.row_mut(y);
        mark_tight::<0>(&window, bits);
        if grid.neighbourhood.has_slants() {
            mark_tight::<4>(&window, bits);
        }
    }
    drop_barred(meter, grid, &mut parents)?;
    Ok(parents)
}

impl Row {
    #[inline(always)]
    fn load(&mut self, raster: &Raster, y: usize, values: &[u32]) {
        let (width, backward) = (values.len(), raster.backward);
        self.offers.truncate(1);
        raster.extend_with_row(&mut self.offers, y);
        self.offers.push(NO_OFFER);
        let (wants, offers) = (&mut self.wants[1..][..width], &mut self.offers[1..][..width]);
        for x in 0..width {
            // A step costs the price of the cell that the traveller enters.
            let (value, price) = (values[x], offers[x] & AMOUNT);
            let (before, after) = if backward { (0, price) } else { (price, 0) };
            wants[x] = if value == u32::MAX { NO_WANT } else { value.wrapping_sub(before) };
            offers[x] = if value == u32::MAX { NO_OFFER } else { value.wrapping_add(after) };
        }
    }
}

/// The part of a row of the window that lies one way from so many cells of the middle row.
#[inline(always)]
fn beside<T>(row: &[T], heading: Heading, width: usize) -> &[T] {
    &row[(1 + heading.dx()) as usize..][..width]
}

/// Sets the bits of four headings, from the `FIRST`.
#[inline(always)]
fn mark_tight<const FIRST: usize>(window: &[Row; 3], bits: &mut [u8]) {
    let width = bits.len();
    let wants = &window[1].wants[1..][..width];
    let mut offers = [wants; 4];
    for way in 0..4 {
        let heading = Heading::COMPASS[FIRST + way];
        offers[way] = beside(&window[(1 + heading.dy()) as usize].offers, heading, width);
    }
    for x in 0..width {
        // In a number as wide as the values, vector code gathers the bits without moving them.
        let mut tight = 0_u32;
        for way in 0..4 {
            tight |= if wants[x] == offers[way][x] { 1 << (FIRST + way) } else { 0 };
        }
        bits[x] |= tight as u8;
    }
}

/// Those of a field of real times.
#[inline(always)]
pub(super) fn of_reals<T: Copy, F: Fn(T) -> f64>(
    meter: &mut Meter,
    task: &Task,
    surface: &Surface<T, F>,
    values: &[f64],
) -> Result<Parents, Stop> {
    let (grid, world, width) = (&task.grid, task.grid.world, surface.width);
    // The margin is below a tick, so it lets in no other whole offer.
    let most_offer = |value: f64| if value == f64::INFINITY { -1.0 } else { blurred(value) };
    let mut parents = Parents::new(meter, grid)?;
    let mut new_row = || meter.filled(width, 0.0);
    // The times of the rows above, at and below the one whose steps are found.
    let mut window = [new_row()?, new_row()?, new_row()?];
    let (mut most, mut times) = (new_row()?, new_row()?);
    for below in 0..=world.height() {
        meter.tick(1 + width as u64 / 8)?;
        window.rotate_left(1);
        if below < world.height() {
            window[2].clear();
            surface.extend_with_row(&mut window[2], below);
        }
        let Some(y) = below.checked_sub(1) else { continue };
        most.iter_mut()
            .zip(&values[y * width..])
            .for_each(|(most, &value)| *most = most_offer(value));
        for &heading in Heading::COMPASS.iter().take(4 * surface.groups) {
            // The cells that have a neighbour that way, and those neighbours, begin in these columns.
            let (x, far_x) = (usize::from(heading.dx() < 0), usize::from(heading.dx() > 0));
            let (count, far_y) = (width - x - far_x, y.wrapping_add_signed(heading.dy() as isize));
            if far_y >= world.height() {
                continue;
            }
            let ends = [&window[1][x..], &window[(1 + heading.dy()) as usize][far_x..]];
            let (times, most) = (&mut times[..count], &most[x..][..count]);
            surface.arrivals(y * width + x, heading, ends, times);
            let (bits, far) =
                (&mut parents.row_mut(y)[x..][..count], &values[far_y * width + far_x..][..count]);
            for at in 0..count {
                bits[at] |= u8::from(far[at] + times[at] <= most[at]) << heading as u8;
            }
        }
    }
    drop_barred(meter, grid, &mut parents)?;

    // The surface leaves out penalties.
    let value = |cell| world.index(cell).map_or(f64::INFINITY, |index| values[index]);
    for index in surface.near_charged.iter().flat_map(BitSet::iter) {
        meter.tick(4)?;
        let (cell, mut bits) = (world.cell_at(index), 0);
        for step in grid.steps(grid.node(cell), !task.backward) {
            let offer = value(step.far.cell) + grid.step_time(&step).as_f64();
            bits |= u8::from(offer <= most_offer(values[index])) << step.heading as u8;
        }
        parents.row_mut(cell.y as usize)[cell.x as usize] = bits;
    }
    Ok(parents)
}

/// Takes out the steps that a hexagon does not have, and those that would cut a corner.
#[inline(always)]
fn drop_barred(meter: &mut Meter, grid: &Grid, parents: &mut Parents) -> Result<(), Stop> {
    let (width, height) = (grid.world.width(), grid.world.height());
    if let Some(hexagons) = &grid.hexagons {
        for y in 0..height {
            let steps = [0, 1].map(|x| hexagons.headings(Cell::new(x, y as i32)));
            let bits = parents.row_mut(y);
            for x in 0..bits.len() {
                bits[x] &= steps[x % 2];
            }
        }
    }
    let corners_matter = grid.neighbourhood.has_diagonals()
        && grid.corners != CutCorners::Always
        && grid.terrains_present().any(|terrain| !terrain.plain);
    if !corners_matter {
        return Ok(());
    }
    let plain_by_id: [u8; 256] = std::array::from_fn(|id| {
        if grid.terrains.get(id).is_some_and(|terrain| terrain.plain) { u8::MAX } else { 0 }
    });
    let needs_one = if grid.corners == CutCorners::One { u8::MAX } else { 0 };
    // All ones for each plain cell of three rows, which have one more cell at each end.
    let mut new_row = || meter.zeroed::<u8>(width + 2);
    let mut window = [new_row()?, new_row()?, new_row()?];
    for below in 0..=height {
        window.rotate_left(1);
        for (plain, &id) in window[2][1..=width].iter_mut().zip(&grid.view.bytes()[below * width..])
        {
            *plain = plain_by_id[usize::from(id)];
        }
        let Some(y) = below.checked_sub(1) else { continue };
        let bits = &mut parents.row_mut(y)[..width];
        for &heading in &Heading::COMPASS[Heading::SIDES.len()..] {
            let across = beside(&window[1], heading, width);
            let along = &window[(1 + heading.dy()) as usize][1..][..width];
            let others = !(1 << heading as u8);
            for x in 0..width {
                bits[x] &= across[x] & along[x] | (across[x] | along[x]) & needs_one | others;
            }
        }
    }
    Ok(())
}
