//! Tiles of 32×16 cells, a bit each: one vector of 512 bits.

use fearless_simd::{Simd, prelude::*, u8x32, u32x16};

use crate::search::{Board, Meter, Selector};
use crate::store::prefetch;
use crate::{Cell, Stop};

pub(super) const WIDTH: i32 = 32;
pub(super) const HEIGHT: i32 = 16;

/// A tile in memory: a row in each element, from the westernmost cell in its lowest bit.
pub(super) type Rows = [u32; HEIGHT as usize];
/// A tile in registers.
pub(super) type Bits<S> = u32x16<S>;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, rows: &Rows) -> Bits<S> {
    Bits::load_array_ref(simd, rows)
}

#[inline(always)]
pub(super) fn include<S: Simd>(rows: &mut Rows, bits: Bits<S>) {
    (load(bits.simd, rows) | bits).store_array(rows);
}

/// A bit for each row that is not empty.
#[inline(always)]
pub(super) fn rows_of<S: Simd>(bits: Bits<S>) -> u16 {
    bits.simd_ne(0).to_bitmask() as u16
}

#[inline(always)]
pub(super) fn any<S: Simd>(bits: Bits<S>) -> bool {
    rows_of(bits) != 0
}

/// Every cell of `bits` moved `N` columns east, and the gap filled from the tile to the west.
#[inline(always)]
pub(super) fn east<const N: u32, S: Simd>(bits: Bits<S>, from: Bits<S>) -> Bits<S> {
    bits << N | from >> (32 - N)
}

#[inline(always)]
pub(super) fn west<const N: u32, S: Simd>(bits: Bits<S>, from: Bits<S>) -> Bits<S> {
    bits >> N | from << (32 - N)
}

/// Where the tiles lie. Enough empty ones surround the map and its ring that each tile that a wave
/// looks into has eight neighbours.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Layout {
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    const MARGIN: i32 = 2;

    pub fn of(board: &Board) -> Self {
        let tiles = |cells: usize, size: i32| cells / size as usize + 3 + Self::MARGIN as usize;
        Self {
            columns: tiles(board.world.width(), WIDTH),
            rows: tiles(board.world.height(), HEIGHT),
        }
    }

    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    /// The tile of a cell near the map, the cell's row in it, and its column.
    #[inline(always)]
    pub fn locate(self, cell: Cell) -> (usize, usize, u32) {
        let (x, y) =
            ((cell.x + Self::MARGIN * WIDTH) as usize, (cell.y + Self::MARGIN * HEIGHT) as usize);
        let (width, height) = (WIDTH as usize, HEIGHT as usize);
        (y / height * self.columns + x / width, y % height, (x % width) as u32)
    }

    /// The top left cell of a tile.
    #[inline(always)]
    pub fn corner(self, tile: usize) -> Cell {
        let (tile, columns) = (tile as u32, self.columns as u32);
        let (column, row) = ((tile % columns) as i32, (tile / columns) as i32);
        Cell::new((column - Self::MARGIN) * WIDTH, (row - Self::MARGIN) * HEIGHT)
    }
}

/// The cells of the tile with this top left corner, for each of some selectors.
#[inline(always)]
pub(super) fn pack<S: Simd, const N: usize>(
    simd: S,
    board: &Board,
    corner: Cell,
    selectors: [&Selector; N],
) -> [Rows; N] {
    let mut packed = [Rows::default(); N];
    let world = board.world;
    let inside = world.index(corner).zip(world.index(corner.offset(WIDTH - 1, HEIGHT - 1)));
    let Some((first, last)) = inside else {
        for (rows, selector) in packed.iter_mut().zip(selectors) {
            for (dy, row) in (0..).zip(rows) {
                *row = selector.row(simd, board, corner.offset(0, dy)) as u32;
            }
        }
        return packed;
    };
    let ids = &world.terrain_ids()[first..=last];
    // Rows lie too far apart for the processor to see that the next tiles will be wanted.
    for y in 0..2 * HEIGHT as usize {
        prefetch(ids, y * world.width() + if y < HEIGHT as usize { 2 * WIDTH as usize } else { 0 });
    }
    for y in (0..HEIGHT as usize).step_by(2) {
        let upper = u8x32::from_slice(simd, &ids[y * world.width()..][..WIDTH as usize]);
        let lower = u8x32::from_slice(simd, &ids[(y + 1) * world.width()..][..WIDTH as usize]);
        for (rows, selector) in packed.iter_mut().zip(selectors) {
            let both = selector.select(upper.combine(lower));
            (rows[y], rows[y + 1]) = (both as u32, (both >> WIDTH) as u32);
        }
    }
    packed
}

/// `N` sets of bits for each tile, each on one cache line. Pages are touched only when used.
#[derive(Debug, Default)]
pub(super) struct Planes<const N: usize> {
    words: Vec<u32>,
}

impl<const N: usize> Planes<N> {
    const LINE: usize = size_of::<Rows>();

    /// Makes room for so many tiles. If there was none, all are then empty.
    pub fn provide(&mut self, meter: &mut Meter, tiles: usize) -> Result<(), Stop> {
        if self.tiles().len() < tiles {
            self.words = Vec::new();
            self.words = meter.zeroed((tiles * N + 1) * HEIGHT as usize)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn padding(&self) -> usize {
        (self.words.as_ptr().addr().wrapping_neg() % Self::LINE / size_of::<u32>())
            .min(self.words.len())
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[[Rows; N]] {
        self.words[self.padding()..].as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub fn tiles_mut(&mut self) -> &mut [[Rows; N]] {
        let padding = self.padding();
        self.words[padding..].as_chunks_mut().0.as_chunks_mut().0
    }

    pub fn clear(&mut self, used: &[u32]) {
        let tiles = self.tiles_mut();
        used.iter().for_each(|&tile| tiles[tile as usize] = [Rows::default(); N]);
    }
}
