//! A state of the general search, and every action that leads on from it.

use super::uses::{Effects, Policy};
use crate::graph::{CompiledTerrain, Grid, LinkEdge, Node, Score, Step, Turns, Weight};
use crate::model::{Action, Cell, Counts, Heading, Stop, Use};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::state::{States, TravellerState};
use crate::task::{Feature, Task};

/// All that the future of a plan depends on, but for its measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub position: Cell,
    pub traveller: TravellerState,
    /// The bearing, once there is one and where it matters.
    facing: Option<Heading>,
    mode: Mode,
    /// The clock within the cycle of all schedules, near a cell that closes. Elsewhere it is 0: an
    /// earlier arrival can still wait once it comes near one.
    phase: u64,
}

/// What a traveller is in the middle of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Mode {
    Free,
    /// It has made a use that was [put off](super::uses), and goes on to move the way that it faces.
    Clearing,
}

impl State {
    /// Whether a plan may end here.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.mode == Mode::Free
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Transition {
    pub action: Action,
    pub cost: Score,
    pub state: State,
}

/// The rules of one task, as the transitions between states.
#[derive(Debug)]
pub(super) struct Actions<'t> {
    pub task: &'t Task<'t>,
    pub policy: Policy,
    pub states: States<'t>,
    /// Those of the state that was [expanded](Self::expand) last.
    pub transitions: Vec<Transition>,
    grid: &'t Grid<'t>,
    bearings: &'static [Heading],
    turns: Turns,
    /// The ticks after which all schedules repeat, if there are any.
    cycle: Option<u64>,
    effects: Effects,
    aims: Vec<(Heading, Cell)>,
}

/// A state that is being expanded.
#[derive(Clone, Copy)]
struct Moment<'t> {
    state: State,
    time: Weight,
    underfoot: Node<'t>,
}

impl<'t> Actions<'t> {
    pub fn new(task: &'t Task, policy: Policy) -> Self {
        let grid = &task.grid;
        let periods = grid.terrains_in_play().filter_map(|terrain| terrain.timetable);
        Self {
            task,
            policy,
            states: States::new(task),
            transitions: Vec::new(),
            grid,
            bearings: grid.world.bearings(),
            turns: if task.has(Feature::Turning) { Turns::new(grid) } else { Turns::default() },
            cycle: periods.map(|timetable| timetable.period.into()).reduce(common_multiple),
            effects: Effects::default(),
            aims: Vec::new(),
        }
    }

    /// The state in which a plan begins on a start.
    pub fn start(&mut self, meter: &mut Meter, position: Cell) -> Result<State, Stop> {
        let traveller = self.states.initial(meter, 0)?;
        let traveller = self.stand_on(meter, traveller, position)?;
        Ok(State { position, traveller, facing: self.task.facing(), mode: Mode::Free, phase: 0 })
    }

    #[inline]
    pub fn has_finished(&self, state: &State) -> bool {
        state.is_free()
            && self.task.goal().is_some_and(|goal| goal.contains(state.position))
            && self.states.is_complete(state.traveller)
    }

    /// Lists the [transitions](Self::transitions) from a state that is come to at this time.
    pub fn expand(&mut self, meter: &mut Meter, state: State, time: Weight) -> Result<(), Stop> {
        self.transitions.clear();
        let now =
            Moment { state, time, underfoot: self.states.node(state.traveller, state.position) };
        match (state.mode, state.facing) {
            (Mode::Clearing, Some(bearing)) => self.advance(meter, &now, bearing)?,
            _ => {
                for &bearing in self.bearings {
                    self.advance(meter, &now, bearing)?;
                }
                for link in self.grid.links_at(state.position, false) {
                    self.take_link(meter, &now, &link)?;
                }
                self.use_anywhere(meter, &now)?;
            }
        }
        let tick = Weight::whole(1);
        if self.is_near_schedule(state.position) && now.can_stay(tick) {
            self.add(meter, &now, Action::Wait(1), Score { effort: 0, time: tick }, state)?;
        }
        Ok(())
    }

    /// Moves one way, or begins to clear what bars that.
    fn advance(
        &mut self,
        meter: &mut Meter,
        now: &Moment<'t>,
        bearing: Heading,
    ) -> Result<(), Stop> {
        let (grid, State { position, traveller, .. }) = (self.grid, now.state);
        meter.tick(2 * u64::from(grid.body.area()))?;
        let heading = grid.heading_toward(position, bearing);
        let to = position.step(heading);
        let far = grid.stance(to, |cell| self.states.node(traveller, cell));
        if !far.terrain.passable() || !grid.has_room(position, heading) {
            return Ok(());
        }
        if !far.terrain.walkable {
            return self.clear_way(meter, now, to, bearing);
        }
        let step = Step::forward(now.underfoot, heading, far);
        let turn = self.turns.toward(now.state.facing, bearing);
        if step.is_allowed() && now.can_stay(turn) {
            let time = turn + grid.step_time(&step);
            self.arrive(meter, now, Action::Move(to), (far, time), Some(bearing))?;
        }
        Ok(())
    }

    fn take_link(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        link: &LinkEdge<'t>,
    ) -> Result<(), Stop> {
        if opens_link(self.grid, link, |item| self.count(now.state.traveller, item)) {
            for end in self.grid.landings(link, false).filter(|end| end.cell != now.state.position)
            {
                self.arrive(meter, now, link.action(end.cell), (end, link.time), now.state.facing)?;
            }
        }
        Ok(())
    }

    /// Adds a move or a link that ends on a node after so much time, if that is open and unlocked.
    fn arrive(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        action: Action,
        (end, time): (Node, Weight),
        facing: Option<Heading>,
    ) -> Result<(), Stop> {
        let (position, traveller) = (end.cell, now.state.traveller);
        let is_open = (end.terrain.timetable)
            .is_none_or(|timetable| timetable.stays_open(now.time + time, Weight::ZERO));
        let is_unlocked = |cell| {
            let terrain = self.states.node(traveller, cell).terrain;
            opens(self.grid, terrain, |item| self.count(traveller, item))
        };
        let has_locks = self.task.has(Feature::Items);
        if !is_open || has_locks && !self.grid.body.covered(position).all(is_unlocked) {
            return Ok(());
        }
        let traveller = self.stand_on(meter, traveller, position)?;
        let state = State { position, traveller, facing, mode: Mode::Free, phase: 0 };
        self.add(meter, now, action, Score { effort: 0, time }, state)
    }

    fn stand_on(
        &mut self,
        meter: &mut Meter,
        mut traveller: TravellerState,
        position: Cell,
    ) -> Result<TravellerState, Stop> {
        if self.task.has_errands() {
            for cell in self.grid.body.covered(position) {
                // What a tool makes gives nothing, and nor does what it changes.
                let terrain = self.grid.terrain(cell);
                traveller =
                    self.states.after_covering(meter, traveller, (position, cell), terrain)?;
            }
        }
        Ok(traveller)
    }

    /// Adds the uses that clear the first blocked cell of the position that lies one way.
    fn clear_way(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        to: Cell,
        bearing: Heading,
    ) -> Result<(), Stop> {
        let (grid, traveller) = (self.grid, now.state.traveller);
        let is_blocked = |&cell: &Cell| !self.states.node(traveller, cell).terrain.walkable;
        let can_aim = !(grid.body.is_large() && bearing.is_diagonal());
        if let Some(aim) = grid.body.covered(to).find(is_blocked).filter(|_| can_aim) {
            for tool in ones((grid.terrain(aim).tools & self.policy.on_demand).into()) {
                self.use_tool(meter, now, tool, (bearing, aim), Mode::Clearing)?;
            }
        }
        Ok(())
    }

    /// Adds the uses that cannot be put off.
    fn use_anywhere(&mut self, meter: &mut Meter, now: &Moment) -> Result<(), Stop> {
        let tools = self.policy.anywhere | self.policy.on_corners;
        let tools = tools & self.states.usable_tools(now.state.traveller);
        if tools == 0 {
            return Ok(());
        }
        let mut aims = std::mem::take(&mut self.aims);
        self.grid.list_aims(now.state.position, &mut aims);
        for tool in ones(tools.into()) {
            let is_wide = self.grid.tools[tool].is_wide();
            for &(bearing, aim) in &aims {
                let terrain = self.grid.terrain(aim);
                if terrain.changed_by(tool) || is_wide && terrain.carries(tool) {
                    self.use_tool(meter, now, tool, (bearing, aim), Mode::Free)?;
                }
            }
        }
        self.aims = aims;
        meter.tick(self.aims.len() as u64)
    }

    /// Adds each use of a tool with one aim, which leaves the traveller in a mode.
    fn use_tool(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        tool: usize,
        (bearing, aim): (Heading, Cell),
        mode: Mode,
    ) -> Result<(), Stop> {
        let (grid, compiled, traveller) = (self.grid, &self.grid.tools[tool], now.state.traveller);
        let cost = compiled.cost().delayed(self.turns.toward(now.state.facing, bearing));
        if self.states.usable_tools(traveller) >> tool & 1 == 0
            || !opens_tool(grid, tool, |item| self.count(traveller, item))
            || !now.can_stay(cost.time)
        {
            return Ok(());
        }
        let needs_corner = mode == Mode::Free && self.policy.anywhere >> tool & 1 == 0;
        let is_corner = |&index: &u32| grid.is_corner(grid.cell_at(index as usize));
        for (at, indices) in self.effects.of(meter, grid, tool, aim)?.iter() {
            meter.tick(4)?;
            if self.states.changes_any(traveller, indices)
                && (!needs_corner || indices.iter().any(is_corner))
            {
                let traveller = self.states.after_use(meter, traveller, tool, indices)?;
                let state = State { traveller, facing: Some(bearing), mode, ..now.state };
                self.add(meter, now, Use::new(compiled.id, *at, aim).into(), cost, state)?;
            }
        }
        Ok(())
    }

    /// Lists a transition, and leaves out of its state what does not matter.
    #[inline]
    fn add(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        action: Action,
        cost: Score,
        mut state: State,
    ) -> Result<(), Stop> {
        state.facing = state.facing.filter(|_| !state.is_free() || self.task.has(Feature::Turning));
        let cycle = self.cycle.filter(|_| self.is_near_schedule(state.position));
        state.phase =
            cycle.map_or(0, |cycle| (now.time + cost.time).as_whole().unwrap_or(0) % cycle);
        meter.push(&mut self.transitions, Transition { action, cost, state })
    }

    /// Whether the clock may bear on the next action from a position.
    #[inline]
    fn is_near_schedule(&self, position: Cell) -> bool {
        let grid = self.grid;
        let may_close = |cell| {
            let terrain = grid.terrain(cell);
            terrain.timetable.is_some()
                || terrain.tools().any(|tool| grid.product(tool).timetable.is_some())
        };
        self.cycle.is_some()
            && (may_close(position)
                || grid.is_link_end(position) && self.task.has(Feature::ScheduledLinks)
                || grid.neighbours(position).any(|(_, cell)| may_close(cell)))
    }

    /// How many of an item count as held.
    #[inline]
    pub fn count(&self, traveller: TravellerState, item: u8) -> u32 {
        self.states.stock(traveller).count(item)
    }
}

impl Moment<'_> {
    /// Whether the cell stood on stays open for so long.
    #[inline]
    fn can_stay(&self, duration: Weight) -> bool {
        let timetable = self.underfoot.terrain.timetable;
        timetable.is_none_or(|timetable| timetable.stays_open(self.time, duration))
    }
}

/// Whether a terrain lets in a traveller who has so many of each item.
#[inline]
pub(super) fn opens(grid: &Grid, terrain: &CompiledTerrain, count: impl Fn(u8) -> u32) -> bool {
    let counts = terrain.counted.map_or(&[][..], |id| grid.world.rules().terrain_counts(id));
    meets(terrain.needs, counts, count)
}

pub(super) fn opens_link(grid: &Grid, link: &LinkEdge, count: impl Fn(u8) -> u32) -> bool {
    meets(link.needs, grid.world.rules().link_counts(link.link), count)
}

pub(super) fn opens_tool(grid: &Grid, tool: usize, count: impl Fn(u8) -> u32) -> bool {
    let tool = &grid.tools[tool];
    tool.needs == 0 || meets(None, grid.world.rules().tool_counts(tool.id), count)
}

#[inline]
fn meets(item: Option<u8>, counts: &Counts, count: impl Fn(u8) -> u32) -> bool {
    item.is_none_or(|item| count(item) > 0)
        && counts.iter().all(|&(item, least)| count(item) >= least)
}

/// The least, or if that is too large, a number that no clock comes to.
fn common_multiple(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
