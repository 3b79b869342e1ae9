//! The same search where all four steps take the same time, and uses take none.
//!
//! A way is then as long as on an empty map plus two steps for each *detour*, a step away from the
//! start. So the open list is a stack for each number of detours, and a step needs no arithmetic.
//! A corridor leads nowhere but to its end, so a route with no use queues only that.

use super::closed::{BLOCKED, Closed, WALKABLE, is_settled};
use super::tight::{Tight, Way, WaysToGoal};
use crate::engine::labels::Move;
use crate::graph::{Clock, Weight};
use crate::model::{Cell, Heading, Moves, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task, features};

/// More than the detours of one use of the widest tool.
const STACKS: usize = 128;

pub(super) fn takes(task: &Task) -> bool {
    let grid = &task.grid;
    grid.moves == Moves::Four
        && grid.clock == Clock::Whole
        && grid.least_time != Weight::ZERO
        && !task
            .features()
            .has_any(features! { VariedTimes, ToolTimes, Ring, SeveralStarts, SeveralGoals })
        && (!task.has(Feature::WideTools) || task.crossings_are_straight())
}

/// A [`Way`], whose time follows from its stack.
#[derive(Debug, Clone, Copy)]
struct Entry {
    cell: Cell,
    level: u32,
    first: Option<Move>,
}

/// The open list: a ring of stacks.
#[derive(Debug)]
pub(super) struct Detours {
    stacks: Box<[Vec<Entry>; STACKS]>,
    /// The detours of the latest entry to leave, and the most of any that has come.
    least: u64,
    most: u64,
    /// Whether the route has any, one of which may lead out of a corridor.
    has_uses: bool,
}

impl Default for Detours {
    fn default() -> Self {
        let stacks = Box::new([const { Vec::new() }; STACKS]);
        Self { stacks, least: 0, most: 0, has_uses: false }
    }
}

impl Detours {
    /// The way from the start to a goal of this level.
    pub fn search(
        &mut self,
        meter: &mut Meter,
        space: &mut WaysToGoal,
        level: u32,
    ) -> Result<Option<Way>, Stop> {
        let WaysToGoal { tight, crossings } = space;
        let (grid, (start, goal)) = (&tight.task.grid, tight.task.ends());
        let steps_to = |cell| distance(cell, start);
        self.stacks.iter_mut().for_each(Vec::clear);
        (self.least, self.most, self.has_uses) = (0, 0, level > 0);
        let (direct, step_time) = (steps_to(goal), grid.least_time.as_whole().unwrap_or(1));
        self.add(meter, 0, Entry { cell: goal, level, first: None })?;

        while let Some(entry @ Entry { cell, level, first }) = self.next() {
            let mark = tight.closed.look(grid, cell);
            if is_settled(mark) {
                continue;
            }
            tight.closed.insert(meter, cell, first)?;
            meter.tick(1)?;
            if mark == WALKABLE && cell != start {
                self.walk_into(meter, tight, (&entry, start), Heading::East)?;
                self.walk_into(meter, tight, (&entry, start), Heading::South)?;
                self.walk_into(meter, tight, (&entry, start), Heading::West)?;
                self.walk_into(meter, tight, (&entry, start), Heading::North)?;
                continue;
            }
            let time = Weight::whole((direct + 2 * self.least - steps_to(cell)) * step_time);
            let way = Way { cell, level, time, first };
            if cell == start {
                return Ok(Some(way));
            }
            tight.uses_into(
                meter,
                crossings,
                &way,
                |meter, Way { cell, level, time, first }| {
                    let steps = time.as_whole().unwrap_or(0) / step_time + steps_to(cell);
                    self.add(meter, (steps - direct) / 2, Entry { cell, level, first })
                },
            )?;
        }
        Ok(None)
    }

    /// Queues the neighbour on one side of a walkable cell, if the step from there is tight.
    #[inline(always)]
    fn walk_into(
        &mut self,
        meter: &mut Meter,
        tight: &mut Tight,
        (entry, start): (&Entry, Cell),
        side: Heading,
    ) -> Result<(), Stop> {
        let (cell, level) = (entry.cell.step(side), entry.level);
        let mark = tight.closed.look(&tight.task.grid, cell);
        // Walkable neighbours always share their level, and no wall has level 0.
        if mark == WALKABLE || level > 0 && mark == BLOCKED && tight.levels.has_level(cell, level) {
            let (cell, side, steps) = match self.has_uses {
                true => (cell, side, 1),
                false => follow_corridor(tight.closed, (cell, side), start),
            };
            let detours = (steps + distance(cell, start) - distance(entry.cell, start)) / 2;
            let first = Some(Move::Walk(side.reversed()));
            self.add(meter, self.least + detours, Entry { cell, level, first })?;
            meter.tick(steps / 2)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, meter: &mut Meter, detours: u64, entry: Entry) -> Result<(), Stop> {
        self.most = self.most.max(detours);
        meter.push(&mut self.stacks[detours as usize % STACKS], entry)
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        loop {
            let entry = self.stacks[self.least as usize % STACKS].pop();
            if entry.is_some() || self.least == self.most {
                return entry;
            }
            self.least += 1;
        }
    }
}

#[inline(always)]
fn distance(a: Cell, b: Cell) -> u64 {
    u64::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y))
}

/// Goes on from a step toward `side` into a cell, for as long as there is only one way and the stacks
/// reach. Returns the last cell, the side of the step into it, and the number of steps.
#[inline(always)]
fn follow_corridor(
    closed: &mut Closed,
    (mut cell, mut side): (Cell, Heading),
    start: Cell,
) -> (Cell, Heading, u64) {
    let mut steps = 1;
    loop {
        // Along a straight run the next cell does not wait for the marks of this one.
        let (dx, dy) = (side.dx(), side.dy());
        let turn = loop {
            let may_pass = steps < STACKS as u64 - 1 && cell != start;
            let onward = if may_pass { closed.pass_corridor(cell, side) } else { None };
            if onward != Some(side) {
                break onward;
            }
            (cell, steps) = (cell.offset(dx, dy), steps + 1);
        };
        let Some(onward) = turn else { return (cell, side, steps) };
        (cell, side, steps) = (cell.step(onward), onward, steps + 1);
    }
}
