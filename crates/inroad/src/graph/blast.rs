//! Where a tool can be placed, and the cells that one use of it spreads through.

use super::Grid;
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;

/// One use of a tool. Every search takes these from here.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placement {
    pub tool: usize,
    /// The top left corner of its footprint.
    pub at: Cell,
    pub aim: Cell,
}

impl Placement {
    /// All uses of a tool with one aim.
    #[inline]
    pub fn aimed_at(grid: &Grid, tool: usize, aim: Cell) -> impl Iterator<Item = Self> + use<> {
        let size = (grid.tools[tool].width, grid.tools[tool].height);
        corners_over(size, aim, aim).map(move |at| Self { tool, at, aim })
    }

    /// The corners of the footprints that lie as far inside the map as they can. One that hangs
    /// over the edge more than that changes no more.
    pub fn corners_on_map(grid: &Grid, tool: usize) -> impl Iterator<Item = Cell> + use<> {
        let (tool, margin) = (&grid.tools[tool], i32::from(grid.ring));
        let span = |map: usize, side: i32| -margin..=(map as i32 + margin - side).max(-margin);
        corners(span(grid.world.width(), tool.width), span(grid.world.height(), tool.height))
    }
}

/// The corners at which a footprint of this width and height covers two cells, the last first.
#[inline]
pub(super) fn corners_over(
    (width, height): (i32, i32),
    a: Cell,
    b: Cell,
) -> impl Iterator<Item = Cell> {
    let span = |a: i32, b: i32, side: i32| (a.max(b) - side + 1..a.min(b) + 1).rev();
    corners(span(a.x, b.x, width), span(a.y, b.y, height))
}

#[inline]
fn corners(
    columns: impl Iterator<Item = i32> + Clone,
    rows: impl Iterator<Item = i32>,
) -> impl Iterator<Item = Cell> {
    rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
}

/// The blast of a use. It depends on the map as it was at the start, never on earlier uses, and
/// is the same from whichever of its cells it is aimed at.
#[derive(Debug, Clone, Default)]
pub(crate) struct Blast {
    at: Cell,
    /// A bit for each cell of the footprint, from `at` in the lowest bit of the first row.
    rows: Vec<u64>,
    carriers: Vec<u64>,
}

impl Blast {
    /// Becomes the blast of a use whose footprint, `at` a cell, covers `aim`.
    pub fn spread(&mut self, grid: &Grid, tool: usize, at: Cell, aim: Cell) {
        let (width, height) = (grid.tools[tool].width, grid.tools[tool].height);
        let carrier = |dx, dy| u64::from(grid.terrain(at.offset(dx, dy)).carries(tool)) << dx;
        self.at = at;
        self.carriers.clear();
        self.carriers
            .extend((0..height).map(|dy| (0..width).map(|dx| carrier(dx, dy)).sum::<u64>()));
        self.rows.clear();
        // Most footprints meet no shield.
        if self.carriers.iter().all(|row| row.trailing_ones() == width as u32) {
            return self.rows.extend(&self.carriers);
        }
        self.rows.resize(height as usize, 0);
        let row = (aim.y - at.y) as usize;
        self.rows[row] = self.carriers[row] & 1 << (aim.x - at.x);
        flood_rows(&mut self.rows, &self.carriers);
    }

    /// Calls `visit` once for each blast of a tool that has some targets, with those in reading order.
    pub fn for_each_on_map(
        meter: &mut Meter,
        grid: &Grid,
        tool: usize,
        is_target: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(&mut Meter, Placement, &[Cell]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (width, height) = (grid.tools[tool].width, grid.tools[tool].height);
        let (mut blast, mut left, mut hit) = (Self::default(), Vec::new(), Vec::new());
        for at in Placement::corners_on_map(grid, tool) {
            meter.tick((width * height) as u64)?;
            let footprint = corners(at.x..at.x + width, at.y..at.y + height);
            footprint.filter(|&cell| is_target(cell)).for_each(|cell| left.push(cell));
            // A shield may split a footprint among several blasts.
            while let Some(&aim) = left.first() {
                meter.tick((width * height) as u64)?;
                blast.spread(grid, tool, at, aim);
                hit.clear();
                hit.extend(left.extract_if(.., |cell| blast.contains(*cell)));
                visit(meter, Placement { tool, at, aim }, &hit)?;
            }
        }
        Ok(())
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (dx, dy) = ((cell.x - self.at.x) as u32, (cell.y - self.at.y) as usize);
        dx < u64::BITS && self.rows.get(dy).is_some_and(|row| row >> dx & 1 == 1)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let cells_of = |(dy, &row): (i32, &u64)| {
            let at = self.at;
            ones(row).map(move |dx| at.offset(dx as i32, dy))
        };
        (0..).zip(&self.rows).flat_map(cells_of)
    }
}

/// Spreads `rows` sideways, up and down through `open`, until nothing changes.
pub(crate) fn flood_rows(rows: &mut [u64], open: &[u64]) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for y in (0..rows.len()).chain((0..rows.len()).rev()) {
            let beside = |y: usize| rows.get(y).copied().unwrap_or(0);
            let seeds = (beside(y.wrapping_sub(1)) | rows[y] | beside(y + 1)) & open[y];
            let grown = flood_row(seeds, open[y]);
            changed |= grown != rows[y];
            rows[y] = grown;
        }
    }
}

/// The runs of `open` bits that hold one of the `seeds`, which are open.
#[inline(always)]
pub(crate) fn flood_row(seeds: u64, open: u64) -> u64 {
    // Adding a seed to its run of ones carries to the end of the run.
    let upward = |seeds: u64, open: u64| (open.wrapping_add(seeds) ^ open) & open | seeds;
    upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}
