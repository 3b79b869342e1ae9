//! A state of the general search, and every action that leads on from it.

mod strikes;

use super::blocks::Blocks;
use super::locks::{opens, opens_link};
use super::uses::{Effects, Policy};
use crate::graph::{Grid, LinkEdge, Node, Score, Step, Turns, Weight};
use crate::model::{Action, Cell, Compass, Heading, Stop};
use crate::runtime::Meter;
use crate::state::{States, TravellerState};
use crate::task::{Feature, Task, features};

/// All that the future of a plan depends on, but for its measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub position: Cell,
    pub traveller: TravellerState,
    /// The layout of the blocks.
    pub blocks: u32,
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
    /// It can do nothing but move the way that it faces.
    Sliding,
}

impl State {
    /// Whether a plan may end here.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.mode == Mode::Free
    }

    /// Whether the search alone has bound it to its next move, and not the rules.
    #[inline]
    pub fn is_clearing(&self) -> bool {
        self.mode == Mode::Clearing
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
    pub blocks: Blocks<'t>,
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
            blocks: Blocks::new(task),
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
        let (facing, mode) = match self.grid.view.is_sliding {
            true => (self.task.query.facing.map(Compass::bearing), Mode::Sliding),
            false => (self.task.facing(), Mode::Free),
        };
        Ok(State {
            position,
            traveller,
            blocks: self.blocks.initial(meter)?,
            facing,
            mode,
            phase: 0,
        })
    }

    #[inline]
    pub fn may_end(&self, state: &State) -> bool {
        state.is_free() || self.task.may_end_sliding && state.mode == Mode::Sliding
    }

    #[inline]
    pub fn has_finished(&self, state: &State) -> bool {
        self.may_end(state)
            && self.blocks.covers(state.blocks)
            && self.task.goal().is_some_and(|goal| goal.contains(state.position))
            && self.states.is_complete(state.traveller)
    }

    /// How many items it has picked up, cells visited and waypoints passed.
    #[inline]
    pub fn errands_done(&self, state: &State) -> u32 {
        let collected = self.states.collected(state.traveller);
        collected.finds + collected.visits + collected.waypoints as u32
    }

    /// Lists the [transitions](Self::transitions) from a state that is come to at this time.
    pub fn expand(&mut self, meter: &mut Meter, state: State, time: Weight) -> Result<(), Stop> {
        self.transitions.clear();
        let now =
            Moment { state, time, underfoot: self.states.node(state.traveller, state.position) };
        match (state.mode, state.facing) {
            (Mode::Sliding, Some(bearing)) => return self.advance(meter, &now, bearing),
            (Mode::Clearing, Some(bearing)) => self.advance(meter, &now, bearing)?,
            _ => {
                for &bearing in self.bearings.iter().chain(self.grid.neighbourhood.knights()) {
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
        let to = grid.beside(position, heading);
        let far = grid.stance(to, |cell| self.states.node(traveller, cell));
        if !far.terrain.passable() || !grid.has_room(position, heading) {
            return Ok(());
        }
        if !far.terrain.walkable {
            return self.clear_way(meter, now, to, bearing);
        }
        let is_slide = now.state.mode == Mode::Sliding;
        let step = Step::forward(now.underfoot, heading, far);
        let turn = self.turns.toward(now.state.facing, bearing);
        if !step.is_allowed() || !now.can_stay(turn) {
            return Ok(());
        }
        let time = turn + if is_slide { grid.slide_time(&step) } else { grid.step_time(&step) };
        let (mut state, mut cost) = (now.state, Score { effort: 0, time });
        if self.blocks.holds(state.blocks, to) {
            let Some(pushed) = self.push(meter, state, to, bearing)? else { return Ok(()) };
            (state, cost.effort) = (pushed, 1);
        }
        state.facing = Some(bearing);
        let Some(mut state) = self.arrive(meter, state, far, now.time + time)? else {
            return Ok(());
        };
        if grid.is_slippery(far.terrain) && self.slides_on(&state, far, bearing, now.time + time) {
            state.mode = Mode::Sliding;
        }
        self.add(meter, now, Action::Move(to), cost, state)
    }

    /// Whether the move by which a traveller has come onto ice at this time can be made again.
    fn slides_on(&self, state: &State, ice: Node, bearing: Heading, time: Weight) -> bool {
        let (grid, heading) = (self.grid, self.grid.heading_toward(ice.cell, bearing));
        let far = self.states.node(state.traveller, grid.beside(ice.cell, heading));
        let step = Step::forward(ice, heading, far);
        far.terrain.walkable
            && step.is_allowed()
            && grid.has_room(ice.cell, heading)
            && self.may_arrive(state, far, time + grid.slide_time(&step))
    }

    /// The state once the block on a cell has been pushed, if it can be.
    fn push(
        &mut self,
        meter: &mut Meter,
        mut state: State,
        from: Cell,
        bearing: Heading,
    ) -> Result<Option<State>, Stop> {
        let grid = self.grid;
        let ahead = |cell| {
            let node = self.states.node(state.traveller, grid.beyond(cell, bearing));
            (grid.takes_block(node) && !self.blocks.holds(state.blocks, node.cell)).then_some(node)
        };
        let first = ahead(from).filter(|_| grid.push_bearings().any(|way| way == bearing));
        let slides = |node: &Node| ahead(node.cell).filter(|_| grid.is_slippery(node.terrain));
        let Some(end) = std::iter::successors(first, slides).last() else { return Ok(None) };
        let to = end.terrain.walkable.then_some(end.cell);
        if to.is_none() {
            state.traveller = self.states.after_filling(meter, state.traveller, end.cell)?;
        }
        state.blocks = self.blocks.moved(meter, state.blocks, (from, to))?;
        Ok(Some(state))
    }

    fn take_link(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        link: &LinkEdge<'t>,
    ) -> Result<(), Stop> {
        if opens_link(self.grid, link, |item| self.count(&now.state, item)) {
            for end in self.grid.landings(link, false).filter(|end| end.cell != now.state.position)
            {
                if let Some(state) = self.arrive(meter, now.state, end, now.time + link.time)? {
                    let cost = Score { effort: 0, time: link.time };
                    self.add(meter, now, link.action(end.cell), cost, state)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a node is open at a time, unlocked, and free of blocks.
    #[inline]
    fn may_arrive(&self, state: &State, end: Node, time: Weight) -> bool {
        let is_unlocked = |cell| {
            let terrain = self.states.node(state.traveller, cell).terrain;
            opens(self.grid, terrain, |item| self.count(state, item))
                && terrain.unless.is_none_or(|item| self.count(state, item) == 0)
        };
        end.terrain.timetable.is_none_or(|timetable| timetable.stays_open(time, Weight::ZERO))
            && (!self.task.has(Feature::Items) || self.grid.body.covered(end.cell).all(is_unlocked))
            && !self.blocks.holds(state.blocks, end.cell)
    }

    /// The state after a move or a link that ends on a node at a time, if it may.
    #[inline]
    fn arrive(
        &mut self,
        meter: &mut Meter,
        state: State,
        end: Node,
        time: Weight,
    ) -> Result<Option<State>, Stop> {
        if !self.may_arrive(&state, end, time) {
            return Ok(None);
        }
        let mut traveller = self.stand_on(meter, state.traveller, end.cell)?;
        if self.task.has(Feature::Switches) {
            let switch = self.grid.mechanism(end.terrain);
            traveller = self.states.after_switching(meter, traveller, switch)?;
        }
        Ok(Some(State { position: end.cell, traveller, mode: Mode::Free, ..state }))
    }

    fn stand_on(
        &mut self,
        meter: &mut Meter,
        mut traveller: TravellerState,
        position: Cell,
    ) -> Result<TravellerState, Stop> {
        if self.task.features().has_any(features! { Items, Waypoints, Visits }) {
            for cell in self.grid.body.covered(position) {
                // What a tool makes gives nothing, and nor does what it changes.
                let terrain = self.grid.terrain(cell);
                traveller =
                    self.states.after_covering(meter, traveller, (position, cell), terrain)?;
            }
        }
        Ok(traveller)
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
            // A slide may end at a cell that closes, however far away it begins.
            && (self.task.has(Feature::Ice)
                || may_close(position)
                || grid.is_link_end(position) && self.task.has(Feature::ScheduledLinks)
                || grid.neighbours(position).any(|(_, cell)| may_close(cell)))
    }

    /// How many of an item count as held.
    #[inline]
    fn count(&self, state: &State, item: u8) -> u32 {
        let held = self.states.stock(state.traveller).count(item);
        held.saturating_add(self.blocks.pressing(state.blocks, item))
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

/// The least, or if that is too large, a number that no clock comes to.
fn common_multiple(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
