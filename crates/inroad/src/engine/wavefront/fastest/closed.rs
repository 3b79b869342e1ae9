//! The cells that the search has settled, and how each is left.

use rustc_hash::FxHashMap;

use crate::collections::Scratch;
use crate::engine::labels::Move;
use crate::engine::wavefront::tile::{Layout, SIDE};
use crate::graph::{CompiledTerrain, Grid};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Segment};

/// The marks of cells that are not settled. They are zero until their tile is [looked at](Closed::look).
pub(super) const WALKABLE: u8 = 1;
pub(super) const BLOCKED: u8 = 2;
/// Those of settled cells. That of a step is `STEP` plus its heading.
const GOAL: u8 = 3;
const USES_A_TOOL: u8 = 4;
const STEP: u8 = 5;

#[derive(Debug)]
pub(super) struct Closed {
    layout: Layout,
    /// The mark of each terrain.
    by_id: [u8; 256],
    /// Tile by tile, so that a walk along a column stays in the cache too.
    marks: Scratch<u8>,
    /// The moves of the cells that are marked [`USES_A_TOOL`].
    uses: FxHashMap<Cell, Move>,
}

impl Default for Closed {
    fn default() -> Self {
        let (layout, marks, uses) = Default::default();
        Self { layout, by_id: [BLOCKED; _], marks, uses }
    }
}

fn mark_of(terrain: &CompiledTerrain) -> u8 {
    if terrain.walkable { WALKABLE } else { BLOCKED }
}

#[inline(always)]
pub(super) fn is_settled(mark: u8) -> bool {
    mark >= GOAL
}

/// The top bit of each of four marks that is this one.
#[inline(always)]
fn bytes_equal_to(marks: [u8; 4], mark: u8) -> u32 {
    const TOPS: u32 = 0x8080_8080;
    // Marks are below 128, so only a byte of zero has no top bit after the sum.
    !((u32::from_le_bytes(marks) ^ u32::from_le_bytes([mark; 4])) + !TOPS) & TOPS
}

impl Closed {
    pub fn reset(&mut self, meter: &mut Meter, grid: &Grid, layout: Layout) -> Result<(), Stop> {
        for (id, terrain) in grid.byte_terrains() {
            self.by_id[usize::from(id)] = mark_of(terrain);
        }
        (self.layout, self.uses) = (layout, FxHashMap::default());
        self.marks.reset(meter, layout.len() * SIDE * SIDE)
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        let (column, row) = self.layout.locate_column(cell);
        column * SIDE + row
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        is_settled(self.marks[self.index(cell)])
    }

    /// The mark of a cell, which is never zero. A search that looks must do so before it inserts.
    #[inline(always)]
    pub fn look(&mut self, grid: &Grid, cell: Cell) -> u8 {
        match self.marks[self.index(cell)] {
            0 => self.load_tile(grid, cell),
            mark => mark,
        }
    }

    #[inline(never)]
    fn load_tile(&mut self, grid: &Grid, cell: Cell) -> u8 {
        let tile = self.layout.locate(cell).0;
        let (corner, mut marks) = (self.layout.corner(tile), [[BLOCKED; SIDE]; SIDE]);
        let last = corner.offset(SIDE as i32 - 1, SIDE as i32 - 1);
        if let Some((first, last)) = grid.world.index(corner).zip(grid.world.index(last)) {
            let rows = grid.view.bytes()[first..=last].chunks(grid.world.width());
            for (row, ids) in (0..SIDE).zip(rows) {
                for (column, &id) in marks.iter_mut().zip(&ids[..SIDE]) {
                    column[row] = self.by_id[usize::from(id)];
                }
            }
        } else {
            for (x, column) in (0..).zip(&mut marks) {
                for (y, slot) in (0..).zip(column) {
                    *slot = mark_of(grid.terrain(corner.offset(x, y)));
                }
            }
        }
        self.marks.slice_mut(tile * SIDE * SIDE, SIDE * SIDE).copy_from_slice(marks.as_flattened());
        self.marks[self.index(cell)]
    }

    /// Settles a cell, with the first move of its way.
    #[inline(always)]
    pub fn insert(
        &mut self,
        meter: &mut Meter,
        cell: Cell,
        first: Option<Move>,
    ) -> Result<(), Stop> {
        let index = self.index(cell);
        *self.marks.get_mut(index) = match first {
            Some(Move::Walk(heading)) => STEP + heading as u8,
            None => GOAL,
            Some(used) => {
                meter.reserve_entry(&mut self.uses)?;
                self.uses.insert(cell, used);
                USES_A_TOOL
            }
        };
        Ok(())
    }

    /// Settles a walkable cell that a step toward `side` has come to, if it has blocked cells on two
    /// sides and a walkable one on the third. Returns the side of that one.
    #[inline(always)]
    pub fn pass_corridor(&mut self, cell: Cell, side: Heading) -> Option<Heading> {
        let index = self.index(cell);
        // The next tile down lies a band of tiles further on.
        let band = self.layout.columns * SIDE * SIDE - (SIDE - 1);
        let below = index + if index % SIDE == SIDE - 1 { band } else { 1 };
        let above = index - if index.is_multiple_of(SIDE) { band } else { 1 };
        let around = [index + SIDE, below, index - SIDE, above].map(|index| self.marks[index]);
        let (walkable, blocked) =
            (bytes_equal_to(around, WALKABLE), bytes_equal_to(around, BLOCKED));
        let has_two_blocked = (blocked & blocked.wrapping_sub(1)).is_power_of_two();
        if !(walkable.is_power_of_two() & has_two_blocked) {
            return None;
        }
        *self.marks.get_mut(index) = STEP + side.reversed() as u8;
        Some(Heading::SIDES[walkable.trailing_zeros() as usize / 8])
    }

    /// The search ran from the goal, so its marks lead the way forward.
    pub fn outline(&self, meter: &mut Meter, start: Cell) -> Result<Outline, Stop> {
        let (mut segments, mut cell) = (Vec::new(), start);
        loop {
            let segment = match self.marks[self.index(cell)] {
                GOAL => return Ok(Outline { start, segments }),
                USES_A_TOOL => {
                    let used = self.uses[&cell];
                    cell = used.end_from(cell);
                    used.segment_to(cell)
                }
                mark => {
                    let (heading, mut steps) = (Heading::ALL[usize::from(mark - STEP)], 0);
                    while self.marks[self.index(cell)] == mark {
                        (cell, steps) = (cell.step(heading), steps + 1);
                    }
                    Segment::Walk(heading, steps)
                }
            };
            meter.push(&mut segments, segment)?;
        }
    }
}
