//! Hadlock's minimum-detour search, with a layer for each number of uses.
//!
//! **Takes** the fastest route with four moves of one time, and a few uses of a one-cell tool.
//!
//! **Method.** A walk's length is the distance on an empty map plus two for each *detour*, a step
//! away from the goal. Round `n` floods toward the goal from the cells that took `n` detours, which
//! is A* without a priority queue. If the first round is long, a [`Sweep`] settles it at once. In
//! a maze the goal's direction is no help, so after many thin rounds breadth-first search takes over.
//!
//! **Cost.** At most one visit for each cell and number of uses.

use fearless_simd::Level;

use super::sweep::Sweep;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{CompiledTerrain, MoveKinds, is_walled_in};
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Outline, Segment, Task, features};

/// The layers must fit the bits of a word.
const MOST_USES: u64 = 62;
/// The cost of a cell that cannot be entered.
const BLOCKED: u8 = u8::MAX;
/// The visits between two looks at the meter.
const BATCH: usize = 1024;
/// On a map of so many cells, it pays to make sure that the goal is not walled in.
const LARGE_MAP: usize = 1 << 18;
/// One of so few would get landmarks before jump point search has had its turn.
const SMALL_MAP: usize = 1 << 15;
/// With landmarks, a search takes as long as so many visits for each column and row of its trip.
const GUIDED_VISITS: u64 = 16;

/// A* gives way once it has done this many rounds, and they are this thin on average.
const THIN_ROUNDS: (usize, usize) = (64, 4096);

#[derive(Debug, Clone, Copy)]
struct Visit {
    cell: Cell,
    /// A position in the list of visits.
    parent: u32,
    credit: u8,
    heading: Heading,
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Layers {
    /// For each cell in reading order, the most credit that it was entered with.
    credits: Vec<u8>,
    /// The map's width when `visits` were made.
    width: usize,
    visits: Vec<Visit>,
    /// For each credit, the visits that have yet to step toward the goal.
    stacks: Vec<Vec<u32>>,
    swept: Vec<[u8; 16]>,
}

impl Strategy for Layers {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Layers,
            reason: "all four moves take the same time, and only a few uses need counting",
            moves: MoveKinds { four: true, eight: false, octile: false, hex: false },
            supports: features! {
                Route, Tradeoffs, NotPlain, Tools, VariedEfforts, UseLimits, LeastTime,
                EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let Some(uses @ ..=MOST_USES) = task.most_uses() else { return Ok(Outcome::Declined) };
        let Context { meter, level, landmarks, .. } = context;
        let (grid, is_walk) = (&task.grid, !task.has(Feature::Tools));
        let mut landmarks = landmarks.as_deref_mut().filter(|_| is_walk && !meter.is_bounded());
        // Once it has paid for landmarks, the bucket search is faster.
        if let Some(landmarks) = &mut landmarks
            && landmarks.bounds(meter, *level, grid, &task.targets[0], u64::MAX)?.is_some()
        {
            return Ok(Outcome::Declined);
        }
        let best = self.search(meter, *level, task, uses as u8)?;
        if let Some(landmarks) = landmarks.filter(|_| best.is_some() && grid.area() > SMALL_MAP) {
            let (columns, rows) = task.targets[0].gap_from(task.sources[0]);
            let guided = GUIDED_VISITS * u64::from(columns + rows);
            let saved = (self.visits.len() as u64).saturating_sub(guided);
            landmarks.earn(meter, *level, grid.world, task.sources[0], saved);
        }
        Ok(Outcome::of_best(best, task, incumbent))
    }
}

impl Layers {
    /// The fastest way with at most `uses` uses of the task's only tool, if it has one.
    fn search(
        &mut self,
        meter: &mut Meter,
        level: Level,
        task: &Task,
        uses: u8,
    ) -> Result<Option<Outline>, Stop> {
        let (grid, world) = (&task.grid, task.grid.world);
        self.reset(meter, world.width(), world.height(), uses)?;
        let mut costs = [BLOCKED; 256];
        for (id, terrain) in grid.byte_terrains().filter(|(_, terrain)| terrain.passable()) {
            costs[usize::from(id)] = u8::from(!terrain.walkable);
        }
        let (start, goal) = task.ends();
        let sweep = Sweep::new(grid, &costs, start, goal);
        let mut search = Search {
            ids: grid.view.bytes(),
            credits: &mut self.credits[..world.terrain_ids().len()],
            size: (world.width(), world.height()),
            costs: &costs,
            goal,
            visits: &mut self.visits,
            stacks: &mut self.stacks,
            pending: 0,
            meter,
        };
        search.record(Visit {
            cell: start,
            parent: 0,
            credit: uses + 1,
            heading: Heading::East,
        })?;
        search.defer(0, uses + 1)?;
        // A walk that meets no obstacle is found sooner than that, and a sweep takes about as long.
        let distance = start.x.abs_diff(goal.x) as usize + start.y.abs_diff(goal.y) as usize;
        let mut arrival = search.flood((2 * distance).max(sweep.blocks() / 16))?;
        if arrival.is_none() {
            if search.pending != 0
                && let Some(outline) = sweep.walk(search.meter, level, &mut self.swept, uses + 1)?
            {
                return Ok(Some(outline));
            }
            let is_large = grid.area() >= LARGE_MAP;
            if is_large && is_walled_in(grid, start, &task.targets[0], CompiledTerrain::passable) {
                return Ok(None);
            }
            arrival = search.run()?;
        }
        let Some(mut position) = arrival else { return Ok(None) };
        let last = |to| {
            let Visit { parent, credit, heading, .. } =
                *self.visits.get(position).filter(|_| position != 0)?;
            position = parent as usize;
            let before = self.visits[position];
            Some((Segment::step(heading, to, credit < before.credit), before.cell))
        };
        Outline::trace_back(meter, goal, last).map(Some)
    }

    fn reset(
        &mut self,
        meter: &mut Meter,
        width: usize,
        height: usize,
        uses: u8,
    ) -> Result<(), Stop> {
        if self.visits.len() > self.credits.len() / 64 {
            self.credits.fill(0);
        } else {
            self.visits.iter().for_each(|visit| self.credits[index(self.width, visit.cell)] = 0);
        }
        self.visits.clear();
        self.width = width;
        self.stacks.resize_with(usize::from(uses) + 2, Vec::new);
        self.stacks.iter_mut().for_each(Vec::clear);
        if self.credits.len() < width * height {
            self.credits = meter.zeroed(width * height)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn index(width: usize, cell: Cell) -> usize {
    cell.y as usize * width + cell.x as usize
}

struct Search<'s> {
    ids: &'s [u8],
    credits: &'s mut [u8],
    size: (usize, usize),
    /// For each terrain, the uses that entering it takes.
    costs: &'s [u8; 256],
    goal: Cell,
    visits: &'s mut Vec<Visit>,
    stacks: &'s mut [Vec<u32>],
    /// A bit for each stack that may hold a visit.
    pending: u64,
    meter: &'s mut Meter,
}

impl Search<'_> {
    /// Goes on from the first round, and returns the position of the visit to the goal.
    #[inline(always)]
    fn run(&mut self) -> Result<Option<usize>, Stop> {
        let mut first = 0;
        for rounds in 1.. {
            if rounds == THIN_ROUNDS.0 && self.visits.len() < rounds * THIN_ROUNDS.1 {
                return self.breadth_first();
            }
            if let Some(arrival) = self.flood(usize::MAX)? {
                return Ok(Some(arrival));
            }
            let round = first..self.visits.len();
            first = round.end;
            round.into_iter().try_for_each(
                #[inline(always)]
                |position| self.step_away(position),
            )?;
            if self.pending == 0 {
                break;
            }
        }
        Ok(None)
    }

    /// Heads for the goal from the visits that are pending, until none is, or there are `most` visits.
    fn flood(&mut self, most: usize) -> Result<Option<usize>, Stop> {
        // The most credit goes first, so that no cell is entered twice in a round.
        while let Some(credit) = self.pending.checked_ilog2() {
            while let Some(position) = self.stacks[credit as usize].pop() {
                let before = self.visits.len();
                let arrival = self.head_for_goal(position as usize)?;
                self.meter.tick((self.visits.len() - before) as u64)?;
                if arrival.is_some() || self.visits.len() > most {
                    return Ok(arrival);
                }
            }
            self.pending &= !(1 << credit);
        }
        Ok(None)
    }

    /// Begins again from the first visit, and takes the cells in order of distance.
    #[inline(always)]
    fn breadth_first(&mut self) -> Result<Option<usize>, Stop> {
        let (width, height) = self.size;
        self.visits.drain(1..).for_each(|visit| self.credits[index(width, visit.cell)] = 0);
        let mut position = 0;
        while let Some(&Visit { cell, credit, .. }) = self.visits.get(position) {
            if cell == self.goal {
                return Ok(Some(position));
            }
            let (x, y) = (cell.x as usize, cell.y as usize);
            let inside = [x + 1 < width, y + 1 < height, x > 0, y > 0];
            for heading in Heading::SIDES {
                if inside[heading as usize] {
                    self.try_step(position, credit, cell.step(heading), heading)?;
                }
            }
            position += 1;
            if position % BATCH == 0 {
                self.meter.tick(BATCH as u64)?;
            }
        }
        Ok(None)
    }

    /// Walks toward the goal as far as it can, straight on where possible, and defers the turns.
    #[inline(always)]
    fn head_for_goal(&mut self, mut position: usize) -> Result<Option<usize>, Stop> {
        let mut here = self.visits[position];
        if self.credits[index(self.size.0, here.cell)] > here.credit {
            return Ok(None);
        }
        loop {
            let (dx, dy) =
                ((self.goal.x - here.cell.x).signum(), (self.goal.y - here.cell.y).signum());
            if dx | dy == 0 {
                return Ok(Some(position));
            }
            let across = if dx > 0 { Heading::East } else { Heading::West };
            let down = if dy > 0 { Heading::South } else { Heading::North };
            // A step of no length leads to a cell that has its credit already.
            let mut steps = [(here.cell.offset(dx, 0), across), (here.cell.offset(0, dy), down)];
            if here.heading == across {
                steps.swap(0, 1);
            }
            let mut next = None;
            for (cell, heading) in steps {
                let Some(visit) = self.try_step(position, here.credit, cell, heading)? else {
                    continue;
                };
                let mut later = Some((self.visits.len() - 1, visit));
                if visit.credit == here.credit {
                    std::mem::swap(&mut next, &mut later);
                }
                if let Some((position, visit)) = later {
                    self.defer(position, visit.credit)?;
                }
            }
            let Some(next) = next else { return Ok(None) };
            (position, here) = next;
        }
    }

    #[inline(always)]
    fn step_away(&mut self, position: usize) -> Result<(), Stop> {
        let Visit { cell, credit, .. } = self.visits[position];
        let (goal, (width, height)) = (self.goal, self.size);
        let east = (cell.x >= goal.x) & (cell.x as usize + 1 < width);
        let south = (cell.y >= goal.y) & (cell.y as usize + 1 < height);
        let (west, north) = ((cell.x <= goal.x) & (cell.x > 0), (cell.y <= goal.y) & (cell.y > 0));
        let away =
            u64::from(east) | u64::from(south) << 1 | u64::from(west) << 2 | u64::from(north) << 3;
        for heading in ones(away).map(|heading| Heading::SIDES[heading]) {
            if let Some(visit) = self.try_step(position, credit, cell.step(heading), heading)? {
                self.defer(self.visits.len() - 1, visit.credit)?;
            }
        }
        Ok(())
    }

    /// Enters a cell, if that leaves more credit than any visit before.
    #[inline(always)]
    fn try_step(
        &mut self,
        parent: usize,
        credit: u8,
        cell: Cell,
        heading: Heading,
    ) -> Result<Option<Visit>, Stop> {
        let index = index(self.size.0, cell);
        let credit = credit.saturating_sub(self.costs[usize::from(self.ids[index])]);
        if credit <= self.credits[index] {
            return Ok(None);
        }
        let visit = Visit { cell, parent: parent as u32, credit, heading };
        self.record(visit).map(|()| Some(visit))
    }

    #[inline(always)]
    fn record(&mut self, visit: Visit) -> Result<(), Stop> {
        self.meter.push(self.visits, visit)?;
        self.credits[index(self.size.0, visit.cell)] = visit.credit;
        Ok(())
    }

    #[inline(always)]
    fn defer(&mut self, position: usize, credit: u8) -> Result<(), Stop> {
        self.pending |= 1 << credit;
        self.meter.push(&mut self.stacks[usize::from(credit)], position as u32)
    }
}
