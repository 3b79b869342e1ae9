//! The states of a game on the graph of rooms, and all that can be done in each.
//!
//! In a [reversible](super::rooms::Traits::is_reversible) room, whatever can be walked to stays
//! within reach for good. To fetch every item and pass every waypoint within reach then neither
//! wins nor loses anything, and leaves every use possible that was. So there a state is first
//! *settled* by doing all of that, and only uses lead on. Elsewhere an item may be left behind for
//! good, so each hop between rooms is a transition of its own.

use rustc_hash::FxHashSet;

use super::openers::{Openers, forms};
use super::rooms::Rooms;
use crate::collections::Scratch;
use crate::graph::{Hop, Node, Step, Weight, item_bit};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::state::{Door, Keep, Placements, States, TravellerState};
use crate::task::Task;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    traveller: TravellerState,
    pub room: u32,
    /// The clock, modulo the [cycle](Game::cycle), if it matters.
    pub tick: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Transition {
    Start(Cell),
    Settle,
    Hop(Hop),
    Wait,
    /// The number of a placement.
    Use(u32),
}

/// States, each with the way to it.
pub(super) type Successors = Vec<(State, Transition)>;

pub(super) struct Game<'t> {
    pub task: &'t Task<'t>,
    pub openers: &'t Openers<'t>,
    pub rooms: &'t Rooms<'t>,
    /// The ticks after which the schedules of all timed rooms repeat.
    pub cycle: u64,
    /// Grouped by room. One that clears less than another is kept, since that may be the mistake.
    pub placements: Placements<'t>,
    states: States<'t>,
    /// Marks rooms, and after them links.
    marks: Scratch<u8>,
}

impl<'t> Game<'t> {
    /// A cycle of more ticks than could ever be searched counts as running out of work.
    pub fn new(task: &'t Task, openers: &'t Openers, rooms: &'t Rooms) -> Result<Self, Stop> {
        let all = rooms.graph.rooms.iter().zip(&rooms.traits);
        let timed = all.filter(|(_, traits)| traits.is_timed);
        let forms = timed.flat_map(|(room, _)| forms(&task.grid, room.first));
        let mut timetables = forms.filter_map(|form| form.timetable);
        let cycle = timetables.try_fold(1, |cycle, timetable| timetable.common_period(cycle));
        Ok(Self {
            task,
            openers,
            rooms,
            cycle: cycle.ok_or(Stop::Work)?.into(),
            placements: Placements::new(&task.grid, Keep::Distinct),
            states: States::new(task),
            marks: Scratch::default(),
        })
    }

    /// Adds the states in which plans begin.
    pub fn starts(&mut self, meter: &mut Meter, found: &mut Successors) -> Result<(), Stop> {
        let (initial, mut seen) = (self.states.initial(meter, 0)?, FxHashSet::default());
        for &start in &self.task.sources {
            let room = self.rooms.of(start);
            if seen.insert(room) {
                let traveller = self.enter(meter, initial, room)?;
                let tick = self.rooms.traits(room).is_timed.then_some(0);
                meter.push(found, (State { traveller, room, tick }, Transition::Start(start)))?;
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
        meter.tick(20)?;
        let traits = self.rooms.traits(state.room);
        if traits.is_goal && self.states.is_complete(state.traveller) {
            return Ok(true);
        }
        if !traits.is_reversible {
            self.add_hops(meter, state, found)?;
            self.add_uses(meter, state, state.room, found)?;
            return Ok(false);
        }
        let (traveller, within_reach) = self.settle(meter, state)?;
        let has_goal = within_reach.iter().any(|&room| self.rooms.traits(room).is_goal);
        if has_goal && self.states.is_complete(traveller) {
            return Ok(true);
        }
        // The lowest room within reach stands for them all.
        let room = within_reach.iter().copied().fold(state.room, u32::min);
        if (room, traveller) != (state.room, state.traveller) {
            meter.push(found, (State { traveller, room, tick: None }, Transition::Settle))?;
            return Ok(false);
        }
        for from in within_reach {
            self.add_uses(meter, state, from, found)?;
        }
        Ok(false)
    }

    /// How many items and uses a state has left in all.
    pub fn stock(&self, state: State) -> u32 {
        self.states.stock(state.traveller).total()
    }

    /// A traveller who has taken a room's item, made its visit and passed its waypoints.
    fn enter(
        &mut self,
        meter: &mut Meter,
        traveller: TravellerState,
        room: u32,
    ) -> Result<TravellerState, Stop> {
        let cell = self.rooms.graph.get(room).first;
        self.states.after_arrival(meter, traveller, cell, self.task.grid.terrain(cell))
    }

    /// A cell as it is for a traveller, or will be by the time that it is entered.
    #[inline]
    fn node(&self, traveller: TravellerState, cell: Cell) -> Node<'t> {
        match self.openers.of(cell) {
            None => self.states.node(traveller, cell),
            opener => self.task.grid.node_after(cell, opener),
        }
    }

    /// The step through a door, if the terrains allow it now.
    #[inline]
    fn step(&self, traveller: TravellerState, door: &Door) -> Option<Step<'t>> {
        let far = self.node(traveller, door.from.step(door.heading));
        if !far.terrain.walkable {
            return None;
        }
        let step = Step::forward(self.node(traveller, door.from), door.heading, far);
        step.is_allowed().then_some(step)
    }

    /// The traveller after all that walking can do, and the rooms that it reaches.
    fn settle(
        &mut self,
        meter: &mut Meter,
        state: State,
    ) -> Result<(TravellerState, Vec<u32>), Stop> {
        let (grid, graph, mut traveller) = (&self.task.grid, &self.rooms.graph, state.traveller);
        let count = graph.rooms.len() as u32;
        self.marks.reset(meter, graph.rooms.len() + graph.landings.len())?;
        // Rooms and links that have been found, each with the items that it needs.
        let (mut pending, mut locked) = (vec![(state.room, 0)], Vec::new());
        let (mut held, mut reached) = (self.states.stock(traveller).items(), Vec::new());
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
                let ends = graph.landings[link as usize].iter();
                pending.extend(ends.map(|&(room, end)| (room, item_bit(grid.terrain(end).needs))));
                continue;
            }
            let room = graph.get(number);
            meter.tick(2 * room.doors.len() as u64)?;
            reached.push(number);
            if self.rooms.traits(number).is_errand {
                traveller = self.enter(meter, traveller, number)?;
                let items = self.states.stock(traveller).items();
                if items != held {
                    held = items;
                    pending.append(&mut locked);
                }
            }
            for door in room.doors.iter().filter(|door| self.marks[door.to as usize] == 0) {
                if let Some(step) = self.step(traveller, door) {
                    pending.push((door.to, item_bit(step.far.terrain.needs)));
                }
            }
            let links = room.links.iter().filter_map(|&id| grid.link(id));
            pending.extend(links.map(|link| (count + link.id, item_bit(link.needs))));
        }
        // The waypoints are passed in their order, as far as they lie within reach.
        let waypoints = self.task.waypoints();
        while let Some(next) = waypoints.get(self.states.collected(traveller).waypoints)
            && let Some(&room) = reached.iter().find(|&&room| next.contains(graph.get(room).first))
        {
            meter.tick(reached.len() as u64)?;
            traveller = self.enter(meter, traveller, room)?;
        }
        Ok((traveller, reached))
    }

    fn add_hops(
        &mut self,
        meter: &mut Meter,
        state: State,
        found: &mut Successors,
    ) -> Result<(), Stop> {
        let (grid, graph) = (&self.task.grid, &self.rooms.graph);
        let (room, held) = (graph.get(state.room), self.states.stock(state.traveller).items());
        let holds = |item| item_bit(item) & !held == 0;
        meter.tick(2 * room.doors.len() as u64)?;
        for door in &room.doors {
            if let Some(step) = self.step(state.traveller, door)
                && holds(step.far.terrain.needs)
            {
                self.add_arrivals(meter, state, (step.far, None, grid.step_time(&step)), found)?;
            }
        }
        let links = room.links.iter().filter_map(|&id| grid.link(id));
        for link in links.filter(|link| holds(link.needs)) {
            for &(far, end) in &graph.landings[link.id as usize] {
                let node = grid.node(end);
                if far != state.room && holds(node.terrain.needs) {
                    self.add_arrivals(meter, state, (node, Some(link.id), link.time), found)?;
                }
            }
        }
        if let Some(later) = self.after_staying(state, Weight::whole(1))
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
        let room = self.rooms.of(node.cell);
        let traveller = self.enter(meter, state.traveller, room)?;
        let hop = Transition::Hop(Hop { to: node.cell, link });
        let (Some(timetable), true) = (node.terrain.timetable, self.rooms.traits(room).is_timed)
        else {
            return meter.push(found, (State { traveller, room, tick: None }, hop));
        };
        // Whoever comes from where the tick does not matter can wait there for any.
        let only = state.tick.map(|tick| self.later(tick, time));
        for tick in only.map_or(0..self.cycle as u32, |tick| tick..tick + 1) {
            meter.tick(2)?;
            if timetable.slack(tick.into()).is_some() {
                meter.push(found, (State { traveller, room, tick: Some(tick) }, hop))?;
            }
        }
        Ok(())
    }

    fn later(&self, tick: u32, time: Weight) -> u32 {
        ((u64::from(tick) + time.as_whole().unwrap_or_default()) % self.cycle) as u32
    }

    /// The state after some time on the spot, unless that closes first.
    fn after_staying(&self, state: State, time: Weight) -> Option<State> {
        let Some(tick) = state.tick else { return Some(state) };
        let underfoot = self.node(state.traveller, self.rooms.graph.get(state.room).first);
        let stays_open = underfoot.terrain.timetable?.stays_open(Weight::whole(tick.into()), time);
        stays_open.then(|| State { tick: Some(self.later(tick, time)), ..state })
    }

    /// Adds the uses that can be made `from` a room.
    fn add_uses(
        &mut self,
        meter: &mut Meter,
        state: State,
        from: u32,
        found: &mut Successors,
    ) -> Result<(), Stop> {
        let (task, usable_tools) = (self.task, self.states.usable_tools(state.traveller));
        let aims = self.rooms.aims(from);
        if usable_tools == 0 || aims.is_empty() {
            return Ok(());
        }
        // What is as good as open matters only as something to waste a use on.
        let matters = |tool, cell| task.can_run_out(tool) || self.openers.of(cell).is_none();
        let numbers = match self.placements.group(from) {
            Some(numbers) => numbers,
            None => self.placements.add_group(meter, from, aims, matters)?,
        };
        for number in numbers {
            meter.tick(3)?;
            let (tool, cells) = (self.placements.get(number).tool, self.placements.cells(number));
            if usable_tools >> tool & 1 == 1
                && self.states.changes_any(state.traveller, cells)
                && let Some(later) = self.after_staying(state, task.grid.tools[tool].time)
            {
                let traveller = self.states.after_use(meter, state.traveller, tool, cells)?;
                meter.push(found, (State { traveller, ..later }, Transition::Use(number)))?;
            }
        }
        Ok(())
    }
}
