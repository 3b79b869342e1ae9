//! What the cells of the map are copied as: a time and some flags.

use crate::graph::compiled::Timing;
use crate::graph::{CompiledTerrain, Grid, Weight};
use crate::model::{Cell, CutCorners, MAX_TERRAINS, Times};

/// The side of a tile.
pub(super) const TILE: usize = 8;

/// The time of a blocked cell, 2⁶⁰⁰. A step into it weighs more than any label, and does not overflow.
pub(super) const BLOCKED: f64 = f64::from_bits((1023 + 600) << 52);

/// The flags of a cell. One that has not been copied has none.
pub(super) mod flag {
    pub const COPIED: u8 = 1;
    /// It is only told where corners matter.
    pub const PLAIN: u8 = 2;
    /// Its time is all that a step into it or out of it depends on.
    pub const REGULAR: u8 = 4;
    pub const PENALTY: u8 = 8;
    /// While a walk is traced: it is reached with no more turns than the current ones.
    pub const TRACED: u8 = 16;
    /// It is reached with one turn more.
    pub const NEXT: u8 = 32;

    pub const ROCK: u8 = COPIED | REGULAR;
}

/// The time and the flags that each value of a byte stands for.
#[derive(Debug)]
struct Legend {
    times: [f64; MAX_TERRAINS],
    flags: [u8; MAX_TERRAINS],
}

/// For the cells' own times, which are zero where they are blocked. The search takes no other zero.
static BY_OWN_TIME: Legend = {
    let mut legend = Legend { times: [BLOCKED; _], flags: [flag::ROCK; _] };
    let mut time = 1;
    while time < legend.times.len() {
        (legend.times[time], legend.flags[time]) = (time as f64, flag::ROCK | flag::PLAIN);
        time += 1;
    }
    legend
};

/// Stands in a legend for the time that each cell has of its own.
const OWN: f64 = -1.0;

/// Copies the rows of tiles for one grid.
#[derive(Debug)]
pub(super) struct Copier {
    by_terrain: Box<Legend>,
    /// Whether a cell's own time tells all about it.
    is_raster: bool,
    /// Whether all cells may have the flags of rock.
    has_even_flags: bool,
}

impl Default for Copier {
    fn default() -> Self {
        let by_terrain = Box::new(Legend { ..BY_OWN_TIME });
        Self { by_terrain, is_raster: false, has_even_flags: false }
    }
}

impl Copier {
    /// Notes what the terrains of a grid are.
    #[inline]
    pub fn learn(&mut self, grid: &Grid) {
        let has_times = grid.cell_times().is_some();
        self.is_raster = has_times;
        self.has_even_flags =
            !grid.neighbourhood.has_diagonals() || grid.corners == CutCorners::Always;
        for (id, in_world) in grid.world.present_terrains() {
            // A view that has changed all cells of a terrain may have dropped it.
            let Some(terrain) = grid.terrains.get(usize::from(id)) else { continue };
            let is_own = has_times && terrain.walkable && terrain.timing == Timing::Cell;
            let (time, flags) = (time_of(terrain, terrain.time.as_f64()), flags_of(terrain));
            self.by_terrain.times[usize::from(id)] = if is_own { OWN } else { time };
            self.by_terrain.flags[usize::from(id)] = flags;
            // Cells that are blocked only for a unit keep their times.
            let has_no_time = in_world.blocked
                && !grid.world.rules().terrain_refs()[usize::from(id)].has_fixed_time;
            self.is_raster &= if terrain.walkable { is_own && terrain.plain } else { has_no_time };
            self.has_even_flags &= flags & flag::REGULAR != 0;
        }
    }

    /// Copies `rows` runs of `count` cells as the world has them, from the cell at `index` on, to the
    /// beginnings of rows of this `stride`.
    #[inline(always)]
    pub fn copy(
        &self,
        grid: &Grid,
        (index, rows, count): (usize, usize, usize),
        (times, flags, stride): (&mut [f64], &mut [u8], usize),
    ) {
        let (ids, own_times) = (grid.world.terrain_ids(), grid.cell_times());
        let raster = own_times.and_then(Times::as_bytes).filter(|_| self.is_raster);
        let (keys, legend) = raster.map_or((ids, &*self.by_terrain), |bytes| (bytes, &BY_OWN_TIME));
        for row in 0..rows {
            let index = index + row * grid.world.width();
            let keys = &keys[index..][..count];
            let times = &mut times[row * stride..][..count];
            let flags = &mut flags[row * stride..][..count];
            for column in 0..count {
                times[column] = legend.times[keys[column] as usize];
            }
            if self.has_even_flags {
                flags.copy_from_slice(&[flag::ROCK; TILE][..count]);
            } else {
                for column in 0..count {
                    flags[column] = legend.flags[keys[column] as usize];
                }
            }
            if let (Some(own_times), None) = (own_times, raster) {
                for (time, index) in times.iter_mut().zip(index..) {
                    *time = if *time == OWN { own_times.get(index) } else { *time };
                }
            }
        }
    }
}

/// The time and the flags of any cell, as the view has it.
pub(super) fn look_up(grid: &Grid, cell: Cell) -> (f64, u8) {
    let node = grid.node(cell);
    let penalty = if grid.penalty(cell) == Weight::ZERO { 0 } else { flag::PENALTY };
    (time_of(node.terrain, node.time.as_f64()), flags_of(node.terrain) | penalty)
}

#[inline]
fn time_of(terrain: &CompiledTerrain, time: f64) -> f64 {
    if terrain.walkable { time } else { BLOCKED }
}

#[inline]
fn flags_of(terrain: &CompiledTerrain) -> u8 {
    let is_regular = !terrain.fragile && terrain.no_exits | terrain.no_entries == 0;
    flag::COPIED | (u8::from(terrain.plain) * flag::PLAIN) | (u8::from(is_regular) * flag::REGULAR)
}
