//! Straight lines of open cells that run from tile to tile, which need no flood.

use fearless_simd::{Simd, prelude::*};

use super::flood::beside;
use super::tile::{Bits, Columns, SIDE, any, load};
use crate::model::Heading;

pub(super) struct Straightaway<S: Simd> {
    /// Its cells, which are the same in each tile: whole rows, or whole columns.
    pub cells: Bits<S>,
    /// Those and the cells beside them.
    neighbourhood: Bits<S>,
    /// Whether it runs along an edge, so that a way out of it may lie in another tile.
    pub is_on_edge: bool,
}

impl<S: Simd> Straightaway<S> {
    /// The lines that begin where the `seen` cells of a tile touch the `open` ones of the next.
    #[inline(always)]
    pub fn new(simd: S, heading: Heading, seen: &Columns, open: &Columns) -> Self {
        const LAST: usize = SIDE - 1;
        let (cells, is_on_edge) = if heading.dy() == 0 {
            let (from, to) = if heading == Heading::East { (LAST, 0) } else { (0, LAST) };
            let rows = seen[from] & open[to];
            (Bits::splat(simd, rows), rows & (1 | 1 << LAST) != 0)
        } else {
            let (upper, lower) =
                if heading == Heading::South { (seen, open) } else { (open, seen) };
            let touching = load(simd, upper) >> LAST as u32 & load(simd, lower);
            let cells = Bits::splat(simd, 0) - touching;
            (cells, cells[0] | cells[LAST] != 0)
        };
        Self { cells, neighbourhood: cells | beside(cells), is_on_edge }
    }

    /// Whether it runs right through a tile with these open cells, and has no branch there.
    #[inline(always)]
    pub fn crosses(&self, open: Bits<S>) -> bool {
        !any(open & self.neighbourhood ^ self.cells)
    }
}
