//! The states of a traveller on the graph of regions, and all that can be done in each.
//!
//! In a [reversible](super::regions::Region::is_reversible) region, whatever can be walked to stays
//! within reach for good. To fetch every item and make every stop within reach then neither wins
//! nor loses anything, and leaves every use possible that was. So there a state is first *settled*
//! by doing all of that, and only uses lead on. Elsewhere an item may be left behind for good, so
//! each hop between regions is a transition of its own.

use rustc_hash::FxHashSet;

use super::openers::{Openers, forms};
use super::placements::{Placement, Placements};
use super::progress::Progress;
use super::regions::{Border, Regions};
use crate::collections::{Interner, Scratch};
use crate::graph::{Node, Step, Weight, item_bit};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Hop, Task};

/// About the steps that it takes to copy, hash and keep one more progress.
const STEPS_TO_KEEP: u64 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    progress: u32,
    pub region: u32,
    /// The clock, modulo the [cycle](Space::cycle), if it matters.
    pub tick: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Transition {
    Start(Cell),
    Settle,
    Hop(Hop),
    Wait,
    /// The number of a [`Placement`].
    Use(u32),
}

/// States, each with the way to it.
pub(super) type Successors = Vec<(State, Transition)>;

pub(super) struct Space<'t> {
    pub task: &'t Task<'t>,
    pub openers: &'t Openers<'t>,
    pub regions: &'t Regions,
    /// The ticks after which the schedules of all timed regions repeat.
    pub cycle: u64,
    pub placements: Placements<'t>,
    progresses: Interner<Progress>,
    /// Marks regions, and after them links.
    marks: Scratch<u8>,
}

impl<'t> Space<'t> {
    /// A cycle of more ticks than could ever be searched counts as running out of work.
    pub fn new(task: &'t Task, openers: &'t Openers, regions: &'t Regions) -> Result<Self, Stop> {
        let timed = regions.all.iter().filter(|region| region.is_timed);
        let forms = timed.flat_map(|region| forms(&task.grid, region.cells[0]));
        let mut timetables = forms.filter_map(|form| form.timetable);
        let cycle = timetables.try_fold(1, |cycle, timetable| timetable.common_period(cycle));
        let cycle = cycle.ok_or(Stop::Work)?.into();
        let (placements, (progresses, marks)) =
            (Placements::new(task, openers), Default::default());
        Ok(Self { task, openers, regions, cycle, placements, progresses, marks })
    }

    /// Adds the states in which plans begin.
    pub fn starts(&mut self, meter: &mut Meter, found: &mut Successors) -> Result<(), Stop> {
        let (task, mut seen) = (self.task, FxHashSet::default());
        for &start in &task.sources {
            let region = self.regions.of(&task.grid, start);
            if seen.insert(region) {
                let mut progress = Progress::new(task, self.regions.errand_count);
                progress.arrive(task, self.regions.get(region));
                let progress = self.keep(meter, progress)?;
                let tick = self.regions.get(region).is_timed.then_some(0);
                meter.push(found, (State { progress, region, tick }, Transition::Start(start)))?;
            }
        }
        Ok(())
    }

    /// Adds the states that follow one. Returns true instead if it has finished, or can never be
    /// kept from finishing.
    pub fn expand(
        &mut self,
        meter: &mut Meter,
        state: State,
        found: &mut Successors,
    ) -> Result<bool, Stop> {
        let (task, region) = (self.task, self.regions.get(state.region));
        let progress = self.progresses[state.progress].clone();
        meter.tick(10 + progress.bytes() as u64 / 8)?;
        if region.is_goal && progress.is_complete(task) {
            return Ok(true);
        }
        if !region.is_reversible {
            self.add_hops(meter, state, &progress, found)?;
            self.add_uses(meter, state, state.region, &progress, found)?;
            return Ok(false);
        }
        let (settled, within_reach) = self.settle(meter, state.region, &progress)?;
        let has_goal = within_reach.iter().any(|&region| self.regions.get(region).is_goal);
        if has_goal && settled.is_complete(task) {
            return Ok(true);
        }
        let first = within_reach.iter().copied().fold(state.region, u32::min);
        if first != state.region || settled != progress {
            let state = State { progress: self.keep(meter, settled)?, region: first, tick: None };
            meter.push(found, (state, Transition::Settle))?;
            return Ok(false);
        }
        for from in within_reach {
            self.add_uses(meter, state, from, &progress, found)?;
        }
        Ok(false)
    }

    /// How many items and uses a state has left in all.
    pub fn stock(&self, state: State) -> u32 {
        self.progresses[state.progress].stock()
    }

    fn keep(&mut self, meter: &mut Meter, progress: Progress) -> Result<u32, Stop> {
        let bytes = progress.bytes();
        meter.tick(STEPS_TO_KEEP + bytes as u64 / 8)?;
        Ok(self.progresses.intern(meter, progress, bytes)?.0)
    }

    /// A cell as it is after some progress, or will be by the time that it is entered.
    #[inline]
    fn node(&self, progress: &Progress, cell: Cell) -> Node<'t> {
        let grid = &self.task.grid;
        let changeable = grid.terrain(cell).tools != 0;
        let tool = changeable.then(|| self.openers.of(cell).or_else(|| progress.change_at(cell)));
        grid.node_after(cell, tool.flatten())
    }

    /// The edge of a step, if the terrains allow it now.
    #[inline]
    fn edge(&self, progress: &Progress, step: &Border) -> Option<Step<'t>> {
        let far = self.node(progress, step.from.step(step.heading));
        let edge = far
            .terrain
            .walkable
            .then(|| Step::forward(self.node(progress, step.from), step.heading, far));
        edge.filter(Step::is_allowed)
    }

    /// The progress after all that walking can do, and the regions that it reaches.
    fn settle(
        &mut self,
        meter: &mut Meter,
        start: u32,
        progress: &Progress,
    ) -> Result<(Progress, Vec<u32>), Stop> {
        let (task, regions, mut progress) = (self.task, self.regions, progress.clone());
        let (grid, count) = (&task.grid, regions.all.len() as u32);
        self.marks.reset(meter, regions.all.len() + regions.landings.len())?;
        // Regions and links that have been found, each with the items that it needs.
        let (mut pending, mut locked, mut reached) = (vec![(start, 0)], Vec::new(), Vec::new());
        let mut held = progress.held(task);
        while let Some((number, needs)) = pending.pop() {
            meter.tick(2)?;
            if needs & !held != 0 {
                locked.push((number, needs));
                continue;
            }
            if std::mem::replace(self.marks.get_mut(number as usize), 1) == 1 {
                continue;
            }
            if let Some(link) = number.checked_sub(count) {
                let ends = regions.landings[link as usize].iter();
                pending.extend(ends.map(|&(far, end)| (far, item_bit(grid.terrain(end).needs))));
            } else {
                let region = regions.get(number);
                meter.tick(2 * region.steps.len() as u64)?;
                reached.push(number);
                if progress.is_pending(region) {
                    progress.arrive(task, region);
                    if std::mem::replace(&mut held, progress.held(task)) != held {
                        pending.append(&mut locked);
                    }
                }
                for step in region.steps.iter().filter(|it| self.marks[it.region as usize] == 0) {
                    let edge = self.edge(&progress, step);
                    pending.extend(edge.map(|it| (step.region, item_bit(it.far.terrain.needs))));
                }
                let links = region.links.iter().filter_map(|&id| grid.link(id));
                pending.extend(links.map(|link| (count + link.id, item_bit(link.needs))));
            }
        }
        let all = reached.iter().map(|&region| regions.get(region));
        while let Some(stop) = all.clone().find(|region| progress.is_next_stop(task, region)) {
            meter.tick(reached.len() as u64)?;
            progress.arrive(task, stop);
        }
        Ok((progress, reached))
    }

    fn add_hops(
        &mut self,
        meter: &mut Meter,
        state: State,
        progress: &Progress,
        found: &mut Successors,
    ) -> Result<(), Stop> {
        let (task, regions) = (self.task, self.regions);
        let (grid, region, held) = (&task.grid, regions.get(state.region), progress.held(task));
        let holds = |item| item_bit(item) & !held == 0;
        meter.tick(2 * region.steps.len() as u64)?;
        for step in &region.steps {
            if let Some(edge) = self.edge(progress, step).filter(|it| holds(it.far.terrain.needs)) {
                self.add_arrivals(meter, state, (edge.far, None, grid.step_time(&edge)), found)?;
            }
        }
        let links = region.links.iter().filter_map(|&id| grid.link(id));
        for link in links.filter(|link| holds(link.needs)) {
            for &(far, end) in &regions.landings[link.id as usize] {
                let node = grid.node(end);
                if far != state.region && holds(node.terrain.needs) {
                    self.add_arrivals(meter, state, (node, Some(link.id), link.time), found)?;
                }
            }
        }
        if let Some(later) = self.after_staying(state, progress, Weight::whole(1))
            && later != state
        {
            meter.push(found, (later, Transition::Wait))?;
        }
        Ok(())
    }

    /// Adds a state for each tick at which a hop to a node, by a link or not, can arrive.
    fn add_arrivals(
        &mut self,
        meter: &mut Meter,
        state: State,
        (node, link, time): (Node, Option<u32>, Weight),
        found: &mut Successors,
    ) -> Result<(), Stop> {
        let (task, region) = (self.task, self.regions.of(&self.task.grid, node.cell));
        let (far, before) = (self.regions.get(region), &self.progresses[state.progress]);
        let mut progress = state.progress;
        if before.is_pending(far) || before.is_next_stop(task, far) {
            let mut after = before.clone();
            after.arrive(task, far);
            progress = self.keep(meter, after)?;
        }
        let hop = Transition::Hop(Hop { to: node.cell, link });
        let Some(timetable) = node.terrain.timetable.filter(|_| far.is_timed) else {
            return meter.push(found, (State { progress, region, tick: None }, hop));
        };
        let only = state.tick.map(|tick| self.later(tick, time));
        for tick in only.map_or(0..self.cycle as u32, |tick| tick..tick + 1) {
            meter.tick(2)?;
            if timetable.slack(tick.into()).is_some() {
                meter.push(found, (State { progress, region, tick: Some(tick) }, hop))?;
            }
        }
        Ok(())
    }

    fn later(&self, tick: u32, time: Weight) -> u32 {
        ((u64::from(tick) + time.as_whole().unwrap_or_default()) % self.cycle) as u32
    }

    /// The state after some time on the spot, unless that closes first.
    fn after_staying(&self, state: State, progress: &Progress, time: Weight) -> Option<State> {
        let Some(tick) = state.tick else { return Some(state) };
        let underfoot = self.node(progress, self.regions.get(state.region).cells[0]);
        let stays_open = underfoot.terrain.timetable?.stays_open(Weight::whole(tick.into()), time);
        stays_open.then(|| State { tick: Some(self.later(tick, time)), ..state })
    }

    /// Adds the uses that can be made `from` a region.
    fn add_uses(
        &mut self,
        meter: &mut Meter,
        state: State,
        from: u32,
        progress: &Progress,
        found: &mut Successors,
    ) -> Result<(), Stop> {
        let task = self.task;
        if !(0..task.grid.tools.len()).any(|tool| progress.can_use(task, tool)) {
            return Ok(());
        }
        for number in self.placements.in_region(meter, self.regions, from)? {
            meter.tick(3)?;
            let Placement { tool, ref cells, .. } = *self.placements.get(number);
            if progress.can_use(task, tool)
                && cells.iter().any(|&cell| progress.change_at(cell).is_none())
                && let Some(later) = self.after_staying(state, progress, task.grid.tools[tool].time)
            {
                let mut after = progress.clone();
                after.use_tool(task, tool, cells);
                let state = State { progress: self.keep(meter, after)?, ..later };
                meter.push(found, (state, Transition::Use(number)))?;
            }
        }
        Ok(())
    }
}
