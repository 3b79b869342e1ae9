//! Dial's algorithm: Dijkstra's search with a bucket for each tick, and a layer for each number of
//! uses.
//!
//! **Takes** the fastest route with four moves, small whole times, fragile crossings, and a few
//! uses of a one-cell tool.
//!
//! **Method.** The map is copied into two bytes a cell. Which neighbours are new cannot be foreseen,
//! so the inner loops have no branch that depends on it. A* is faster where the goal's direction is
//! a good guide, so [`Probe`] tries that first.
//!
//! **Cost.** One pass over the map, then at most one visit for each cell and number of uses.
//!
//! **Why it is exact.** The time of a step depends only on the cell entered and the tick. One can
//! wait before each scheduled cell, since they are all fragile, so leaving later never arrives
//! sooner. Hence the first step into a cell is the best of all that have no more uses left.

use std::hint::select_unpredictable;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::engine::weighted::AStar;
use crate::graph::{CompiledTerrain, Grid, Score, Timetable, Weight};
use crate::model::{Heading, Stop};
use crate::platform::prefetch;
use crate::runtime::Meter;
use crate::task::{Features, Incumbent, Outline, Segment, Task, features};

/// Every step, with its wait, must take fewer ticks than there are buckets.
const BUCKETS: usize = 64;
/// Each layer takes a byte for each cell.
const MOST_USES: u64 = 15;

/// The bits of a cell's state. A step into it needs a greater budget than its threshold.
const THRESHOLD: u8 = 0x3f;
const GOAL: u8 = 0x40;
const FRAGILE: u8 = 0x80;

const SUPPORTS: Features = features! {
    Route, Tradeoffs, VariedTimes, NotPlain, Fragile, Schedules, Tools, VariedEfforts, UseLimits,
    SeveralStarts, SeveralGoals, LeastTime, EffortBudget, TimeBudget,
};

/// What a terrain is once it is stood on.
fn once_cleared<'g>(grid: &'g Grid, terrain: &'g CompiledTerrain) -> &'g CompiledTerrain {
    if terrain.tools == 0 { terrain } else { grid.product(0) }
}

fn suits(task: &Task) -> bool {
    let is_short = |terrain: &CompiledTerrain| {
        let wait = terrain.timetable.map_or(0, |it| it.period - it.open);
        terrain
            .time
            .as_whole()
            .is_some_and(|time| time > 0 && time + u64::from(wait) < BUCKETS as u64)
    };
    !task.grid.world.has_cell_times()
        && task.most_uses() <= Some(MOST_USES)
        && task.grid.terrains_in_play().all(is_short)
}

/// A*, for about a third as long as [`Dial`] would take.
#[derive(Debug, Default)]
pub(crate) struct Probe(AStar);

impl Strategy for Probe {
    fn profile(&self) -> Profile {
        let reason = "only time counts, and the way to the goal may be nearly straight";
        Profile { engine: Engine::Weighted, reason, supports: SUPPORTS }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !suits(task) {
            return Ok(Outcome::Declined);
        }
        let visits = task.grid.area() as u64 * (task.most_uses().unwrap_or(0) + 1);
        let probe = |context: &mut Context| self.0.route(context, task, incumbent);
        context.attempt_for(visits / 8 + 4096, probe).unwrap_or(Ok(Outcome::Open))
    }
}

#[derive(Debug, Clone, Copy)]
#[repr(align(8))]
struct Visit {
    index: u32,
    /// One more than the uses that are left.
    budget: u8,
    /// The position in [`Heading::SIDES`] of the step into it, or past them for a start.
    side: u8,
    terrain: u8,
}

/// What a step into a terrain takes.
#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    uses: u8,
    /// The ticks from the current one, with the wait.
    ticks: u8,
}

#[derive(Debug, Default)]
pub(crate) struct Dial;

impl Strategy for Dial {
    fn profile(&self) -> Profile {
        let reason = "times are small whole numbers, so the search can go tick by tick";
        Profile { engine: Engine::Dial, reason, supports: SUPPORTS }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !suits(task) {
            return Ok(Outcome::Declined);
        }
        context.meter.scoped(|meter| {
            let mut search = Search::new(meter, task)?;
            let Some((end, tick)) = search.run(meter, task)? else { return Ok(Outcome::Proven) };
            if task.cost_only {
                incumbent.add_score(Score { effort: 0, time: Weight::whole(tick) });
                return Ok(Outcome::Proven);
            }
            Ok(Outcome::of_best(Some(search.trace(meter, &task.grid, end)?), task, incumbent))
        })
    }
}

struct Search {
    /// The state and the terrain of each cell, by [`Grid::index`].
    cells: Vec<[u8; 2]>,
    /// For each budget and cell, the side of its visit, if a plan is wanted.
    sides: Vec<u8>,
    entries: [Entry; 256],
    /// The terrains whose entries change from tick to tick, with the time of the step alone.
    scheduled: Vec<(usize, u64, Timetable)>,
    buckets: [Vec<Visit>; BUCKETS],
}

impl Search {
    fn new(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let (grid, world, most_uses) = (&task.grid, task.grid.world, task.most_uses());
        let (mut entries, mut scheduled) = ([Entry::default(); 256], Vec::new());
        let mut blanks = [[THRESHOLD, 0]; 256];
        for (id, _) in world.present_terrains() {
            let (slot, terrain) = (usize::from(id), &grid.terrains[usize::from(id)]);
            let stood_on = once_cleared(grid, terrain);
            let (Some(time), true) = (stood_on.time.as_whole(), terrain.passable()) else {
                continue;
            };
            let uses = u8::from(!terrain.walkable && most_uses.is_some());
            entries[slot] = Entry { uses, ticks: time as u8 };
            blanks[slot] = [uses | if stood_on.fragile { FRAGILE } else { 0 }, id];
            scheduled.extend(stood_on.timetable.map(|timetable| (slot, time, timetable)));
        }
        let (mut cells, border) = (meter.with_capacity(grid.area())?, [THRESHOLD, 0]);
        cells.resize(grid.stride() + 1, border);
        for row in world.terrain_ids().chunks(world.width()) {
            cells.extend(row.iter().map(|&id| blanks[usize::from(id)]));
            cells.extend([border; 2]);
            meter.tick(1 + row.len() as u64 / 16)?;
        }
        cells.resize(grid.area(), border);
        task.targets[0].cells().iter().for_each(|&cell| cells[grid.index(cell)][0] |= GOAL);

        let (budget, mut buckets) = (most_uses.unwrap_or(0) as u8 + 1, [const { Vec::new() }; _]);
        for index in task.sources.iter().map(|&cell| grid.index(cell)) {
            cells[index][0] |= budget;
            let start = Visit { index: index as u32, budget, side: 4, terrain: cells[index][1] };
            meter.push(&mut buckets[0], start)?;
        }
        let layers = if task.cost_only { 0 } else { budget.into() };
        let sides = meter.zeroed(grid.area().saturating_mul(layers))?;
        Ok(Self { cells, sides, entries, scheduled, buckets })
    }

    /// The first visit to the goal, and its tick.
    fn run(&mut self, meter: &mut Meter, task: &Task) -> Result<Option<(Visit, u64)>, Stop> {
        // A bit for each bucket that holds a visit, from that of this tick.
        let (mut tick, mut filled) = (0, 1_u64);
        let mut steps = Vec::new();
        while Weight::whole(tick) <= task.order.max_time {
            let mut visits = std::mem::take(&mut self.buckets[tick as usize % BUCKETS]);
            meter.tick(1 + visits.len() as u64)?;
            if steps.len() < 4 * visits.len() {
                steps = meter.filled(8 * visits.len(), visits[0])?;
            }
            let count = match self.expand(task.grid.stride(), &visits, &mut steps) {
                Ok(count) => count,
                Err(arrival) => return Ok(Some((arrival, tick))),
            };
            visits.clear();
            self.buckets[tick as usize % BUCKETS] = visits;

            for &(terrain, time, timetable) in &self.scheduled {
                self.entries[terrain].ticks = (time + timetable.wait(tick + time)) as u8;
            }
            for step in &steps[..count] {
                let Entry { uses, ticks } = self.entries[usize::from(step.terrain)];
                let bucket = &mut self.buckets[(tick as usize + usize::from(ticks)) % BUCKETS];
                meter.push(bucket, Visit { budget: step.budget - uses, ..*step })?;
                filled |= 1 << ticks;
            }
            let Some(idle) =
                std::num::NonZero::new(filled & !1).map(|later| later.trailing_zeros())
            else {
                break;
            };
            (tick, filled) = (tick + u64::from(idle), filled >> idle);
        }
        Ok(None)
    }

    /// Lists the steps that are the first into their cells with so much budget, and counts them. A
    /// visit to the goal ends it early.
    #[inline(never)]
    fn expand(
        &mut self,
        stride: usize,
        visits: &[Visit],
        steps: &mut [Visit],
    ) -> Result<usize, Visit> {
        let (cells, sides, mut count) = (&mut self.cells[..], &mut self.sides[..], 0);
        for (position, &visit) in visits.iter().enumerate() {
            // The visits of a tick lie all along the front, which is too long for the cache.
            let ahead = visits.get(position + 12).unwrap_or(&visit).index as usize;
            [ahead - stride, ahead, ahead + stride]
                .into_iter()
                .for_each(|row| prefetch(cells, row));
            let (here, budget) = (visit.index as usize, visit.budget);
            if let Some(side) = sides.get_mut(usize::from(budget - 1) * cells.len() + here) {
                *side = visit.side;
            }
            let state = cells[here][0];
            if state & GOAL != 0 {
                return Err(visit);
            }
            // From a fragile cell, the flag of another makes its threshold too high for any budget.
            let mask = state & FRAGILE | THRESHOLD;
            for (side, index) in (0..).zip([here + 1, here + stride, here - 1, here - stride]) {
                let [state, terrain] = cells[index];
                let is_new = state & mask < budget;
                cells[index] =
                    [select_unpredictable(is_new, state & !THRESHOLD | budget, state), terrain];
                steps[count] = Visit { index: index as u32, budget, side, terrain };
                count += usize::from(is_new);
            }
        }
        Ok(count)
    }

    fn trace(&self, meter: &mut Meter, grid: &Grid, end: Visit) -> Result<Outline, Stop> {
        let mut outline = Outline { start: grid.cell_at(end.index as usize), segments: Vec::new() };
        let mut layer = usize::from(end.budget - 1);
        loop {
            let (to, index) = (outline.start, grid.index(outline.start));
            let side = self.sides[layer * grid.area() + index];
            let Some(&heading) = Heading::SIDES.get(usize::from(side)) else { break };
            meter.reserve(&mut outline.segments, 1)?;
            outline.push(Segment::step(heading, to, !grid.terrain(to).walkable));
            outline.start = to.step(heading.reversed());
            layer += usize::from(self.entries[usize::from(self.cells[index][1])].uses);
        }
        outline.segments.reverse();
        Ok(outline)
    }
}
