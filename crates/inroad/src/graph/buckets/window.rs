//! The part of the map around a search, copied one tile at a time.
//!
//! Its size follows the trip and not the map, so near routes all use the same few pages of memory.

use std::ops::Range;

use super::tiles::{BLOCKED, Copier, TILE, flag, look_up};
use crate::graph::{Block, Grid};
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;

/// A larger window is left to a search that takes less memory for each cell.
const MOST_CELLS: usize = 1 << 25;

/// The label of a cell that no walk has reached.
pub(super) const UNREACHED: i64 = 1 << 62;

/// The search has come to the edge of its window, where the map goes on.
#[derive(Debug)]
pub(super) struct Outgrown;

/// Where a window lies. Its tiles are framed by cells that are never copied.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Frame {
    /// The cell at position 0.
    corner: Cell,
    /// The columns and rows of its tiles.
    size: (usize, usize),
    pub stride: usize,
    /// 2⁶⁴ over the stride, rounded up.
    reciprocal: u64,
}

impl Frame {
    /// The one with a start in the middle of a tile, and all cells up to `radius` from it.
    fn around(grid: &Grid, start: Cell, radius: usize) -> Self {
        let span = |at: i32, length: usize| {
            // The cells just off the map are copied too, as rock.
            let tiles =
                |cells: usize| cells.min(radius).saturating_sub(TILE / 2 - 1).div_ceil(TILE);
            let (before, after) = (tiles(at as usize + 1), tiles(length - at as usize));
            (at - (before * TILE + TILE / 2) as i32 - 1, (before + 1 + after) * TILE)
        };
        let (left, width) = span(start.x, grid.world.width());
        let (top, height) = span(start.y, grid.world.height());
        // No power of two, or the cells of a column would compete for one set of the cache.
        let stride = width + TILE / 2;
        let reciprocal = u64::MAX / stride as u64 + 1;
        Self { corner: Cell::new(left, top), size: (width, height), stride, reciprocal }
    }

    fn positions(&self) -> usize {
        self.stride.saturating_mul(self.size.1 + 3)
    }

    #[inline(always)]
    pub fn block(&self) -> Block {
        Block { stride: self.stride as u32 }
    }

    #[inline(always)]
    pub fn position(&self, cell: Cell) -> usize {
        (cell.y - self.corner.y) as usize * self.stride + (cell.x - self.corner.x) as usize
    }

    #[inline(always)]
    pub fn cell(&self, position: usize) -> Cell {
        let row = ((self.reciprocal as u128 * position as u128) >> 64) as usize;
        self.corner.offset((position - row * self.stride) as i32, row as i32)
    }

    #[inline(always)]
    pub fn step(&self, position: usize, heading: Heading) -> usize {
        self.block().step(position as u32, heading) as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Window {
    pub frame: Frame,
    /// The labels and times of cells that have not been copied are left over from earlier searches.
    pub labels: Vec<i64>,
    pub times: Vec<f64>,
    pub flags: Vec<u8>,
    /// The first position of each tile that has been copied.
    tiles: Vec<u32>,
    pub copier: Copier,
}

impl Window {
    /// Empties it, and puts it around a start. Returns whether it is not too large.
    pub fn reset(
        &mut self,
        meter: &mut Meter,
        grid: &Grid,
        start: Cell,
        radius: usize,
    ) -> Result<bool, Stop> {
        while let Some(first) = self.tiles.pop() {
            fill_tile(&mut self.flags[first as usize..], self.frame.stride, 0);
        }
        self.frame = Frame::around(grid, start, radius);
        let positions = self.frame.positions();
        if positions > MOST_CELLS {
            return Ok(false);
        }
        if self.labels.len() < positions {
            // The old memory is freed first.
            (self.labels, self.times, self.flags) = Default::default();
            self.tiles = meter.with_capacity(positions / (TILE * TILE))?;
            (self.flags, self.times) = (meter.sparse(positions)?, meter.sparse(positions)?);
            self.labels = meter.sparse(positions)?;
        }
        self.copier.learn(grid);
        Ok(true)
    }

    pub fn has_copied(&self, cell: Cell) -> bool {
        let Frame { corner, size, .. } = self.frame;
        let is_inside = cell.offset(-corner.x - 1, -corner.y - 1).index(size.0, size.1).is_some();
        is_inside && self.flags[self.frame.position(cell)] != 0
    }

    /// The position of a cell with a label that is the least `distance` away, and then has the least label.
    /// No step changes that distance by more than 2.
    pub fn nearest(
        &self,
        distance: impl Fn(Cell) -> u32,
        is_within_budget: impl Fn(usize) -> bool,
    ) -> u32 {
        let mut best = (u32::MAX, UNREACHED, 0);
        // The newest tiles tend to be the nearest, which rules out most others.
        for first in self.tiles.iter().rev().map(|&first| self.frame.cell(first as usize)) {
            if distance(first).saturating_sub(2 * TILE as u32) > best.0 {
                continue;
            }
            for cell in cells_of_tile(first) {
                let position = self.frame.position(cell);
                if self.labels[position] < UNREACHED && is_within_budget(position) {
                    best = best.min((distance(cell), self.labels[position] | 1, position as u32));
                }
            }
        }
        best.2
    }

    /// Copies the tiles of a cell and its neighbours. Returns whether any had not been copied.
    #[inline(always)]
    pub fn copy_around(&mut self, grid: &Grid, position: usize) -> Result<bool, Outgrown> {
        let (tiles, stride) = (self.tiles.len(), self.frame.stride);
        // A tile that holds any of the nine cells holds one of the corners.
        for corner in [
            position - stride - 1,
            position - stride + 1,
            position + stride - 1,
            position + stride + 1,
        ] {
            if self.flags[corner] == 0 {
                self.copy_tile(grid, corner)?;
            }
        }
        Ok(self.tiles.len() > tiles)
    }

    /// Copies the tile that holds a position.
    #[inline(never)]
    fn copy_tile(&mut self, grid: &Grid, position: usize) -> Result<(), Outgrown> {
        let (Frame { corner, size, stride, .. }, cell) = (self.frame, self.frame.cell(position));
        let (column, row) = ((cell.x - corner.x - 1) as usize, (cell.y - corner.y - 1) as usize);
        if column >= size.0 || row >= size.1 {
            return Err(Outgrown);
        }
        let first = cell.offset(-((column % TILE) as i32), -((row % TILE) as i32));
        let position = self.frame.position(first);
        self.tiles.push(position as u32);
        fill_tile(&mut self.labels[position..], stride, UNREACHED);

        let (width, height) = (grid.world.width(), grid.world.height());
        let (columns, rows) = (on_map(first.x, width), on_map(first.y, height));
        let (across, down) = (columns.end - columns.start, rows.end - rows.start);
        if across < TILE || down < TILE {
            fill_tile(&mut self.times[position..], stride, BLOCKED);
            fill_tile(&mut self.flags[position..], stride, flag::ROCK);
        }
        let west = first.offset(columns.start as i32, rows.start as i32);
        if let Some(index) = west.index(width, height).filter(|_| across > 0 && down > 0) {
            let position = self.frame.position(west);
            let target = (&mut self.times[position..], &mut self.flags[position..], stride);
            // A constant count lets the compiler unroll the common case.
            match across {
                TILE => self.copier.copy(grid, (index, down, TILE), target),
                _ => self.copier.copy(grid, (index, down, across), target),
            }
            if !grid.view.is_plain() {
                self.copy_changes(grid, west, (across, down));
            }
        }
        Ok(())
    }

    /// Copies again those of so many columns and rows of cells, from `first` on, that the view changes.
    fn copy_changes(&mut self, grid: &Grid, first: Cell, (across, down): (usize, usize)) {
        for west in (0..down).map(|row| first.offset(0, row as i32)) {
            for column in ones(u64::from(grid.view.differs(west)) & !(!0 << across)) {
                let cell = west.offset(column as i32, 0);
                let position = self.frame.position(cell);
                (self.times[position], self.flags[position]) = look_up(grid, cell);
            }
        }
    }
}

fn cells_of_tile(first: Cell) -> impl Iterator<Item = Cell> {
    (0..TILE * TILE).map(move |cell| first.offset((cell % TILE) as i32, (cell / TILE) as i32))
}

#[inline(always)]
fn fill_tile<T: Copy>(values: &mut [T], stride: usize, value: T) {
    for row in 0..TILE {
        *values[row * stride..].first_chunk_mut().expect("a tile is in the window") = [value; TILE];
    }
}

/// Those of a tile's columns or rows, from `first` on, that lie on a map of this length.
#[inline(always)]
fn on_map(first: i32, length: usize) -> Range<usize> {
    let (first, side) = (first as i64, TILE as i64);
    (-first).max(0).min(side) as usize..(length as i64 - first).max(0).min(side) as usize
}
