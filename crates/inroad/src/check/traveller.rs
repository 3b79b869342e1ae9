//! One moment of a plan, and the rules for each action.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{Fault, FaultKind, Rejection, require};
use super::map_state::MapState;
use super::move_time::move_time;
use super::place_test::PlaceTest;
use super::replay::{Push, Situation};
use super::total::Total;
use super::turns::{compass, notches};
use crate::model::{Action, Cell, Compass, Needs, Query, Side, Terrain, Use, World};

pub(super) struct Traveller<'a> {
    world: &'a World,
    query: &'a Query,
    pub map: MapState<'a>,
    pub cell: Cell,
    pub facing: Option<Compass>,
    /// The cell that it must move to next, while it slides.
    slide: Option<Cell>,
    pub blocks: BTreeSet<Cell>,
    pub pushes: Vec<Push>,
    /// The cells that must hold a block at the end.
    pub cover: Vec<Cell>,
    pub effort: u64,
    pub time: Total,
    /// The measures of the plan that this one carries on from.
    pub earlier: (u64, Total),
    /// For each tool, its uses so far.
    uses: Vec<u32>,
    pub items: FxHashMap<&'a str, u64>,
    /// The cells that have given their item.
    emptied: FxHashSet<Cell>,
    waypoints: Vec<PlaceTest<'a>>,
    waypoints_made: usize,
    /// Each place where a move that ends on it takes longer, and by how much.
    pub penalties: Vec<(PlaceTest<'a>, f64)>,
    pub unvisited: BTreeSet<Cell>,
    /// The ends of each link that has been named.
    links: FxHashMap<usize, (Vec<Cell>, Vec<Cell>)>,
}

impl<'a> Traveller<'a> {
    pub fn new(
        world: &'a World,
        query: &'a Query,
        map: MapState<'a>,
        waypoints: Vec<PlaceTest<'a>>,
        cell: Cell,
    ) -> Self {
        Self {
            world,
            query,
            map,
            cell,
            facing: query.facing,
            slide: None,
            blocks: BTreeSet::new(),
            pushes: Vec::new(),
            cover: Vec::new(),
            effort: 0,
            time: Total::default(),
            earlier: Default::default(),
            uses: vec![0; world.rules().tools().len()],
            items: query.holding.iter().map(|(item, &count)| (&**item, count.into())).collect(),
            emptied: FxHashSet::default(),
            waypoints,
            waypoints_made: 0,
            penalties: Vec::new(),
            unvisited: BTreeSet::new(),
            links: FxHashMap::default(),
        }
    }

    pub fn look_up_link(&mut self, action: Action) -> Result<(), Rejection> {
        if let Action::Link { link: id, .. } = action
            && let Some(link) = self.world.rules().links().get(id)
            && let Entry::Vacant(entry) = self.links.entry(id)
        {
            entry.insert(self.map.sight.link_ends(link)?);
        }
        Ok(())
    }

    pub fn act(&mut self, action: Action, index: usize) -> Result<(), Fault> {
        if self.slide.is_none_or(|next| action != Action::Move(next)) {
            self.stand_still()?;
        }
        match action {
            Action::Move(to) => self.step(to, index)?,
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

    /// Requires that it does not slide.
    fn stand_still(&self) -> Result<(), Fault> {
        let Some(next) = self.slide else { return Ok(()) };
        let (from, to) = (self.world.label(self.cell), self.world.label(next));
        Err(Fault::new(FaultKind::Sliding, self.cell, format!("it slides on from {from} to {to}")))
    }

    fn step(&mut self, to: Cell, index: usize) -> Result<(), Fault> {
        let from = self.cell;
        self.map.leads_to(from, to)?;
        self.turn(from, to)?;
        self.time = self.time_after_move(to, self.slide.is_some())?;
        if self.blocks.contains(&to) {
            self.push(to, index)?;
        }
        self.cell = to;
        self.arrive()?;
        self.work_switch();
        self.slide = self.next_slide();
        Ok(())
    }

    /// The time once a move is made, if the terrains of its two cells allow it.
    pub fn time_after_move(&self, to: Cell, is_slide: bool) -> Result<Total, Fault> {
        let (from, mut total) = (self.cell, self.time);
        self.map.leads_to(from, to)?;
        let ((here, left), (there, entered)) = (self.map.walkable(from)?, self.map.walkable(to)?);
        require!(
            !(here.fragile && there.fragile),
            Fragile,
            to,
            "{from} and {to} are both fragile",
            from = self.world.label(from),
            to = self.world.label(to)
        );

        let (east, south) = self.map.sight.offset(from, to);
        for side in Side::of_step(east, south) {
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
        let mut entered = entered;
        for cell in self.map.sight.covered(to).skip(1) {
            entered = entered.max(self.map.walkable(cell)?.1);
        }
        let left = if self.map.is_blocked_start(from) { entered } else { left };
        let walked = move_time(&self.map, (from, left), (to, entered))?;
        total.add(here.slide_time.filter(|_| is_slide).unwrap_or(walked))?;
        for (place, time) in &self.penalties {
            if self.map.sight.covered(to).any(|cell| place.contains(cell)) {
                total.add(*time)?;
            }
        }
        Ok(total)
    }

    /// The direction that it faces, if turns take time.
    pub fn shown_facing(&self) -> Option<Option<Compass>> {
        (self.map.sight.turn_time > 0.0).then_some(self.facing)
    }

    /// Turns to face the way from a cell to one of its neighbours.
    fn turn(&mut self, from: Cell, to: Cell) -> Result<(), Fault> {
        let (sight, direction) = (self.map.sight, compass(self.map.sight, from, to));
        if let Some(facing) = self.facing.replace(direction).filter(|_| sight.turn_time > 0.0) {
            let time = sight.turn_time * notches(sight, facing, direction) as f64;
            self.stay(time as u64)?;
            self.time.add(time)?;
        }
        Ok(())
    }

    fn take_link(&mut self, id: usize, to: Cell) -> Result<(), Fault> {
        let from = self.cell;
        require!(self.links.contains_key(&id), UnknownLink, from, "no link has the id {id}");
        let (link, (near, far)) = (&self.world.rules().links()[id], &self.links[&id]);
        if let Some(unit) = self.map.sight.lacks_link(link) {
            let message = format!("the unit {:?} may not take {:?}", unit.name, link.name);
            return Err(Fault::new(FaultKind::NotForUnit, from, message));
        }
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
        self.meet(&link.needs, from, || format!("{name:?}"))?;
        self.time.add(link.time)?;
        self.cell = to;
        self.arrive()?;
        self.work_switch();
        Ok(())
    }

    pub fn arrive(&mut self) -> Result<(), Fault> {
        let (sight, position) = (self.map.sight, self.cell);
        self.stay(0)?;
        // No cell's item opens another that is entered at the same time.
        sight.covered(position).try_for_each(|cell| self.may_enter(cell))?;
        for cell in sight.covered(position) {
            if let Some(item) = &self.map.walkable(cell)?.0.gives
                && self.emptied.insert(cell)
            {
                *self.items.entry(item).or_default() += 1;
            }
            self.unvisited.remove(&cell);
        }
        let is_made =
            |waypoint: &&PlaceTest| sight.covered(position).any(|at| waypoint.contains(at));
        self.waypoints_made +=
            self.waypoints[self.waypoints_made..].iter().take_while(is_made).count();
        Ok(())
    }

    /// Requires the items that a cell, a link or a tool needs. `who` names that.
    pub fn meet(
        &self,
        needs: &Option<Needs>,
        cell: Cell,
        who: impl Fn() -> String,
    ) -> Result<(), Fault> {
        for (item, least) in needs.iter().flat_map(Needs::iter) {
            let held = self.count(item);
            let is_met = held >= u64::from(least);
            require!(
                is_met || least > 1,
                Locked,
                cell,
                "{} needs {item:?}, and none is held",
                who()
            );
            require!(
                is_met,
                Locked,
                cell,
                "{} needs {least} of {item:?}, and the count held is {held}",
                who()
            );
        }
        Ok(())
    }

    /// Requires the cell stood on to be open now, and for `ticks` more.
    fn stay(&self, ticks: u64) -> Result<(), Fault> {
        self.stay_from(self.cell, self.time, ticks)
    }

    /// The same for any cell, from another time of the plan.
    pub fn stay_from(&self, cell: Cell, time: Total, ticks: u64) -> Result<(), Fault> {
        let now = i128::from(self.query.depart)
            + i128::from(self.earlier.1.ticks())
            + i128::from(time.ticks());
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
        self.meet(&tool.needs, aim, || format!("{name:?}"))?;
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
        if let Some(item) = &tool.gives {
            *self.items.entry(item).or_default() += 1;
        }
        self.turn(self.map.hand(self.cell, aim)?, aim)?;
        self.stay(tool.time as u64)?;
        self.uses[used.tool] += 1;
        self.effort += u64::from(tool.effort);
        self.time.add(tool.time)
    }

    fn holds(&self, item: &str) -> bool {
        self.items.get(item).is_some_and(|&count| count > 0)
    }

    fn keep_budgets(&self) -> Result<(), Fault> {
        let (cell, effort) = (self.cell, self.earlier.0 + self.effort);
        let time = self.earlier.1.plus(self.time)?;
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

    /// Lets the measures of another plan begin here.
    pub fn hand_over(&mut self) {
        self.earlier = (std::mem::take(&mut self.effort), std::mem::take(&mut self.time));
    }

    /// What it has come to, once it has been handed over.
    pub fn into_situation(self, has_finished: bool) -> Situation {
        let mut emptied = Vec::from_iter(self.emptied);
        emptied.sort_unstable();
        Situation {
            cell: self.cell,
            facing: self.facing,
            is_sliding: self.slide.is_some(),
            blocks: self.blocks.into_iter().collect(),
            effort: self.earlier.0,
            time: self.earlier.1.cost(),
            uses: self.uses,
            items: self.items.into_iter().map(|(item, count)| (item.to_owned(), count)).collect(),
            emptied,
            changes: self.map.changes,
            waypoints_made: self.waypoints_made,
            unvisited: self.unvisited.into_iter().collect(),
            has_finished,
        }
    }

    /// How many items it has picked up, how many stops it has made, and how many visits are left.
    pub fn errands_done(&self) -> [usize; 3] {
        [self.emptied.len(), self.waypoints_made, self.unvisited.len()]
    }

    pub fn has_finished(&self, goal: &PlaceTest) -> bool {
        self.waypoints_made == self.waypoints.len()
            && self.unvisited.is_empty()
            && self.slide.is_none()
            && self.cover.iter().all(|cell| self.blocks.contains(cell))
            && self.is_near(goal)
    }

    fn is_near(&self, goal: &PlaceTest) -> bool {
        let sight = self.map.sight;
        sight.covered(self.cell).any(|cell| goal.is_within(self.query.within, cell, sight))
    }

    pub fn finish(&self, goal: &PlaceTest) -> Result<(), Fault> {
        let Self { cell, waypoints_made: made, .. } = *self;
        require!(
            made == self.waypoints.len(),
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
        self.stand_still()?;
        if let Some(&bare) = self.cover.iter().find(|cell| !self.blocks.contains(cell)) {
            let message =
                format!("it leaves no block on {}, a cell of `cover`", self.world.label(bare));
            return Err(Fault::new(FaultKind::MissedCover, bare, message));
        }
        let within = self.query.within;
        let miss = if within > 0.0 { format!("not within {within} of a") } else { "no".into() };
        require!(
            self.is_near(goal),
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
