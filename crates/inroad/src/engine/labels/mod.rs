//! Best-first search with several labels a cell, which forgets the changes that it makes.
//!
//! **Why it is a lower bound.** Without errands, take the last changed cell `r` that a plan stands
//! on, and the first cell `a` that it stands on of those that the same use changed. The use can be
//! made just before the step into `a`, and the plan up to there needs nothing of it. So every plan
//! is matched by walks over cells that were always walkable, and segments "use, step to `a`, cross to
//! `r`" priced no higher than any real walk from `a` to `r`.
//!
//! **When it is exact.** A one-cell segment is a real step. A wide segment costs its true effort, and its
//! true time if nothing hinders the crossing. With schedules, the earliest arrival is the best as
//! long as one can wait before each scheduled cell; the search gives up where two of them touch.

mod crossings;
mod tallies;

use crossings::Crossings;
pub(crate) use crossings::Pricing;
use tallies::{Tallies, Tally};

use crate::collections::{RadixHeap, Scratch};
use crate::graph::{CompiledTerrain, NEVER, Ticks};
use crate::model::{Cell, Heading, Measure, Objective, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Score, Segment, Task};

/// How much of the truth to leave out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mode {
    pub pricing: Pricing,
    /// If not, scheduled cells are always open.
    pub schedules: bool,
}

/// Why a search ended without a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    /// It met a step between two scheduled cells.
    TouchingSchedules,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// One way to stand on a cell.
#[derive(Debug, Clone, Copy)]
struct Label {
    score: Score,
    cell: Cell,
    tally: Tally,
    /// Labels are numbered from 1, so that 0 can mean none.
    parent: u32,
    /// The next label of the same cell.
    sibling: u32,
    /// The tool that cleared the cell.
    tool: Option<u8>,
    /// Whether the cell is the aim of a wide use, from which its hole can still be crossed.
    aimed: bool,
    state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Queued,
    Settled,
    Beaten,
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    labels: Vec<Label>,
    /// The first label of each cell.
    firsts: Scratch<u32>,
    queue: RadixHeap<u128, u32>,
}

impl Labels {
    /// Adds to `found` the best way to the goal, or one for each point of the front.
    pub fn route(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        mode: Mode,
        found: &mut Vec<(Score, Outline)>,
    ) -> Result<(), Halt> {
        let mut search = Search::start(self, meter, task, mode)?;
        let mut crossings = Crossings::new(task, mode.pricing);
        while let Some((key, id)) = search.settle()? {
            let label = search.label(id);
            if search.best.is_some_and(|best| task.order.is_done(best, key)) {
                break;
            }
            if !search.is_promising(label.score, label.cell).1 {
                continue;
            }
            if !task.goal().is_some_and(|goal| goal.contains(label.cell)) {
                search.expand(&mut crossings, id, &label)?;
                continue;
            }
            found.retain(|&(score, _)| !task.order.settles(label.score, score));
            found.push((label.score, search.outline(id)));
            search.best = Some(label.score);
        }
        Ok(())
    }

    /// No plan that the latest search had still to find has a lower first measure.
    pub fn bound(&self) -> u64 {
        (self.queue.floor() >> 64) as u64
    }

    /// Calls `settle` for each cell with a plan: first with the best, and the cell before it.
    pub fn field(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        mode: Mode,
        mut settle: impl FnMut(Cell, Score, Option<Cell>),
    ) -> Result<(), Halt> {
        let mut search = Search::start(self, meter, task, mode)?;
        let mut crossings = Crossings::new(task, mode.pricing);
        while let Some((_, id)) = search.settle()? {
            let label = search.label(id);
            if !task.backward || label.tool.is_none() {
                let before = (label.parent != 0).then(|| search.label(label.parent).cell);
                settle(label.cell, label.score, before);
            }
            search.expand(&mut crossings, id, &label)?;
        }
        Ok(())
    }
}

struct Search<'s> {
    memory: &'s mut Labels,
    meter: &'s mut Meter,
    task: &'s Task<'s>,
    schedules: bool,
    tallies: Tallies<'s>,
    /// The score of the latest plan found.
    best: Option<Score>,
}

impl<'s> Search<'s> {
    fn start(
        memory: &'s mut Labels,
        meter: &'s mut Meter,
        task: &'s Task,
        mode: Mode,
    ) -> Result<Self, Stop> {
        memory.labels.clear();
        memory.queue.clear();
        // The first use that is put off lies on the straightest way to the goal.
        memory.queue.rewards_waiting =
            task.order.objective != Objective::Time && !task.grid.tools.is_empty();
        memory.firsts.reset(meter, task.grid.area())?;
        let tallies = Tallies::new(meter, &task.limits)?;
        let mut search =
            Self { memory, meter, task, schedules: mode.schedules, tallies, best: None };
        for &cell in &task.sources {
            let (score, state) = (Score::default(), State::Queued);
            let label = Label {
                score,
                cell,
                tally: 0,
                parent: 0,
                sibling: 0,
                tool: None,
                aimed: false,
                state,
            };
            let terrain = task.grid.terrain(cell);
            if terrain.walkable {
                search.offer(label)?;
            }
            for tool in terrain.tools() {
                if let Some(cleared) = search.using(tool, label)? {
                    search.offer(cleared)?;
                }
            }
        }
        Ok(search)
    }

    #[inline]
    fn label(&self, id: u32) -> Label {
        self.memory.labels[id as usize - 1]
    }

    /// What a label stands on.
    #[inline]
    fn footing(&self, label: &Label) -> &'s CompiledTerrain {
        let grid = &self.task.grid;
        label.tool.map_or_else(|| grid.terrain(label.cell), |tool| grid.product(tool.into()))
    }

    #[inline]
    fn time_to_enter(&self, label: &Label, footing: &CompiledTerrain) -> Ticks {
        if label.tool.is_some() { footing.time } else { self.task.grid.time(label.cell, footing) }
    }

    #[inline]
    fn settle(&mut self) -> Result<Option<(u128, u32)>, Stop> {
        while let Some((key, id)) = self.memory.queue.pop(self.meter)? {
            let state = &mut self.memory.labels[id as usize - 1].state;
            if *state == State::Queued {
                *state = State::Settled;
                self.meter.tick(8)?;
                self.retire_settled(id);
                return Ok(Some((key, id)));
            }
        }
        Ok(None)
    }

    /// When effort comes first, no later label has less than one just settled. So the settled
    /// labels of its cell that were only cheaper need not be compared with again.
    #[inline]
    fn retire_settled(&mut self, id: u32) {
        let order = &self.task.order;
        if order.first() != Measure::Effort || !order.front && order.max_time == NEVER {
            return;
        }
        let mut newest = self.label(id);
        newest.score.effort = 0;
        let first = self.memory.firsts[self.task.grid.index(newest.cell)];
        let (mut kept, mut next) = (first, self.label(first).sibling);
        while next != 0 {
            let old = self.label(next);
            if next != id && old.state == State::Settled && self.covers(&newest, &old) {
                self.memory.labels[kept as usize - 1].sibling = old.sibling;
            } else {
                kept = next;
            }
            next = old.sibling;
        }
    }

    fn expand(&mut self, crossings: &mut Crossings, id: u32, label: &Label) -> Result<(), Halt> {
        let grid = &self.task.grid;
        let child = Label { parent: id, tool: None, aimed: false, state: State::Queued, ..*label };
        if let Some(tool) = label.tool.filter(|_| label.aimed) {
            let landings = crossings.from(self.meter, tool.into(), label.cell)?;
            self.meter.tick(landings.len() as u64)?;
            for landing in landings {
                let cell = label.cell.offset(landing.dx.into(), landing.dy.into());
                if grid.terrain(cell).changed_by(tool.into()) {
                    let time = grid.clock.add(label.score.time, landing.time);
                    self.offer(Label {
                        cell,
                        tool: Some(tool),
                        score: Score { time, ..label.score },
                        ..child
                    })?;
                }
            }
        }
        // Among equals the last offer is tried first: walks before uses, and sides before diagonals.
        if !grid.tools.is_empty() {
            let (mut neighbours, oldest_first) =
                (grid.neighbours(label.cell), self.memory.queue.rewards_waiting);
            while let Some((heading, cell, terrain)) =
                if oldest_first { neighbours.next() } else { neighbours.next_back() }
            {
                for tool in terrain.tools() {
                    if let Some(cleared) = self.using(tool, Label { cell, ..child })? {
                        self.step(label, heading, cleared, grid.product(tool))?;
                    }
                }
            }
        }
        for (heading, cell, terrain) in
            grid.neighbours(label.cell).rev().filter(|(.., terrain)| terrain.walkable)
        {
            self.step(label, heading, Label { cell, ..child }, terrain)?;
        }
        Ok(())
    }

    /// The label once it has paid for a tool to clear its cell.
    #[inline]
    fn using(&mut self, tool: usize, label: Label) -> Result<Option<Label>, Stop> {
        let (compiled, clock) = (&self.task.grid.tools[tool], self.task.grid.clock);
        let effort = label.score.effort + compiled.effort;
        let score = Score { effort, time: clock.add(label.score.time, compiled.time) };
        let tally = self.tallies.after(self.meter, label.tally, tool)?;
        Ok(tally.map(|tally| Label {
            score,
            tally,
            tool: Some(tool as u8),
            aimed: compiled.is_wide(),
            ..label
        }))
    }

    #[inline]
    fn step(
        &mut self,
        from: &Label,
        heading: Heading,
        mut to: Label,
        terrain: &CompiledTerrain,
    ) -> Result<(), Halt> {
        let (grid, footing) = (&self.task.grid, self.footing(from));
        if footing.fragile && terrain.fragile {
            return Ok(());
        }
        let paid = if self.task.backward {
            self.time_to_enter(from, footing)
        } else {
            self.time_to_enter(&to, terrain)
        };
        to.score.time = grid.clock.add(to.score.time, grid.step_time(paid, heading));
        if let Some(timetable) = terrain.timetable.filter(|_| self.schedules) {
            if footing.timetable.is_some() {
                return Err(Halt::TouchingSchedules);
            }
            to.score.time = timetable.next_open(to.score.time);
        }
        Ok(self.offer(to)?)
    }

    /// The least score of a plan that goes on from a label, and whether that is worth having.
    #[inline]
    fn is_promising(&self, score: Score, cell: Cell) -> (Score, bool) {
        let (task, order) = (self.task, &self.task.order);
        let ahead = task.goal().map_or(0, |goal| goal.time_from(&task.grid, cell, task.least_time));
        let least = Score { time: order.clock.add(score.time, ahead), ..score };
        let needless = self.best.is_some_and(|best| order.settles(best, least));
        (least, order.affords(least) && least.time != NEVER && !needless)
    }

    /// Queues a label, unless another of its cell is as good. Those that it beats are dropped.
    #[inline]
    fn offer(&mut self, mut new: Label) -> Result<(), Stop> {
        if !self.task.order.affords(new.score) {
            return Ok(());
        }
        let index = self.task.grid.index(new.cell);
        let mut id = self.memory.firsts[index];
        while id != 0 {
            self.meter.tick(1)?;
            let old = &self.memory.labels[id as usize - 1];
            let improves = old.state == State::Queued && new.score.effort < old.score.effort;
            if self.covers(old, &new) && !(improves && self.covers(&new, old)) {
                return Ok(());
            }
            id = old.sibling;
        }
        let (least, true) = self.is_promising(new.score, new.cell) else { return Ok(()) };
        new.sibling = 0;
        let mut id = self.memory.firsts[index];
        while id != 0 {
            let old = self.label(id);
            let beaten = self.covers(&new, &old);
            let slot = &mut self.memory.labels[id as usize - 1];
            if beaten {
                slot.state = State::Beaten;
            } else {
                slot.sibling = std::mem::replace(&mut new.sibling, id);
            }
            id = old.sibling;
        }
        self.meter.push(&mut self.memory.labels, new)?;
        let id = self.memory.labels.len() as u32;
        *self.memory.firsts.get_mut(index) = id;
        self.memory.queue.push(self.meter, self.task.order.key(least), id)
    }

    /// Whether `a` can do all that `b`, of the same cell, can.
    #[inline]
    fn covers(&self, a: &Label, b: &Label) -> bool {
        let stands_as_well = || {
            let (a, b) = (self.footing(a), self.footing(b));
            a.fragile <= b.fragile && (!self.task.backward || a.time <= b.time)
        };
        self.task.order.dominates(a.score, b.score)
            && self.tallies.at_most(a.tally, b.tally)
            && if a.tool == b.tool { a.aimed >= b.aimed } else { !b.aimed && stands_as_well() }
    }

    fn outline(&self, id: u32) -> Outline {
        let mut outline = Outline::default();
        let mut label = self.label(id);
        while label.parent != 0 {
            let to = label.cell;
            let landed =
                label.tool.is_some_and(|tool| self.task.grid.tools[usize::from(tool)].is_wide());
            if landed && !label.aimed {
                label = self.label(label.parent);
            }
            let parent = self.label(label.parent);
            let heading = Heading::between(parent.cell, label.cell).unwrap_or(Heading::East);
            outline.push(label.tool.map_or(Segment::Walk(heading, 1), |tool| Segment::Cross {
                tool,
                heading,
                to,
            }));
            label = parent;
        }
        outline.start = label.cell;
        outline.segments.reverse();
        outline
    }
}
