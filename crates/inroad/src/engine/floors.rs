//! The fastest route with links or one-way cells, by breadth-first search, where there are four
//! moves, every cell takes one time, and each link a whole number of such steps.
//!
//! **Cost.** Among walls, a heuristic knows too little of where a link leads to spare much of the
//! search, so this one has none and spends a few nanoseconds on each cell. A short A* comes first,
//! for open ground. The table of cells is kept, and patched after edits.
//!
//! **Why it is exact.** It is Dijkstra's search with a list for each number of steps. A link is
//! taken from the first of its ends to be reached, and its far ends join the list that is due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::weighted::AStar;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Cache, CompiledTerrain, Grid};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Outline, Segment, Task, features};

// The word of a cell. Its low four bits are the headings in which it cannot be entered.
const NO_ENTRY: u16 = 0xf;
const NO_EXIT_SHIFT: u16 = 4;
const GOAL: u16 = 1 << 8;
const LINK_END: u16 = 1 << 9;
const SEEN: u16 = 1 << 10;
/// The heading of the step into it, or that there was none.
const HEADING_SHIFT: u16 = 11;
const NO_STEP: u16 = 4 << HEADING_SHIFT;
const TRACES: u16 = SEEN | 7 << HEADING_SHIFT;

#[derive(Debug, Default)]
pub(crate) struct Floors {
    /// By the word of each terrain.
    words: Cache<Vec<u16>, Vec<u16>>,
    /// The indices of the cells seen, in order.
    queue: Vec<u32>,
    probe: AStar,
}

impl Strategy for Floors {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Floors,
            reason: "every step takes the same time, and each link a whole number of steps",
            supports: features! {
                Route, Tradeoffs, NotPlain, OneWay, Links, OneWayLinks, SeveralStarts,
                SeveralGoals, LeastTime, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let grid = &task.grid;
        let step = grid.least_time.as_whole().unwrap_or(0);
        let is_in_steps = |id| {
            grid.link(id).is_none_or(|link| link.time.as_whole().is_some_and(|it| it % step == 0))
        };
        if !task.features().has_any(features! { Links, OneWay })
            || step == 0
            || step > 1 && !(0..grid.link_count() as u32).all(is_in_steps)
        {
            return Ok(Outcome::Declined);
        }
        let Self { words, queue, probe } = self;
        let meter = &mut context.meter;
        match meter.hard(grid.area() as u64 / 64, |meter| probe.search(meter, task)) {
            Err(Stop::Work) => {}
            result => return Ok(Outcome::of_best(result?, task, incumbent)),
        }
        let by_terrain = grid.terrains.iter().map(word_of).collect();
        let words = words.get(grid.world, by_terrain, |words, by_terrain, edits| {
            update(meter, grid, words, by_terrain, edits)
        })?;
        let goals = || task.targets[0].cells().iter().map(|&cell| grid.index(cell));
        goals().for_each(|index| words[index] |= GOAL);
        let (landed, taken) = Default::default();
        let mut search = Search { task, step, words, queue, seen: 0, landed, taken };
        let best = search.run(meter).map(|end| end.map(|end| search.trace(end)));
        let seen = search.seen;
        queue[..seen].iter().for_each(|&index| words[index as usize] &= !TRACES);
        goals().for_each(|index| words[index] &= !GOAL);
        Ok(Outcome::of_best(best?, task, incumbent))
    }
}

fn word_of(terrain: &CompiledTerrain) -> u16 {
    let sides = |headings: u8| u16::from(headings) & NO_ENTRY;
    // A cell that cannot be stood on counts as seen.
    let blocked = if terrain.walkable { 0 } else { SEEN };
    blocked | sides(terrain.no_entries) | sides(terrain.no_exits) << NO_EXIT_SHIFT
}

/// Fills in the words of all cells, or of those that were edited.
fn update(
    meter: &mut Meter,
    grid: &Grid,
    words: &mut Vec<u16>,
    by_terrain: &[u16],
    edits: Option<Vec<Cell>>,
) -> Result<(), Stop> {
    let (width, ids) = (grid.world.width(), grid.world.terrain_ids());
    if let Some(edits) = edits {
        for cell in edits {
            words[grid.index(cell)] = by_terrain[usize::from(grid.terrain_id(cell))];
        }
    } else {
        words.clear();
        meter.reserve(words, grid.area())?;
        words.resize(grid.area(), SEEN);
        for (row, ids) in words.chunks_mut(grid.stride()).skip(1).zip(ids.chunks(width)) {
            row[1..]
                .iter_mut()
                .zip(ids)
                .for_each(|(word, &id)| *word = by_terrain[usize::from(id)]);
        }
    }
    // A cell that is no longer an end may keep its mark, which only costs a look.
    for &(end, _) in grid.links.iter().flat_map(|links| &links.table.by_cell[0]) {
        words[grid.index(end)] |= LINK_END;
    }
    Ok(())
}

struct Search<'s> {
    task: &'s Task<'s>,
    /// The time of one step.
    step: u64,
    words: &'s mut [u16],
    queue: &'s mut Vec<u32>,
    /// How much of the queue is filled.
    seen: usize,
    /// The link by which each cell was reached, if it was by one.
    landed: FxHashMap<Cell, u32>,
    /// The cell from which each link was taken.
    taken: FxHashMap<u32, Cell>,
}

impl Search<'_> {
    /// The nearest cell of the goal.
    fn run(&mut self, meter: &mut Meter) -> Result<Option<Cell>, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        let most_steps = task.order.max_time.as_whole().map_or(u64::MAX, |time| time / self.step);
        task.sources.iter().try_for_each(|&cell| self.appear(meter, cell).map(drop))?;
        // The links under way, by the number of steps at which they arrive.
        let mut due = BinaryHeap::<Reverse<(u64, u32)>>::new();
        let (mut steps, mut first, mut flags) = (0, 0, GOAL);
        while steps <= most_steps {
            // Links that take no time must land before any step is taken from this list.
            let mut next = if flags & (GOAL | LINK_END) == 0 { self.seen } else { first };
            loop {
                if next < self.seen {
                    let index = self.queue[next] as usize;
                    next += 1;
                    if self.words[index] & GOAL != 0 {
                        return Ok(Some(grid.cell_at(index)));
                    } else if self.words[index] & LINK_END != 0 {
                        self.take_links(meter, grid.cell_at(index), steps, &mut due)?;
                    }
                } else if let Some(&Reverse((_, id))) = due.peek().filter(|it| it.0.0 == steps) {
                    due.pop();
                    self.land(meter, id)?;
                } else {
                    break;
                }
            }
            if first < self.seen {
                let list = std::mem::replace(&mut first, self.seen)..self.seen;
                (flags, steps) = (self.expand(meter, list)?, steps + 1);
            } else if let Some(&Reverse((arrival, _))) = due.peek() {
                steps = arrival;
            } else {
                break;
            }
        }
        Ok(None)
    }

    /// Takes every step from a part of the queue, and returns the union of the new cells' words.
    fn expand(&mut self, meter: &mut Meter, list: std::ops::Range<usize>) -> Result<u16, Stop> {
        meter.tick(list.len() as u64 / 2 + 1)?;
        self.make_room(meter, 4 * list.len())?;
        let stride = self.task.grid.stride() as isize;
        let (words, queue, mut seen, mut flags) =
            (&mut *self.words, &mut self.queue[..], self.seen, 0);
        for position in list {
            let here = queue[position] as usize;
            let no_exit = words[here] >> NO_EXIT_SHIFT & NO_ENTRY;
            for heading in Heading::SIDES {
                let offset = heading.dx() as isize + heading.dy() as isize * stride;
                let next = here.wrapping_add_signed(offset);
                let word = words[next];
                if (word | no_exit) & (SEEN | 1 << heading as u16) == 0 {
                    words[next] = word | SEEN | (heading as u16) << HEADING_SHIFT;
                    (queue[seen], seen, flags) = (next as u32, seen + 1, flags | word);
                }
            }
        }
        self.seen = seen;
        Ok(flags)
    }

    fn take_links(
        &mut self,
        meter: &mut Meter,
        cell: Cell,
        steps: u64,
        due: &mut BinaryHeap<Reverse<(u64, u32)>>,
    ) -> Result<(), Stop> {
        for link in self.task.grid.links_at(cell, false) {
            meter.reserve_entry(&mut self.taken)?;
            if *self.taken.entry(link.id).or_insert(cell) == cell {
                meter.reserve_heap(due)?;
                let length = link.time.as_whole().unwrap_or(0) / self.step;
                due.push(Reverse((steps + length, link.id)));
            }
        }
        Ok(())
    }

    fn land(&mut self, meter: &mut Meter, id: u32) -> Result<(), Stop> {
        for &end in self.task.grid.link(id).iter().flat_map(|link| link.to) {
            if self.appear(meter, end)? {
                meter.reserve_entry(&mut self.landed)?;
                self.landed.insert(end, id);
            }
        }
        Ok(())
    }

    /// Queues a cell that no step led to, and returns whether it is new.
    fn appear(&mut self, meter: &mut Meter, cell: Cell) -> Result<bool, Stop> {
        meter.tick(1)?;
        self.make_room(meter, 1)?;
        let index = self.task.grid.index(cell);
        let is_new = self.words[index] & SEEN == 0;
        if is_new {
            self.words[index] |= SEEN | NO_STEP;
            self.queue[self.seen] = index as u32;
            self.seen += 1;
        }
        Ok(is_new)
    }

    #[inline]
    fn make_room(&mut self, meter: &mut Meter, more: usize) -> Result<(), Stop> {
        if let Some(lacking @ 1..) = (self.seen + more).checked_sub(self.queue.len()) {
            meter.reserve(self.queue, lacking)?;
            self.queue.resize(self.queue.capacity(), 0);
        }
        Ok(())
    }

    fn trace(&self, end: Cell) -> Outline {
        let mut outline = Outline { start: end, segments: Vec::new() };
        loop {
            let to = outline.start;
            let word = self.words[self.task.grid.index(to)];
            if let Some(&heading) = Heading::SIDES.get(usize::from(word >> HEADING_SHIFT)) {
                outline.push(Segment::Walk(heading, 1));
                outline.start = to.step(heading.reversed());
            } else if let Some(&id) = self.landed.get(&to) {
                outline.push(Segment::Link { id, to });
                outline.start = self.taken[&id];
            } else {
                outline.segments.reverse();
                return outline;
            }
        }
    }
}
