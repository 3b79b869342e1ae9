//! `route` and `tradeoffs`.

use super::dispatch::Dispatcher;
use super::tie_break::break_tie;
use super::{field, legs};
use crate::graph::{Targets, Weight};
use crate::model::{
    Cost, Measure, Objective, Plan, Query, Route, Status, Stop, TOLERANCE, Tradeoffs,
};
use crate::task::{Feature, Incumbent, Task, with_line};

pub(super) fn route(dispatcher: &mut Dispatcher, task: &Task) -> Route {
    let mut route = Search::run(dispatcher, task).into_route(dispatcher, task);
    if task.query.nearest && route.status == Status::Unreachable {
        dispatcher.context.landmarks = None;
        let search = match toward_nearest(dispatcher, task) {
            Ok(Some(nearest)) => Search::solve(dispatcher, &nearest, None),
            Ok(None) => Search { incumbent: Incumbent::new(task), stopped: None },
            Err(stop) => Search::stopped(task, stop),
        };
        route.nearest = Some(Box::new(search.into_route(dispatcher, task)));
    }
    route
}

pub(super) fn tradeoffs(dispatcher: &mut Dispatcher, task: &Task) -> Tradeoffs {
    let search = Search::run(dispatcher, task);
    let (status, bound, stopped) = (search.status(), search.bound(), search.stopped);
    let plans = search.incumbent.into_plans().map(|plan| in_form(dispatcher, task, plan));
    Tradeoffs { status, plans: plans.collect(), bound, stopped }
}

/// A plan in the form that its query asks for.
#[inline]
fn in_form(dispatcher: &Dispatcher, task: &Task, plan: Plan) -> Plan {
    if task.query.smooth { with_line(task, dispatcher.context.level, plan) } else { plan }
}

/// What the engines found, which is proven unless they were stopped.
struct Search {
    incumbent: Incumbent,
    stopped: Option<Stop>,
}

impl Search {
    fn run(dispatcher: &mut Dispatcher, task: &Task) -> Self {
        let search = if task.query.within < 0.5 {
            Self::with_rival(dispatcher, task)
        } else {
            match task.widened(&mut dispatcher.context.meter) {
                Ok(task) => Self::with_rival(dispatcher, &task),
                Err(stop) => Self::stopped(task, stop),
            }
        };
        let steps = dispatcher.context.meter.steps();
        dispatcher.note_long_search(task, steps);
        if search.status() == Status::Unreachable {
            dispatcher.table.iter_mut().for_each(|row| row.strategy.note_unreachable(task, steps));
        }
        search
    }

    /// `query` is the one that asks for the same plans as the task, if there is one.
    fn solve(dispatcher: &mut Dispatcher, task: &Task, query: Option<&Query>) -> Self {
        let mut incumbent = Incumbent::new(task);
        let stopped = Self::improve(dispatcher, task, query, &mut incumbent).err();
        if !task.cost_only && !dispatcher.context.meter.wants_any_plan() {
            if stopped.is_none() {
                break_tie(dispatcher, task, &mut incumbent);
            }
            let meter = &mut dispatcher.context.meter;
            incumbent.straighten(dispatcher.walk_search, meter, task, stopped.is_none());
        }
        Self { stopped: stopped.filter(|_| !incumbent.meets_bound()), incumbent }
    }

    /// The limit is spent only once there is a plan, where a plain method finds one.
    fn improve(
        dispatcher: &mut Dispatcher,
        task: &Task,
        query: Option<&Query>,
        incumbent: &mut Incumbent,
    ) -> Result<(), Stop> {
        if dispatcher.route_quickly(task, incumbent)? {
            return Ok(());
        }
        if let Some(query) = query {
            legs::offer_first_plan(dispatcher, task, query, incumbent)?;
        }
        dispatcher.route_on(task, incumbent)
    }

    fn stopped(task: &Task, stop: Stop) -> Self {
        Self { incumbent: Incumbent::new(task), stopped: Some(stop) }
    }

    /// Gives half of the work to the objective that was asked. If that leaves it unproven, the other
    /// half goes to the opposite one. Both objectives then choose among the same plans, so neither
    /// can find what would have been the better answer for the other.
    fn with_rival(dispatcher: &mut Dispatcher, task: &Task) -> Self {
        let meter = &dispatcher.context.meter;
        let query = (!task.derived && task.grid.view.standing.is_none()).then_some(task.query);
        let has_choice = task.has(Feature::Route) && task.has(Feature::Tools);
        if !has_choice || meter.wants_any_plan() || meter.work_limit() == u64::MAX {
            return Self::solve(dispatcher, task, query);
        }
        let half = meter.work_limit() / 2;
        let own = dispatcher.briefly(half, |dispatcher| Self::solve(dispatcher, task, query));
        // On a large map, the opposite objective would not even come to a plan that ties.
        let is_out_of_reach = task.is_large() && own.incumbent.meets_first_bound();
        if !matches!(own.stopped, Some(Stop::Work | Stop::Memory)) || is_out_of_reach {
            return own;
        }

        let opposite = task.derive(|task| {
            task.cost_only = false;
            task.order.objective = match task.order.first() {
                Measure::Effort => Objective::TimeThenEffort,
                Measure::Time => Objective::EffortThenTime,
            };
        });
        let rival =
            dispatcher.briefly(half, |dispatcher| Self::solve(dispatcher, &opposite, query));

        let mut incumbent = own.incumbent.without_plans();
        // Whether there is a plan at all does not depend on the objective.
        let is_unreachable = rival.status() == Status::Unreachable;
        let stopped = own.stopped;
        own.incumbent
            .into_plans()
            .chain(rival.incumbent.into_plans())
            .for_each(|plan| incumbent.add(plan));
        let is_proven = is_unreachable || incumbent.meets_bound();
        Self { incumbent, stopped: stopped.filter(|_| !is_proven) }
    }

    fn status(&self) -> Status {
        match (self.incumbent.best(), self.stopped) {
            (Some(_), None) => Status::Optimal,
            (Some(_), Some(_)) => Status::Feasible,
            (None, None) => Status::Unreachable,
            (None, Some(_)) => Status::Unknown,
        }
    }

    fn bound(&self) -> Option<Cost> {
        (self.status() == Status::Feasible).then(|| self.incumbent.bound().cost())
    }

    fn into_route(self, dispatcher: &Dispatcher, task: &Task) -> Route {
        let (measure, status, bound) = (task.order.first(), self.status(), self.bound());
        let cost = self.incumbent.best().map(|best| best.get(measure).cost());
        let second_bound = bound.and(self.incumbent.second_bound()).map(Weight::cost);
        let plan = self.incumbent.into_plans().next().filter(|_| !task.cost_only);
        let plan = plan.map(|plan| in_form(dispatcher, task, plan));
        let cost = plan.as_ref().map(|plan| plan.cost(measure)).or(cost);
        Route { plan, cost, bound, second_bound, stopped: self.stopped, ..Route::new(status) }
    }
}

/// The task whose goal is those cells nearest to this one's that a plan can end on. There is none
/// if the actions so far have begun a slide that the budget cannot pay for.
fn toward_nearest<'w>(
    dispatcher: &mut Dispatcher,
    task: &Task<'w>,
) -> Result<Option<Task<'w>>, Stop> {
    let mut cells = Vec::new();
    field::reachable(dispatcher, task, &mut cells)?;
    let distances = task.targets[0].distances(&mut dispatcher.context.meter, &task.grid)?;
    let distance = |&cell: &_| distances[task.grid.index(cell)];
    let least = cells.iter().map(distance).fold(f64::INFINITY, f64::min);
    cells.retain(|cell| distance(cell) <= least * (1.0 + TOLERANCE));
    Ok((!cells.is_empty()).then(|| task.derive(|task| task.targets = vec![Targets::new(cells)])))
}
