//! The fastest plan through any cheapest tree, by branch and bound.
//!
//! The *relaxation* lets each [leg](super::legs) choose its own tree. The *restriction* gives all of
//! them the one tree that has the most of what they chose, and is a plan. Where that is slower, some
//! leg misses a use, and the search branches into the trees with that use and those without.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::forest::{Decision, Selection};
use super::graph::NodeId;
use super::itinerary::Itineraries;
use super::legs::{Clock, Ground, Leg, LegSearch, Request};
use super::purse::Purse;
use super::terminals::Terminals;
use crate::graph::{Placement, Score, Sense, Walks, Weight, item_bit};
use crate::model::{Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Inventory, Task, Traveller};

/// The most cells in all the tables that guide the legs.
const MOST_GUIDED: usize = 10 << 20;
/// A longer period has too many ticks to try each.
const LONGEST_PERIOD: u32 = 64;

/// The legs between pairs of places. One that fewer trees no longer allow still has a true bound.
type Legs = FxHashMap<(usize, usize), Rc<Leg>>;

/// The trees that keep some decisions.
#[derive(Debug, Clone, Default)]
struct Branch {
    decisions: Vec<Decision>,
    legs: Legs,
}

pub(super) struct Timing<'t> {
    task: &'t Task<'t>,
    ground: Ground<'t>,
    terminals: &'t Terminals,
    itineraries: Itineraries<'t>,
    /// For some places, the times to them with all uses made.
    guides: FxHashMap<usize, Walks>,
    /// That of all schedules, unless they are taken as open.
    period: Option<u64>,
    /// Whether any order of the places will do.
    is_hasty: bool,
    search: LegSearch,
}

impl<'t> Timing<'t> {
    pub fn new(
        meter: &mut Meter,
        task: &'t Task,
        ground: Ground<'t>,
        terminals: &'t Terminals,
        purse: Option<&Purse>,
    ) -> Result<Self, Stop> {
        let (grid, forest) = (&task.grid, ground.forest);
        let itineraries = Itineraries::new(terminals, purse, forest);
        let (mut guides, all) = (FxHashMap::default(), forest.everything());
        let is_hasty = meter.wants_any_plan() && task.order.ignores_time();
        for place in itineraries.ends().take(if is_hasty { 0 } else { MOST_GUIDED / grid.area() }) {
            let walks: &mut Walks = guides.entry(place).or_default();
            walks.reset(meter, grid, Sense::Backward)?;
            for &cell in terminals.places[place].cells.cells() {
                walks.add_source(meter, grid, cell, Weight::ZERO)?;
            }
            walks.fill(meter, grid, |edge, time| ground.extend(edge, time, &all))?;
        }
        let mut timetables = grid.terrains_in_play().filter_map(|terrain| terrain.timetable);
        let period = timetables.try_fold(1, |period, timetable| {
            timetable.common_period(period).filter(|&period| period <= LONGEST_PERIOD)
        });
        let is_timed = task.has(Feature::Schedules) && !task.uses_race_the_clock();
        let period = period.filter(|_| is_timed).map(u64::from);
        Ok(Self {
            task,
            ground,
            terminals,
            itineraries,
            guides,
            period,
            is_hasty,
            search: Default::default(),
        })
    }

    /// Offers a plan that may make any use of the forest. Returns its bound among such plans.
    pub fn follow_all(
        &mut self,
        meter: &mut Meter,
        incumbent: &mut Incumbent,
    ) -> Result<Weight, Stop> {
        let (all, mut legs) = (self.ground.forest.everything(), Legs::default());
        let Some((order, time)) = self.relax(meter, &all, &mut legs)? else {
            return Ok(Weight::INFINITE);
        };
        let followed = self.restrict(meter, &all, &order, &legs)?;
        self.offer(&followed, incumbent);
        Ok(if self.itineraries.are_few() { time } else { Weight::ZERO })
    }

    /// Improves the incumbent, and raises `least_time` to a bound on the plans of the forest's effort.
    /// Returns whether none of those is left that could beat the incumbent.
    pub fn solve(
        &mut self,
        meter: &mut Meter,
        incumbent: &mut Incumbent,
        least_time: &mut Weight,
    ) -> Result<bool, Stop> {
        let (forest, mut pending) = (self.ground.forest, vec![Branch::default()]);
        let (is_bound, mut is_first) = (self.itineraries.are_few(), true);
        while let Some(Branch { decisions, mut legs }) = pending.pop() {
            let Some(trees) = forest.select(meter, &decisions)? else { continue };
            let Some((order, time)) = self.relax(meter, &trees, &mut legs)? else { continue };
            let bound = Score { effort: forest.effort, time: time + self.time_of_uses() };
            if std::mem::take(&mut is_first) && is_bound {
                *least_time = bound.time;
            }
            let is_closed = |incumbent: &Incumbent| {
                is_bound && (incumbent.rules_out(bound) || !self.task.order.affords(bound))
            };
            if is_closed(incumbent) {
                continue;
            }
            let pairs = || order.windows(2).map(|pair| (pair[0], pair[1]));
            let permits = pairs().flat_map(|pair| &legs[&pair].permits);
            let wanted: Vec<_> = permits.map(|&permit| forest.get(permit).node).collect();
            let Some(tree) = forest.select_one(meter, &decisions, &wanted)? else { continue };
            let followed = self.restrict(meter, &tree, &order, &legs)?;
            self.offer(&followed, incumbent);
            if is_bound && incumbent.rules_out(bound) {
                continue;
            }

            let mut missed: Option<(f64, NodeId)> = None;
            for (pair, slower) in pairs().zip(followed) {
                let leg = &legs[&pair];
                if leg.clock == slower.clock && !leg.time.beats(slower.time) {
                    legs.insert(pair, slower);
                } else if let Some(miss) = self.worst_miss(leg, &slower, &tree)
                    && missed.is_none_or(|worst| miss.0 > worst.0)
                {
                    missed = Some(miss);
                }
            }
            // With no use to blame, the plan broke a rule that the legs do not know.
            let has_enough = meter.wants_any_plan() && incumbent.best().is_some();
            let Some((_, node)) = missed.filter(|_| is_bound && !has_enough) else {
                return Ok(false);
            };
            meter.tick((legs.len() + decisions.len()) as u64)?;
            for is_made in [false, true] {
                let decisions = [&decisions[..], &[Decision { node, is_made }]].concat();
                pending.push(Branch { decisions, legs: legs.clone() });
            }
        }
        Ok(true)
    }

    /// No uses that add up to the forest's effort take less time.
    fn time_of_uses(&self) -> Weight {
        let tools = self.task.grid.tools.iter();
        let most_effort = tools.clone().map(|tool| tool.effort).max().unwrap_or(1);
        let count = self.ground.forest.effort.div_ceil(most_effort) as u32;
        tools.map(|tool| tool.time).min().unwrap_or_default().times(count)
    }

    fn clock_after(&self, time: Weight) -> Option<Clock> {
        self.period.zip(time.as_whole()).map(|(period, time)| Clock { tick: time % period, period })
    }

    /// The best order of places if each leg may take any of some trees, and its time. A leg is searched
    /// only once it is in the order that seems best.
    fn relax(
        &mut self,
        meter: &mut Meter,
        trees: &Selection,
        legs: &mut Legs,
    ) -> Result<Option<(Vec<usize>, Weight)>, Stop> {
        let places = &self.terminals.places;
        loop {
            let Some(order) =
                self.itineraries.best(meter, |from, to| self.least(legs, from, to))?
            else {
                return Ok(None);
            };
            let (mut time, mut has_risen) = (Weight::ZERO, false);
            for (from, to) in order.windows(2).map(|pair| (pair[0], pair[1])) {
                let clock = self.clock_after(time).filter(|_| self.itineraries.is_fixed());
                let terminals = [places[from].terminal, places[to].terminal];
                if !legs.get(&(from, to)).is_some_and(|leg| still_holds(leg, trees, clock)) {
                    let starts = places[from].cells.cells();
                    let (end, guide) = (&places[to], self.guides.get(&to));
                    let request = Request { starts, end, guide, trees, terminals, clock };
                    let leg = self.search.find(meter, self.ground, request)?;
                    has_risen |= self.least(legs, from, to).beats(leg.time);
                    legs.insert((from, to), leg.into());
                }
                time = time + legs[&(from, to)].time;
            }
            let is_enough = !has_risen || self.is_hasty && time.is_finite();
            if is_enough || self.itineraries.is_fixed() || !self.itineraries.are_few() {
                let is_possible = time.is_finite() || !self.itineraries.are_few();
                return Ok(is_possible.then_some((order, time)));
            }
        }
    }

    /// A bound on the time of a leg.
    fn least(&self, legs: &Legs, from: usize, to: usize) -> Weight {
        let (grid, places) = (&self.task.grid, &self.terminals.places);
        match (legs.get(&(from, to)), self.guides.get(&to)) {
            (Some(leg), _) => leg.time,
            (None, Some(guide)) => {
                let times =
                    places[from].cells.cells().iter().map(|&cell| guide.distance(grid, cell));
                times.min().unwrap_or_default()
            }
            (None, None) => places[from].cells.time_to(grid, &places[to].cells),
        }
    }

    /// The legs of an order through one tree, each from where and when the last ends, up to any that
    /// has no way.
    fn restrict(
        &mut self,
        meter: &mut Meter,
        tree: &Selection,
        order: &[usize],
        relaxed: &Legs,
    ) -> Result<Vec<Rc<Leg>>, Stop> {
        let (places, mut legs) = (&self.terminals.places, Vec::new());
        let (mut starts, mut time) = (self.task.sources.clone(), Weight::ZERO);
        for (from, to) in order.windows(2).map(|pair| (pair[0], pair[1])) {
            let (mut leg, clock) = (relaxed[&(from, to)].clone(), self.clock_after(time));
            if !(still_holds(&leg, tree, clock) && starts.contains(&leg.start)) {
                let (end, guide) = (&places[to], self.guides.get(&to));
                let request =
                    Request { starts: &starts, end, guide, trees: tree, terminals: [0; 2], clock };
                leg = self.search.find(meter, self.ground, request)?.into();
            }
            starts = vec![leg.strides.last().map_or(leg.start, |stride| stride.hop.to)];
            time = time + leg.time;
            legs.push(leg);
            if !time.is_finite() {
                break;
            }
        }
        Ok(legs)
    }

    /// The use for want of which a `slower` leg through one tree loses the most on another, and how
    /// much that is between two cells that they share.
    fn worst_miss(&self, leg: &Leg, slower: &Leg, tree: &Selection) -> Option<(f64, NodeId)> {
        let times: FxHashMap<Cell, Weight> =
            slower.strides.iter().map(|stride| (stride.hop.to, stride.time)).collect();
        let is_missing = |&permit: &u32| !tree.has(permit, 0);
        let lag_at = |own: Weight, other: Weight| other.as_f64() - own.as_f64();
        let strides = leg.strides.iter().map(|stride| {
            (stride.permit, times.get(&stride.hop.to).map(|&time| lag_at(stride.time, time)))
        });
        let first = (leg.permits.first().copied(), None);
        let last = (None, Some(lag_at(leg.time, slower.time)));
        let (mut worst, mut missing, mut lag_before) = (None, None, 0.0);
        for (permit, lag) in [first].into_iter().chain(strides).chain([last]) {
            missing = missing.or(permit.filter(is_missing));
            let Some(lag) = lag else { continue };
            let loss = lag - std::mem::replace(&mut lag_before, lag);
            if let Some(permit) = missing.take()
                && worst.is_none_or(|(most, _)| loss > most)
            {
                worst = Some((loss, self.ground.forest.get(permit).node));
            }
        }
        worst
    }

    /// Gives the incumbent the plan of some legs, if that is better and keeps every rule.
    fn offer(&self, legs: &[Rc<Leg>], incumbent: &mut Incumbent) {
        let time = legs.iter().fold(self.time_of_uses(), |time, leg| time + leg.time);
        if time.is_finite()
            && !incumbent.rules_out(Score { effort: self.ground.forest.effort, time })
            && let Some(plan) = self.plan(legs)
        {
            incumbent.add(plan);
        }
    }

    fn plan(&self, legs: &[Rc<Leg>]) -> Option<Plan> {
        let Ground { graph, forest, .. } = self.ground;
        let mut traveller = Traveller::new(self.task, legs.first()?.start, 0);
        let (grid, mut inventory) = (&self.task.grid, Inventory::new(self.task, traveller.here()));
        for stride in legs.iter().flat_map(|leg| &leg.strides) {
            if !traveller.look(stride.hop.to).terrain.walkable {
                let Placement { tool, at, aim } =
                    graph.placement(forest.get(stride.permit?).node, stride.hop.to);
                inventory.pay_for(tool)?;
                traveller.use_tool(tool, at, aim)?;
            }
            let link = stride.hop.link.and_then(|id| grid.link(id));
            let needs = item_bit(link.and_then(|link| link.needs))
                | item_bit(grid.terrain(stride.hop.to).needs);
            if needs & !inventory.items() != 0 {
                return None;
            }
            inventory.pick_up(stride.hop.to);
            traveller.wait(stride.wait)?;
            traveller.hop(stride.hop, None)?;
        }
        Some(traveller.finish())
    }
}

/// Whether a leg that was the fastest through more trees is one through these.
fn still_holds(leg: &Leg, trees: &Selection, clock: Option<Clock>) -> bool {
    leg.clock == clock && leg.permits.iter().all(|&permit| trees.has(permit, 0))
}
