//! The map and the tools as a wave reads them.

use fearless_simd::Simd;

use super::tile;
use super::work_list::Unseen;
use crate::graph::{Grid, Selector};
use crate::model::{Cell, CutCorners};

/// The shape of the tools, which decides how the walls of the next level are found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Footprint {
    /// One step: every tool clears one cell.
    OneCell,
    /// One step and then one cell every way: a 2×2 tool that nothing shields.
    TwoByTwo,
    /// Any tools, and any shields.
    Any,
}

#[derive(Debug)]
pub(super) struct TileSource<'b> {
    pub grid: &'b Grid<'b>,
    pub open: Selector,
    /// The cells that some tool changes.
    pub walls: Selector,
    pub footprint: Footprint,
    /// Whether a diagonal may pass between two blocked cells. Any other diagonal has a plain cell
    /// beside it, and takes no less effort than two steps by way of that cell.
    pub has_diagonals: bool,
}

impl<'b> TileSource<'b> {
    pub fn new(grid: &'b Grid) -> Self {
        let is_two_by_two = |tool: usize| {
            let compiled = &grid.tools[tool];
            (compiled.width, compiled.height) == (2, 2)
                && grid.terrains_present().all(|terrain| terrain.carries(tool))
        };
        let footprint = if !grid.tools.iter().any(|tool| tool.is_wide()) {
            Footprint::OneCell
        } else if (0..grid.tools.len()).all(is_two_by_two) {
            Footprint::TwoByTwo
        } else {
            Footprint::Any
        };
        let (open, walls) = (
            Selector::new(grid, |terrain| terrain.walkable),
            Selector::new(grid, |terrain| terrain.tools != 0),
        );
        let has_diagonals =
            grid.neighbourhood.has_diagonals() && grid.corners == CutCorners::Always;
        Self { grid, open, walls, footprint, has_diagonals }
    }

    /// Fills in the group of tiles from this corner. It is rare, so it stays out of
    /// the wave's loops.
    #[inline(never)]
    pub fn pack<S: Simd>(&self, simd: S, corner: Cell, group: Unseen) {
        simd.vectorize(
            #[inline(always)]
            || {
                let [open, walls] = tile::pack(simd, self.grid, corner, [&self.open, &self.walls]);
                group.open.copy_from_slice(&open);
                group.walls.copy_from_slice(&walls);
                for (rows, columns) in group.open_rows.iter_mut().zip(open) {
                    *rows = columns.iter().fold(u16::MAX, |rows, column| rows & column);
                }
            },
        );
    }
}
