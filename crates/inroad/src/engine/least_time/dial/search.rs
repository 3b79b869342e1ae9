//! The search, tick by tick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::cells::{self, EVENTFUL, FRAGILE, THRESHOLD, terrain_of};
use crate::graph::{Timetable, Weight};
use crate::model::{Heading, Stop};
use crate::platform::{prefetch, vectorized};
use crate::runtime::Meter;
use crate::task::{Feature, Outline, Segment, Task, features};

/// Every step, with its wait, must take fewer ticks than there are buckets.
pub(super) const BUCKETS: usize = 64;

/// The side of a start or a landing. Those of steps count from 1, and 0 is that of no visit.
const NOT_BY_A_STEP: u8 = 5;

#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Visit {
    pub index: u32,
    /// The word of its cell. A breadth-first search fills in nothing but the index.
    word: u16,
    side: u8,
    pub credit: u8,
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
pub(super) struct Memory {
    words: Vec<u16>,
    /// For each credit and cell, the side of its visit, if a plan is wanted.
    sides: Vec<u8>,
}

pub(super) struct Search<'s> {
    task: &'s Task<'s>,
    memory: &'s mut Memory,
    /// The ticks of every step, if the search is [breadth-first](breadth_first_ticks).
    even_ticks: Option<u8>,
    entries: [Entry; 256],
    /// For each terrain, a bit for each side by which it cannot be entered, and above those the
    /// same for leaving it.
    barred: [u8; 256],
    /// The terrains whose entries change from tick to tick, with the time of the step alone.
    scheduled: Vec<(usize, u64, Timetable)>,
    buckets: [Vec<Visit>; BUCKETS],
    /// The last tick whose bucket may hold a visit to an eventful cell.
    eventful_until: u64,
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

/// The ticks of a step, if all take the same and no use, and each link a whole number of them. The
/// visits of one tick are then all that are queued, and the first edge into a cell is the best.
pub(super) fn breadth_first_ticks(task: &Task) -> Option<u8> {
    let grid = &task.grid;
    let ticks = grid.least_time.as_whole().filter(|&ticks| ticks > 0)?;
    let is_in_steps = |id| {
        grid.link(id).is_none_or(|link| link.time.as_whole().is_some_and(|time| time % ticks == 0))
    };
    let is_even = !task.features().has_any(features! { VariedTimes, Fragile, Schedules, Tools })
        && (ticks == 1 || (0..grid.link_count() as u32).all(is_in_steps));
    is_even.then_some(ticks as u8)
}

impl<'s> Search<'s> {
    pub fn new(
        meter: &mut Meter,
        level: Level,
        task: &'s Task,
        memory: &'s mut Memory,
    ) -> Result<Self, Stop> {
        let (grid, most_uses) = (&task.grid, task.most_uses());
        let (mut entries, mut barred, mut scheduled) =
            ([Entry::default(); 256], [0; 256], Vec::new());
        let mut states = [THRESHOLD as u8; 256];
        for (id, terrain) in grid.byte_terrains().filter(|(_, terrain)| terrain.passable()) {
            let (id, stood_on) =
                (usize::from(id), if terrain.walkable { terrain } else { grid.product(0) });
            let time = stood_on.time.as_whole().unwrap_or(0);
            let uses = u8::from(!terrain.walkable && most_uses.is_some());
            entries[id] = Entry { uses, ticks: time as u8 };
            barred[id] = terrain.no_entries & 0xf | terrain.no_exits << 4;
            states[id] = uses | if stood_on.fragile { FRAGILE as u8 } else { 0 };
            scheduled.extend(stood_on.timetable.map(|timetable| (id, time, timetable)));
        }
        vectorized!(level, simd => cells::load(simd, meter, grid, &states, &mut memory.words))?;
        let ends = grid.links.iter().flat_map(|links| links.table.by_cell.iter().flatten());
        for cell in ends.map(|(cell, _)| cell).chain(task.targets[0].cells()) {
            memory.words[grid.index(*cell)] |= EVENTFUL;
        }

        let (credit, even_ticks) = (most_uses.unwrap_or(0) as u8 + 1, breadth_first_ticks(task));
        let layers = if task.cost_only || even_ticks.is_some() { 0 } else { credit.into() };
        memory.sides = meter.zeroed(grid.area().saturating_mul(layers))?;
        let (buckets, links) = ([const { Vec::new() }; _], Links::default());
        let mut search = Self {
            task,
            memory,
            even_ticks,
            entries,
            barred,
            scheduled,
            buckets,
            eventful_until: 0,
            links,
        };
        for &cell in &task.sources {
            let start = search.appear(grid.index(cell), credit);
            meter.push(&mut search.buckets[0], start)?;
        }
        Ok(search)
    }

    /// The first visit to the goal, and its tick. `narrow` may drop some visits of each tick.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        narrow: &dyn Fn(u64, &mut Vec<Visit>),
    ) -> Result<Option<(Visit, u64)>, Stop> {
        let one_way = self.task.has(Feature::OneWay);
        // A bit for each bucket that holds a visit, from that of this tick.
        let (mut tick, mut filled) = (0, 1_u64);
        let mut steps = Vec::new();
        while Weight::whole(tick) <= self.task.order.max_time {
            let mut visits = std::mem::take(&mut self.buckets[tick as usize % BUCKETS]);
            if (tick <= self.eventful_until || self.next_landing() == Some(tick))
                && let Some(end) = self.handle_events(meter, tick, &mut visits)?
            {
                return Ok(Some((end, tick)));
            }
            narrow(tick, &mut visits);
            meter.tick(1 + visits.len() as u64)?;
            if steps.len() < 4 * visits.len() {
                steps = meter.filled(8 * visits.len(), Visit::default())?;
            }
            let (count, flags) = match (self.even_ticks, one_way) {
                (Some(_), false) => self.expand_evenly::<false>(&visits, &mut steps),
                (Some(_), true) => self.expand_evenly::<true>(&visits, &mut steps),
                (None, false) => (self.expand::<false>(&visits, &mut steps), 0),
                (None, true) => (self.expand::<true>(&visits, &mut steps), 0),
            };
            visits.clear();
            self.buckets[tick as usize % BUCKETS] = visits;
            filled = filled & !1 | self.enqueue(meter, tick, &mut steps[..count], flags)?;

            let by_step = (filled != 0).then(|| tick + u64::from(filled.trailing_zeros()));
            let Some(next) = by_step.into_iter().chain(self.next_landing()).min() else { break };
            (tick, filled) = (next, filled.unbounded_shr((next - tick).min(64) as u32));
        }
        Ok(None)
    }

    /// Lists the steps that are the first into their cells with so much credit, and counts them.
    ///
    /// Which neighbours are new cannot be foreseen, so nothing here branches on it.
    #[inline(never)]
    fn expand<const ONE_WAY: bool>(&mut self, visits: &[Visit], steps: &mut [Visit]) -> usize {
        let (words, sides) = (&mut self.memory.words[..], &mut self.memory.sides[..]);
        let (stride, mut count) = (self.task.grid.stride(), 0);
        for (position, visit) in visits.iter().enumerate() {
            // The visits of a tick lie all along the front, which is too long for the cache.
            let ahead = visits.get(position + 12).unwrap_or(visit).index as usize;
            for row in [ahead - stride, ahead, ahead + stride] {
                prefetch(words, row);
            }
            let (here, credit) = (visit.index as usize, visit.credit);
            if let Some(side) = sides.get_mut(usize::from(credit - 1) * words.len() + here) {
                *side = visit.side;
            }
            // From a fragile cell, the flag of another makes its threshold too high for any credit.
            let mask = visit.word & FRAGILE | THRESHOLD;
            for (side, index) in neighbours(here, stride) {
                let word = words[index];
                let is_barred = ONE_WAY && is_barred(&self.barred, visit.word, word, side);
                let is_new = (word & mask < credit.into()) & !is_barred;
                words[index] =
                    select_unpredictable(is_new, word & !THRESHOLD | u16::from(credit), word);
                steps[count] = Visit { index: index as u32, word, side, credit };
                count += usize::from(is_new);
            }
        }
        count
    }

    /// The same for a breadth-first search. It also returns the union of the new cells' words.
    #[inline(never)]
    fn expand_evenly<const ONE_WAY: bool>(
        &mut self,
        visits: &[Visit],
        steps: &mut [Visit],
    ) -> (usize, u16) {
        let (words, stride) = (&mut self.memory.words[..], self.task.grid.stride());
        let (mut count, mut flags) = (0, 0);
        for visit in visits {
            let here = visit.index as usize;
            for (side, index) in neighbours(here, stride) {
                let word = words[index];
                if word & THRESHOLD == 0
                    && !(ONE_WAY && is_barred(&self.barred, words[here], word, side))
                {
                    words[index] = word | u16::from(side);
                    steps[count].index = index as u32;
                    (count, flags) = (count + 1, flags | word);
                }
            }
        }
        (count, flags)
    }

    /// Puts the steps of a tick into their buckets, and returns a bit for each of those.
    #[inline(always)]
    fn enqueue(
        &mut self,
        meter: &mut Meter,
        tick: u64,
        steps: &mut [Visit],
        mut flags: u16,
    ) -> Result<u64, Stop> {
        let bucket = |ticks: u8| (tick as usize + usize::from(ticks)) % BUCKETS;
        let mut filled = 0_u64;
        if let Some(ticks) = self.even_ticks {
            meter.reserve(&mut self.buckets[bucket(ticks)], steps.len())?;
            self.buckets[bucket(ticks)].extend_from_slice(steps);
            filled = u64::from(!steps.is_empty()) << ticks;
        } else {
            for &(terrain, time, timetable) in &self.scheduled {
                self.entries[terrain].ticks = (time + timetable.wait(tick + time)) as u8;
            }
            // Most steps take the least time, and their bucket is filled without a branch.
            let least = self.task.grid.least_time.as_whole().unwrap_or(1) as u8;
            let soonest = &mut self.buckets[bucket(least)];
            let (first, mut slow) = (soonest.len(), 0);
            meter.reserve(soonest, steps.len())?;
            soonest.extend_from_slice(steps);
            let (room, mut fast) = (&mut soonest[first..], 0);
            for position in 0..steps.len() {
                let step = steps[position];
                let Entry { uses, ticks } = self.entries[terrain_of(step.word)];
                let visit = Visit { credit: step.credit - uses, ..step };
                (room[fast], steps[slow]) = (visit, visit);
                (fast, slow) =
                    (fast + usize::from(ticks == least), slow + usize::from(ticks != least));
                (filled, flags) = (filled | 1 << ticks, flags | step.word);
            }
            soonest.truncate(first + fast);
            for &visit in &steps[..slow] {
                let ticks = self.entries[terrain_of(visit.word)].ticks;
                meter.push(&mut self.buckets[bucket(ticks)], visit)?;
            }
        }
        if flags & EVENTFUL != 0 {
            self.eventful_until = self.eventful_until.max(tick + u64::from(filled.ilog2()));
        }
        Ok(filled)
    }

    fn next_landing(&self) -> Option<u64> {
        self.links.due.peek().map(|&Reverse((tick, ..))| tick)
    }

    /// Takes the links from the visits of a tick, and adds the landings that are due, which may take
    /// further links at once. It ends early with a visit to the goal.
    #[cold]
    fn handle_events(
        &mut self,
        meter: &mut Meter,
        tick: u64,
        visits: &mut Vec<Visit>,
    ) -> Result<Option<Visit>, Stop> {
        let mut seen = 0;
        loop {
            for &visit in &visits[seen..] {
                if self.memory.words[visit.index as usize] & EVENTFUL != 0 {
                    let visit = self.note_side(visit);
                    if self.task.targets[0].contains(self.task.grid.cell_at(visit.index as usize)) {
                        return Ok(Some(visit));
                    }
                    self.board(meter, tick, visit)?;
                }
            }
            seen = visits.len();
            if self.next_landing() != Some(tick) {
                return Ok(None);
            }
            self.land(meter, visits)?;
        }
    }

    /// Stores the side of a visit before it is expanded, and returns it with its credit.
    fn note_side(&mut self, visit: Visit) -> Visit {
        if self.even_ticks.is_some() {
            return Visit { credit: 1, ..visit };
        }
        let slot = usize::from(visit.credit - 1) * self.task.grid.area() + visit.index as usize;
        if let Some(side) = self.memory.sides.get_mut(slot) {
            *side = visit.side;
        }
        visit
    }

    /// The side by which a cell was visited with so much credit, or 0 if that is not known.
    fn side(&self, index: usize, credit: u8) -> u8 {
        if self.even_ticks.is_some() {
            return (self.memory.words[index] & THRESHOLD) as u8;
        }
        let slot = usize::from(credit - 1) * self.task.grid.area() + index;
        self.memory.sides.get(slot).copied().unwrap_or(0)
    }

    fn board(&mut self, meter: &mut Meter, tick: u64, visit: Visit) -> Result<(), Stop> {
        let (grid, links) = (&self.task.grid, &mut self.links);
        for link in grid.links_at(grid.cell_at(visit.index as usize), false) {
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
        Ok(())
    }

    /// Adds the landings of the link that is due first.
    fn land(&mut self, meter: &mut Meter, visits: &mut Vec<Visit>) -> Result<(), Stop> {
        let Some(Reverse((_, id, credit, left))) = self.links.due.pop() else { return Ok(()) };
        let grid = &self.task.grid;
        for end in grid.link(id).iter().flat_map(|link| grid.landings(link, false)) {
            meter.tick(1)?;
            let index = grid.index(end.cell);
            if self.side(index, credit) == 0 {
                meter.reserve_entry(&mut self.links.landed)?;
                self.links.landed.insert((index as u32, credit), (id, left));
                meter.push(visits, self.appear(index, credit))?;
            }
        }
        Ok(())
    }

    /// The visit to a cell that no step leads to.
    fn appear(&mut self, index: usize, credit: u8) -> Visit {
        let word = &mut self.memory.words[index];
        let mark = if self.even_ticks.is_some() { NOT_BY_A_STEP } else { credit };
        *word = *word & !THRESHOLD | u16::from(mark).max(*word & THRESHOLD);
        Visit { index: index as u32, word: *word, side: NOT_BY_A_STEP, credit }
    }

    pub fn outline(&self, meter: &mut Meter, end: Visit) -> Result<Outline, Stop> {
        let (grid, mut credit) = (&self.task.grid, end.credit);
        Outline::trace_back(meter, grid.cell_at(end.index as usize), |to| {
            let (index, word) = (grid.index(to), self.memory.words[grid.index(to)]);
            // A slower step into the cell may have left its side there, so links come first.
            if word & EVENTFUL != 0
                && let Some(&(id, left)) = self.links.landed.get(&(index as u32, credit))
            {
                return Some((Segment::Link { id, to }, grid.cell_at(left as usize)));
            }
            let heading = *Heading::SIDES.get(usize::from(self.side(index, credit) - 1))?;
            credit += self.entries[terrain_of(word)].uses;
            let clears = !grid.terrains[terrain_of(word)].walkable;
            Some((Segment::step(heading, to, clears), to.step(heading.reversed())))
        })
    }
}

/// The side of each step from an index, in the order of [`Heading::SIDES`], and the index that it enters.
#[inline(always)]
fn neighbours(here: usize, stride: usize) -> [(u8, usize); 4] {
    [(1, here + 1), (2, here + stride), (3, here - 1), (4, here - stride)]
}

/// Whether one-way terrain forbids the step between the cells with these words.
#[inline(always)]
fn is_barred(barred: &[u8; 256], left: u16, entered: u16, side: u8) -> bool {
    (barred[terrain_of(left)] >> 4 | barred[terrain_of(entered)]) >> (side - 1) & 1 == 1
}
