//! The order of the search: its ring, its heuristic, and when it ends.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd};

use super::depth_first::{self, DepthFirst};
use super::expand::WAITING;
use super::scale::{Lanes, Scale};
use super::tiles::flag;
use super::toll::Toll;
use super::trace::{Tracer, Walk};
use super::window::{Outgrown, Window};
use crate::collections::{Ring, Shortlist};
use crate::graph::{Bounds, Grid, Targets, Weight, is_walled_in};
use crate::model::{Cell, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;

/// The first window reaches at least so far from the start.
const LEAST_RADIUS: usize = 59;
/// After so many steps, and one for each cell of a square as wide as its trip, the search makes sure
/// that its goal is not walled in.
const STEPS_BEFORE_DOUBT: u64 = 1024;
/// A longer trip waits no longer for that.
const LONG_TRIP: u32 = 180;
/// A bucket that takes so many steps is a plateau of ties, which a dive may cross at once.
const PLATEAU: u64 = 2048;

/// Why a search has returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It has a best walk.
    Arrived,
    NoWay,
    /// The times or the window are too large for it, so it has proven nothing.
    Unfit,
    /// It has taken the steps that it was given, and can go on.
    Paused,
}

/// A search that can pause, with the memory that is kept for the next one. Each call must be given
/// the same goal as [`begin`](Self::begin) was, and the same grid unless it is [resumed](Self::resume).
#[derive(Debug, Default)]
pub(crate) struct BucketSearch {
    window: Window,
    ring: Ring,
    lists: Option<Box<Lists>>,
    tracer: Tracer,
    scale: Scale,
    start: Cell,
    /// The goal, if it is one cell.
    goal: Option<Cell>,
    toll: Toll,
    radius: usize,
    /// It goes [`depth_first`] up to this step. Unless that is 0, its weights leave out lengths.
    depth_first_steps: u64,
    /// No label above this keeps to the budget of time.
    budget: i64,
    /// The steps in one bucket after which it dives.
    plateau: u64,
    steps: u64,
    /// The step at which it looks whether its goal is walled in, unless it has.
    doubt: u64,
    progress: Progress,
}

/// The cells of one batch, those whose labels it lowers, and the levels of those.
#[derive(Debug)]
struct Lists {
    batch: Shortlist,
    lowered: Shortlist,
    levels: [u64; Shortlist::MOST],
}

impl Default for Lists {
    fn default() -> Self {
        Self { batch: Shortlist::default(), lowered: Shortlist::default(), levels: [0; _] }
    }
}

/// What a search knows beside its labels. It is lost when the window must grow.
#[derive(Debug, Clone, Copy, Default)]
struct Progress {
    /// A cell whose key is above this cannot lie on a walk that is wanted.
    limit: i64,
    /// The least label of a goal, with its penalty.
    best: Option<i64>,
    /// The step at which the current bucket began, and those at which the next dive begins and ends.
    level_began: u64,
    dive: (u64, u64),
    /// Whether it has gone depth first, or a dive has reached the goal, so that some best walks are
    /// not labelled.
    has_dived: bool,
}

impl BucketSearch {
    /// Sets up a search for a walk of at most `max_time`. It is [paused](Ending::Paused) unless it
    /// has ended already. It will be given such `bounds` as these. Unless it `may_dive`, it labels
    /// every best walk, however many there are.
    #[inline]
    pub fn begin(
        &mut self,
        meter: &mut Meter,
        grid: &Grid,
        (start, goal): (Cell, &Targets),
        (max_time, may_dive): (Weight, bool),
        bounds: Option<&Bounds>,
    ) -> Result<Ending, Stop> {
        let (columns, rows) = goal.gap_from(start);
        self.depth_first_steps =
            bounds.map_or(0, |bounds| depth_first::steps(grid, bounds, columns + rows));
        let Some(scale) = self.scale_of(grid) else { return Ok(Ending::Unfit) };
        (self.scale, self.start, self.steps) = (scale, start, 0);
        (self.goal, self.toll) = (goal.single(), Toll::of(grid, &scale, goal.single()));
        self.budget = scale.limit_of(max_time);
        self.plateau = if may_dive { PLATEAU } else { u64::MAX };
        self.doubt = STEPS_BEFORE_DOUBT + u64::from(columns.max(rows).min(LONG_TRIP)).pow(2);
        self.radius = LEAST_RADIUS.max(3 * columns.max(rows) as usize);
        self.restart(meter, grid, goal)
    }

    fn scale_of(&self, grid: &Grid) -> Option<Scale> {
        Scale::of(grid, self.depth_first_steps == 0)
    }

    fn restart(&mut self, meter: &mut Meter, grid: &Grid, goal: &Targets) -> Result<Ending, Stop> {
        let Self { window, scale, start, .. } = self;
        if !window.reset(meter, grid, *start, self.radius)? {
            return Ok(Ending::Unfit);
        }
        let position = window.frame.position(*start);
        window.copy_around(grid, position).expect("the start is in the middle of a tile");
        window.labels[position] = WAITING;
        window.flags[position] &= !flag::PENALTY;
        let (columns, rows) = goal.gap_from(*start);
        self.ring.reset(scale.least_weight(columns, rows) as u64 >> scale.bucket_bits);
        let has_dived = self.depth_first_steps > 0;
        self.progress = Progress { limit: self.budget, has_dived, ..Progress::default() };
        self.tracer.goals.clear();
        self.begin_level();
        self.ring.push_all(meter, &[position as u32], &[self.ring.level()])?;
        if columns | rows == 0 {
            self.arrive(meter, (grid, goal), &[position as u32])?;
        }
        Ok(Ending::Paused)
    }

    /// Whether what it has found depends on a cell.
    pub fn has_seen(&self, cell: Cell) -> bool {
        self.window.has_copied(cell)
    }

    /// Turns to a grid in which no cell that it [has seen](Self::has_seen) differs. Returns whether
    /// it can go on there.
    pub fn resume(&mut self, grid: &Grid, start: Cell) -> bool {
        self.window.copier.learn(grid);
        start == self.start
            && self.scale_of(grid) == Some(self.scale)
            && Toll::of(grid, &self.scale, self.goal) == self.toll
    }

    /// The steps taken since it began.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Goes on until it ends, or has taken `last_step` steps in all. Where it pauses changes nothing.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        level: Level,
        (grid, goal): (&Grid, &Targets),
        bounds: Option<&Bounds>,
        last_step: u64,
    ) -> Result<Ending, Stop> {
        loop {
            let until = last_step.min(self.doubt);
            let mut lists = self.lists.take().unwrap_or_default();
            let ending = match bounds.filter(|_| self.steps < self.depth_first_steps) {
                Some(bounds) => {
                    let until = until.min(self.depth_first_steps);
                    vectorized!(level, simd => self.descend(simd, (meter, &mut lists), (grid, goal), bounds, until))
                }
                None => {
                    vectorized!(level, simd => self.take_batches(simd, (meter, &mut lists), (grid, goal), bounds, until))
                }
            };
            self.lists = Some(lists);
            match ending? {
                Err(Outgrown) => {
                    self.radius *= 4;
                    if self.restart(meter, grid, goal)? == Ending::Unfit {
                        return Ok(Ending::Unfit);
                    }
                }
                Ok(Ending::Paused) if self.steps >= self.doubt => {
                    self.doubt = u64::MAX;
                    if is_walled_in(grid, self.start, goal, |terrain| terrain.walkable) {
                        return Ok(Ending::NoWay);
                    }
                }
                Ok(Ending::Paused) if self.steps < last_step => {}
                Ok(ending) => return Ok(ending),
            }
        }
    }

    #[inline(always)]
    fn take_batches<S: Simd>(
        &mut self,
        simd: S,
        (meter, lists): (&mut Meter, &mut Lists),
        (grid, goal): (&Grid, &Targets),
        bounds: Option<&Bounds>,
        last_step: u64,
    ) -> Result<Result<Ending, Outgrown>, Stop> {
        let Lists { batch, lowered, levels } = lists;
        let lanes = Lanes::new(simd, &self.scale);
        let bounds = bounds.map(
            #[inline(always)]
            |bounds| bounds.in_lanes(simd, self.scale.unit),
        );
        while self.steps < last_step {
            if self.ring.is_level_done()
                && let Some(ending) = self.next_level(meter)?
            {
                return Ok(Ok(ending));
            }
            self.take_batch(batch);
            if self.window.expand((grid, &self.scale, &lanes), batch.as_slice(), lowered).is_err() {
                return Ok(Err(Outgrown));
            }
            let (count, cells) = (batch.as_slice().len(), lowered.as_slice());
            let is_at_goal = match &bounds {
                Some(bounds) => self.find_levels(
                    (grid, goal),
                    (cells, levels),
                    #[inline(always)]
                    |cell| bounds.weight_from(cell),
                ),
                None => self.find_levels(
                    (grid, goal),
                    (cells, levels),
                    #[inline(always)]
                    |_| 0,
                ),
            };
            self.ring.push_all(meter, cells, levels)?;
            if is_at_goal {
                self.arrive(meter, (grid, goal), cells)?;
            }
            self.steps += count as u64;
            meter.tick(count as u64)?;
            if is_at_goal && self.least_key() > self.progress.limit {
                return Ok(Ok(self.ending()));
            }
        }
        Ok(Ok(Ending::Paused))
    }

    /// The same, one cell at a time.
    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        simd: S,
        (meter, lists): (&mut Meter, &mut Lists),
        (grid, goal): (&Grid, &Targets),
        bounds: &Bounds,
        last_step: u64,
    ) -> Result<Result<Ending, Outgrown>, Stop> {
        /// The steps between two looks at the meter.
        const STRETCH: u64 = 1024;
        let bounds = bounds.in_lanes(simd, self.scale.unit);
        let order = depth_first::order(self.start, goal.corners().0);
        while self.steps < last_step {
            if self.ring.is_level_done()
                && let Some(ending) = self.next_level(meter)?
            {
                return Ok(Ok(ending));
            }
            let (window, ring) = (&mut self.window, &mut self.ring);
            let (scale, limit) = (self.scale, self.progress.limit);
            let mut search = DepthFirst { window, ring, grid, goal, scale, order, bounds, limit };
            let most = STRETCH.min(last_step - self.steps);
            let Ok(count) = search.run(meter, most, &mut lists.lowered)? else {
                return Ok(Err(Outgrown));
            };
            self.arrive(meter, (grid, goal), lists.lowered.as_slice())?;
            self.steps += count;
            meter.tick(count)?;
            if self.least_key() > self.progress.limit {
                return Ok(Ok(self.ending()));
            }
        }
        Ok(Ok(Ending::Paused))
    }

    /// Goes on to the next bucket, unless the search has ended.
    #[inline(always)]
    fn next_level(&mut self, meter: &mut Meter) -> Result<Option<Ending>, Stop> {
        let has_more = self.ring.advance(meter)?;
        if !has_more || self.least_key() > self.progress.limit {
            return Ok(Some(self.ending()));
        }
        self.begin_level();
        Ok((self.least_key() > Scale::MOST).then_some(Ending::Unfit))
    }

    /// No walk that is yet to be found weighs less, since all earlier buckets are done.
    #[inline(always)]
    fn least_key(&self) -> i64 {
        (self.ring.level() << self.scale.bucket_bits) as i64
    }

    /// What it has proven, once no walk that is wanted is left to be found.
    fn ending(&self) -> Ending {
        match self.progress.best {
            Some(label) if label > Scale::MOST => Ending::Unfit,
            Some(_) => Ending::Arrived,
            None => Ending::NoWay,
        }
    }

    #[inline(always)]
    fn begin_level(&mut self) {
        self.progress.level_began = self.steps;
        self.progress.dive = (self.steps.saturating_add(self.plateau), 0);
    }

    /// Fills a batch with cells of the current bucket that still wait.
    #[inline(always)]
    fn take_batch(&mut self, batch: &mut Shortlist) {
        let Progress { dive: (next_dive, dive_ends), level_began, .. } = &mut self.progress;
        if self.steps >= *next_dive {
            // Dives take an eighth of a plateau's steps.
            let spent = self.steps - *level_began;
            (*next_dive, *dive_ends) = (self.steps + spent, self.steps + spent / 8);
        }
        let newest;
        let nodes = if self.steps < *dive_ends {
            newest = self.ring.take_newest();
            newest.as_slice()
        } else {
            self.ring.take_oldest(Shortlist::BATCH)
        };
        let (labels, mut batch) = (&mut self.window.labels[..], batch.rewrite());
        for &node in nodes {
            let label = &mut labels[node as usize];
            batch.push_if(*label & WAITING != 0, node);
            *label &= !WAITING;
        }
    }

    /// Gives each cell the level of its key. No walk from a cell to the goal weighs less than its
    /// `bound`. Returns whether any of them lies in the box around the goal.
    #[inline(always)]
    fn find_levels(
        &self,
        (grid, goal): (&Grid, &Targets),
        (positions, levels): (&[u32], &mut [u64]),
        bound: impl Fn(Cell) -> i64,
    ) -> bool {
        let (frame, scale, (least, most)) = (self.window.frame, self.scale, goal.corners());
        let (labels, limit, mut nearest) = (&self.window.labels[..], self.progress.limit, u32::MAX);
        let levels = &mut levels[..positions.len()];
        for next in 0..positions.len() {
            let cell = frame.cell(positions[next] as usize);
            let columns = (cell.x.max(least.x) - cell.x.min(most.x)) as u32;
            let rows = (cell.y.max(least.y) - cell.y.min(most.y)) as u32;
            nearest = nearest.min(columns | rows);
            let (columns, rows) = match &grid.hexagons {
                Some(hexagons) => (hexagons.steps_to_box(cell, (least, most)), 0),
                None => (columns, rows),
            };
            let straight = scale.least_weight(columns, rows) + self.toll.at(columns, rows);
            let known = bound(cell);
            let key = labels[positions[next] as usize]
                + select_unpredictable(known > straight, known, straight);
            levels[next] = scale.level_of(key, limit);
        }
        nearest == 0
    }

    /// Takes note of those among some cells with new labels that are goals.
    #[inline(never)]
    fn arrive(
        &mut self,
        meter: &mut Meter,
        (grid, goal): (&Grid, &Targets),
        positions: &[u32],
    ) -> Result<(), Stop> {
        let Self { window, scale, progress, tracer, .. } = self;
        for &position in positions {
            let at = position as usize;
            if !goal.contains(window.frame.cell(at)) {
                continue;
            }
            let label = window.labels[at] + window.penalty(grid, scale, at);
            if label > progress.limit {
                continue;
            }
            if progress.best.replace(label) != Some(label) {
                tracer.goals.clear();
            }
            meter.push(&mut tracer.goals, position)?;
            progress.has_dived |= self.steps < progress.dive.1;
            // After a dive, only a faster walk is looked for, and not one that merely looks better.
            progress.limit = if progress.has_dived { label - Scale::slack(label) } else { label };
        }
        Ok(())
    }

    /// A best walk, once the search has [arrived](Ending::Arrived).
    pub fn walk(&mut self, meter: &mut Meter, level: Level, grid: &Grid) -> Result<Walk<'_>, Stop> {
        let label = self.progress.best.unwrap_or_default();
        let most_time = (label + Scale::slack(label)) as f64 / self.scale.unit;
        let runs = self.tracer.trace(meter, level, &mut self.window, (grid, &self.scale), None)?;
        Ok(Walk { runs, most_time, is_natural: !self.progress.has_dived })
    }

    /// The best walk known to the cell nearest to the goal that the search has reached.
    pub fn partial_walk(
        &mut self,
        meter: &mut Meter,
        level: Level,
        (grid, goal): (&Grid, &Targets),
    ) -> Result<Walk<'_>, Stop> {
        let (window, scale) = (&self.window, &self.scale);
        let distance = |cell| {
            let (columns, rows) = goal.gap_from(cell);
            columns + rows
        };
        let is_within_budget =
            |at| window.labels[at] + window.penalty(grid, scale, at) <= self.budget;
        let end = window.nearest(distance, is_within_budget);
        let runs =
            self.tracer.trace(meter, level, &mut self.window, (grid, &self.scale), Some(end))?;
        Ok(Walk { runs, most_time: f64::INFINITY, is_natural: false })
    }
}
