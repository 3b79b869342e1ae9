//! What a wave needs to know of the map and the tools.

use fearless_simd::Simd;

use super::agenda::Unseen;
use super::tile;
use crate::graph::{Grid, Selector};
use crate::model::Cell;

/// How one use carries a wave on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// One step: every tool clears one cell.
    Door,
    /// One step and then one cell every way: a 2×2 tool that nothing shields.
    Punch,
    /// Any tools, and any shields.
    Blast,
}

#[derive(Debug)]
pub(super) struct Course<'b> {
    pub grid: &'b Grid<'b>,
    pub open: Selector,
    /// The cells that some tool changes.
    pub walls: Selector,
    pub reach: Reach,
}

impl<'b> Course<'b> {
    pub fn new(grid: &'b Grid) -> Self {
        let is_punch = |tool: usize| {
            let compiled = &grid.tools[tool];
            (compiled.width, compiled.height) == (2, 2)
                && grid.terrains_present().all(|terrain| terrain.carries(tool))
        };
        let reach = if !grid.tools.iter().any(|tool| tool.is_wide()) {
            Reach::Door
        } else if (0..grid.tools.len()).all(is_punch) {
            Reach::Punch
        } else {
            Reach::Blast
        };
        let (open, walls) = (
            Selector::new(grid, |terrain| terrain.walkable),
            Selector::new(grid, |terrain| terrain.tools != 0),
        );
        Self { grid, open, walls, reach }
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
