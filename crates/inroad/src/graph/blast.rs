//! The cells that one use of a tool spreads through.

use super::Grid;
use crate::model::Cell;
use crate::platform::ones;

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
    /// The corners at which a tool's footprint covers `aim`.
    pub fn placements(grid: &Grid, tool: usize, aim: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (grid.tools[tool].width, grid.tools[tool].height);
        (0..height).flat_map(move |dy| (0..width).map(move |dx| aim.offset(-dx, -dy)))
    }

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
