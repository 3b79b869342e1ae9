//! Tiles of 16×16 cells, a bit each: one vector of 256 bits.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64, u16x16, u16x32};

use crate::graph::{Grid, Selector};
use crate::model::{Cell, Stop};
use crate::platform::{HUGE_PAGE, ones, prefetch};
use crate::runtime::Meter;

pub(super) const SIDE: usize = 16;

/// A tile in memory: a column in each element, from the northernmost cell in its lowest bit. So
/// tiles side by side are one long band of columns.
pub(super) type Columns = [u16; SIDE];
/// A tile in registers.
pub(super) type Bits<S> = u16x16<S>;
/// Tiles side by side, which share the cache lines of the map.
pub(super) type Group = [Columns; Layout::GROUP];

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, columns: &Columns) -> Bits<S> {
    Bits::load_array_ref(simd, columns)
}

#[inline(always)]
pub(super) fn include<S: Simd>(columns: &mut Columns, bits: Bits<S>) {
    (load(bits.simd, columns) | bits).store_array(columns);
}

#[inline(always)]
pub(super) fn any<S: Simd>(bits: Bits<S>) -> bool {
    bits.simd_eq(0).any_false()
}

/// A tile and the eight around it, row by row.
pub(super) type Block<'p> = [&'p [Columns; 3]; 3];

/// The first of some cells of the tile with this top left corner.
pub(super) fn first_cell(corner: Cell, cells: Columns) -> Option<Cell> {
    let (column, rows) = (0..).zip(cells).find(|&(_, rows)| rows != 0)?;
    Some(corner.offset(column, rows.trailing_zeros() as i32))
}

/// Where the tiles lie. Enough empty ones surround the map and its ring that each tile that a wave
/// looks into has eight neighbours.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Layout {
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    /// So many tiles share each cache line of the map, and are packed together.
    pub const GROUP: usize = 4;
    /// The cells west and north of the map. Those to the west serve the east of the band above too.
    const MARGIN: (i32, i32) = ((Self::GROUP * SIDE) as i32, 3 * SIDE as i32);

    pub fn of(grid: &Grid) -> Self {
        // With an odd number of groups, tiles above each other do not compete for the cache.
        let groups = (grid.world.width() / (Self::GROUP * SIDE) + 2) | 1;
        Self { columns: groups * Self::GROUP, rows: grid.world.height() / SIDE + 7 }
    }

    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    /// The first tile of each group that lies wholly on the map, in reading order.
    pub fn groups_on_map(self, grid: &Grid) -> impl Iterator<Item = usize> + use<> {
        let (origin, ..) = self.locate(Cell::new(0, 0));
        let (groups, rows) = (grid.world.width() / SIDE / Self::GROUP, grid.world.height() / SIDE);
        let firsts = (0..rows).map(move |row| origin + row * self.columns);
        firsts.flat_map(move |first| (first..).step_by(Self::GROUP).take(groups))
    }

    /// The block around a tile of a plane.
    #[inline(always)]
    pub fn block(self, plane: &[Columns], tile: usize) -> Block<'_> {
        // Sums of 32-bit numbers cannot overflow, so one check of the bounds serves all nine.
        let columns = self.columns as u32 as usize;
        let first = tile.wrapping_sub(columns + 1) as u32 as usize;
        let tiles = &plane[first..first + 2 * columns + 3];
        let row = |first: usize| tiles[first..first + 3].try_into().expect("it has three tiles");
        [row(0), row(columns), row(2 * columns)]
    }

    /// For each choice among a tile and those to its west, east, north and south, a bit each, what
    /// to add to its number for those chosen.
    pub fn offsets(self) -> [[u32; 8]; 32] {
        let columns = self.columns as u32;
        let all = [0, u32::MAX, 1, columns.wrapping_neg(), columns];
        std::array::from_fn(|choice| {
            let mut chosen = ones(choice as u64).map(|side| all[side]);
            std::array::from_fn(|_| chosen.next().unwrap_or(0))
        })
    }

    /// The tile of a cell near the map, the cell's column in it, and its row.
    #[inline(always)]
    pub fn locate(self, cell: Cell) -> (usize, usize, usize) {
        let (x, y) = ((cell.x + Self::MARGIN.0) as usize, (cell.y + Self::MARGIN.1) as usize);
        (y / SIDE * self.columns + x / SIDE, x % SIDE, y % SIDE)
    }

    /// The same, with the columns of all tiles numbered through.
    #[inline(always)]
    pub fn locate_column(self, cell: Cell) -> (usize, usize) {
        let (x, y) = ((cell.x + Self::MARGIN.0) as usize, (cell.y + Self::MARGIN.1) as usize);
        (y / SIDE * self.columns * SIDE + x, y % SIDE)
    }

    /// The top left cell of a tile.
    #[inline(always)]
    pub fn corner(self, tile: usize) -> Cell {
        let (tile, columns, side) = (tile as u32, self.columns as u32, SIDE as i32);
        let (column, row) = ((tile % columns) as i32, (tile / columns) as i32);
        Cell::new(column * side - Self::MARGIN.0, row * side - Self::MARGIN.1)
    }
}

/// For each selector, its cells in the [group](Layout::GROUP) of tiles from this top left corner.
#[inline(always)]
pub(super) fn pack<S: Simd, const N: usize>(
    simd: S,
    grid: &Grid,
    corner: Cell,
    selectors: [&Selector; N],
) -> [Group; N] {
    const WIDTH: usize = Layout::GROUP * SIDE;
    let (world, last) = (grid.world, corner.offset(WIDTH as i32 - 1, SIDE as i32 - 1));
    let mut groups = [Group::default(); N];
    let Some((first, last)) = world.index(corner).zip(world.index(last)) else {
        for (group, selector) in groups.iter_mut().zip(selectors) {
            let mut rows = [0; SIDE];
            for (dy, row) in (0..).zip(&mut rows) {
                *row = selector.row(simd, grid, corner.offset(0, dy));
            }
            toggle(
                simd,
                group,
                #[inline(always)]
                |y| mask8x64::from_bitmask(simd, rows[y]),
            );
        }
        return groups;
    };
    let (ids, mut rows) = (grid.view.bytes(), [u8x64::splat(simd, 0); SIDE]);
    let own = &ids[first..=last];
    for (y, row) in rows.iter_mut().enumerate() {
        *row = u8x64::from_slice(simd, &own[y * world.width()..][..WIDTH]);
        // Rows lie too far apart for the processor to see that the next groups will be wanted.
        prefetch(own, y * world.width() + WIDTH);
        prefetch(own, (y + SIDE) * world.width());
    }
    for (group, selector) in groups.iter_mut().zip(selectors) {
        let (listed, inverted) = selector.listed();
        *group = [[if inverted { u16::MAX } else { 0 }; SIDE]; Layout::GROUP];
        for &id in listed {
            toggle(
                simd,
                group,
                #[inline(always)]
                |y| rows[y].simd_eq(id),
            );
        }
    }
    groups
}

/// Flips the cells of a group that a mask for each row names.
#[inline(always)]
fn toggle<S: Simd>(simd: S, group: &mut Group, row: impl Fn(usize) -> mask8x64<S>) {
    let (mut upper, mut lower) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
    for y in (0..SIDE / 2).rev() {
        // A mask is -1 where it is set, so this shifts it in as the lowest bit.
        upper = upper + upper - row(y).to_vector().cast_unsigned();
        lower = lower + lower - row(y + SIDE / 2).to_vector().cast_unsigned();
    }
    let (west, east) = if cfg!(target_endian = "little") {
        upper.interleave(lower)
    } else {
        lower.interleave(upper)
    };
    for (pair, bits) in group.as_flattened_mut().as_chunks_mut().0.iter_mut().zip([west, east]) {
        (u16x32::load_array_ref(simd, pair) ^ bits.bitcast::<u16x32<S>>()).store_array(pair);
    }
}

/// `N` sets of bits for each tile. Pages are touched only when used.
#[derive(Debug, Default)]
pub(super) struct Planes<const N: usize> {
    words: Vec<u16>,
    /// The words before the first tile, which begins a cache line or, if it fills one, a huge page.
    padding: usize,
}

impl<const N: usize> Planes<N> {
    const LINE: usize = 64;

    /// Makes room for so many tiles. If there was none, all are then empty.
    pub fn provide(&mut self, meter: &mut Meter, tiles: usize) -> Result<(), Stop> {
        if self.tiles().len() < tiles {
            let bytes = tiles * size_of::<[Columns; N]>();
            let unit = if bytes < HUGE_PAGE { Self::LINE } else { HUGE_PAGE };
            *self = Self::default();
            self.words = meter.zeroed((bytes.next_multiple_of(unit) + unit) / size_of::<u16>())?;
            self.padding = self.words.as_ptr().addr().wrapping_neg() % unit / size_of::<u16>();
        }
        Ok(())
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[[Columns; N]] {
        self.words[self.padding..].as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub fn tiles_mut(&mut self) -> &mut [[Columns; N]] {
        self.words[self.padding..].as_chunks_mut().0.as_chunks_mut().0
    }

    /// Empties the [groups](Layout::GROUP) that begin with these tiles.
    pub fn clear(&mut self, groups: &[u32]) {
        let tiles = self.tiles_mut();
        for &first in groups {
            tiles[first as usize..][..Layout::GROUP].fill([[0; SIDE]; N]);
        }
    }
}

impl Planes<1> {
    #[inline(always)]
    pub fn plane(&self) -> &[Columns] {
        self.tiles().as_flattened()
    }

    #[inline(always)]
    pub fn plane_mut(&mut self) -> &mut [Columns] {
        self.tiles_mut().as_flattened_mut()
    }
}
