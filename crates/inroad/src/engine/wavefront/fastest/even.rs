//! The same search where all four steps take the same time, and uses take none.
//!
//! A way is then as long as on an empty map plus two steps for each *detour*, a step away from the
//! start. So the open list is a stack for each number of detours, and a step needs no arithmetic.

use super::closed::{BLOCKED, WALKABLE, is_settled};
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
}

impl Default for Detours {
    fn default() -> Self {
        let stacks = Box::new([const { Vec::new() }; STACKS]);
        Self { stacks, least: 0, most: 0 }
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
        let steps_to = |cell: Cell| u64::from(cell.x.abs_diff(start.x) + cell.y.abs_diff(start.y));
        self.stacks.iter_mut().for_each(Vec::clear);
        (self.least, self.most) = (0, 0);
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
                self.walk_into(meter, tight, &entry, Heading::East, cell.x >= start.x)?;
                self.walk_into(meter, tight, &entry, Heading::South, cell.y >= start.y)?;
                self.walk_into(meter, tight, &entry, Heading::West, cell.x <= start.x)?;
                self.walk_into(meter, tight, &entry, Heading::North, cell.y <= start.y)?;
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
        entry: &Entry,
        side: Heading,
        is_detour: bool,
    ) -> Result<(), Stop> {
        let (cell, level) = (entry.cell.step(side), entry.level);
        let mark = tight.closed.look(&tight.task.grid, cell);
        // Walkable neighbours always share their level, and no wall has level 0.
        if mark == WALKABLE || level > 0 && mark == BLOCKED && tight.levels.has_level(cell, level) {
            let first = Some(Move::Walk(side.reversed()));
            self.add(meter, self.least + u64::from(is_detour), Entry { cell, level, first })?;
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
