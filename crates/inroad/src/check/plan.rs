//! Walks a plan, one action at a time.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{Fault, FaultKind, Rejection, require};
use super::map_state::MapState;
use super::move_time::move_time;
use super::place_test::PlaceTest;
use super::replay::Replay;
use super::total::{self, Total};
use crate::model::{Action, Cell, Key, Place, Plan, Query, Question, Side, Terrain, Use, World};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    AtGoal,
    Anywhere,
}

pub(super) fn replay(
    world: &World,
    query: &Query,
    plan: &Plan,
    ending: Ending,
) -> Result<Replay, Rejection> {
    query.validate(Question::Route, world)?;
    let ring = query.has_ring(Question::Route);
    walk(world, query, ring, plan, ending).or_else(|rejection| {
        // A place with no cell fails every plan, and is the query's fault. To find one may take a
        // search of the map, which a valid plan is spared.
        for key in Key::ALL.iter().filter(|key| Question::Route.reads(key.name, query)) {
            for place in (key.get)(query).places() {
                world.resolve(place, ring, key.name)?;
            }
        }
        Err(rejection)
    })
}

fn walk(
    world: &World,
    query: &Query,
    ring: bool,
    plan: &Plan,
    ending: Ending,
) -> Result<Replay, Rejection> {
    // Every key is named, so that a new one does not compile until the checker has been given it.
    #[rustfmt::skip]
    let Query {
        start, goal, via, visit,
        // The traveller keeps these.
        within: _, max_effort: _, max_time: _, holding: _, depart: _,
        // The world that is given has no blocked start left.
        leave_blocked: _,
        // These are for fields and matrices.
        source: _, allocation: _, no_pickup: _, points: _,
        // These have no bearing on whether a plan is valid.
        nearest: _, minimize: _, direction: _, flow: _, join: _, cost_only: _,
    } = query;
    let test = |place: &Place, key| PlaceTest::new(world, place, ring, key);
    let (start, goal) = (test(start, "start")?, test(goal, "goal")?);
    let stops = via.iter().map(|stop| test(stop, "via")).collect::<Result<_, _>>()?;
    let visits = visit.as_ref().map(|place| world.resolve_visits(place, ring)).transpose()?;
    let first = plan.start();
    require!(
        start.contains(first),
        WrongStart,
        first,
        "it begins on {first}, which is no start",
        first = world.label(first)
    );

    let mut traveller = Traveller::new(world, query, MapState::new(world, ring), stops, first);
    traveller.unvisited.extend(visits.into_iter().flatten());
    traveller.arrive()?;
    let mut times = Vec::new();
    for (index, action) in plan.actions().enumerate() {
        traveller.look_up_link(action)?;
        traveller.act(action, index).map_err(|fault| fault.in_list("actions", index))?;
        times.try_reserve(1).map_err(|_| world.out_of_memory())?;
        times.push(traveller.time.cost());
    }
    if ending == Ending::AtGoal {
        traveller.finish(&goal)?;
    }
    total::verify((plan.effort(), plan.time()), traveller.effort, traveller.time)?;
    Ok(Replay { changes: traveller.map.changes, times })
}

/// One moment of a plan.
struct Traveller<'a> {
    world: &'a World,
    query: &'a Query,
    map: MapState<'a>,
    cell: Cell,
    effort: u64,
    time: Total,
    /// For each tool, its uses so far.
    uses: Vec<u32>,
    items: FxHashMap<&'a str, u64>,
    /// The cells that have given their item.
    emptied: FxHashSet<Cell>,
    stops: Vec<PlaceTest<'a>>,
    stops_made: usize,
    unvisited: BTreeSet<Cell>,
    /// The ends of each link that has been named.
    links: FxHashMap<usize, (Vec<Cell>, Vec<Cell>)>,
}

impl<'a> Traveller<'a> {
    fn new(
        world: &'a World,
        query: &'a Query,
        map: MapState<'a>,
        stops: Vec<PlaceTest<'a>>,
        cell: Cell,
    ) -> Self {
        Self {
            world,
            query,
            map,
            cell,
            effort: 0,
            time: Total::default(),
            uses: vec![0; world.rules().tools().len()],
            items: query.holding.iter().map(|(item, &count)| (&**item, count.into())).collect(),
            emptied: FxHashSet::default(),
            stops,
            stops_made: 0,
            unvisited: BTreeSet::new(),
            links: FxHashMap::default(),
        }
    }

    fn look_up_link(&mut self, action: Action) -> Result<(), Rejection> {
        if let Action::Link { link: id, .. } = action
            && let Some(link) = self.world.rules().links().get(id)
            && let Entry::Vacant(entry) = self.links.entry(id)
        {
            entry.insert(self.world.link_ends(link)?);
        }
        Ok(())
    }

    fn act(&mut self, action: Action, index: usize) -> Result<(), Fault> {
        match action {
            Action::Move(to) => self.step(to)?,
            Action::Wait(ticks) => {
                require!(ticks > 0, EmptyWait, self.cell, "a wait must last 1 tick or more");
                self.stay(ticks)?;
                self.time.add_ticks(ticks)?;
            }
            Action::Use(used) => self.use_tool(used, index)?,
            Action::Link { link, to } => self.take_link(link, to)?,
        }
        self.keep_budgets()
    }

    fn step(&mut self, to: Cell) -> Result<(), Fault> {
        let from = self.cell;
        self.map.adjoins(from, to)?;
        let ((here, left), (there, entered)) = (self.map.walkable(from)?, self.map.walkable(to)?);
        require!(
            !(here.fragile && there.fragile),
            Fragile,
            to,
            "{from} and {to} are both fragile",
            from = self.world.label(from),
            to = self.world.label(to)
        );

        for side in Side::of_step(to.x - from.x, to.y - from.y) {
            require!(
                here.exits.contains(side),
                OneWay,
                from,
                "{from} has no exit to the {side}",
                from = self.world.label(from)
            );
            require!(
                there.entries.contains(side),
                OneWay,
                to,
                "{to} cannot be entered going {side}",
                to = self.world.label(to)
            );
        }
        self.time.add(move_time(self.world.rules(), (from, left), (to, entered)))?;
        self.cell = to;
        self.arrive()
    }

    fn take_link(&mut self, id: usize, to: Cell) -> Result<(), Fault> {
        let from = self.cell;
        require!(self.links.contains_key(&id), UnknownLink, from, "no link has the id {id}");
        let (link, (near, far)) = (&self.world.rules().links()[id], &self.links[&id]);
        let joins = |&a: &Cell, &b: &Cell| {
            let ((lower, here), (upper, there)) = (self.world.locate(a), self.world.locate(b));
            near.binary_search(&a).is_ok()
                && far.binary_search(&b).is_ok()
                && (!link.next_floor || upper == lower + 1)
                && (!link.aligned || here == there)
        };
        let leads = from != to && (joins(&from, &to) || link.both_ways && joins(&to, &from));
        let name = &link.name;
        require!(
            leads,
            NotLinked,
            to,
            "{name:?} does not lead from {from} to {to}",
            from = self.world.label(from),
            to = self.world.label(to)
        );
        if let Some(item) = &link.needs {
            require!(self.holds(item), Locked, from, "{name:?} needs {item:?}, and none is held");
        }
        self.time.add(link.time)?;
        self.cell = to;
        self.arrive()
    }

    fn arrive(&mut self) -> Result<(), Fault> {
        let cell = self.cell;
        let (terrain, _) = self.map.walkable(cell)?;
        self.stay(0)?;
        if let Some(item) = &terrain.needs {
            require!(
                self.holds(item),
                Locked,
                cell,
                "{cell} needs {item:?}, and none is held",
                cell = self.world.label(cell)
            );
        }
        if let Some(item) = &terrain.gives
            && self.emptied.insert(cell)
        {
            *self.items.entry(item).or_default() += 1;
        }
        self.unvisited.remove(&cell);
        let ahead = &self.stops[self.stops_made..];
        self.stops_made += ahead.iter().take_while(|stop| stop.contains(cell)).count();
        Ok(())
    }

    /// Requires the cell stood on to be open now, and for `ticks` more.
    fn stay(&self, ticks: u64) -> Result<(), Fault> {
        let cell = self.cell;
        let now = i128::from(self.query.depart) + i128::from(self.time.ticks());
        if let Some(closed) = next_closed(self.map.walkable(cell)?.0, now) {
            let last = now + i128::from(ticks);
            require!(
                last < closed,
                Closed,
                cell,
                "{cell} is stood on at tick {closed}, when it is closed",
                cell = self.world.label(cell)
            );
        }
        Ok(())
    }

    fn use_tool(&mut self, used: Use, index: usize) -> Result<(), Fault> {
        let tool = self.map.aim(self.cell, used)?;
        let (name, aim) = (&tool.name, used.aim);
        if let Some(limit) = tool.limit {
            let made = self.uses[used.tool];
            require!(made < limit, OverLimit, aim, "{name:?} is used past its limit of {limit}");
        }
        if let Some(item) = &tool.spends {
            require!(
                self.holds(item),
                NothingToSpend,
                aim,
                "{name:?} spends {item:?}, and none is held"
            );
            *self.items.entry(item).or_default() -= 1;
        }
        self.map.apply(used, index)?;
        self.stay(tool.time as u64)?;
        self.uses[used.tool] += 1;
        self.effort += u64::from(tool.effort);
        self.time.add(tool.time)
    }

    fn holds(&self, item: &str) -> bool {
        self.items.get(item).is_some_and(|&count| count > 0)
    }

    fn keep_budgets(&self) -> Result<(), Fault> {
        let Self { cell, effort, time, .. } = *self;
        if let Some(most) = self.query.max_effort {
            require!(
                effort <= most,
                OverBudget,
                cell,
                "the effort is {effort}, and `max_effort` is {most}"
            );
        }
        if let Some(most) = self.query.max_time {
            let spent = time.cost();
            require!(
                !time.exceeds(most),
                OverBudget,
                cell,
                "the time is {spent}, and `max_time` is {most}"
            );
        }
        Ok(())
    }

    fn finish(&self, goal: &PlaceTest) -> Result<(), Fault> {
        let Self { cell, stops_made: made, .. } = *self;
        require!(
            made == self.stops.len(),
            MissedStop,
            cell,
            "it ends before it has made the stop via[{made}], {}",
            self.query.via[made]
        );
        if let Some(&missed) = self.unvisited.first() {
            let message = format!(
                "it never stands on {missed}, a cell of `visit`",
                missed = self.world.label(missed)
            );
            return Err(Fault::new(FaultKind::MissedVisit, missed, message));
        }
        let within = self.query.within;
        let miss = if within > 0.0 { format!("not within {within} of a") } else { "no".into() };
        require!(
            goal.is_within(within, cell),
            MissedGoal,
            cell,
            "it ends on {cell}, which is {miss} goal",
            cell = self.world.label(cell)
        );
        Ok(())
    }
}

/// The first tick from `now` on at which a terrain is closed, if it ever is.
fn next_closed(terrain: &Terrain, now: i128) -> Option<i128> {
    let schedule = terrain.schedule.filter(|schedule| schedule.open < schedule.period)?;
    let since_opening = (now - i128::from(schedule.phase)).rem_euclid(schedule.period.into());
    Some(now + (i128::from(schedule.open) - since_opening).max(0))
}
