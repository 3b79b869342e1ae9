//! One wave, level by level.

use fearless_simd::{Simd, prelude::*};
use rustc_hash::FxHashMap;

use super::blast::Blast;
use super::course::{Course, Reach};
use super::flood::Flood;
use super::record::{CLOSED, Record, SEEN, WALLS};
use super::tile::{self, Bits, Layout, Rows, any, east, include, load, rows_of, west};
use crate::search::Meter;
use crate::store::ones;
use crate::{Cell, Stop};

/// Flags of a tile.
const PACKED: u8 = 1;
const HAS_GOAL: u8 = 2;
/// It waits to be flooded.
const QUEUED: u8 = 4;
/// The current level has reached some of its cells.
const CHANGED: u8 = 8;
/// The next level may reach some of its walls.
const NEAR: u8 = 16;
const NO_WALLS: u8 = 32;

/// Tiles in no order, with room for all, so that adding one needs no branch.
#[derive(Debug, Default)]
struct List {
    tiles: Vec<u32>,
    len: usize,
}

impl List {
    #[inline(always)]
    fn push_if(&mut self, tile: usize, wanted: bool) {
        self.tiles[self.len] = tile as u32;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.tiles[self.len] as usize)
    }

    fn as_slice(&self) -> &[u32] {
        &self.tiles[..self.len]
    }
}

/// The work lists of a wave.
#[derive(Debug, Default)]
pub(super) struct Agenda {
    flags: Vec<u8>,
    /// To be flooded: those toward the goal, and the others.
    queued: [List; 2],
    changed: List,
    near: List,
    /// The walls that the next level begins with.
    seeds: Vec<(u32, Rows)>,
    goals: FxHashMap<u32, Rows>,
}

impl Agenda {
    fn reset(&mut self, meter: &mut Meter, layout: Layout) -> Result<(), Stop> {
        self.flags.clear();
        meter.reserve(&mut self.flags, layout.len())?;
        self.flags.resize(layout.len(), 0);
        for list in self.queued.iter_mut().chain([&mut self.changed, &mut self.near]) {
            list.len = 0;
            if list.tiles.len() <= layout.len() {
                list.tiles = meter.zeroed(layout.len() + 1)?;
            }
        }
        self.seeds.clear();
        self.goals.clear();
        Ok(())
    }
}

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
#[inline(always)]
pub(super) fn run<S: Simd, const TRACE: bool>(
    simd: S,
    meter: &mut Meter,
    (record, agenda): (&mut Record, &mut Agenda),
    course: &Course,
    mission: &Mission,
) -> Result<Option<(Cell, u32)>, Stop> {
    let layout = Layout::of(course.board);
    record.reset(meter, layout, TRACE)?;
    agenda.reset(meter, layout)?;
    for &cell in mission.goals.iter().copied().flatten() {
        let (tile, row, column) = layout.locate(cell);
        meter.reserve_entry(&mut agenda.goals)?;
        agenda.goals.entry(tile as u32).or_default()[row] |= 1 << column;
        agenda.flags[tile] |= HAS_GOAL;
    }
    for &cell in mission.sources {
        let (tile, row, column) = layout.locate(cell);
        let mut rows = Rows::default();
        rows[row] = 1 << column;
        meter.push(&mut agenda.seeds, (tile as u32, rows))?;
    }
    let mut blast = Blast::default();
    let (mut met, mut last_level) = (None, mission.last_level);
    for level in 0.. {
        if level >> record.digits_used != 0 && record.digits_used < mission.digits {
            record.add_digit(meter)?;
        }
        let Record { cells, steps, digits, packed, digits_used, .. } = &mut *record;
        let mut set_digits: [&mut [[Rows; 1]]; 32] = Default::default();
        let mut count = 0;
        for (_, digit) in digits[..*digits_used]
            .iter_mut()
            .enumerate()
            .filter(|(place, _)| level >> place & 1 == 1)
        {
            set_digits[count] = digit.tiles_mut();
            count += 1;
        }
        let (cells, steps, digits) =
            (cells.tiles_mut(), steps.tiles_mut(), &mut set_digits[..count]);
        let lure = mission.goals[0][0];
        let mut wave = Level::<S, TRACE> {
            simd,
            course,
            layout,
            cells,
            steps,
            digits,
            packed,
            agenda,
            lure,
            met: None,
        };
        wave.flood(meter, !mission.overrun)?;
        if met.is_none()
            && let Some(cell) = wave.met
        {
            met = Some((cell, level));
            last_level = last_level.min(level + u32::from(mission.overrun));
        }
        if level == last_level {
            break;
        }
        wave.breach(meter, &mut blast)?;
        if agenda.seeds.is_empty() {
            break;
        }
    }
    Ok(met)
}

/// A wave during one level.
struct Level<'l, 'd, S: Simd, const TRACE: bool> {
    simd: S,
    course: &'l Course<'l>,
    layout: Layout,
    cells: &'l mut [[Rows; 3]],
    steps: &'l mut [[Rows; 4]],
    /// The digits that are 1 in this level.
    digits: &'l mut [&'d mut [[Rows; 1]]],
    packed: &'l mut Vec<u32>,
    agenda: &'l mut Agenda,
    /// The flood runs toward this cell first, so that it ends early and its walks are direct.
    lure: Cell,
    met: Option<Cell>,
}

impl<S: Simd, const TRACE: bool> Level<'_, '_, S, TRACE> {
    #[inline(always)]
    fn plane(&self, tile: usize, plane: usize) -> Bits<S> {
        load(self.simd, &self.cells[tile][plane])
    }

    #[inline(always)]
    fn prepare(&mut self, tile: usize) {
        if self.agenda.flags[tile] & PACKED == 0 {
            let (simd, course, corner) = (self.simd, self.course, self.layout.corner(tile));
            let [open, walls] = simd.vectorize(
                #[inline(always)]
                || tile::pack(simd, course.board, corner, [&course.open, &course.walls]),
            );
            (!load(simd, &open)).store_array(&mut self.cells[tile][CLOSED]);
            self.cells[tile][WALLS] = walls;
            self.agenda.flags[tile] |= PACKED;
            self.packed.push(tile as u32);
        }
    }

    /// Reaches the seeds, and all that can be walked to from them.
    #[inline(always)]
    fn flood(&mut self, meter: &mut Meter, hurry: bool) -> Result<(), Stop> {
        meter.tick(self.agenda.seeds.len() as u64)?;
        for seed in 0..self.agenda.seeds.len() {
            let (tile, rows) = &self.agenda.seeds[seed];
            let (tile, seeds) = (*tile as usize, load(self.simd, rows));
            self.prepare(tile);
            let seeds = seeds & !self.plane(tile, SEEN);
            (self.plane(tile, WALLS) & !seeds).store_array(&mut self.cells[tile][WALLS]);
            self.commit(tile, Flood::new(seeds, !(self.plane(tile, CLOSED) | seeds)));
        }
        self.agenda.seeds.clear();
        while !(hurry && self.met.is_some()) {
            if self.agenda.queued[0].len == 0 {
                self.agenda.queued.swap(0, 1);
            }
            let Some(tile) = self.agenda.queued[0].pop() else { break };
            meter.tick(2)?;
            self.agenda.flags[tile] &= !QUEUED;
            self.prepare(tile);
            let nothing = Bits::splat(self.simd, 0);
            let mut flood = Flood::new(nothing, !self.plane(tile, CLOSED));
            let from_outside = [
                self.plane(tile - 1, SEEN) >> 31,
                self.plane(tile - self.layout.columns, SEEN).slide::<15>(nothing),
                self.plane(tile + 1, SEEN) << 31,
                nothing.slide::<1>(self.plane(tile + self.layout.columns, SEEN)),
            ];
            if flood.enter(from_outside) {
                self.commit(tile, flood);
            }
        }
        Ok(())
    }

    /// Finishes a flood, records it, and queues the tiles that it spills into.
    #[inline(always)]
    fn commit(&mut self, tile: usize, mut flood: Flood<S, TRACE>) {
        flood.finish();
        let new = flood.reached;
        (!flood.open).store_array(&mut self.cells[tile][CLOSED]);
        include(&mut self.cells[tile][SEEN], new);
        if TRACE {
            for (rows, steps) in self.steps[tile].iter_mut().zip(flood.steps) {
                include(rows, steps);
            }
        }
        for digit in self.digits.iter_mut() {
            include(&mut digit[tile][0], new);
        }
        let flags = self.agenda.flags[tile];
        self.agenda.changed.push_if(tile, flags & CHANGED == 0);
        self.agenda.flags[tile] = flags | CHANGED;
        if flags & HAS_GOAL != 0 && self.met.is_none() {
            self.met = self.goal_among(tile, new.to_array());
        }

        let (nothing, columns) = (Bits::splat(self.simd, 0), self.layout.columns);
        let spills = [
            (tile - columns, new.shift_elements_right::<15>(0)),
            (tile - 1, new << 31),
            (tile + columns, new.slide::<15>(nothing)),
            (tile + 1, new >> 31),
        ];
        let mut wet = [false; 4];
        for (wet, (next, edge)) in wet.iter_mut().zip(spills) {
            *wet = any(edge & !self.plane(next, CLOSED));
        }
        if wet == [false; 4] {
            return;
        }
        let corner = self.layout.corner(tile);
        let (dx, dy) = (self.lure.x - corner.x, self.lure.y - corner.y);
        let toward = [dy < 0, dx < 0, dy >= tile::HEIGHT, dx >= tile::WIDTH];
        for (((next, _), wet), toward) in spills.into_iter().zip(wet).zip(toward) {
            let flags = self.agenda.flags[next];
            self.agenda.queued[usize::from(!toward)].push_if(next, wet & (flags & QUEUED == 0));
            self.agenda.flags[next] = flags | if wet { QUEUED } else { 0 };
        }
    }

    fn goal_among(&self, tile: usize, new: Rows) -> Option<Cell> {
        let goals = self.agenda.goals.get(&(tile as u32))?;
        let first = |(row, (goals, new)): (i32, (&u32, u32))| {
            Some((ones((goals & new).into()).next()?, row))
        };
        let (column, row) = (0..).zip(goals.iter().zip(new)).find_map(first)?;
        Some(self.layout.corner(tile).offset(column as i32, row))
    }

    /// Finds the seeds of the next level: the walls that one more use reaches.
    #[inline(always)]
    fn breach(&mut self, meter: &mut Meter, blast: &mut Blast) -> Result<(), Stop> {
        match self.course.reach {
            Reach::Door => self.dilate::<false>(meter),
            Reach::Punch => self.dilate::<true>(meter),
            Reach::Blast => {
                self.gather_near::<false>();
                let mut fronts = Vec::new();
                while let Some(tile) = self.agenda.near.pop() {
                    self.agenda.flags[tile] &= !NEAR;
                    self.prepare(tile);
                    let front = self.reach::<false>(tile) & self.plane(tile, WALLS);
                    if any(front) {
                        meter.push(&mut fronts, (self.layout.corner(tile), front.to_array()))?;
                    }
                }
                for (corner, rows) in blast.cleared(self.simd, meter, self.course.board, &fronts)? {
                    meter.push(
                        &mut self.agenda.seeds,
                        (self.layout.locate(corner).0 as u32, rows),
                    )?;
                }
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn dilate<const PUNCH: bool>(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.gather_near::<PUNCH>();
        let near = std::mem::take(&mut self.agenda.near);
        meter.reserve(&mut self.agenda.seeds, near.len)?;
        for &tile in near.as_slice() {
            let tile = tile as usize;
            self.prepare(tile);
            let walls = self.plane(tile, WALLS);
            let seeds = self.reach::<PUNCH>(tile) & walls;
            let flags = &mut self.agenda.flags[tile];
            *flags = *flags & !NEAR | if any(walls & !seeds) { 0 } else { NO_WALLS };
            let kept = self.agenda.seeds.len() + usize::from(any(seeds));
            self.agenda.seeds.push((tile as u32, seeds.to_array()));
            self.agenda.seeds.truncate(kept);
        }
        self.agenda.near = List { len: 0, ..near };
        Ok(())
    }

    /// Lists the tiles within one use of those that this level changed.
    #[inline(always)]
    fn gather_near<const PUNCH: bool>(&mut self) {
        let (depth, columns) = (1 + u32::from(PUNCH), self.layout.columns);
        let (first, last) = (!(u32::MAX << depth), !(u32::MAX >> depth));
        let (top, bottom) = (first as u16, (last >> 16) as u16);
        while let Some(tile) = self.agenda.changed.pop() {
            self.agenda.flags[tile] &= !CHANGED;
            let seen = self.plane(tile, SEEN);
            let sides = [
                (tile - 1, rows_of(seen & first)),
                (tile, rows_of(seen)),
                (tile + 1, rows_of(seen & last)),
            ];
            for (beside, rows) in sides {
                self.mark_near(beside, rows != 0);
                if PUNCH || beside == tile {
                    self.mark_near(beside - columns, rows & top != 0);
                    self.mark_near(beside + columns, rows & bottom != 0);
                }
            }
        }
    }

    #[inline(always)]
    fn mark_near(&mut self, tile: usize, near: bool) {
        let flags = self.agenda.flags[tile];
        let new = near & (flags & (NEAR | NO_WALLS) == 0);
        self.agenda.near.push_if(tile, new);
        self.agenda.flags[tile] = flags | if new { NEAR } else { 0 };
    }

    /// The cells of a tile that one use reaches from those seen.
    #[inline(always)]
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
    #[inline(always)]
    fn widened(&self, tile: usize) -> [Bits<S>; 3] {
        let (left, here, right) =
            (self.plane(tile - 1, SEEN), self.plane(tile, SEEN), self.plane(tile + 1, SEEN));
        let near = here | east::<1, S>(here, left) | west::<1, S>(here, right);
        [here, near, near | east::<2, S>(here, left) | west::<2, S>(here, right)]
    }
}
