//! One wave, level by level.

use fearless_simd::{Simd, prelude::*};

use super::agenda::{ANNOUNCED, AWAKE, Agenda, HAS_GOAL, Lists, PACKED, QUEUED};
use super::blast::Blast;
use super::course::{Course, Reach};
use super::flood::Flood;
use super::record::{CLOSED, Record, SEEN, WALLS};
use super::tile::{self, Bits, Layout, Rows, any, east, include, load, rows_of, west};
use crate::search::Meter;
use crate::store::ones;
use crate::{Cell, Stop};

/// Where a wave begins, and when it ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mission<'m> {
    pub sources: &'m [Cell],
    pub goals: &'m [&'m [Cell]],
    pub last_level: u32,
    /// If not, it ends at once on a goal; if so, a whole level after the one that met a goal.
    pub overrun: bool,
    /// How many binary digits of each cell's level to keep.
    pub digits: usize,
}

/// Runs a wave. Returns the first goal cell that it met, with its level.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn run<S: Simd, const TRACE: bool>(
    simd: S,
    meter: &mut Meter,
    (record, agenda): (&mut Record, &mut Agenda),
    course: &Course,
    mission: &Mission,
) -> Result<Option<(Cell, u32)>, Stop> {
    let layout = Layout::of(course.board);
    record.reset(meter, layout, TRACE)?;
    let Record { cells, steps, digits, packed, .. } = record;
    let mut wave = Wave::<S, TRACE> {
        simd,
        course,
        layout,
        cells: cells.tiles_mut(),
        steps: steps.tiles_mut(),
        packed,
        lists: agenda.open(meter, layout, mission.sources, mission.goals)?,
        lure: mission.goals[0][0],
        met: None,
    };
    let mut blast = Blast::default();
    let (mut met, mut last_level) = (None, mission.last_level);
    for level in 0.. {
        let mut ones = digits.ones_of(meter, layout, level, mission.digits)?;
        wave.flood(meter, &mut ones, !mission.overrun)?;
        if let (None, Some(cell)) = (met, wave.met) {
            met = Some((cell, level));
            last_level = last_level.min(level + u32::from(mission.overrun));
        }
        if level == last_level {
            break;
        }
        match course.reach {
            Reach::Punch => wave.advance::<true>(),
            Reach::Door | Reach::Blast => wave.advance::<false>(),
        }
        if course.reach == Reach::Blast {
            wave.blast(meter, &mut blast)?;
        }
        if wave.lists.seeded.len == 0 {
            break;
        }
    }
    Ok(met)
}

struct Wave<'w, S: Simd, const TRACE: bool> {
    simd: S,
    course: &'w Course<'w>,
    layout: Layout,
    cells: &'w mut [[Rows; 3]],
    steps: &'w mut [[Rows; 4]],
    packed: &'w mut Vec<u32>,
    lists: Lists<'w>,
    /// The flood runs toward this cell first, so that it ends early and its walks are direct.
    lure: Cell,
    met: Option<Cell>,
}

impl<S: Simd, const TRACE: bool> Wave<'_, S, TRACE> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plane(&self, tile: usize, plane: usize) -> Bits<S> {
        load(self.simd, &self.cells[tile][plane])
    }

    /// The eight tiles around one, in the order of the bits of [`ANNOUNCED`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn around(&self, tile: usize) -> [usize; 8] {
        let (above, below) = (tile - self.layout.columns, tile + self.layout.columns);
        [tile - 1, tile + 1, above, below, above - 1, below - 1, above + 1, below + 1]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prepare(&mut self, tile: usize) {
        if self.lists.flags[tile] & PACKED == 0 {
            self.lists.flags[tile] |= PACKED;
            self.packed.push(tile as u32);
            self.course.pack(self.simd, self.layout.corner(tile), &mut self.cells[tile]);
        }
    }

    /// Reaches the seeds, and all that can be walked to from them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn flood(
        &mut self,
        meter: &mut Meter,
        digits: &mut [&mut [[Rows; 1]]],
        hurry: bool,
    ) -> Result<(), Stop> {
        meter.tick(self.lists.seeded.len as u64)?;
        while let Some(tile) = self.lists.seeded.pop() {
            self.prepare(tile);
            let seeds = load(self.simd, &self.lists.seeds[self.lists.seeded.len][0]);
            let mut flood = Flood::new(seeds, !(self.plane(tile, CLOSED) | seeds));
            self.lists.flags[tile] &= !QUEUED;
            let spread = flood.spread_from_walls(self.offered(tile));
            self.commit(tile, &flood, spread, digits);
        }
        while !(hurry && self.met.is_some()) {
            if self.lists.ahead.len == 0 {
                std::mem::swap(&mut self.lists.ahead, &mut self.lists.aside);
            }
            let Some(tile) = self.lists.ahead.pop() else { break };
            if self.lists.flags[tile] & QUEUED == 0 {
                continue;
            }
            meter.tick(2)?;
            self.lists.flags[tile] &= !QUEUED;
            self.prepare(tile);
            let mut flood = Flood::new(Bits::splat(self.simd, 0), !self.plane(tile, CLOSED));
            flood.spread_from_edges(self.offered(tile));
            self.commit(tile, &flood, true, digits);
        }
        Ok(())
    }

    /// The cells of a tile that a step east, south, west or north from a seen cell outside enters.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offered(&self, tile: usize) -> [Bits<S>; 4] {
        [
            self.plane(tile - 1, SEEN) >> 31,
            self.plane(tile - self.layout.columns, SEEN).shift_elements_left::<15>(0),
            self.plane(tile + 1, SEEN) << 31,
            self.plane(tile + self.layout.columns, SEEN).shift_elements_right::<15>(0),
        ]
    }

    /// Records a flood, which took steps if it `spread`, and tells the tiles around.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn commit(
        &mut self,
        tile: usize,
        flood: &Flood<S, TRACE>,
        spread: bool,
        digits: &mut [&mut [[Rows; 1]]],
    ) {
        let new = flood.reached;
        let cells = &mut self.cells[tile];
        (!flood.open).store_array(&mut cells[CLOSED]);
        include(&mut cells[SEEN], new);
        if TRACE && spread {
            let steps = &mut self.steps[tile];
            (0..4).for_each(
                #[inline(always)]
                |heading| include(&mut steps[heading], flood.steps[heading]),
            );
        }
        for digit in digits {
            include(&mut digit[tile][0], new);
        }
        let flags = self.lists.flags[tile];
        if flags & HAS_GOAL != 0 && self.met.is_none() {
            self.met = self.lists.goals.among(self.layout, tile, new.to_array());
        }
        if flags & AWAKE == 0 {
            self.lists.wake_if(tile, true);
        }
        if flags & ANNOUNCED != ANNOUNCED {
            self.announce(tile, new, flags);
        }
        self.spill(tile, new);
    }

    /// Wakes the tiles that new cells are within one use of.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn announce(&mut self, tile: usize, new: Bits<S>, flags: u16) {
        let wide = self.course.reach == Reach::Punch;
        let (near, far) = if wide { (0b11, 0b11 << 30) } else { (1, 1 << 31) };
        let ends = |rows: u16| {
            u16::from(rows & near as u16 != 0) | u16::from(rows & (far >> 16) as u16 != 0) << 1
        };
        let (left, right) = (rows_of(new & near), rows_of(new & far));
        let mut touched =
            u16::from(left != 0) | u16::from(right != 0) << 1 | ends(rows_of(new)) << 2;
        if wide {
            touched |= ends(left) << 4 | ends(right) << 6;
        }
        if touched & !flags != 0 {
            self.lists.flags[tile] |= touched | if wide { 0 } else { 0xf0 };
            for neighbour in ones((touched & !flags).into()) {
                self.lists.wake_if(self.around(tile)[neighbour], true);
            }
        }
    }

    /// Queues the tiles into which new cells can step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spill(&mut self, tile: usize, new: Bits<S>) {
        let (above, below) = (tile - self.layout.columns, tile + self.layout.columns);
        let north = new.shift_elements_right::<15>(0) & !self.plane(above, CLOSED);
        let west = new << 31 & !self.plane(tile - 1, CLOSED);
        let south = new.shift_elements_left::<15>(0) & !self.plane(below, CLOSED);
        let east = new >> 31 & !self.plane(tile + 1, CLOSED);
        if any(north | west | south | east) {
            let corner = self.layout.corner(tile);
            let (dx, dy) = (self.lure.x - corner.x, self.lure.y - corner.y);
            // The last is taken first: of two ways to the goal, the one with farther to go.
            if dx.abs() < dy.abs() {
                self.queue_if(tile - 1, any(west), dx < 0);
                self.queue_if(tile + 1, any(east), dx >= tile::WIDTH);
            }
            self.queue_if(above, any(north), dy < 0);
            self.queue_if(below, any(south), dy >= tile::HEIGHT);
            if dx.abs() >= dy.abs() {
                self.queue_if(tile - 1, any(west), dx < 0);
                self.queue_if(tile + 1, any(east), dx >= tile::WIDTH);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn queue_if(&mut self, tile: usize, wanted: bool, ahead: bool) {
        if wanted && self.lists.flags[tile] & QUEUED == 0 {
            self.lists.flags[tile] |= QUEUED;
            if ahead {
                self.lists.ahead.push_if(tile, true);
            } else {
                self.lists.aside.push_if(tile, true);
            }
        }
    }

    /// Makes seeds of the walls that a door or a punch reaches from the cells seen.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance<const PUNCH: bool>(&mut self) {
        for position in 0..std::mem::take(&mut self.lists.awake.len) {
            let tile = self.lists.awake.tiles[position] as usize;
            self.prepare(tile);
            let walls = self.plane(tile, WALLS);
            let seeds = self.reach::<PUNCH>(tile) & walls;
            let (grows, unfinished) = (any(seeds), any(walls & !seeds));
            (walls & !seeds).store_array(&mut self.cells[tile][WALLS]);
            self.lists.seed_if(tile, seeds.to_array(), grows);
            self.lists.awake.push_if(tile, grows & unfinished);
            if !grows & unfinished {
                // It sleeps until a neighbour has news.
                self.lists.flags[tile] &= !AWAKE;
                self.around(tile)
                    .into_iter()
                    .for_each(|neighbour| self.lists.flags[neighbour] &= !ANNOUNCED);
            }
        }
    }

    /// Takes the seeds as aims, and puts the walls that they clear in their place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blast(&mut self, meter: &mut Meter, blast: &mut Blast) -> Result<(), Stop> {
        let mut aims = meter.scoped(|meter| meter.with_capacity(self.lists.seeded.len))?;
        while let Some(tile) = self.lists.seeded.pop() {
            aims.push((self.layout.corner(tile), self.lists.seeds[self.lists.seeded.len][0]));
        }
        let (simd, board) = (self.simd, self.course.board);
        for (corner, cleared) in simd.vectorize(
            #[inline(always)]
            || blast.cleared(simd, meter, board, &aims),
        )? {
            let tile = self.layout.locate(corner).0;
            self.prepare(tile);
            let seeds = load(simd, &cleared) & !self.plane(tile, SEEN);
            (self.plane(tile, WALLS) & !seeds).store_array(&mut self.cells[tile][WALLS]);
            self.lists.seed_if(tile, seeds.to_array(), any(seeds));
        }
        Ok(())
    }

    /// The cells of a tile that one use reaches from those seen.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reach<const PUNCH: bool>(&self, tile: usize) -> Bits<S> {
        let (above, below) = (tile - self.layout.columns, tile + self.layout.columns);
        let [here, near, far] = self.widened(tile);
        if !PUNCH {
            return near
                | self.plane(above, SEEN).slide::<15>(here)
                | here.slide::<1>(self.plane(below, SEEN));
        }
        let ([_, near_above, far_above], [_, near_below, far_below]) =
            (self.widened(above), self.widened(below));
        far | far_above.slide::<15>(far)
            | far.slide::<1>(far_below)
            | near_above.slide::<14>(near)
            | near.slide::<2>(near_below)
    }

    /// The cells of a tile that are at most 0, 1 and 2 columns from one that is seen.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn widened(&self, tile: usize) -> [Bits<S>; 3] {
        let (left, here, right) =
            (self.plane(tile - 1, SEEN), self.plane(tile, SEEN), self.plane(tile + 1, SEEN));
        let near = here | east::<1, S>(here, left) | west::<1, S>(here, right);
        [here, near, near | east::<2, S>(here, left) | west::<2, S>(here, right)]
    }
}
