//! Dial's algorithm: Dijkstra's search with a bucket for each tick, and a layer for each credit.
//!
//! **Takes** the fastest route with four moves, small whole times, fragile crossings, one-way cells,
//! links, and a few uses of a one-cell tool.
//!
//! **Method.** The map is copied into two bytes a cell. Among walls and links a heuristic spares
//! little of the search, so this one has none, and spends a few nanoseconds on each cell.
//!
//! **Cost.** One pass over the map, then at most one visit for each cell and credit.
//!
//! **Why it is exact.** The time of a step depends only on the cell entered and on the tick, so the
//! first step into a cell is the best of all that have no more credit. A link may still land there
//! sooner, so each landing is a visit of its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Clock, CompiledTerrain, Grid, MoveKinds, Score, Timetable, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::platform::{prefetch, vectorized};
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Outline, Segment, Task, features};

/// Every step, with its wait, must take fewer ticks than there are buckets.
const BUCKETS: usize = 64;
/// Each layer takes a byte for each cell.
const MOST_USES: u64 = 15;

/// The low six bits of a cell's state: the most credit with which a step has entered it, or the uses
/// that entering takes. A step with no more credit than that is dominated, or cannot pay.
const THRESHOLD: u8 = 0x3f;
/// Set on a goal, and on a cell from which a link leads.
const EVENTFUL: u8 = 0x40;
const FRAGILE: u8 = 0x80;

/// How a cell was entered, if not by the side with a lower number, which counts from 1.
const NOT_BY_A_STEP: u8 = 5;

#[derive(Debug, Clone, Copy, Default)]
#[repr(align(8))]
struct Visit {
    index: u32,
    credit: u8,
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

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Dial {
    /// The state and the terrain of each cell, by [`Grid::index`].
    cells: Vec<[u8; 2]>,
    /// For each credit and cell, the side of its visit, if a plan is wanted.
    sides: Vec<u8>,
}

const PROFILE: Profile = Profile {
    engine: Engine::Dial,
    reason: "times are small whole numbers, so the search can go tick by tick",
    moves: MoveKinds { four: true, eight: false, octile: false },
    supports: features! {
        Route, Tradeoffs, VariedTimes, NotPlain, Fragile, Schedules, OneWay, Links,
        OneWayLinks, Tools, VariedEfforts, UseLimits, SeveralStarts, SeveralGoals,
        LeastTime, EffortBudget, TimeBudget,
    },
};

impl Strategy for Dial {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !suits(task) {
            return Ok(Outcome::Declined);
        }
        let level = context.level;
        context.meter.scoped(|meter| {
            let mut search = Search::new(meter, level, task, self)?;
            let Some((end, tick)) = search.run(meter)? else { return Ok(Outcome::Proven) };
            if task.cost_only {
                incumbent.add_score(Score { effort: 0, time: Weight::whole(tick) });
                return Ok(Outcome::Proven);
            }
            Ok(Outcome::of_best(Some(search.outline(meter, end)?), task, incumbent))
        })
    }
}

impl Dial {
    /// The steps that A* should get first, if this search takes the task: about a third of the time
    /// that this one needs. That is enough where the goal's direction is a good guide.
    pub fn head_start(task: &Task) -> Option<u64> {
        let visits = task.grid.area() as u64 * (task.most_uses().unwrap_or(0).min(MOST_USES) + 1);
        let takes = PROFILE.takes(task) && suits(task);
        takes.then(|| if is_breadth_first(task) { visits / 64 + 256 } else { visits / 8 + 4096 })
    }
}

fn suits(task: &Task) -> bool {
    let grid = &task.grid;
    let is_short = |terrain: &CompiledTerrain| {
        let wait = terrain.timetable.map_or(0, |timetable| timetable.period - timetable.open);
        let ticks = terrain.time.as_whole().filter(|&time| time > 0);
        // Nothing enters a blocked start, whatever its time.
        terrain.no_entries == u8::MAX
            || ticks.is_some_and(|ticks| ticks + u64::from(wait) < BUCKETS as u64)
    };
    !grid.world.has_cell_times()
        && grid.clock == Clock::Whole
        && task.most_uses() <= Some(MOST_USES)
        && grid.terrains_in_play().all(is_short)
}

/// Whether every step takes the same ticks and no use.
fn is_breadth_first(task: &Task) -> bool {
    !task.features().has_any(features! { VariedTimes, Schedules, Tools })
}

struct Search<'s> {
    task: &'s Task<'s>,
    memory: &'s mut Dial,
    entries: [Entry; 256],
    /// For each terrain, a bit for each side by which it cannot be entered, and above those the
    /// same for leaving it.
    barred: [u8; 256],
    /// The terrains whose entries change from tick to tick, with the time of the step alone.
    scheduled: Vec<(usize, u64, Timetable)>,
    buckets: [Vec<Visit>; BUCKETS],
    /// The visits to eventful cells that have yet to be looked at.
    events: Vec<Visit>,
    links: Links,
}

#[derive(Default)]
struct Links {
    /// The most credit with which each has been taken.
    credits: FxHashMap<u32, u8>,
    /// Those under way: the tick at which each lands, its number, its credit and the index left.
    due: BinaryHeap<Reverse<(u64, u32, u8, u32)>>,
    /// For each index and credit that a link has reached first, its number and the index left.
    landed: FxHashMap<(u32, u8), (u32, u32)>,
}

impl<'s> Search<'s> {
    fn new(
        meter: &mut Meter,
        level: Level,
        task: &'s Task,
        memory: &'s mut Dial,
    ) -> Result<Self, Stop> {
        let (grid, most_uses) = (&task.grid, task.most_uses());
        let (mut entries, mut barred, mut scheduled) =
            ([Entry::default(); 256], [0; 256], Vec::new());
        let mut states = [THRESHOLD; 256];
        for (id, terrain) in grid.byte_terrains().filter(|(_, terrain)| terrain.passable()) {
            let (id, stood_on) =
                (usize::from(id), if terrain.walkable { terrain } else { grid.product(0) });
            let (time, uses) = (
                stood_on.time.as_whole().unwrap_or(0),
                u8::from(!terrain.walkable && most_uses.is_some()),
            );
            entries[id] = Entry { uses, ticks: time as u8 };
            barred[id] = terrain.no_entries & 0xf | terrain.no_exits << 4;
            states[id] = uses | if stood_on.fragile { FRAGILE } else { 0 };
            scheduled.extend(stood_on.timetable.map(|timetable| (id, time, timetable)));
        }
        vectorized!(level, _ => load(meter, grid, &states, &mut memory.cells))?;
        let departures = grid.links.iter().flat_map(|links| &links.table.by_cell[0]);
        for cell in departures.map(|(cell, _)| cell).chain(task.targets[0].cells()) {
            memory.cells[grid.index(*cell)][0] |= EVENTFUL;
        }

        let credit = most_uses.unwrap_or(0) as u8 + 1;
        let sides = if task.cost_only { 0 } else { grid.area().saturating_mul(credit.into()) };
        if memory.sides.capacity() < sides {
            memory.sides = meter.zeroed(sides)?;
        } else {
            memory.sides.clear();
            memory.sides.resize(sides, 0);
        }
        let (buckets, events, links) = ([const { Vec::new() }; _], Vec::new(), Links::default());
        let mut search = Self { task, memory, entries, barred, scheduled, buckets, events, links };
        for &cell in &task.sources {
            let start = search.appear(grid.index(cell), credit);
            meter.push(&mut search.buckets[0], start)?;
        }
        Ok(search)
    }

    /// The first visit to the goal, and its tick.
    fn run(&mut self, meter: &mut Meter) -> Result<Option<(Visit, u64)>, Stop> {
        let (breadth_first, one_way) =
            (is_breadth_first(self.task), self.task.has(Feature::OneWay));
        // A bit for each bucket that holds a visit, from that of this tick.
        let (mut tick, mut filled) = (0, 1_u64);
        let mut steps = Vec::new();
        while Weight::whole(tick) <= self.task.order.max_time {
            let mut visits = std::mem::take(&mut self.buckets[tick as usize % BUCKETS]);
            self.land(meter, tick, &mut visits)?;
            meter.tick(1 + visits.len() as u64 / (1 + u64::from(breadth_first)))?;
            meter.reserve(&mut self.events, visits.len())?;
            if steps.len() < 4 * visits.len() {
                steps = meter.filled(8 * visits.len(), Visit::default())?;
            }
            let count = match (breadth_first, one_way) {
                (true, false) => self.expand::<true, false>(&visits, &mut steps),
                (true, true) => self.expand::<true, true>(&visits, &mut steps),
                (false, false) => self.expand::<false, false>(&visits, &mut steps),
                (false, true) => self.expand::<false, true>(&visits, &mut steps),
            };
            visits.clear();
            self.buckets[tick as usize % BUCKETS] = visits;
            if let Some(end) = self.handle_events(meter, tick)? {
                return Ok(Some((end, tick)));
            }
            filled = filled & !1 | self.enqueue(meter, tick, &steps[..count], breadth_first)?;

            // A link that takes no time lands in this very tick.
            let by_step = (filled != 0).then(|| u64::from(filled.trailing_zeros()));
            let by_link = self.links.due.peek().map(|Reverse((arrival, ..))| arrival - tick);
            let Some(idle) = by_step.into_iter().chain(by_link).min() else { break };
            (tick, filled) = (tick + idle, filled.unbounded_shr(idle.min(64) as u32));
        }
        Ok(None)
    }

    /// Lists the steps that are the first into their cells with so much credit, and counts them.
    ///
    /// Where ticks differ, the cells of a bucket lie far apart and nothing tells which neighbours are
    /// new, so the loop fetches ahead and does not branch. A front that moves as one is more regular.
    #[inline(never)]
    fn expand<const BREADTH_FIRST: bool, const ONE_WAY: bool>(
        &mut self,
        visits: &[Visit],
        steps: &mut [Visit],
    ) -> usize {
        let (cells, sides) = (&mut self.memory.cells[..], &mut self.memory.sides[..]);
        let (stride, mut count) = (self.task.grid.stride(), 0);
        for (position, &visit) in visits.iter().enumerate() {
            if !BREADTH_FIRST {
                let ahead = visits.get(position + 12).unwrap_or(&visit).index as usize;
                [ahead - stride, ahead, ahead + stride]
                    .into_iter()
                    .for_each(|row| prefetch(cells, row));
            }
            let (here, credit) =
                (visit.index as usize, if BREADTH_FIRST { 1 } else { visit.credit });
            if let Some(side) = sides.get_mut(usize::from(credit - 1) * cells.len() + here) {
                *side = visit.side;
            }
            let state = cells[here][0];
            if state & EVENTFUL != 0 {
                self.events.push(visit);
            }
            // From a fragile cell, the flag of another makes its threshold too high for any credit.
            let mask = state & FRAGILE | THRESHOLD;
            let no_exits = self.barred[usize::from(visit.terrain)] >> 4;
            for (side, index) in (0..).zip([here + 1, here + stride, here - 1, here - stride]) {
                let [state, terrain] = cells[index];
                let is_barred =
                    ONE_WAY && (no_exits | self.barred[usize::from(terrain)]) >> side & 1 == 1;
                let is_new = (state & mask < credit) & !is_barred;
                if BREADTH_FIRST && !is_new {
                    continue;
                }
                cells[index] =
                    [select_unpredictable(is_new, state & !THRESHOLD | credit, state), terrain];
                steps[count] = Visit { index: index as u32, credit, side: side + 1, terrain };
                count += usize::from(is_new);
            }
        }
        count
    }

    /// Puts the steps of a tick into their buckets, and returns a bit for each of those.
    #[inline(always)]
    fn enqueue(
        &mut self,
        meter: &mut Meter,
        tick: u64,
        steps: &[Visit],
        breadth_first: bool,
    ) -> Result<u64, Stop> {
        let bucket = |ticks: u8| (tick as usize + usize::from(ticks)) % BUCKETS;
        if let Some(first) = steps.first().filter(|_| breadth_first) {
            let ticks = self.entries[usize::from(first.terrain)].ticks;
            meter.reserve(&mut self.buckets[bucket(ticks)], steps.len())?;
            self.buckets[bucket(ticks)].extend_from_slice(steps);
            return Ok(1 << ticks);
        }
        for &(terrain, time, timetable) in &self.scheduled {
            self.entries[terrain].ticks = (time + timetable.wait(tick + time)) as u8;
        }
        let mut filled = 0;
        for step in steps {
            let Entry { uses, ticks } = self.entries[usize::from(step.terrain)];
            meter.push(
                &mut self.buckets[bucket(ticks)],
                Visit { credit: step.credit - uses, ..*step },
            )?;
            filled |= 1 << ticks;
        }
        Ok(filled)
    }

    /// Takes the links of the eventful cells of a tick, unless one of those is the goal.
    fn handle_events(&mut self, meter: &mut Meter, tick: u64) -> Result<Option<Visit>, Stop> {
        let (grid, links) = (&self.task.grid, &mut self.links);
        for visit in self.events.drain(..) {
            let cell = grid.cell_at(visit.index as usize);
            if self.task.targets[0].contains(cell) {
                return Ok(Some(visit));
            }
            for link in grid.links_at(cell, false) {
                meter.tick(1)?;
                meter.reserve_entry(&mut links.credits)?;
                let most = links.credits.entry(link.id).or_default();
                if *most < visit.credit {
                    *most = visit.credit;
                    let arrival = tick + link.time.as_whole().unwrap_or(0);
                    meter.reserve_heap(&mut links.due)?;
                    links.due.push(Reverse((arrival, link.id, visit.credit, visit.index)));
                }
            }
        }
        Ok(None)
    }

    /// Adds the landings of the links that are due at a tick to its visits.
    #[inline]
    fn land(&mut self, meter: &mut Meter, tick: u64, visits: &mut Vec<Visit>) -> Result<(), Stop> {
        let grid = &self.task.grid;
        while let Some(&Reverse((arrival, id, credit, left))) = self.links.due.peek()
            && arrival == tick
        {
            self.links.due.pop();
            for end in grid.link(id).iter().flat_map(|link| grid.landings(link, false)) {
                meter.tick(1)?;
                let index = grid.index(end.cell);
                let side = self.memory.sides.get(usize::from(credit - 1) * grid.area() + index);
                if side.is_none_or(|&side| side == 0) {
                    meter.reserve_entry(&mut self.links.landed)?;
                    self.links.landed.entry((index as u32, credit)).or_insert((id, left));
                    meter.push(visits, self.appear(index, credit))?;
                }
            }
        }
        Ok(())
    }

    /// The visit to a cell that no step leads to.
    fn appear(&mut self, index: usize, credit: u8) -> Visit {
        let [state, terrain] = &mut self.memory.cells[index];
        *state = *state & !THRESHOLD | credit.max(*state & THRESHOLD);
        Visit { index: index as u32, credit, side: NOT_BY_A_STEP, terrain: *terrain }
    }

    fn outline(&self, meter: &mut Meter, end: Visit) -> Result<Outline, Stop> {
        let (grid, mut credit) = (&self.task.grid, end.credit);
        Outline::trace_back(meter, grid.cell_at(end.index as usize), |to: Cell| {
            let index = grid.index(to);
            // A later step into the cell may have left its side there, so links come first.
            if grid.is_link_end(to)
                && let Some(&(id, left)) = self.links.landed.get(&(index as u32, credit))
            {
                return Some((Segment::Link { id, to }, grid.cell_at(left as usize)));
            }
            let side = self.memory.sides[usize::from(credit - 1) * grid.area() + index];
            let heading = *Heading::SIDES.get(usize::from(side - 1))?;
            credit += self.entries[usize::from(self.memory.cells[index][1])].uses;
            Some((
                Segment::step(heading, to, !grid.terrain(to).walkable),
                to.step(heading.reversed()),
            ))
        })
    }
}

/// Gives each cell the state of its terrain, and surrounds the map with cells that nothing enters.
#[inline(always)]
fn load(
    meter: &mut Meter,
    grid: &Grid,
    states: &[u8; 256],
    cells: &mut Vec<[u8; 2]>,
) -> Result<(), Stop> {
    /// To compare an id with so few compiles to vector instructions, which a look-up does not.
    const FEW_TERRAINS: usize = 4;
    const BORDER: [u8; 2] = [THRESHOLD, 0];
    cells.clear();
    meter.reserve(cells, grid.area())?;
    cells.resize(grid.stride() + 1, BORDER);
    let special: Vec<_> = grid
        .byte_terrains()
        .map(|(id, _)| (id, states[usize::from(id)]))
        .filter(|&(_, state)| state != 0)
        .collect();
    let few: Option<[(u8, u8); FEW_TERRAINS]> = (special.len() <= FEW_TERRAINS)
        .then(|| std::array::from_fn(|slot| special.get(slot).copied().unwrap_or_default()));
    for row in grid.view.bytes().chunks(grid.world.width()) {
        match few {
            Some(few) => cells.extend(row.iter().map(|&id| {
                [
                    few.iter()
                        .fold(0, |state, &(other, own)| state | if id == other { own } else { 0 }),
                    id,
                ]
            })),
            None => cells.extend(row.iter().map(|&id| [states[usize::from(id)], id])),
        }
        cells.extend([BORDER; 2]);
        meter.tick(1 + row.len() as u64 / 16)?;
    }
    cells.resize(grid.area(), BORDER);
    Ok(())
}
