//! Floods over a map on which a step never depends on the past, 64 cells at a time.
//!
//! Between *ground* cells, which are neither fragile nor one-way nor the goal, every step to a side
//! is allowed. A diagonal that needs a plain cell beside it can go through that cell instead,
//! unless that is the goal. So a flood crosses ground as rows of bits, and asks the move model only
//! at the other cells, beside them, and at the ends of links. A knight's move can go through the cells
//! that it crosses in the same way. With cliffs or joined edges, no cell is ground.

use fearless_simd::Level;

use crate::collections::BitSet;
use crate::graph::{CompiledTerrain, Edge, Grid, Selector, Targets, flood_row};
use crate::model::{Cell, CutCorners, Heading, Stop};
use crate::platform::{ones, vectorized};
use crate::runtime::Meter;

/// Sets of cells have a bit for each, in rows of whole words with a margin of empty ones.
pub(super) struct Floods<'g> {
    grid: &'g Grid<'g>,
    goal: &'g Targets,
    /// The words from one row to the next.
    pitch: usize,
    ground: BitSet,
    /// The cells at which to ask the move model.
    border: BitSet,
}

impl<'g> Floods<'g> {
    pub fn new(
        meter: &mut Meter,
        level: Level,
        grid: &'g Grid,
        goal: &'g Targets,
    ) -> Result<Self, Stop> {
        let pitch = grid.stride().div_ceil(64) + 1;
        let bits = 64 * ((grid.world.height() + 4) * pitch + 2);
        let (ground, border) = (BitSet::new(meter, bits)?, BitSet::new(meter, bits)?);
        let mut floods = Self { grid, goal, pitch, ground, border };
        let hinders = |terrain: &CompiledTerrain| terrain.fragile || terrain.is_one_way();
        let is_even = grid.world.rules().max_slope().is_none() && !grid.wraps();
        let ground =
            Selector::new(grid, |terrain| is_even && terrain.passable() && !hinders(terrain));
        let other = Selector::new(grid, hinders);
        for y in -1..=grid.world.height() as i32 {
            meter.tick(pitch as u64)?;
            vectorized!(level, simd => for x in (-1..=grid.world.width() as i32).step_by(64) {
                let first = Cell::new(x, y);
                let word = floods.bit(first) / 64;
                floods.ground.0[word] = ground.row(simd, grid, first);
                floods.mark_around(word, other.row(simd, grid, first));
            });
        }
        if !grid.view.fits_bytes(grid.ring) {
            for gap in grid.world.ring().filter(|&cell| grid.view.avoids(cell)) {
                floods.ground.remove(floods.bit(gap));
            }
        }
        for &cell in goal.cells() {
            let bit = floods.bit(cell);
            floods.ground.remove(bit);
            floods.mark_around(bit / 64, 1 << (bit % 64));
        }
        let links = (0..grid.link_count() as u32).filter_map(|id| grid.link(id));
        for &end in links.flat_map(|link| link.from.iter().chain(link.to)) {
            floods.border.insert(floods.bit(end));
        }
        Ok(floods)
    }

    #[inline(always)]
    fn mark_around(&mut self, word: usize, bits: u64) {
        if bits != 0 {
            for row in [word - self.pitch, word, word + self.pitch] {
                widened(row, bits).into_iter().for_each(|(word, bits)| self.border.0[word] |= bits);
            }
        }
    }

    /// The cells of a word that have a step with a heading, where no corner is in the way.
    #[inline(always)]
    fn with_step(&self, word: usize, heading: Heading) -> u64 {
        const EVEN: u64 = u64::MAX / 3;
        let Some(hexagons) = &self.grid.hexagons else { return u64::MAX };
        let has = |bit| u64::from(hexagons.has_step(self.cell(64 * word + bit), heading));
        (has(0) * EVEN) | (has(1) * !EVEN)
    }

    /// The number of a cell in a set.
    #[inline(always)]
    pub fn bit(&self, cell: Cell) -> usize {
        64 * ((cell.y + 2) as usize * self.pitch + 1) + (cell.x + 1) as usize
    }

    #[inline(always)]
    pub fn cell(&self, bit: usize) -> Cell {
        let (row, column) = ((bit - 64) / (64 * self.pitch), (bit - 64) % (64 * self.pitch));
        Cell::new(column as i32 - 1, row as i32 - 2)
    }

    /// The cells that can be reached from the seeds before the game ends at the goal, or if
    /// `backward` those from which a seed can be reached.
    pub fn flood(&self, meter: &mut Meter, seeds: &[Cell], backward: bool) -> Result<BitSet, Stop> {
        let (grid, bits) = (self.grid, 64 * self.ground.0.len());
        let mut flood = Flood {
            floods: self,
            reached: BitSet::new(meter, bits)?,
            spread: BitSet::new(meter, bits)?,
            words: Vec::new(),
            cells: Vec::new(),
        };
        let mut hubs = BitSet::new(meter, grid.link_count())?;
        let seeds = seeds.iter().filter(|&&seed| grid.terrain(seed).passable());
        seeds.into_iter().try_for_each(|&seed| flood.reach(meter, seed))?;
        loop {
            meter.tick(2)?;
            if let Some(word) = flood.words.pop() {
                flood.spread(meter, word as usize)?;
                continue;
            }
            let Some(cell) = flood.cells.pop() else { return Ok(flood.reached) };
            if !backward && self.goal.contains(cell) {
                continue;
            }
            grid.for_each_edge(grid.node(cell), backward, |edge| match edge {
                // A hub has no bit among the cells.
                Edge::Board { hub, .. } if hubs.insert(grid.index(hub) - grid.area()) => {
                    meter.push(&mut flood.cells, hub)
                }
                Edge::Board { .. } => Ok(()),
                Edge::Step(_) | Edge::Land(_) => flood.reach(meter, edge.end()),
            })?;
        }
    }
}

struct Flood<'f> {
    floods: &'f Floods<'f>,
    reached: BitSet,
    /// The ground from which it has gone on.
    spread: BitSet,
    /// The words and the cells from which it has yet to.
    words: Vec<u32>,
    cells: Vec<Cell>,
}

impl Flood<'_> {
    #[inline]
    fn reach(&mut self, meter: &mut Meter, cell: Cell) -> Result<(), Stop> {
        let bit = self.floods.bit(cell);
        if !self.reached.insert(bit) {
            Ok(())
        } else if self.floods.ground.contains(bit) {
            meter.push(&mut self.words, (bit / 64) as u32)
        } else {
            meter.push(&mut self.cells, cell)
        }
    }

    #[inline]
    fn spread(&mut self, meter: &mut Meter, word: usize) -> Result<(), Stop> {
        let Floods { grid, pitch, ground, border, .. } = self.floods;
        let seeds = self.reached.0[word] & ground.0[word] & !self.spread.0[word];
        if seeds == 0 {
            return Ok(());
        }
        let new = flood_row(seeds, ground.0[word]);
        self.reached.0[word] |= new;
        self.spread.0[word] |= new;
        for bit in ones(new & border.0[word]) {
            meter.push(&mut self.cells, self.floods.cell(64 * word + bit))?;
        }
        meter.reserve(&mut self.words, 9)?;
        let mut offer = |(word, bits): (usize, u64)| {
            let bits = bits & ground.0[word] & !self.reached.0[word];
            if bits != 0 {
                self.reached.0[word] |= bits;
                self.words.push(word as u32);
            }
        };
        let above = (word - pitch, [Heading::NorthWest, Heading::NorthEast]);
        for (row, slants) in [above, (word + pitch, [Heading::SouthWest, Heading::SouthEast])] {
            if grid.neighbourhood.has_slants() && grid.corners == CutCorners::Always {
                let [west, east] = slants.map(|slant| new & self.floods.with_step(word, slant));
                let beside = (row, new | west >> 1 | east << 1);
                [(row - 1, west << 63), beside, (row + 1, east >> 63)]
                    .into_iter()
                    .for_each(&mut offer);
            } else {
                offer((row, new));
            }
        }
        [(word - 1, new << 63), (word + 1, new >> 63)].into_iter().for_each(offer);
        Ok(())
    }
}

/// Some bits of a word with those on either side of them, as the bits of three words.
#[inline(always)]
fn widened(word: usize, bits: u64) -> [(usize, u64); 3] {
    [(word - 1, bits << 63), (word, bits | bits << 1 | bits >> 1), (word + 1, bits >> 63)]
}
