//! The entry point: it owns the memory that queries reuse, and chooses their engines.

mod batch;
mod connect;
mod dispatch;
mod field;
mod field_route;
pub(crate) mod field_search;
mod field_threads;
mod legs;
mod modes;
mod outset;
mod places;
mod prepare;
mod probe;
mod relax;
mod route;
mod row;
mod seal;
pub(crate) mod slices;
mod softlock;
mod table;
mod threads;
mod tie_break;
mod why_not;

use std::fmt;
use std::sync::Arc;

use crate::check;
use crate::engine::report::{Engine, Progress, Stage};
use crate::engine::strategy::{Context, Observer};
use crate::graph::{BucketSearch, Landmarks};
use crate::model::{
    Answer, Connection, Direction, Error, Field, Matrix, Plan, Query, Question, Route, Status,
    Tradeoffs, World,
};
use crate::runtime::{Limits, Meter, ShareObserver};
use crate::task::WalkSearch;
use dispatch::Dispatcher;
use fearless_simd::Level;
use outset::Outset;
use row::Row;
use table::table;

/// Answers questions about worlds.
///
/// Keep one for each thread: it reuses its memory, so that a short query on a huge map costs what
/// it visits. It may serve any number of worlds, edited or not. The tables that it works out for a
/// world belong to that world, so asking about several in turn loses nothing.
///
/// Those tables change no status and no cost, but may change which of several equal plans a long
/// route gives. So the peers of a game in lockstep get the same plans if they make the same calls on
/// a world, with one planner each. Timing, threads and the processor change nothing.
pub struct Planner {
    limits: Limits,
    level: Level,
    disabled: Vec<Engine>,
    observer: Option<Observer>,
    field_observer: Option<ShareObserver>,
    stages: Vec<Stage>,
    table: Vec<Row>,
    walk_search: WalkSearch,
    buckets: Box<BucketSearch>,
    /// The memory of the latest search in slices, for the next one.
    spare_search: Option<Box<BucketSearch>>,
    landmarks: Landmarks,
    /// The most threads for one query, or 0 for one on each core.
    threads: usize,
    /// The planners of the other threads, which keep their memory too.
    helpers: Vec<Self>,
}

impl Planner {
    /// A planner with the default [`Limits`]. Its memory grows with the queries that it is asked.
    pub fn new() -> Self {
        Self {
            limits: Limits::new(),
            level: Level::new(),
            disabled: Vec::new(),
            observer: None,
            field_observer: None,
            stages: Vec::new(),
            table: table(),
            walk_search: WalkSearch::default(),
            buckets: Box::default(),
            spare_search: None,
            landmarks: Landmarks::default(),
            threads: 0,
            helpers: Vec::new(),
        }
    }

    /// Sets what each later query may spend.
    pub fn set_limits(&mut self, limits: Limits) -> &mut Self {
        self.limits = limits;
        self
    }

    /// Calls `observer` now and then during a hard search for a route or a network, with the cost
    /// of the best answer so far and its bound.
    pub fn set_progress(&mut self, observer: impl FnMut(Progress) + Send + 'static) -> &mut Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Calls `observer` now and then while a large field or matrix is worked out, with an estimate
    /// of the share that is done, which rises from 0 to at most 1.
    pub fn set_field_progress(
        &mut self,
        observer: impl Fn(f64) + Send + Sync + 'static,
    ) -> &mut Self {
        self.field_observer = Some(Arc::new(observer));
        self
    }

    /// Sets whether to search with only the instructions that every processor of the target has,
    /// and none chosen at run time. The answers are the same.
    pub fn set_portable(&mut self, portable: bool) -> &mut Self {
        self.level = if portable { Level::baseline() } else { Level::new() };
        self
    }

    /// Turns these engines off and all others on, to test or measure one against another.
    #[doc(hidden)] // For the project's own tests.
    pub fn set_disabled(&mut self, engines: &[Engine]) -> &mut Self {
        self.disabled = engines.to_vec();
        self
    }

    /// The engines that the latest query ran, and why.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The best plan from the start, past the waypoints, to the goal.
    ///
    /// With one-cell tools, or wide ones by effort, and no items, waypoints or touching schedules, the
    /// time is about linear in the cells visited and the answer is always proven. Other mixes are
    /// hard in general, and are searched until a [limit](Limits) is met. Unless effort alone counts,
    /// a wide tool multiplies the time by the cells of its footprint.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// // The hole is still there on the way back.
    /// let world = World::from_text("S#G", Rules::builtin().breaking(1, 1, Some(1)).build()?)?;
    /// let route = Planner::new().route(&world, &Query::new().via('G').goal('S'))?;
    /// assert_eq!(route.plan.unwrap().time(), 4);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a place has no cell, no start cell can be stood on, a number in the query is out of
    /// range, the world has a schedule and times that are not whole, or the plan to carry on
    /// [`after`](Query::after) breaks a rule.
    pub fn route(&mut self, world: &World, query: &Query) -> Result<Route, Error> {
        let mut dispatcher = self.route_dispatcher();
        if let Err(stop) = dispatcher.charge_places(world, query, Question::Route) {
            return Ok(Route { stopped: Some(stop), ..Route::new(Status::Unknown) });
        }
        let outset = Outset::new(world, query, Question::Route)?;
        let route = route::route(&mut dispatcher, &outset.task()?);
        debug_assert_valid(&route.plan, |plan| check::plan(world, query, plan));
        let nearest = route.nearest.iter().flat_map(|route| &route.plan);
        debug_assert_valid(nearest, |plan| check::partial_plan(world, query, plan));
        Ok(route)
    }

    /// One plan for each pair of effort and time that no plan beats. It costs about one
    /// [`route`](Self::route) for each of them.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("S+G\n...", Rules::default())?;
    /// let plans = Planner::new().tradeoffs(&world, &Query::new())?.plans;
    /// let pairs: Vec<_> = plans.iter().map(|plan| (plan.effort(), plan.time().as_f64())).collect();
    /// assert_eq!(pairs, [(0, 4.0), (1, 2.0)]);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn tradeoffs(&mut self, world: &World, query: &Query) -> Result<Tradeoffs, Error> {
        let mut dispatcher = self.dispatcher();
        if let Err(stop) = dispatcher.charge_places(world, query, Question::Tradeoffs) {
            return Ok(Tradeoffs { stopped: Some(stop), ..Tradeoffs::new(Status::Unknown) });
        }
        let outset = Outset::new(world, query, Question::Tradeoffs)?;
        let tradeoffs = route::tradeoffs(&mut dispatcher, &outset.task()?);
        debug_assert_valid(&tradeoffs.plans, |plan| check::plan(world, query, plan));
        Ok(tradeoffs)
    }

    /// For each cell, the measure of the best plan from the start to there, or from there to the
    /// goal. It costs as much as a [`route`](Self::route) that visits the whole map.
    ///
    /// ```
    /// use inroad::{Cell, Direction, Planner, Query, Rules, World};
    ///
    /// let world = World::from_text(".5G", Rules::default())?;
    /// let field = Planner::new().field(&world, &Query::new().direction(Direction::To).flow(true))?;
    /// assert_eq!(field.get((0, 0)), Some(6.into()));
    /// assert_eq!(field.next_step((0, 0)), Some(Cell::new(1, 0)));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route); also if there are two measures, or if a field to the goal
    /// meets schedules, or items that `holding` does not settle. A corridor, which is the direction
    /// [`Through`](crate::Direction::Through), also refuses tools.
    pub fn field(&mut self, world: &World, query: &Query) -> Result<Field, Error> {
        if query.direction == Direction::Through {
            return self.corridor(world, query);
        }
        let mut dispatcher = self.field_dispatcher();
        if let Err(stop) = dispatcher.charge_places(world, query, Question::Field) {
            return Ok(field::unknown(world, query, stop));
        }
        field::field(&mut dispatcher, &Outset::new(world, query, Question::Field)?.view, query)
    }

    /// The measure of the best plan from each of [`Query::points`] to each other. It costs one
    /// [`field`](Self::field) for each point, as far as the farthest of the others.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("$.5$", Rules::default())?;
    /// let matrix = Planner::new().matrix(&world, &Query::new().points([(0, 0), (2, 0)]))?;
    /// assert_eq!((matrix.rows[0][1], matrix.rows[1][0]), (Some(6.into()), Some(2.into())));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for a field from the start; also if no plan can begin on one of the points, or if they are
    /// more than [`MAX_POINTS`](crate::MAX_POINTS).
    pub fn matrix(&mut self, world: &World, query: &Query) -> Result<Matrix, Error> {
        self.matrix_by_rows(world, query)
    }

    /// The cheapest network that joins every cell of [`Query::join`].
    ///
    /// With one-cell tools and up to three groups of cells it takes about linear time. Beyond that
    /// the problem is NP-hard: a good network and a bound come first, then a search for the proof
    /// until a [limit](Limits) stops it.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("$+.+$\n**+**\n**$**", Rules::default())?;
    /// let network = Planner::new().connect(&world, &Query::new())?.network.unwrap();
    /// assert_eq!(network.effort(), 3);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `join` has no cell, or one that is not plain. Networks are not defined for limits, items
    /// or octile moves, nor for wide tools when the measure is time.
    pub fn connect(&mut self, world: &World, query: &Query) -> Result<Connection, Error> {
        connect::connect(&mut self.dispatcher(), world, query)
    }

    /// Calls the method that answers `question`, at that method's cost.
    ///
    /// # Errors
    ///
    /// As for that method.
    pub fn ask(
        &mut self,
        question: Question,
        world: &World,
        query: &Query,
    ) -> Result<Answer, Error> {
        match question {
            Question::Route => self.route(world, query).map(Answer::Route),
            Question::Tradeoffs => self.tradeoffs(world, query).map(Answer::Tradeoffs),
            Question::Field => self.field(world, query).map(Answer::Field),
            Question::Connect => self.connect(world, query).map(Answer::Connection),
            Question::Matrix => self.matrix(world, query).map(Answer::Matrix),
            Question::Softlock => self.softlock(world, query).map(Answer::Softlock),
            Question::Seal => self.seal(world, query).map(Answer::Seal),
        }
    }

    fn field_dispatcher(&mut self) -> Dispatcher<'_> {
        let observer = self.field_observer.clone();
        let mut dispatcher = self.dispatcher();
        dispatcher.context.meter.report_to(observer.as_ref());
        dispatcher
    }

    fn dispatcher(&mut self) -> Dispatcher<'_> {
        let mut dispatcher = self.route_dispatcher();
        dispatcher.context.landmarks = None;
        dispatcher
    }

    fn route_dispatcher(&mut self) -> Dispatcher<'_> {
        self.stages.clear();
        let (meter, observer) = (Meter::new(&self.limits), self.observer.as_mut());
        Dispatcher {
            context: Context {
                meter,
                level: self.level,
                observer,
                buckets: &mut self.buckets,
                arrived: None,
                landmarks: Some(&mut self.landmarks),
            },
            table: &mut self.table,
            disabled: &self.disabled,
            stages: &mut self.stages,
            walk_search: &mut self.walk_search,
        }
    }
}

fn debug_assert_valid<'p>(
    plans: impl IntoIterator<Item = &'p Plan>,
    check: impl Fn(&Plan) -> Result<check::Replay, check::Rejection>,
) {
    if cfg!(debug_assertions) {
        for plan in plans {
            if let Err(fault) = check(plan) {
                panic!("the planner made an invalid plan: {fault}\n{plan:?}");
            }
        }
    }
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("limits", &self.limits).finish_non_exhaustive()
    }
}
