//! A route that is searched a slice at a time.
//!
//! The bucket search can pause, and goes first wherever it takes the query. Its result is then lent
//! to an ordinary query, so the answer is that of one call. All other searches are run again from
//! their beginning, with twice the steps each time.

use super::outset::Outset;
use super::{Planner, route};
use crate::engine::least_time::Buckets;
use crate::graph::{BucketSearch, Ending, View};
use crate::model::{Cell, Error, Plan, Query, Question, Route, Status, Stop, World};
use crate::runtime::Meter;
use crate::task::{Feature, Task};

/// A search that edits have set back more often is run whole, since it might otherwise never end.
const MOST_SETBACKS: u32 = 8;

/// A route that is worked out over several frames, by [`Planner::advance_route`].
///
/// It owns all that it needs, so any number may be kept, and any planner may advance one.
#[derive(Debug)]
pub struct RouteSearch {
    query: Query,
    /// The revisions of the map and of its named places that the phase is true of.
    revisions: (u64, u64),
    /// How often edits have made it begin again since it was last done.
    setbacks: u32,
    phase: Phase,
    partial: Option<Plan>,
}

#[derive(Debug)]
enum Phase {
    New,
    Walking(Walking),
    Retrying(Retries),
    Done(Route),
}

/// A bucket search that has paused.
#[derive(Debug)]
struct Walking {
    search: Box<BucketSearch>,
    goal: Vec<Cell>,
    /// Whether landmarks have guided it. Those depend on the whole map.
    has_used_bounds: bool,
    /// Whether it has seen the map through a view, such as of cells to avoid.
    has_view: bool,
}

/// Saves up slices for a search that cannot pause, so that each attempt gets twice the steps of
/// the last. All of them together take less than four times the steps of one call.
#[derive(Debug, Clone, Copy, Default)]
struct Retries {
    saved: u64,
    needed: u64,
}

impl Retries {
    /// Adds a slice, and returns the steps for an attempt if one is due.
    fn allowance(&mut self, steps: u64) -> Option<u64> {
        self.saved = self.saved.saturating_add(steps.max(1));
        (self.saved >= self.needed).then(|| {
            self.needed = self.saved.saturating_mul(2);
            std::mem::take(&mut self.saved)
        })
    }
}

impl RouteSearch {
    /// A search that has not begun. The query is checked by the first slice.
    pub fn new(query: Query) -> Self {
        Self { query, revisions: (0, 0), setbacks: 0, phase: Phase::New, partial: None }
    }

    /// What it asks.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Whether the latest slice gave the final answer.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done(_))
    }

    /// The best that the latest slice knew: a valid plan from the start that ends as near to the
    /// goal as any found so far. Once the search is done, it is the answer's plan.
    ///
    /// A search with tools, links, schedules or items may have none until it has reached the goal.
    pub fn partial(&self) -> Option<&Plan> {
        match &self.phase {
            Phase::Done(route) => route.plan.as_ref(),
            _ => self.partial.as_ref(),
        }
    }
}

impl Planner {
    /// Works on a route for about so many steps, of some 10 ns each. Until the search
    /// [is done](RouteSearch::is_done), the answer is [`Unknown`](Status::Unknown) and stopped by
    /// [`Stop::Work`]. Then it is that of [`route`](Self::route), however the work was sliced.
    ///
    /// A walk from one start, for any unit and with any times, goes on where it paused. A search
    /// that needs tools, links, schedules or items cannot: it saves up its slices and is run again
    /// with twice the steps each time, so its last slice takes about as long as one call.
    ///
    /// The world may be edited between slices, and the answer is always true of the world as it is.
    /// The search begins again after an edit to a cell that it has looked at, or after any edit if
    /// [landmarks](Self::prepare) guide it or it is done. If that keeps happening, it too saves up.
    /// The planner's [limits](crate::Limits) apply to each slice, and one that is met ends the search.
    ///
    /// ```
    /// use inroad::{Planner, Query, RouteSearch, Rules, World};
    ///
    /// let world = World::from_text(&format!("S{}G", "2".repeat(500)), Rules::default())?;
    /// let (mut planner, mut search) = (Planner::new(), RouteSearch::new(Query::new()));
    /// planner.advance_route(&world, &mut search, 100)?;
    /// assert!(!search.is_done() && search.partial().unwrap().end().x >= 100);
    ///
    /// let route = planner.advance_route(&world, &mut search, 1000)?;
    /// assert_eq!(route, planner.route(&world, &Query::new())?);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn advance_route(
        &mut self,
        world: &World,
        search: &mut RouteSearch,
        steps: u64,
    ) -> Result<Route, Error> {
        let RouteSearch { query, revisions, setbacks, phase, partial } = search;
        let old_phase = std::mem::replace(phase, Phase::New);
        if let Err(stop) = self.dispatcher().charge_places(world, query, Question::Route) {
            *phase = Phase::Done(stopped_by(stop));
            return Ok(stopped_by(stop));
        }
        let outset = Outset::new(world, query, Question::Route)?;
        let (task, world) = (outset.task()?, outset.view.world);
        let old = std::mem::replace(revisions, (world.revision(), world.place_revision()));
        *phase = match old_phase {
            unchanged if old == *revisions => unchanged,
            Phase::Walking(walking) if walking.survives(&outset.view, old) => {
                Phase::Walking(walking)
            }
            outdated => {
                *partial = None;
                outdated.after_edits(setbacks)
            }
        };

        let mut slice = Slice { planner: self, task: &task, steps: steps.max(1), partial };
        *phase = match std::mem::replace(phase, Phase::New) {
            Phase::New => slice.walk(None),
            Phase::Walking(walking) => slice.walk(Some(walking)),
            Phase::Retrying(retries) => slice.retry(retries),
            done @ Phase::Done(_) => done,
        };
        Ok(match phase {
            Phase::Done(route) => route.clone(),
            _ => stopped_by(Stop::Work),
        })
    }
}

impl Phase {
    /// What follows once edits have made it untrue.
    fn after_edits(self, setbacks: &mut u32) -> Self {
        *setbacks = if matches!(self, Self::Walking(_)) { *setbacks + 1 } else { 0 };
        match self {
            Self::Retrying(retries) => Self::Retrying(retries),
            _ if *setbacks > MOST_SETBACKS => Self::Retrying(Retries::default()),
            _ => Self::New,
        }
    }
}

impl Walking {
    /// Whether the edits since some revisions have all been to cells that it has not looked at.
    fn survives(&self, view: &View, (map, places): (u64, u64)) -> bool {
        let (world, is_seen) = (view.world, |cell| self.search.has_seen(cell));
        let map_is_kept = map == world.revision()
            || !self.has_used_bounds
                && world.edits_since(map).is_some_and(|mut edits| !edits.any(is_seen));
        // The start and the goal are compared as cells, so only a view can have read a place.
        let places_are_kept = !self.has_view && view.is_plain()
            || world.place_edits_since(places).is_some_and(|mut edits| !edits.any(is_seen));
        map_is_kept && places_are_kept
    }
}

struct Slice<'s> {
    planner: &'s mut Planner,
    task: &'s Task<'s>,
    /// The steps that are left.
    steps: u64,
    partial: &'s mut Option<Plan>,
}

impl Slice<'_> {
    /// Begins the bucket search or goes on with it, if it takes the task.
    fn walk(&mut self, paused: Option<Walking>) -> Phase {
        let is_paused = paused.is_some();
        let mut walking = paused.unwrap_or_else(|| Walking {
            search: self.planner.spare_search.take().unwrap_or_default(),
            goal: Vec::new(),
            has_used_bounds: false,
            has_view: false,
        });
        let phase = match self.run(&mut walking, is_paused) {
            Ok(Ending::Paused) => return Phase::Walking(walking),
            Ok(Ending::Arrived) => {
                let mut dispatcher = self.planner.route_dispatcher();
                dispatcher.context.arrived = Some(&mut walking.search);
                Phase::Done(route::route(&mut dispatcher, self.task))
            }
            Ok(Ending::NoWay) if !self.task.has(Feature::Tools) && !self.task.query.nearest => {
                Phase::Done(Route::new(Status::Unreachable))
            }
            Ok(Ending::NoWay | Ending::Unfit) | Err(Stop::Memory) => self.retry(Retries::default()),
            Err(stop) => Phase::Done(stopped_by(stop)),
        };
        self.planner.spare_search = Some(walking.search);
        phase
    }

    fn run(&mut self, walking: &mut Walking, is_paused: bool) -> Result<Ending, Stop> {
        let Planner { limits, level, landmarks, .. } = self.planner;
        let (mut meter, level) = (Meter::new(limits), *level);
        let (meter, search) = (&mut meter, &mut walking.search);
        let widened =
            (self.task.query.within > 0.0).then(|| self.task.widened(meter)).transpose()?;
        let task = widened.as_ref().unwrap_or(self.task);
        if !Buckets::takes(task) {
            return Ok(Ending::Unfit);
        }
        let (grid, start, goal) = (&task.grid, task.sources[0], &task.targets[0]);
        let bounds = landmarks.bounds(meter, level, grid, goal, self.steps)?;
        if !(is_paused && walking.goal == goal.cells() && search.resume(grid, start)) {
            (walking.goal, walking.has_used_bounds) = (goal.cells().to_vec(), false);
            let (terms, bounds) = (Buckets::terms(task), bounds.as_ref());
            if search.begin(meter, grid, (start, goal), terms, bounds)? == Ending::Unfit {
                return Ok(Ending::Unfit);
            }
        }
        walking.has_used_bounds |= bounds.is_some();
        walking.has_view |= !grid.view.is_plain();
        let last_step = search.steps().saturating_add(self.steps);
        let ending = search.run(meter, level, (grid, goal), bounds.as_ref(), last_step)?;
        self.steps = last_step.saturating_sub(search.steps());
        if matches!(ending, Ending::Paused | Ending::NoWay) {
            let is_affordable = |plan: &Plan| grid.clock.exact(plan.time()) <= task.order.max_time;
            *self.partial = Buckets::plan(task, &search.partial_walk(meter, level, (grid, goal))?)
                .filter(is_affordable);
        }
        Ok(ending)
    }

    /// Runs the whole query again, if enough steps have been saved up.
    fn retry(&mut self, mut retries: Retries) -> Phase {
        let Some(steps) = retries.allowance(self.steps) else { return Phase::Retrying(retries) };
        let mut dispatcher = self.planner.route_dispatcher();
        dispatcher.context.meter.pause_at(steps);
        let route = route::route(&mut dispatcher, self.task);
        if !dispatcher.context.meter.has_paused() {
            return Phase::Done(route);
        }
        *self.partial = route.plan.or(self.partial.take());
        Phase::Retrying(retries)
    }
}

fn stopped_by(stop: Stop) -> Route {
    Route { stopped: Some(stop), ..Route::new(Status::Unknown) }
}
