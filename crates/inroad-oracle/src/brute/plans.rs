//! Every plan, as a search over the whole true state: nothing is forgotten, and nothing estimated.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use inroad::{Action, Link, Needs, Plan, Query, StepTime, Terrain};
use rustc_hash::FxHashMap;

use super::blocks::Few;
use super::body::Angle;
use super::front::Front;
use super::grid::{Blow, Changes, Grid, MAX_GIFTS, MAX_TOOLS, Squares, members};
use super::ground::Leap;
use super::time::{Time, is_late};

/// The most items in rules that have switches.
const MAX_SWITCHED: usize = 3;

/// All that the future of a plan depends on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State {
    pub square: u8,
    /// Kept only if turns take time.
    facing: Option<Angle>,
    /// The clock, modulo the period that all schedules share.
    tick: u8,
    stops_made: u8,
    /// A bit for each of the squares to visit that has been stood on.
    visited: u16,
    /// A bit for each of the gifts that has been taken.
    taken: u8,
    /// Counted only for tools that have a limit, or spend or give an item.
    uses: [u8; MAX_TOOLS],
    changes: Changes,
    blocks: Few,
    /// The direction in which it must move on.
    slide: Option<Angle>,
    /// For each item that a switch has set, by how much its count differs from what was gained less
    /// what was spent.
    switched: [Option<i8>; MAX_SWITCHED],
    /// Whether the first move, which is prescribed, is still to come.
    bound_to_move: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Moment {
    time: Time,
    effort: u64,
    pub state: State,
}

/// The square that a plan must go to first, and the link that it must take there, if any.
pub type FirstMove<'a> = (usize, Option<&'a Link>);

/// Finds the measures of the best plans on one grid.
#[derive(Debug)]
pub struct Explorer<'a> {
    grid: &'a Grid<'a>,
    query: &'a Query,
    stops: Vec<Squares>,
    /// Whether only the top left cell of a body makes a stop.
    stop_is_position: bool,
    visits: Vec<usize>,
    cover: Squares,
    may_end_sliding: bool,
    /// The squares that give an item.
    gifts: Vec<usize>,
    picks_up: bool,
    cycle: u64,
    /// The effort and time of the plan that the query carries on from.
    pub earlier: (u64, Time),
    first_move: Option<FirstMove<'a>>,
    queue: BinaryHeap<Reverse<(Time, u64, State)>>,
    /// The least effort with which each state has been left. Time only grows, so a later visit
    /// counts only with less.
    settled: FxHashMap<State, u64>,
}

impl<'a> Explorer<'a> {
    /// `None` if a stop has no cell.
    pub fn new(grid: &'a Grid<'a>) -> Option<Self> {
        let (case, query) = (grid.case, &grid.case.query);
        let via = if case.is_of_fields() { &[][..] } else { &query.via };
        let stops = via.iter().map(|stop| grid.place(stop)).collect::<Option<_>>()?;
        let visit = query.visit.as_ref().filter(|_| !case.is_of_fields());
        let visits: Vec<_> = members(visit.map_or(Some(0), |place| grid.place(place))?).collect();
        let cover = query.cover.as_ref().filter(|_| !case.is_of_fields());
        let cover = cover.map_or(Some(0), |place| grid.place(place))?;
        assert!(visits.len() < u16::BITS as usize);
        let picks_up = !(query.no_pickup && (case.is_field_to_goal() || case.is_corridor()));
        let gifts = grid.select(|at| picks_up && !at.terrain.blocked && at.terrain.gives.is_some());
        let periods: Vec<u32> =
            case.walkable().filter_map(|at| Some(at.schedule?.period)).collect();
        let shared = |ticks: &u32| periods.iter().all(|&period| ticks.is_multiple_of(period));
        let cycle = (1..=256).find(shared).expect("short periods").into();
        assert!(gifts.count_ones() as usize <= MAX_GIFTS);
        let (gifts, queue, settled) =
            (members(gifts).collect(), BinaryHeap::new(), FxHashMap::default());
        let (earlier, first_move) = Default::default();
        let mut explorer = Self {
            grid,
            query,
            stops,
            stop_is_position: false,
            visits,
            cover,
            may_end_sliding: false,
            gifts,
            picks_up,
            cycle,
            earlier,
            first_move,
            queue,
            settled,
        };
        if let Some(end) = explorer.moments_so_far().and_then(|mut moments| moments.pop()) {
            explorer.earlier = (end.effort, end.time);
        }
        Some(explorer)
    }

    /// Leaves only the first few stops to be made, and nothing to visit or cover. What is passed
    /// in a slide then counts as an end.
    pub fn keep_stops(&mut self, count: usize) {
        self.stops.truncate(count);
        self.visits.clear();
        (self.cover, self.may_end_sliding) = (0, true);
    }

    /// Makes one square the only stop.
    pub fn stop_on(&mut self, square: usize) {
        (self.stops, self.stop_is_position) = (vec![1 << square], true);
    }

    /// Whether a plan may begin on one of these squares.
    pub fn can_start(&self, starts: Squares) -> bool {
        members(starts).any(|square| self.begin(square).is_some())
    }

    /// For each square, the plans that make every stop and end there. Those that a plan to one of
    /// `goals` beats or equals may be left out.
    pub fn explore(&mut self, starts: Squares, goals: Squares) -> Vec<Front> {
        let mut fronts = vec![Front::default(); self.grid.squares.len()];
        self.search(starts, goals, |square, pair| fronts[square].add(pair));
        fronts
    }

    /// The plans that end on one of `goals`, and whose first move is to `first_move`, if given.
    pub fn reach(
        &mut self,
        starts: Squares,
        first_move: Option<FirstMove<'a>>,
        goals: Squares,
    ) -> Front {
        let mut front = Front::default();
        self.first_move = first_move;
        self.search(starts, goals, |square, pair| {
            if goals >> square & 1 == 1 {
                front.add(pair);
            }
        });
        self.first_move = None;
        front
    }

    fn search(
        &mut self,
        starts: Squares,
        goals: Squares,
        mut found: impl FnMut(usize, (u64, Time)),
    ) {
        self.settled.clear();
        members(starts).for_each(|square| self.push(self.begin(square)));
        let mut effort_to_goal = u64::MAX;
        while let Some(Reverse((time, effort, state))) = self.queue.pop() {
            let least = self.settled.entry(state).or_insert(u64::MAX);
            if effort >= effort_to_goal.min(*least) {
                continue;
            }
            *least = effort;
            let square = usize::from(state.square);
            if self.is_complete(state) {
                found(square, (effort, time));
                if goals >> square & 1 == 1 {
                    effort_to_goal = effort;
                }
            }
            for next in self.successors(Moment { time, effort, state }) {
                self.push(Some(next));
            }
        }
    }

    /// Whether only the goal is left.
    pub(super) fn is_complete(&self, state: State) -> bool {
        usize::from(state.stops_made) == self.stops.len()
            && state.visited.count_ones() as usize == self.visits.len()
            && !state.bound_to_move
            && (state.slide.is_none() || self.may_end_sliding)
            && members(self.cover).all(|square| state.blocks.has(square))
    }

    pub(super) fn successors(&self, now: Moment) -> Vec<Moment> {
        let square = &self.grid.squares[usize::from(now.state.square)];
        let steps = square.neighbours.iter().map(|&(next, factor)| self.step(now, next, factor));
        let steps = steps.chain(square.leaps.iter().map(|&leap| self.leap(now, leap)));
        let jumps = square.jumps.iter().map(|&(next, link)| self.jump(now, next, link));
        let blows = square.blows.iter().map(|&(blow, angle)| self.strike(now, blow, angle));
        let wait = (self.cycle > 1).then(|| self.stay(now, 1.0));
        steps.chain(jumps).chain(blows).chain(wait).flatten().collect()
    }

    /// Each moment of a plan that begins at this one, unless it breaks a rule.
    pub(super) fn follow(&self, first: Moment, plan: &Plan) -> Option<Vec<Moment>> {
        let (grid, mut moments) = (self.grid, vec![first]);
        for action in plan.actions() {
            let now = *moments.last()?;
            let square = &grid.squares[usize::from(now.state.square)];
            let neighbour =
                |cell| square.neighbours.iter().find(|it| Some(it.0) == grid.index(cell));
            moments.push(match action {
                Action::Move(to) => match neighbour(to) {
                    Some(&(next, factor)) => self.step(now, next, factor),
                    None => {
                        let leap = square.leaps.iter().find(|it| Some(it.to) == grid.index(to));
                        self.leap(now, *leap?)
                    }
                },
                Action::Wait(ticks) => self.stay(now, ticks as f64),
                Action::Use(used) => {
                    let aim = grid.index(used.aim)?;
                    let mut users = grid.users(aim).into_iter();
                    let (_, angle) = users.find(|&(user, _)| user == now.state.square.into())?;
                    self.strike(now, grid.blow(used.tool, used.at, aim), angle)
                }
                Action::Link { link, to } => {
                    let jump = (grid.index(to)?, &grid.case.world.rules().links()[link]);
                    self.jump(now, jump.0, jump.1).filter(|_| square.jumps.contains(&jump))
                }
                _ => None,
            }?);
        }
        Some(moments)
    }

    /// Each moment of the plan that the query carries on from, if there is one.
    pub(super) fn moments_so_far(&self) -> Option<Vec<Moment>> {
        let plan = self.query.after.as_ref()?;
        let moments =
            self.start_on(self.grid.index(plan.start())?).and_then(|it| self.follow(it, plan));
        Some(moments.expect("the checker has accepted the plan"))
    }

    fn push(&mut self, moment: Option<Moment>) {
        let Some(Moment { time, effort, state }) = moment else { return };
        let (all_effort, all_time) = (self.earlier.0 + effort, self.earlier.1 + time);
        let late =
            self.query.max_time.is_some_and(|most| is_late(all_time.as_f64(), most.as_f64()));
        let dear = self.query.max_effort.is_some_and(|most| all_effort > most);
        if !late && !dear && self.settled.get(&state).is_none_or(|&least| effort < least) {
            self.queue.push(Reverse((time, effort, state)));
        }
    }

    /// The first moment of a plan from a square; or, whatever the square, of one that carries on.
    pub(super) fn begin(&self, square: usize) -> Option<Moment> {
        match self.moments_so_far() {
            Some(mut moments) => {
                Some(Moment { time: Time::default(), effort: 0, ..moments.pop()? })
            }
            None => self.start_on(square),
        }
    }

    fn start_on(&self, square: usize) -> Option<Moment> {
        let tick = self.query.depart.rem_euclid(self.cycle as i64) as u8;
        let facing = self
            .query
            .facing
            .filter(|_| self.has_turns())
            .and_then(|facing| self.grid.angle_of(facing));
        let state = State {
            tick,
            facing,
            blocks: self.grid.blocks,
            bound_to_move: self.first_move.is_some(),
            ..State::default()
        };
        self.arrive(Moment { time: Time::default(), effort: 0, state }, square)
    }

    fn step(&self, now: Moment, next: usize, factor: f64) -> Option<Moment> {
        let mut end = self.enter(now, next, factor)?;
        if self.underfoot(end.state).slippery {
            let angle = self.angle(now.state, next);
            let sliding = Moment { state: State { slide: Some(angle), ..end.state }, ..end };
            let on = self
                .grid
                .beyond(next, angle)
                .and_then(|(at, factor)| self.enter(sliding, at, factor));
            end.state.slide = on.map(|_| angle);
        }
        Some(end)
    }

    fn angle(&self, state: State, next: usize) -> Angle {
        let [from, to] = [state.square.into(), next].map(|at| self.grid.squares[at].cell);
        self.grid.angle(from, to)
    }

    /// A move, whether or not a slide follows it.
    fn enter(&self, mut now: Moment, next: usize, factor: f64) -> Option<Moment> {
        let slide = now.state.slide.take();
        if slide.is_some_and(|angle| angle != self.angle(now.state, next)) {
            return None;
        } else if now.state.blocks.has(next) && slide.is_none() {
            let before = (now.state.blocks, now.state.changes);
            (now.state.blocks, now.state.changes) =
                self.grid.push(before, next, self.angle(now.state, next))?;
            now.effort += 1;
        }
        let (there, _) = self.grid.terrain(next, now.state.changes);
        let covered = members(self.grid.squares[next].covered?);
        let time = covered.map(|at| self.grid.terrain(at, now.state.changes).1).fold(0.0, f64::max);
        if self.has_turns() {
            now = self.turn(now, self.angle(now.state, next))?;
        }
        let astray =
            std::mem::take(&mut now.state.bound_to_move) && self.first_move != Some((next, None));
        if astray
            || !self.grid.may_go(now.state.square.into(), next)
            || there.fragile && self.underfoot(now.state).fragile
        {
            return None;
        }
        let (_, left) = self.grid.terrain(now.state.square.into(), now.state.changes);
        let is_mean = self.grid.case.world.rules().step_time() == StepTime::Mean;
        let is_mean = is_mean && !self.grid.is_blocked_start(now.state.square.into());
        let time = if is_mean { (left + time) / 2.0 } else { time };
        let time = self.grid.over_slope([now.state.square.into(), next], factor, time * factor)?;
        self.end_move(now, next, slide.and(self.underfoot(now.state).slide_time).unwrap_or(time))
    }

    fn leap(&self, mut now: Moment, Leap { to, length, time }: Leap) -> Option<Moment> {
        if std::mem::take(&mut now.state.bound_to_move) && self.first_move != Some((to, None)) {
            return None;
        }
        let time = self.grid.over_slope([now.state.square.into(), to], length, time * length)?;
        self.end_move(now, to, time)
    }

    fn end_move(&self, now: Moment, next: usize, time: f64) -> Option<Moment> {
        let penalties = self.grid.squares[next].penalties.iter();
        let now = penalties.fold(now, |now, &penalty| self.later(now, penalty));
        self.arrive(self.later(now, time), next).map(|now| self.switch(now))
    }

    fn jump(&self, mut now: Moment, next: usize, link: &Link) -> Option<Moment> {
        let astray = std::mem::take(&mut now.state.bound_to_move)
            && self.first_move != Some((next, Some(link)));
        let is_avoided = self.grid.avoided & (1 << now.state.square | 1 << next) != 0;
        if astray || is_avoided || now.state.slide.is_some() || !self.meets(now.state, &link.needs)
        {
            return None;
        }
        self.arrive(self.later(now, link.time), next).map(|now| self.switch(now))
    }

    fn switch(&self, mut now: Moment) -> Moment {
        let Terrain { toggles, sets, clears, .. } = self.underfoot(now.state);
        let outcomes: [fn(u64) -> u64; 3] = [|old| (old == 0).into(), |old| old.max(1), |_| 0];
        for (item, outcome) in [toggles, sets, clears].into_iter().zip(outcomes) {
            let Some(item) = item else { continue };
            let old = self.count(now.state, item);
            if outcome(old) != old {
                let offset = outcome(old) as i64 - self.balance(now.state, item);
                now.state.switched[self.number_of(item)] = Some(offset as i8);
            }
        }
        now
    }

    fn arrive(&self, mut now: Moment, square: usize) -> Option<Moment> {
        let state = &mut now.state;
        state.square = square as u8;
        let covered = self.grid.squares[square].covered?;
        for (terrain, _) in members(covered).map(|at| self.grid.terrain(at, state.changes)) {
            let is_locked = !self.meets(*state, &terrain.needs)
                || terrain.unless.as_ref().is_some_and(|item| self.felt(*state, item) > 0)
                || state.blocks.has(square);
            if terrain.blocked || is_locked || !is_open(terrain, state.tick.into()) {
                return None;
            }
        }
        let among = |squares: &[usize]| -> u16 {
            (0..).zip(squares).map(|(bit, square)| ((covered >> square & 1) as u16) << bit).sum()
        };
        state.taken |= among(&self.gifts) as u8;
        state.visited |= among(&self.visits);
        let stood_on = if self.stop_is_position { 1 << square } else { covered };
        while self.stops.get(usize::from(state.stops_made)).is_some_and(|at| at & stood_on != 0) {
            state.stops_made += 1;
        }
        Some(now)
    }

    fn strike(&self, mut now: Moment, blow: Blow, angle: Angle) -> Option<Moment> {
        let tool = &self.grid.tools[blow.tool];
        now.state.changes = now.state.changes.after(blow)?;
        let worn_out = tool.limit == Some(now.state.uses[blow.tool].into());
        let is_empty = tool.spends.as_ref().is_some_and(|item| self.count(now.state, item) == 0);
        if worn_out || is_empty || !self.meets(now.state, &tool.needs) {
            return None;
        }
        let is_counted = tool.limit.is_some() || tool.spends.is_some() || tool.gives.is_some();
        now.state.uses[blow.tool] += u8::from(is_counted);
        now.effort += u64::from(tool.effort);
        self.stay(self.turn(now, angle)?, tool.time)
    }

    fn has_turns(&self) -> bool {
        self.grid.case.world.rules().turn_time() > 0.0
    }

    fn turn(&self, mut now: Moment, angle: Angle) -> Option<Moment> {
        match self.has_turns().then(|| now.state.facing.replace(angle)).flatten() {
            Some(facing) => self.stay(now, self.grid.turn_time(facing, angle)),
            None => Some(now),
        }
    }

    fn stay(&self, now: Moment, time: f64) -> Option<Moment> {
        let (terrain, tick) = (self.underfoot(now.state), i64::from(now.state.tick));
        let mut ticks = tick..=tick + self.cycle.min(time as u64) as i64;
        (now.state.slide.is_none() && ticks.all(|tick| is_open(terrain, tick)))
            .then(|| self.later(now, time))
    }

    fn later(&self, mut now: Moment, time: f64) -> Moment {
        now.time = now.time + time.into();
        if self.cycle > 1 {
            now.state.tick = ((u64::from(now.state.tick) + time as u64) % self.cycle) as u8;
        }
        now
    }

    fn underfoot(&self, state: State) -> &'a Terrain {
        self.grid.terrain(state.square.into(), state.changes).0
    }

    fn meets(&self, state: State, needs: &Option<Needs>) -> bool {
        needs
            .iter()
            .flat_map(Needs::iter)
            .all(|(item, least)| self.felt(state, item) >= least.into())
    }

    /// The count of an item, with the plates that press it.
    fn felt(&self, state: State, item: &str) -> u64 {
        let presses = |&at: &usize| self.grid.squares[at].terrain.presses.as_deref() == Some(item);
        self.count(state, item) + state.blocks.iter().filter(presses).count() as u64
    }

    fn count(&self, state: State, item: &str) -> u64 {
        let is_switched = state.switched != [None; MAX_SWITCHED];
        let offset = is_switched.then(|| state.switched[self.number_of(item)]).flatten();
        let held = || self.query.holding.get(item).map_or(0, |&count| i64::from(count));
        (offset.map_or_else(held, i64::from) + self.balance(state, item)) as u64
    }

    fn number_of(&self, item: &str) -> usize {
        let mut items = self.grid.case.world.rules().items().iter();
        items.position(|other| other == item).expect("an item of the rules")
    }

    /// How many of an item were gained, less those spent.
    fn balance(&self, state: State, item: &str) -> i64 {
        let gives = |gift: usize| self.grid.squares[self.gifts[gift]].terrain.gives.as_deref();
        let found = members(state.taken.into()).filter(|&gift| gives(gift) == Some(item)).count();
        let (mut gained, mut spent) = (found as u64, 0);
        for (tool, uses) in self.grid.tools.iter().zip(state.uses.map(u64::from)) {
            gained += if self.picks_up && tool.gives.as_deref() == Some(item) { uses } else { 0 };
            spent += if tool.spends.as_deref() == Some(item) { uses } else { 0 };
        }
        gained as i64 - spent as i64
    }
}

fn is_open(terrain: &Terrain, tick: i64) -> bool {
    terrain.schedule.is_none_or(|schedule| {
        (tick - schedule.phase).rem_euclid(schedule.period.into()) < schedule.open.into()
    })
}
