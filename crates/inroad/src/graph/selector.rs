//! Turns rows of terrain ids into rows of bits.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{CompiledTerrain, Grid};
use crate::model::Cell;
use crate::platform::ones;

/// The cells whose kind passes some test.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Selector {
    /// The terrains on the map that pass; or, if `inverted`, the fewer that fail.
    ids: [u8; 128],
    count: usize,
    inverted: bool,
    ring: bool,
}

impl Selector {
    pub fn new(grid: &Grid, passes: impl Fn(&CompiledTerrain) -> bool) -> Self {
        let verdicts = || grid.byte_terrains().map(|(id, terrain)| (id, passes(terrain)));
        let inverted = verdicts().map(|(_, passes)| if passes { 1 } else { -1 }).sum::<i32>() > 0;
        let ring = grid.ring && passes(grid.ring_terrain());
        let mut selector = Self { ids: [0; 128], count: 0, inverted, ring };
        for (id, _) in verdicts().filter(|&(_, passes)| passes != inverted) {
            selector.ids[selector.count] = id;
            selector.count += 1;
        }
        selector
    }

    /// The terrains on the map that pass, or if the flag is set, those that fail.
    #[inline(always)]
    pub fn listed(&self) -> (&[u8], bool) {
        (&self.ids[..self.count], self.inverted)
    }

    #[inline]
    pub fn has(&self, id: u8) -> bool {
        self.ids[..self.count].contains(&id) != self.inverted
    }

    /// A bit for each of 64 terrain ids.
    #[inline(always)]
    pub fn select<S: Simd>(&self, ids: u8x64<S>) -> u64 {
        let mut found = 0;
        for &id in &self.ids[..self.count] {
            found |= ids.simd_eq(id).to_bitmask();
        }
        if self.inverted { !found } else { found }
    }

    /// A bit for each of the 64 cells from `first` eastward, wherever they lie.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, grid: &Grid, first: Cell) -> u64 {
        let (world, width) = (grid.world, grid.world.width() as i32);
        // A bit for each of the cells whose column is in this range.
        let columns = |from: i32, to: i32| {
            let below = |x: i32| u64::MAX.unbounded_shr(64 - (x - first.x).clamp(0, 64) as u32);
            below(to) & !below(from)
        };
        let near = (-1..=world.height() as i32).contains(&first.y);
        let ring = if self.ring && near { columns(-1, width + 1) } else { 0 };
        let west = Cell::new(first.x.max(0), first.y);
        let Some(index) = world.index(west).filter(|_| first.x > -64) else { return ring };
        let ids = &grid.view.bytes()[index..];
        let found = match ids.first_chunk() {
            Some(ids) => self.select(u8x64::load_array_ref(simd, ids)),
            None => self.select_few(ids),
        };
        let on_map = columns(0, width);
        found << (west.x - first.x) & on_map | ring & !on_map
    }

    /// Calls `visit` with the number and the bits of each row of a map at most 64 cells wide.
    #[inline(always)]
    pub fn narrow_rows<S: Simd>(&self, simd: S, grid: &Grid, mut visit: impl FnMut(usize, u64)) {
        let (ids, width) = (grid.view.bytes(), grid.world.width());
        for y in 0..grid.world.height() {
            let found = match ids[y * width..].first_chunk() {
                Some(ids) => self.select(u8x64::load_array_ref(simd, ids)),
                None => self.select_few(&ids[y * width..][..width]),
            };
            visit(y, found & u64::MAX >> (64 - width));
        }
    }

    #[cold]
    fn select_few(&self, ids: &[u8]) -> u64 {
        let passes = |&bit: &usize| self.has(ids[bit]);
        ones(!(u64::MAX << ids.len())).filter(passes).map(|bit| 1 << bit).sum()
    }
}
