//! Shares one planner's limits among many queries.

use std::time::Duration;

use crate::graph::View;
use crate::model::{Cell, Error, Query, Question, Route, Status, Stop, World};
use crate::planner::Planner;
use crate::planner::{field, route};
use crate::runtime::{Limits, Meter};
use crate::task::Task;

/// How many of the further queries may run out of work. Each gets this share of a limit that the
/// caller has set.
const SHARES: u64 = 8;
/// By default a share is so much for each cell, which is about what a verdict takes.
const SHARE_PER_CELL: u64 = 128;
/// On a map this small, even a hard query seldom needs much, so each gets a share that is ample.
const SMALL_MAP: u64 = 1024;
const AMPLE_SHARE: u64 = 25_000_000;
/// Once the shares are gone, any query gets a share divided by this.
const LATE_DIVISOR: u64 = 2;

/// A planner, lent out. It has its own limits again once this is dropped.
pub(super) struct Inquiry<'p> {
    planner: &'p mut Planner,
    limits: Limits,
    began: Option<Duration>,
    default_share: u64,
    shares_left: u64,
    /// The latest limit that left something unproven.
    pub stopped: Option<Stop>,
}

impl<'p> Inquiry<'p> {
    pub fn new(planner: &'p mut Planner, world: &World) -> Self {
        let cells = (world.width() * world.height()) as u64;
        let default_share =
            if cells > SMALL_MAP { AMPLE_SHARE.min(cells * SHARE_PER_CELL) } else { AMPLE_SHARE };
        let limits = planner.limits.clone();
        let began = limits.timeout.map(|_| limits.now());
        Self { planner, limits, began, default_share, shares_left: SHARES, stopped: None }
    }

    /// The status of the route itself, under the full limits.
    pub fn verdict(&mut self, view: &View, query: &Query) -> Result<Status, Error> {
        Ok(self.route_under(Limits { any_plan: true, ..self.remaining() }, view, query)?.status)
    }

    /// A route whose plan need not be the best.
    pub fn any_route(&mut self, view: &View, query: &Query) -> Result<Route, Error> {
        let route = self.route_under(Limits { any_plan: true, ..self.share() }, view, query)?;
        if route.status == Status::Unknown {
            self.note(route.stopped);
        }
        Ok(route)
    }

    /// Whether it is proven that no plan comes to the goal, not even in passing.
    pub fn never_passes(&mut self, view: &View, query: &Query) -> Result<bool, Error> {
        let mut task = Task::new(view, query, Question::Route)?;
        task.may_end_sliding = true;
        self.planner.limits = Limits { any_plan: true, ..self.share() };
        let route = route::route(&mut self.planner.dispatcher(), &task);
        self.note(route.stopped.filter(|_| route.status == Status::Unknown));
        Ok(route.status == Status::Unreachable)
    }

    pub fn best_route(&mut self, view: &View, query: &Query) -> Result<Route, Error> {
        let route = self.route_under(self.share(), view, query)?;
        self.note(route.stopped);
        Ok(route)
    }

    /// The cells that a plan is known to end on or to pass, and whether those are all.
    pub fn reachable(&mut self, task: &Task) -> (Vec<Cell>, bool) {
        let task = &task.derive(|task| task.may_end_sliding = true);
        self.planner.limits = self.share();
        let mut cells = Vec::new();
        let stopped = field::reachable(&mut self.planner.dispatcher(), task, &mut cells).err();
        self.note(stopped);
        (cells, stopped.is_none())
    }

    /// Whether the caller wants no more queries made.
    pub fn is_over(&mut self) -> bool {
        let cancelled = self.limits.cancelled.as_ref().is_some_and(|cancelled| cancelled());
        let late = self.remaining().timeout.is_some_and(|left| left.is_zero());
        self.note(cancelled.then_some(Stop::Cancelled).or(late.then_some(Stop::Timeout)));
        cancelled || late
    }

    /// A meter for a search that is no query.
    pub fn meter(&self) -> Meter {
        Meter::new(&self.remaining())
    }

    fn route_under(&mut self, limits: Limits, view: &View, query: &Query) -> Result<Route, Error> {
        let task = Task::new(view, query, Question::Route)?;
        Ok(route::route(&mut self.planner.set_limits(limits).dispatcher(), &task))
    }

    pub fn note(&mut self, stopped: Option<Stop>) {
        self.stopped = stopped.or(self.stopped);
        if stopped == Some(Stop::Work) {
            self.shares_left = self.shares_left.saturating_sub(1);
        }
    }

    fn remaining(&self) -> Limits {
        let clock = self.limits.timeout.zip(self.began);
        let timeout = clock.map(|(timeout, began)| {
            timeout.saturating_sub(self.limits.now().saturating_sub(began))
        });
        Limits { timeout, ..self.limits.clone() }
    }

    /// The limits of one further query: a hard one must leave something for the others.
    fn share(&self) -> Limits {
        let Limits { work, timeout, .. } = self.remaining();
        let share =
            work.map(|work| work / SHARES).or(timeout.is_none().then_some(self.default_share));
        let work =
            if self.shares_left == 0 { share.map(|share| share / LATE_DIVISOR) } else { share };
        Limits { work, timeout: timeout.map(|left| left / 2), ..self.limits.clone() }
    }
}

impl Drop for Inquiry<'_> {
    fn drop(&mut self) {
        self.planner.limits = std::mem::take(&mut self.limits);
    }
}
