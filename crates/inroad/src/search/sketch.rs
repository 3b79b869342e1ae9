//! Turns the outline that a search finds into a plan, by living through it.

use rustc_hash::FxHashMap;

use super::{Board, Kind, KindId, NEVER, Region, Targets, Task, Ticks, Window};
use crate::model::{Heading, PlanWriter};
use crate::{Action, Cell, Moves, Plan, Use};

/// One part of a [`Sketch`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hop {
    /// So many steps through cells that were walkable at the start.
    Walk(Heading, u32),
    /// A use aimed one step away, that step, and a walk through what was cleared to a cell.
    Cross { tool: u8, heading: Heading, to: Cell },
}

impl Hop {
    /// One step into a cell, which the task's first tool may have to clear.
    pub fn step(heading: Heading, to: Cell, clears: bool) -> Self {
        if clears { Self::Cross { tool: 0, heading, to } } else { Self::Walk(heading, 1) }
    }
}

/// The way that a search found, without its waits, footprints and walks across holes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sketch {
    pub start: Cell,
    pub hops: Vec<Hop>,
}

impl Sketch {
    /// Adds a hop at the end of a list, or at the start of one that is built backward.
    #[inline]
    pub fn push(&mut self, hop: Hop) {
        match (self.hops.last_mut(), hop) {
            (Some(Hop::Walk(last, steps)), Hop::Walk(heading, more)) if *last == heading => {
                *steps += more
            }
            _ => self.hops.push(hop),
        }
    }

    /// Drops what follows the first cell of the goal that it stands on.
    pub fn end_at_first(&mut self, goal: &Targets) {
        let mut cell = self.start;
        for position in (0..self.hops.len()).take_while(|_| goal.single().is_none()) {
            match &mut self.hops[position] {
                Hop::Cross { to, .. } => cell = *to,
                Hop::Walk(heading, steps) => {
                    let mut arrives = |_: &u32| {
                        cell = cell.step(*heading);
                        goal.contains(cell)
                    };
                    *steps = (1..=*steps).find(&mut arrives).unwrap_or(*steps);
                }
            }
            if goal.contains(cell) {
                return self.hops.truncate(position + 1);
            }
        }
    }

    /// The plan that follows it as early as it can, with its true measures. There is none if the
    /// search forgot something that matters: a cell that closes, or one changed twice.
    pub fn realize(&self, task: &Task) -> Option<Plan> {
        let board = &task.board;
        let mut traveller = Traveller {
            task,
            plan: PlanWriter::new(self.start, self.hops.len()),
            stood: board.kind(self.start),
            effort: 0,
            time: 0,
            changes: FxHashMap::default(),
            region: Region::default(),
            steps: Vec::new(),
        };
        let unhindered = task.even && task.is_static();
        for &hop in &self.hops {
            match hop {
                Hop::Walk(heading, steps) if unhindered => traveller.run(heading, steps),
                Hop::Walk(heading, steps) => {
                    (0..steps).try_for_each(|_| traveller.step(heading))?
                }
                Hop::Cross { tool, heading, to } => traveller.cross(tool.into(), heading, to)?,
            }
        }
        Some(traveller.plan.finish(traveller.effort, board.clock.cost(traveller.time)))
    }
}

struct Traveller<'t> {
    task: &'t Task<'t>,
    plan: PlanWriter,
    stood: &'t Kind,
    effort: u64,
    time: Ticks,
    changes: FxHashMap<u32, KindId>,
    region: Region,
    /// The walk across the current hole, from its last step to its first.
    steps: Vec<Heading>,
}

impl<'t> Traveller<'t> {
    /// What a cell is now, and the time to enter it.
    fn look(&self, cell: Cell) -> (&'t Kind, Ticks) {
        let board = &self.task.board;
        let kind = board.kind(cell);
        if kind.walkable {
            return (kind, board.time(cell, kind));
        } else if !kind.passable() {
            // It may lie beyond the ring, where cells have no index.
            return (kind, kind.time);
        }
        let changed = self.changes.get(&(board.index(cell) as u32));
        let kind = changed.map_or(kind, |&id| &board.kinds[usize::from(id)]);
        (kind, kind.time)
    }

    fn run(&mut self, heading: Heading, steps: u32) {
        let board = &self.task.board;
        let time =
            board.walk_time(steps, if heading.is_diagonal() { steps } else { 0 }, self.task.pace);
        self.time = board.clock.add(self.time, time);
        self.plan.run(heading, steps);
    }

    /// Spends some time where it stands, if that stays open.
    fn linger(&mut self, ticks: Ticks) -> Option<()> {
        if self.stood.timetable.is_some_and(|timetable| timetable.slack(self.time) < Some(ticks)) {
            return None;
        }
        self.time = self.task.board.clock.add(self.time, ticks);
        Some(())
    }

    fn step(&mut self, heading: Heading) -> Option<()> {
        let board = &self.task.board;
        let (kind, time) = self.look(self.plan.here().step(heading));
        if !kind.walkable || kind.fragile && self.stood.fragile {
            return None;
        }
        let time = board.step_time(time, heading);
        let soonest = board.clock.add(self.time, time);
        let wait = kind.timetable.map_or(0, |timetable| timetable.next_open(soonest) - soonest);
        if wait > 0 {
            self.linger(wait)?;
            self.plan.push(Action::Wait(wait));
        }
        self.time = board.clock.add(self.time, time);
        self.stood = kind;
        self.plan.run(heading, 1);
        Some(())
    }

    fn cross(&mut self, tool: usize, heading: Heading, to: Cell) -> Option<()> {
        let aim = self.plan.here().step(heading);
        self.steps.clear();
        let at =
            self.straight_crossing(tool, aim, to).or_else(|| self.best_crossing(tool, aim, to))?;
        self.steps.push(heading);
        let mut unused = true;
        while let Some(heading) = self.steps.pop() {
            // An earlier use may have cleared the first cells, or all of them.
            let next = self.plan.here().step(heading);
            if unused && !self.look(next).0.walkable {
                self.apply(tool, at, next)?;
                unused = false;
            }
            self.step(heading)?;
        }
        Some(())
    }

    /// A footprint in which a walk with one turn is as fast as on an empty map.
    fn straight_crossing(&mut self, tool: usize, aim: Cell, to: Cell) -> Option<Cell> {
        let board = &self.task.board;
        let (dx, dy) = (to.x - aim.x, to.y - aim.y);
        if board.moves != Moves::Four && (dx, dy) != (0, 0) {
            return None;
        }
        let legs = [(Heading::toward(0, dy), dy.abs()), (Heading::toward(dx, 0), dx.abs())];
        let mut cell = to;
        for heading in
            legs.into_iter().flat_map(|(heading, steps)| (0..steps).filter_map(move |_| heading))
        {
            let fast = self.task.even || self.time_once_cleared(tool, cell) == self.task.pace;
            if !(fast && board.kind(cell).carries(tool)) {
                self.steps.clear();
                return None;
            }
            self.steps.push(heading);
            cell = cell.step(heading.reversed());
        }
        Some(Cell::new(aim.x.min(to.x), aim.y.min(to.y)))
    }

    fn best_crossing(&mut self, tool: usize, aim: Cell, to: Cell) -> Option<Cell> {
        /// A large footprint has thousands of placements, most of them alike.
        const MOST_TRIED: usize = 64;
        let board: &Board = &self.task.board;
        let mut window = Window::default();
        window.load(board, tool, aim);
        let (mut best, mut best_time, mut tried) = (None, NEVER, 0);
        for at in window.placements_over(to) {
            let region = window.region(at);
            if !window.has(&region, to) {
                continue;
            }
            window.walk(board, false, |window, cell| {
                let open = window.has(&region, cell) || self.look(cell).0.plain;
                (open && window.covers(cell)).then(|| self.time_once_cleared(tool, cell))
            });
            if window.time_to(to) < best_time {
                (best, best_time) = (Some(at), window.time_to(to));
                self.steps = window.steps_to(to).collect();
            }
            tried += 1;
            if tried == MOST_TRIED {
                break;
            }
        }
        best
    }

    fn time_once_cleared(&self, tool: usize, cell: Cell) -> Ticks {
        let (kind, time) = self.look(cell);
        if kind.walkable { time } else { self.task.board.product(tool).time }
    }

    fn apply(&mut self, tool: usize, at: Cell, aim: Cell) -> Option<()> {
        let board = &self.task.board;
        let gear = &board.tools[tool];
        self.linger(gear.time)?;
        self.effort += gear.effort;
        self.plan.push(Action::Use(Use::new(gear.id, at, aim)));
        let mut change = |cell| {
            self.changes.entry(board.index(cell) as u32).or_insert(gear.into);
        };
        if gear.is_wide() {
            self.region.spread(board, tool, at, aim);
            self.region.cells().filter(|&cell| board.kind(cell).changed_by(tool)).for_each(change);
        } else {
            change(aim);
        }
        Some(())
    }
}
