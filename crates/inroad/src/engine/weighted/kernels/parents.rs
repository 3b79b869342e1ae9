//! The tight steps of a field, as a graph in which to rank its cells.

use std::ops::Range;

use super::tiles::{SIDE, tiling};
use crate::graph::Grid;
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;

/// For each cell, a bit for each heading in which lies a *parent*: a neighbour from which it has its
/// value. The rows fill whole tiles, and have a margin of one cell around those.
pub(super) struct Parents {
    pub bits: Vec<u8>,
    pub stride: usize,
    width: usize,
    height: usize,
}

/// A cell whose rank is given.
#[derive(Debug, Clone, Copy)]
pub(super) struct Root {
    pub cell: Cell,
    pub rank: u32,
}

/// One part of a rank: the moves, or the number of the source. The greatest of its type means none.
pub(super) trait Rank: Copy + Eq + Into<u32> {
    const NONE: Self;

    fn plus(self, step: u16) -> Self;
}

impl Rank for u16 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, step: u16) -> Self {
        self.saturating_add(step)
    }
}

impl Rank for u32 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, step: u16) -> Self {
        self.saturating_add(step.into())
    }
}

impl Parents {
    pub fn new(meter: &mut Meter, grid: &Grid) -> Result<Self, Stop> {
        let (width, height) = (grid.world.width(), grid.world.height());
        let (columns, rows) =
            tiling(grid.world).map_or((width, height), |tiles| (tiles.0 * SIDE, tiles.1 * SIDE));
        Ok(Self {
            bits: meter.zeroed((columns + 2) * (rows + 2))?,
            stride: columns + 2,
            width,
            height,
        })
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    /// The indices of the cells in a row of the map.
    #[inline(always)]
    pub fn row(&self, y: usize) -> Range<usize> {
        let first = (y + 1) * self.stride + 1;
        first..first + self.width
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        let row = self.row(y);
        &mut self.bits[row]
    }

    /// The ranks by breadth-first search, for the maps that sweeps do not suit. Each of the first
    /// `STEPS` headings adds `step`: with 1 the roots all have one rank, and with 0 theirs rise.
    pub fn flood<const STEPS: usize>(
        &self,
        meter: &mut Meter,
        roots: &[Root],
        step: u16,
    ) -> Result<Vec<u32>, Stop> {
        let mut ranks = meter.filled(self.bits.len(), u32::NONE)?;
        let mut queue = meter.zeroed::<u32>(self.width * self.height + 1)?;
        let (mut head, mut tail) = (0, 0);
        for alike in roots.chunk_by(|a, b| a.rank == b.rank) {
            for root in alike {
                let index = self.index(root.cell);
                if ranks[index] == u32::NONE {
                    (ranks[index], queue[tail], tail) = (root.rank, index as u32, tail + 1);
                }
            }
            while head < tail {
                let index = queue[head] as usize;
                let (rank, mut children) = (ranks[index] + u32::from(step), 0_u8);
                // Which neighbours are children cannot be foreseen, so nothing here branches on it.
                for &heading in &Heading::COMPASS[..STEPS] {
                    let bits = self.bits[index.wrapping_add_signed(heading.offset(self.stride))];
                    children |= (bits >> heading.reversed() as u8 & 1) << heading as u8;
                }
                for heading in ones(children.into()) {
                    let child =
                        index.wrapping_add_signed(Heading::COMPASS[heading].offset(self.stride));
                    queue[tail] = child as u32;
                    tail += usize::from(ranks[child] == u32::NONE);
                    ranks[child] = ranks[child].min(rank);
                }
                head += 1;
                meter.tick(1)?;
            }
        }
        Ok(ranks)
    }

    /// Keeps only the parents that give their children their ranks.
    #[inline(always)]
    pub fn keep_best<R: Rank>(&mut self, headings: &[Heading], ranks: &[R], step: u16) {
        let width = self.width;
        for y in 0..self.height {
            let first = self.row(y).start;
            let own = &ranks[first..][..width];
            for &heading in headings {
                let parents =
                    &ranks[first.wrapping_add_signed(heading.offset(self.stride))..][..width];
                let (bits, others) = (&mut self.bits[first..][..width], !(1 << heading as u8));
                for x in 0..width {
                    bits[x] &= if parents[x].plus(step) == own[x] { u8::MAX } else { others };
                }
            }
        }
    }
}
