//! `route` and `tradeoffs`: runs the chosen engines in turn until one has a proof.

use super::choice::{self, Step};
use super::{Context, Engine, field};
use crate::engine::labels::{Halt, Mode, Pricing};
use crate::engine::{exact, keys};
use crate::graph::Targets;
use crate::model::Error;
use crate::model::{Plan, Query, Question, Route, Status, Stop, TOLERANCE, Tradeoffs, World};
use crate::task::{Incumbent, Outline, Score, Task};

/// The plan of a wavefront search is made as short as can be if its cells, times those of the
/// footprints, are no more than this.
const SMALL_SEARCH: usize = 1 << 17;

pub(super) fn route(context: &mut Context, world: &World, query: &Query) -> Result<Route, Error> {
    let mut task = Task::new(world, query, Question::Route)?;
    let goal = query.nearest.then(|| task.targets[0].clone());
    let outcome = answer(context, &mut task, query);
    let mut route = outcome.into_route(&task);
    if let Some(goal) = goal.filter(|_| route.status == Status::Unreachable) {
        let mut outcome = Outcome::new(&task);
        outcome.stopped = aim_at_nearest(context, &mut task, &goal)
            .and_then(|()| solve(context, &task, &mut outcome.incumbent))
            .err();
        route.nearest = Some(Box::new(outcome.into_route(&task)));
    }
    if cfg!(debug_assertions) {
        assert_valid(route.plan.iter(), |plan| crate::check::plan(world, query, plan));
        let nearest = route.nearest.iter().flat_map(|route| &route.plan);
        assert_valid(nearest, |plan| crate::check::partial_plan(world, query, plan));
    }
    Ok(route)
}

pub(super) fn tradeoffs(
    context: &mut Context,
    world: &World,
    query: &Query,
) -> Result<Tradeoffs, Error> {
    let mut task = Task::new(world, query, Question::Tradeoffs)?;
    let outcome = answer(context, &mut task, query);
    let (status, stopped) = (outcome.status(), outcome.stopped);
    let bound = (status == Status::Feasible).then(|| outcome.incumbent.bound().into());
    let plans: Vec<Plan> =
        outcome.incumbent.into_straight_plans(&task, stopped.is_none()).collect();
    if cfg!(debug_assertions) {
        assert_valid(plans.iter(), |plan| crate::check::plan(world, query, plan));
    }
    Ok(Tradeoffs { status, plans, bound, stopped })
}

fn assert_valid<'p, T, E: std::fmt::Display>(
    plans: impl Iterator<Item = &'p Plan>,
    check: impl Fn(&Plan) -> Result<T, E>,
) {
    for plan in plans {
        if let Err(fault) = check(plan) {
            panic!("the planner made an invalid plan: {fault}\n{plan:?}");
        }
    }
}

/// What the engines found, which is proven unless they were stopped.
struct Outcome {
    incumbent: Incumbent,
    stopped: Option<Stop>,
}

impl Outcome {
    fn new(task: &Task) -> Self {
        Self { incumbent: Incumbent::new(task.order), stopped: None }
    }

    fn status(&self) -> Status {
        match (self.incumbent.best(), self.stopped) {
            (Some(_), None) => Status::Optimal,
            (Some(_), Some(_)) => Status::Feasible,
            (None, None) => Status::Unreachable,
            (None, Some(_)) => Status::Unknown,
        }
    }

    fn into_route(self, task: &Task) -> Route {
        let (order, status) = (&task.order, self.status());
        let bound = (status == Status::Feasible).then(|| order.cost(self.incumbent.bound()));
        let cost = self.incumbent.best().map(|best| order.cost(order.first_of(best)));
        let plan = if task.cost_only {
            None
        } else {
            self.incumbent.into_straight_plans(task, self.stopped.is_none()).next()
        };
        let cost = plan.as_ref().map(|plan| plan.cost(order.first())).or(cost);
        Route { plan, cost, bound, stopped: self.stopped, ..Route::new(status) }
    }
}

fn answer(context: &mut Context, task: &mut Task, query: &Query) -> Outcome {
    let mut outcome = Outcome::new(task);
    if let Some(goal) = task.targets.last_mut().filter(|_| query.within >= 0.5) {
        match goal.widened(&mut context.meter, &task.grid, query.within) {
            Ok(widened) => *goal = widened,
            Err(stop) => return Outcome { stopped: Some(stop), ..outcome },
        }
    }
    if context.allows(Engine::Memory)
        && context.caches.verdicts.rule_out(&mut context.meter, task, query)
    {
        return context
            .run(Engine::Memory, "earlier searches of this world rule it out", |_| outcome);
    }
    outcome.stopped = solve(context, task, &mut outcome.incumbent).err();
    let unfinished = outcome.stopped == Some(Stop::Work) && !context.meter.wants_any_plan();
    if unfinished && task.has_errands() && context.allows(Engine::Labels) {
        let reason = "the way to the goal without its errands gives a bound";
        context.run(Engine::Labels, reason, |context| {
            bound_without_errands(context, task, &mut outcome.incumbent)
        });
        outcome.stopped.take_if(|_| outcome.incumbent.meet_bound());
    }
    if outcome.status() == Status::Unreachable {
        context.caches.verdicts.note_unreachable(task.grid.world, query, context.meter.steps());
    }
    outcome
}

/// No plan beats the best one that skips every stop, finds every lock open and spends nothing.
fn bound_without_errands(context: &mut Context, task: &Task, incumbent: &mut Incumbent) {
    let mut easier = Task { holding: Vec::new(), ..task.clone() };
    easier.targets.drain(..task.stops().len());
    (easier.order.objective, easier.order.front) = (task.order.first().into(), false);
    let (mode, mut found) = (Mode { pricing: Pricing::Hopeful, schedules: false }, Vec::new());
    if context.caches.labels.route(&mut context.meter, &easier, mode, &mut found).is_ok() {
        found.iter().for_each(|&(score, _)| incumbent.raise_bound(task.order.first_of(score)));
    }
}

/// Makes the goal those cells nearest to `goal` that a plan can end on.
fn aim_at_nearest(context: &mut Context, task: &mut Task, goal: &Targets) -> Result<(), Stop> {
    task.targets.clear();
    let mut cells = field::reachable(context, task)?;
    let distances = goal.distances(&mut context.meter, &task.grid)?;
    let distance = |&cell: &_| distances[task.grid.index(cell)];
    let least = cells.iter().map(distance).fold(f64::INFINITY, f64::min);
    cells.retain(|cell| distance(cell) <= least * (1.0 + TOLERANCE));
    task.targets.push(Targets::new(cells));
    Ok(())
}

/// Improves `incumbent` until they are proven, or a limit is met.
pub(super) fn solve(
    context: &mut Context,
    task: &Task,
    incumbent: &mut Incumbent,
) -> Result<(), Stop> {
    for choice in choice::for_plans(task) {
        if choice.is_allowed(context) {
            let result = context.run(choice.step.engine(), choice.reason, |context| {
                take(context, choice.step, task, incumbent)
            });
            if incumbent.meet_bound() || result? {
                break;
            }
        }
    }
    Ok(())
}

/// Runs one step. Returns whether the incumbent are then proven.
fn take(
    context: &mut Context,
    step: Step,
    task: &Task,
    incumbent: &mut Incumbent,
) -> Result<bool, Stop> {
    let tidies = context.allows(Engine::Labels);
    let Context { meter, caches, level, .. } = context;
    let mut add = |outline: Option<Outline>| {
        outline
            .and_then(|outline| outline.realize(task))
            .into_iter()
            .for_each(|plan| incumbent.add(plan));
    };
    match step {
        Step::Bitboard => {
            let plan = caches.bitboard.route(*level, task);
            plan.into_iter().for_each(|plan| incumbent.add_straight(plan));
            Ok(true)
        }
        Step::Jump => caches.jump.route(meter, *level, task).map(add).map(|()| true),
        Step::Layers => {
            let uses = choice::most_uses(task).unwrap_or(0) as u8;
            caches.layers.route(meter, *level, task, uses).map(add).map(|()| true)
        }
        Step::Weighted => {
            caches.weighted.route(meter, task, choice::most_uses(task)).map(add).map(|()| true)
        }
        Step::Wavefront => {
            let found = caches.wavefront.route(meter, *level, task, !task.cost_only)?;
            let Some((effort, mut outline)) = found else { return Ok(true) };
            if task.cost_only {
                incumbent.add_score(Score { effort, time: 0 });
                return Ok(true);
            }
            // Where a person could take in the whole search, find the shortest of the best plans.
            let footprints: i32 = task.grid.tools.iter().map(|tool| tool.width * tool.height).sum();
            if tidies
                && caches.wavefront.cells_visited() * footprints.max(4) as usize <= SMALL_SEARCH
            {
                let (mode, mut found) =
                    (Mode { pricing: Pricing::Hopeful, schedules: false }, Vec::new());
                if caches.labels.route(meter, task, mode, &mut found).is_ok() {
                    outline = found.pop().map_or(outline, |(_, shortest)| shortest);
                }
            }
            add(Some(outline));
            Ok(true)
        }
        Step::Hopeful => {
            let mut found = Vec::new();
            let mut mode =
                Mode { pricing: Pricing::Hopeful, schedules: !task.uses_race_the_clock() };
            let mut result = caches.labels.route(meter, task, mode, &mut found);
            if result == Err(Halt::TouchingSchedules) {
                found.clear();
                mode.schedules = false;
                result = caches.labels.route(meter, task, mode, &mut found);
            }
            let (scores, outlines): (Vec<_>, Vec<_>) = found.into_iter().unzip();
            outlines.into_iter().for_each(|outline| add(Some(outline)));
            let least = scores.iter().map(|&score| task.order.first_of(score)).min();
            incumbent.raise_bound(least.unwrap_or(caches.labels.bound()));
            match result {
                Err(Halt::Stopped(stop)) => Err(stop),
                _ => Ok(scores.into_iter().all(|score| incumbent.settle(score))),
            }
        }
        Step::Honest => {
            let mut found = Vec::new();
            let mode = Mode { pricing: Pricing::Honest, schedules: true };
            let result =
                meter.hard(u64::MAX, |meter| caches.labels.route(meter, task, mode, &mut found));
            found.into_iter().for_each(|(_, outline)| add(Some(outline)));
            if let Err(Halt::Stopped(stop)) = result { Err(stop) } else { Ok(false) }
        }
        Step::Keys => meter.scoped(|meter| {
            let Some((start, wanted)) = keys::decide(meter, task)? else { return Ok(true) };
            if keys::is_exact(task) {
                add(keys::walk(meter, task, start, wanted)?);
            }
            Ok(false)
        }),
        Step::ExactNearby => exact::route_nearby(meter, task, incumbent),
        Step::Exact => {
            meter.hard(u64::MAX, |meter| exact::route(meter, task, incumbent)).map(|()| true)
        }
    }
}
