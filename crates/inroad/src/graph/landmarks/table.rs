//! The distances from the landmarks, which are built and repaired a few steps at a time.

use std::cmp::Ordering;

use fearless_simd::{Level, Simd, prelude::*, u16x16};

pub(super) use super::flood::LANDMARKS;
use super::flood::{Flood, Row};
use super::relaxed::{BLOCKED, Relaxed};
use crate::graph::{Grid, Targets, View};
use crate::model::{Cell, Stop, World};
use crate::platform::{prefetch, vectorized};
use crate::runtime::Meter;

/// The first guess at the longest distance, in laps of the map. A maze needs more.
const LAPS: f64 = 0.25;
/// A thin map gets no table that would take more bytes for each cell, unless that is small.
const MOST_BYTES_PER_CELL: usize = 40;
const SMALL: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Table {
    map: Relaxed,
    rows: Rows,
    /// The landmarks that are built.
    placed: usize,
    /// The position of the next one.
    next: usize,
    laps: f64,
    building: Flood,
    repairing: Flood,
    /// The positions of the cells that edits have made faster.
    fallen: Vec<u32>,
    /// For each landmark, how many of those it has been given.
    known: [usize; LANDMARKS],
    is_loose: bool,
}

/// A row for each position of the map. None lies across two lines of the cache.
#[derive(Debug)]
struct Rows {
    values: Vec<u16>,
    first: usize,
}

impl Rows {
    fn new(meter: &mut Meter, count: usize) -> Result<Self, Stop> {
        let values: Vec<u16> = meter.zeroed((count + 1).saturating_mul(LANDMARKS))?;
        let first = values.as_ptr().align_offset(size_of::<Row>()).min(LANDMARKS);
        Ok(Self { values, first })
    }

    #[inline]
    fn get(&self) -> &[Row] {
        self.values[self.first..].as_chunks().0
    }

    fn get_mut(&mut self) -> &mut [Row] {
        self.values[self.first..].as_chunks_mut().0
    }
}

impl Table {
    /// One with no landmark yet, whose first will be `start`.
    pub fn new(meter: &mut Meter, world: &World, start: Cell) -> Result<Option<Box<Self>>, Stop> {
        let positions = (world.width() + 1) * (world.height() + 2);
        let bytes = positions.saturating_mul(size_of::<Row>() + size_of::<u32>());
        if bytes > SMALL.max(world.terrain_ids().len().saturating_mul(MOST_BYTES_PER_CELL)) {
            return Ok(None);
        }
        let map = Relaxed::new(meter, &Grid::new(&View::of(world), false, 0))?;
        Ok(Some(Box::new(Self {
            rows: Rows::new(meter, map.positions())?,
            placed: 0,
            next: Relaxed::position(map.stride, start),
            laps: LAPS,
            building: Flood::default(),
            repairing: Flood::default(),
            fallen: Vec::new(),
            known: [0; LANDMARKS],
            is_loose: false,
            map,
        })))
    }

    /// Whether it has enough landmarks to be a better guide than the table of a faster traveller.
    pub fn is_half_built(&self) -> bool {
        2 * self.placed >= LANDMARKS
    }

    /// Whether an edit has made some cell slower than the table has it.
    pub fn is_loose(&self) -> bool {
        self.is_loose
    }

    /// Takes note of edits to these cells. Returns whether that is still cheaper than a new table.
    pub fn follow(&mut self, grid: &Grid, edits: &[Cell]) -> bool {
        let copied = self.map.rows;
        for &cell in edits.iter().filter(|cell| (cell.y as usize) < copied) {
            let position = Relaxed::position(self.map.stride, cell);
            let quanta = self.map.quanta_on(grid, cell);
            match quanta.cmp(&self.map.quanta(position)) {
                Ordering::Less => {
                    self.map.set(position, quanta);
                    self.fallen.push(position as u32);
                }
                Ordering::Equal => {}
                Ordering::Greater => self.is_loose = true,
            }
        }
        self.fallen.len() <= self.map.positions() / 16 + 64
    }

    /// Works on the landmarks that are missing, for about so many steps.
    pub fn build(
        &mut self,
        meter: &mut Meter,
        level: Level,
        world: &World,
        steps: u64,
    ) -> Result<(), Stop> {
        let last_step = meter.steps().saturating_add(steps);
        if self.map.rows < world.height() {
            let view = View::of(world);
            let grid = Grid::new(&view, false, 0);
            while self.map.rows < world.height() && meter.steps() < last_step {
                self.map.copy_next_row(&grid);
                meter.tick(world.width() as u64 / 2 + 1)?;
            }
        }
        while self.placed < LANDMARKS && meter.steps() < last_step {
            if self.building.landmark.is_none() {
                self.begin_landmark(meter)?;
            }
            run(&mut self.building, meter, level, (&self.map, self.rows.get_mut()), last_step)?;
            if self.building.landmark.is_none() {
                self.finish_landmark(meter)?;
            }
        }
        Ok(())
    }

    fn begin_landmark(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.placed == 0 {
            self.map.choose_units(self.laps);
        }
        if self.map.quanta(self.next) == BLOCKED {
            // The first was a blocked start, or has been walled up. Any cell after it will do.
            let mut others = (self.next..self.map.positions()).chain(0..self.next);
            let open = others.find(|&position| self.map.quanta(position) != BLOCKED);
            self.next = open.ok_or(Stop::Memory)?;
        }
        self.rows.get_mut()[self.next][self.placed] = u16::MAX;
        self.known[self.placed] = self.fallen.len();
        let seeds = std::iter::once(self.next);
        self.building.begin(meter, (&self.map, self.rows.get()), self.placed, seeds)
    }

    fn finish_landmark(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let nearness;
        (self.next, nearness) = self.building.loneliest();
        let is_out_of_range = self.placed == 0 && nearness < u16::MAX / 16;
        if is_out_of_range && self.laps < 256.0 * LAPS {
            self.laps *= 4.0;
            self.rows.values = Vec::new();
            // It takes the place of the old one, so it does not count again.
            self.rows = Rows::new(&mut Meter::unlimited(), self.map.positions())?;
            return meter.tick(self.map.positions() as u64 / 4);
        }
        self.placed += 1;
        Ok(())
    }

    #[inline]
    pub fn needs_repair(&self) -> bool {
        !self.fallen.is_empty() && (0..self.placed).any(|landmark| !self.is_ready(landmark))
    }

    #[inline]
    fn is_ready(&self, landmark: usize) -> bool {
        self.known[landmark] == self.fallen.len() && self.repairing.landmark != Some(landmark)
    }

    /// Works on the landmarks that edits have made wrong, for about so many steps.
    pub fn repair(&mut self, meter: &mut Meter, level: Level, steps: u64) -> Result<(), Stop> {
        let last_step = meter.steps().saturating_add(steps);
        while meter.steps() < last_step {
            if self.repairing.landmark.is_none() {
                let Some(landmark) = (0..self.placed).find(|&next| !self.is_ready(next)) else {
                    break;
                };
                let fallen = &self.fallen[self.known[landmark]..];
                // A cell that opens also opens the diagonals between its neighbours.
                let stride = self.map.stride;
                let around = fallen.iter().flat_map(|&position| {
                    let corner = position as usize - stride - 1;
                    (0..9).map(move |cell| corner + cell / 3 * stride + cell % 3)
                });
                self.repairing.begin(meter, (&self.map, self.rows.get()), landmark, around)?;
                self.known[landmark] = self.fallen.len();
            }
            run(&mut self.repairing, meter, level, (&self.map, self.rows.get_mut()), last_step)?;
        }
        if self.building.landmark.is_none() && !self.needs_repair() {
            self.fallen.clear();
            self.known = [0; LANDMARKS];
        }
        Ok(())
    }

    /// The bounds that the landmarks which are ready give for a goal, if any is.
    pub fn bounds(&self, goal: &Targets) -> Option<Bounds<'_>> {
        let (map, rows) = (&self.map, self.rows.get());
        let (mut ahead, mut behind) = ([0; LANDMARKS], [u16::MAX; LANDMARKS]);
        for &cell in goal.cells() {
            let position = Relaxed::position(map.stride, cell);
            if map.quanta(position) != BLOCKED {
                let (row, asymmetry) = (&rows[position], map.asymmetry(map.quanta(position)));
                ahead = std::array::from_fn(|mark| ahead[mark].max(row[mark]));
                behind = std::array::from_fn(|mark| {
                    behind[mark].min(row[mark].saturating_sub(asymmetry))
                });
            }
        }
        let mut is_any_ready = false;
        for landmark in 0..LANDMARKS {
            if landmark < self.placed && self.is_ready(landmark) {
                is_any_ready = true;
            } else {
                (ahead[landmark], behind[landmark]) = (u16::MAX, 0);
            }
        }
        let (stride, units_per_time) = (map.stride, map.units_per_time);
        is_any_ready.then_some(Bounds { rows, stride, ahead, behind, units_per_time })
    }
}

#[inline(never)]
fn run(
    flood: &mut Flood,
    meter: &mut Meter,
    level: Level,
    table: (&Relaxed, &mut [Row]),
    last_step: u64,
) -> Result<(), Stop> {
    vectorized!(level, simd => flood.run(simd, meter, table, last_step))
}

/// Lower bounds on the time from each cell to one goal.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds<'t> {
    rows: &'t [Row],
    stride: usize,
    /// A walk to the goal must lose all nearness above this.
    ahead: Row,
    /// And it must gain all that it lacks of this.
    behind: Row,
    units_per_time: f64,
}

impl<'t> Bounds<'t> {
    /// The same as vectors, for a search in which a time of 1 has this weight.
    #[inline(always)]
    pub fn in_lanes<S: Simd>(&self, simd: S, weight_of_time: f64) -> LaneBounds<'t, S> {
        LaneBounds {
            rows: self.rows,
            stride: self.stride,
            ahead: u16x16::load_array_ref(simd, &self.ahead),
            behind: u16x16::load_array_ref(simd, &self.behind),
            weight_of_unit: ((weight_of_time / self.units_per_time) as i64).min(1 << 45),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LaneBounds<'t, S: Simd> {
    rows: &'t [Row],
    stride: usize,
    ahead: u16x16<S>,
    behind: u16x16<S>,
    weight_of_unit: i64,
}

impl<S: Simd> LaneBounds<'_, S> {
    /// The bound for an open cell of the map.
    #[inline(always)]
    pub fn weight_from(&self, cell: Cell) -> i64 {
        let position = Relaxed::position(self.stride, cell);
        // A search soon comes to the neighbours, and a table is larger than the cache.
        prefetch(self.rows, position - self.stride);
        prefetch(self.rows, position + self.stride);
        prefetch(self.rows, position - 1);
        prefetch(self.rows, position + 1);
        let row = u16x16::load_array_ref(self.ahead.simd, &self.rows[position]);
        let units = row.saturating_sub(self.ahead).max(self.behind.saturating_sub(row));
        units.reduce_max() as i64 * self.weight_of_unit
    }
}
