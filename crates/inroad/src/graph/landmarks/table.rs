//! The distances from the landmarks, which are built and repaired a few steps at a time.

use std::cmp::Ordering;

use fearless_simd::Level;

use super::bounds::Bounds;
use super::flood::{Flood, LANDMARKS, Row};
use super::links::OpenLinks;
use super::relaxed::{BLOCKED, Relaxed};
use crate::graph::{Grid, Targets, View};
use crate::model::{Cell, Stop, World};
use crate::runtime::Meter;

/// The first guess at the longest distance, in laps of the map. A maze needs more.
const LAPS: f64 = 0.25;
/// A thin map gets no table that would take more bytes for each cell, unless that is small.
const MOST_BYTES_PER_CELL: usize = 40;
const SMALL: usize = 1 << 18;
/// The cells that are tried as the first landmark, if no search has said where it is wanted.
const SEEDS: usize = 8;
/// The cells whose distances are moved into their rows between two looks at the meter.
const RUN: usize = 256 * SPACING;
/// One position in so many is a candidate for the next landmark. It is prime, so they seldom form columns.
const SPACING: usize = 13;

#[derive(Debug)]
pub(super) struct Table {
    map: Relaxed,
    rows: Rows,
    /// The landmarks that are built.
    placed: usize,
    draft: Draft,
    repairing: Flood,
    /// The positions of the cells that edits have made faster.
    fallen: Vec<u32>,
    /// For each landmark, how many of those it has been given.
    known: [usize; LANDMARKS],
    is_loose: bool,
}

/// The landmark that is being built.
#[derive(Debug, Default)]
struct Draft {
    /// Its position. While its distances are moved into the rows, that of the next one so far.
    position: usize,
    /// How strongly the landmarks repel that one, and each candidate.
    least_repulsion: f32,
    repulsions: Vec<f32>,
    column: Vec<[u16; 1]>,
    flood: Flood,
    /// Once the flood is done, how many positions have been moved.
    moved: Option<usize>,
    laps: f64,
    /// How often the first may yet be tried elsewhere.
    seeds: usize,
    /// Whether a flood has shown where the rim of the map's part is.
    has_scouted: bool,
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
    /// One with no landmark yet. They will lie in the part of the map that holds `start`, or else
    /// in a large part.
    pub fn new(
        meter: &mut Meter,
        world: &World,
        start: Option<Cell>,
    ) -> Result<Option<Box<Self>>, Stop> {
        let view = View::of(world);
        let grid = Grid::new(&view, false, 0);
        let positions = (world.width() + 1) * (world.height() + 2);
        let bytes =
            positions.saturating_mul(size_of::<Row>() + size_of::<u32>() + size_of::<u16>());
        let bytes =
            bytes.saturating_add(positions / SPACING * size_of::<f32>() + OpenLinks::bytes(&grid));
        if bytes > SMALL.max(world.terrain_ids().len().saturating_mul(MOST_BYTES_PER_CELL)) {
            return Ok(None);
        }
        let map = Relaxed::new(meter, &grid)?;
        Ok(Some(Box::new(Self {
            rows: Rows::new(meter, map.positions())?,
            placed: 0,
            draft: Draft {
                position: start.map_or(positions / 2, |start| Relaxed::position(map.stride, start)),
                column: meter.zeroed(map.positions())?,
                repulsions: meter.zeroed(map.positions().div_ceil(SPACING))?,
                laps: LAPS,
                seeds: if start.is_some() { 0 } else { SEEDS },
                ..Draft::default()
            },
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

    /// Whether it has been made with every link that a grid has.
    #[inline]
    pub fn has_links_of(&self, grid: &Grid) -> bool {
        grid.links.is_none() || self.map.links.as_ref().is_some_and(|links| links.include(grid))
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
            let Draft { column, flood, moved, .. } = &mut self.draft;
            match (flood.column, *moved) {
                (None, None) => self.begin_landmark(meter)?,
                (Some(_), _) => {
                    flood.run(meter, level, (&self.map, column), last_step)?;
                    if flood.column.is_none() {
                        self.judge_flood(meter)?;
                    }
                }
                (None, Some(first)) => {
                    self.move_run(first);
                    meter.tick(RUN as u64 / 8)?;
                }
            }
        }
        Ok(())
    }

    fn begin_landmark(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Self { map, draft, .. } = self;
        if self.placed == 0 {
            map.choose_units(draft.laps);
        }
        // The first may be a guess, or a blocked start.
        let mut onward = (draft.position..map.positions()).chain(0..draft.position);
        let Some(position) = onward.find(|&position| map.quanta(position) != BLOCKED) else {
            // On a map of rock, the empty rows are true.
            self.placed = LANDMARKS;
            return Ok(());
        };
        draft.column[position] = [u16::MAX];
        self.known[self.placed] = self.fallen.len();
        draft.flood.begin(meter, (map, &draft.column), 0, std::iter::once(position))
    }

    /// Keeps the distances that a flood has found, unless they are of a poor first landmark.
    fn judge_flood(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (is_first, Self { map, draft, .. }) = (self.placed == 0, self);
        let is_out_of_range = draft.flood.radius() > u64::from(u16::MAX / 16 * 15);
        if is_first && is_out_of_range && draft.laps < 256.0 * LAPS {
            draft.laps *= if draft.has_scouted { 2.0 } else { 4.0 };
        } else if is_first && draft.seeds > 0 && 4 * draft.flood.steps < map.open_cells() {
            draft.seeds -= 1;
            // Steps of the golden ratio spread evenly.
            draft.position = (draft.position + map.positions() / 89 * 55 + 1) % map.positions();
        } else if !draft.has_scouted {
            let reached = (0..).zip(&draft.column).filter(|(_, nearness)| nearness[0] > 0);
            let farthest = reached.step_by(SPACING).min_by_key(|&(_, nearness)| nearness);
            draft.position = farthest.map_or(draft.position, |(position, _)| position);
            (draft.has_scouted, draft.seeds) = (true, 0);
        } else {
            (draft.moved, draft.least_repulsion) = (Some(0), f32::INFINITY);
            return Ok(());
        }
        draft.column.fill([0]);
        meter.tick(map.positions() as u64 / 64)
    }

    /// Moves some of the new distances into the rows, and looks among them for the next landmark.
    ///
    /// That is the cell which the others repel least, each by the inverse root of its distance. Like
    /// charges on a plate, they then spread along the rim, where a landmark lies beyond most goals.
    fn move_run(&mut self, first: usize) {
        let (draft, rows, landmark) =
            (&mut self.draft, self.rows.get_mut(), self.placed % LANDMARKS);
        let end = draft.column.len().min(first + RUN);
        for position in (first..end).step_by(SPACING) {
            let ([nearness], repulsion) =
                (draft.column[position], &mut draft.repulsions[position / SPACING]);
            *repulsion += f32::from(!nearness).sqrt().recip();
            if nearness > 0 && *repulsion < draft.least_repulsion {
                (draft.position, draft.least_repulsion) = (position, *repulsion);
            }
        }
        for (nearness, row) in draft.column[first..end].iter_mut().zip(&mut rows[first..end]) {
            // A row that is never written takes no memory.
            if let [nearness @ (1..)] = std::mem::take(nearness) {
                row[landmark] = nearness;
            }
        }
        draft.moved = Some(end).filter(|&end| end < draft.column.len());
        self.placed += usize::from(draft.moved.is_none());
        if self.placed == LANDMARKS {
            self.draft = Draft::default();
        }
    }

    #[inline]
    pub fn needs_repair(&self) -> bool {
        self.ready().count_ones() as usize != self.placed
    }

    /// A bit for each landmark that is built, and true of the map as it is.
    #[inline]
    fn ready(&self) -> u16 {
        if self.fallen.is_empty() {
            return ((1u32 << self.placed) - 1) as u16;
        }
        let is_ready = |&landmark: &usize| {
            self.known[landmark] == self.fallen.len() && self.repairing.column != Some(landmark)
        };
        (0..self.placed).filter(is_ready).map(|landmark| 1 << landmark).sum()
    }

    /// Works on the landmarks that edits have made wrong, for about so many steps.
    pub fn repair(&mut self, meter: &mut Meter, level: Level, steps: u64) -> Result<(), Stop> {
        let last_step = meter.steps().saturating_add(steps);
        while meter.steps() < last_step {
            if self.repairing.column.is_none() {
                let landmark = self.ready().trailing_ones() as usize;
                if landmark == self.placed {
                    break;
                }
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
            self.repairing.run(meter, level, (&self.map, self.rows.get_mut()), last_step)?;
        }
        if self.placed == LANDMARKS && !self.needs_repair() {
            self.fallen.clear();
            self.known = [0; LANDMARKS];
        }
        Ok(())
    }

    /// The bounds that the landmarks which are ready give for a goal, if any is.
    #[inline]
    pub fn bounds(&self, goal: &Targets) -> Option<Bounds<'_>> {
        let ready = self.ready();
        (ready != 0).then(|| Bounds::new(&self.map, self.rows.get(), ready, goal))
    }
}
