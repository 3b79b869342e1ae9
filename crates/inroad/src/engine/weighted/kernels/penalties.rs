//! The cells that a query's penalties are charged on.

use crate::collections::BitSet;
use crate::graph::Grid;
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;

/// Those of a row.
#[inline]
pub(super) fn charged(grid: &Grid, y: usize) -> impl Iterator<Item = Cell> {
    let width = grid.world.width();
    let runs = grid.penalties.into_iter().flat_map(move |penalties| {
        (0..width).step_by(8).map(move |x| (x, penalties.run(Cell::new(x as i32, y as i32))))
    });
    let columns = runs.flat_map(|(first, run)| ones(run.into()).map(move |dx| first + dx));
    columns.filter(move |&x| x < width).map(move |x| Cell::new(x as i32, y as i32))
}

/// The cells, in reading order, that have a step which is charged. A penalty does not grow with the
/// length of a step, so the kernels for real times leave these cells to the grid's own steps.
pub(super) fn near_charged(meter: &mut Meter, grid: &Grid) -> Result<Option<BitSet>, Stop> {
    if grid.penalties.is_none() {
        return Ok(None);
    }
    let world = grid.world;
    let mut cells = BitSet::new(meter, world.width() * world.height())?;
    for y in 0..world.height() {
        meter.tick(1 + world.width() as u64 / 16)?;
        for cell in charged(grid, y) {
            let around = grid.headings().iter().map(|&heading| grid.beside(cell, heading));
            for index in around.chain([cell]).filter_map(|cell| world.index(cell)) {
                cells.insert(index);
            }
        }
    }
    Ok(Some(cells))
}
