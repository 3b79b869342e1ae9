//! `route` and `tradeoffs`: runs the chosen engines in turn until one has a proof.

use super::choice::{self, Step};
use super::{Context, Engine, field};
use crate::engine::labels::{Halt, Mode, Pricing};
use crate::engine::{exact, keys};
use crate::model::TOLERANCE;
use crate::search::{Findings, Score, Sketch, Targets, Task};
use crate::{Error, Plan, Query, Question, Route, Status, Stop, Tradeoffs, World};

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
            .and_then(|()| solve(context, &task, &mut outcome.findings))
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
    let bound = (status == Status::Feasible).then(|| outcome.findings.bound().into());
    let plans: Vec<Plan> = outcome.findings.into_straight_plans(&task, stopped.is_none()).collect();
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
    findings: Findings,
    stopped: Option<Stop>,
}

impl Outcome {
    fn new(task: &Task) -> Self {
        Self { findings: Findings::new(task.order), stopped: None }
    }

    fn status(&self) -> Status {
        match (self.findings.best(), self.stopped) {
            (Some(_), None) => Status::Optimal,
            (Some(_), Some(_)) => Status::Feasible,
            (None, None) => Status::Unreachable,
            (None, Some(_)) => Status::Unknown,
        }
    }

    fn into_route(self, task: &Task) -> Route {
        let (order, status) = (&task.order, self.status());
        let bound = (status == Status::Feasible).then(|| order.cost(self.findings.bound()));
        let cost = self.findings.best().map(|best| order.cost(order.first_of(best)));
        let plan = if task.cost_only {
            None
        } else {
            self.findings.into_straight_plans(task, self.stopped.is_none()).next()
        };
        let cost = plan.as_ref().map(|plan| plan.cost(order.first())).or(cost);
        Route { plan, cost, bound, stopped: self.stopped, ..Route::new(status) }
    }
}

fn answer(context: &mut Context, task: &mut Task, query: &Query) -> Outcome {
    let mut outcome = Outcome::new(task);
    if let Some(goal) = task.targets.last_mut().filter(|_| query.within >= 0.5) {
        match goal.widened(&mut context.meter, &task.board, query.within) {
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
    outcome.stopped = solve(context, task, &mut outcome.findings).err();
    let unfinished = outcome.stopped == Some(Stop::Work) && !context.meter.wants_any_plan();
    if unfinished && task.has_errands() && context.allows(Engine::Labels) {
        let reason = "the way to the goal without its errands gives a bound";
        context.run(Engine::Labels, reason, |context| {
            bound_without_errands(context, task, &mut outcome.findings)
        });
        outcome.stopped.take_if(|_| outcome.findings.meet_bound());
    }
    if outcome.status() == Status::Unreachable {
        context.caches.verdicts.note_unreachable(task.board.world, query, context.meter.steps());
    }
    outcome
}

/// No plan beats the best one that skips every stop, finds every lock open and spends nothing.
fn bound_without_errands(context: &mut Context, task: &Task, findings: &mut Findings) {
    let mut easier = Task { holding: Vec::new(), ..task.clone() };
    easier.targets.drain(..task.stops().len());
    (easier.order.objective, easier.order.front) = (task.order.first().into(), false);
    let (mode, mut found) = (Mode { pricing: Pricing::Hopeful, schedules: false }, Vec::new());
    if context.caches.labels.route(&mut context.meter, &easier, mode, &mut found).is_ok() {
        found.iter().for_each(|&(score, _)| findings.raise_bound(task.order.first_of(score)));
    }
}

/// Makes the goal those cells nearest to `goal` that a plan can end on.
fn aim_at_nearest(context: &mut Context, task: &mut Task, goal: &Targets) -> Result<(), Stop> {
    task.targets.clear();
    let mut cells = field::reachable(context, task)?;
    let distances = goal.distances(&mut context.meter, &task.board)?;
    let distance = |&cell: &_| distances[task.board.index(cell)];
    let least = cells.iter().map(distance).fold(f64::INFINITY, f64::min);
    cells.retain(|cell| distance(cell) <= least * (1.0 + TOLERANCE));
    task.targets.push(Targets::new(cells));
    Ok(())
}

/// Improves `findings` until they are proven, or a limit is met.
pub(super) fn solve(
    context: &mut Context,
    task: &Task,
    findings: &mut Findings,
) -> Result<(), Stop> {
    for choice in choice::for_plans(task) {
        if choice.is_allowed(context) {
            let result = context.run(choice.step.engine(), choice.reason, |context| {
                take(context, choice.step, task, findings)
            });
            if findings.meet_bound() || result? {
                break;
            }
        }
    }
    Ok(())
}

/// Runs one step. Returns whether the findings are then proven.
fn take(
    context: &mut Context,
    step: Step,
    task: &Task,
    findings: &mut Findings,
) -> Result<bool, Stop> {
    let tidies = context.allows(Engine::Labels);
    let Context { meter, caches, level, .. } = context;
    let mut add = |sketch: Option<Sketch>| {
        sketch
            .and_then(|sketch| sketch.realize(task))
            .into_iter()
            .for_each(|plan| findings.add(plan));
    };
    match step {
        Step::Bitboard => {
            let plan = caches.bitboard.route(*level, task);
            plan.into_iter().for_each(|plan| findings.add_straight(plan));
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
            let Some((effort, mut sketch)) = found else { return Ok(true) };
            if task.cost_only {
                findings.add_score(Score { effort, time: 0 });
                return Ok(true);
            }
            // Where a person could take in the whole search, find the shortest of the best plans.
            let footprints: i32 =
                task.board.tools.iter().map(|tool| tool.width * tool.height).sum();
            if tidies
                && caches.wavefront.cells_visited() * footprints.max(4) as usize <= SMALL_SEARCH
            {
                let (mode, mut found) =
                    (Mode { pricing: Pricing::Hopeful, schedules: false }, Vec::new());
                if caches.labels.route(meter, task, mode, &mut found).is_ok() {
                    sketch = found.pop().map_or(sketch, |(_, shortest)| shortest);
                }
            }
            add(Some(sketch));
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
            let (scores, sketches): (Vec<_>, Vec<_>) = found.into_iter().unzip();
            sketches.into_iter().for_each(|sketch| add(Some(sketch)));
            let least = scores.iter().map(|&score| task.order.first_of(score)).min();
            findings.raise_bound(least.unwrap_or(caches.labels.bound()));
            match result {
                Err(Halt::Stopped(stop)) => Err(stop),
                _ => Ok(scores.into_iter().all(|score| findings.settle(score))),
            }
        }
        Step::Honest => {
            let mut found = Vec::new();
            let mode = Mode { pricing: Pricing::Honest, schedules: true };
            let result =
                meter.hard(u64::MAX, |meter| caches.labels.route(meter, task, mode, &mut found));
            found.into_iter().for_each(|(_, sketch)| add(Some(sketch)));
            if let Err(Halt::Stopped(stop)) = result { Err(stop) } else { Ok(false) }
        }
        Step::Keys => meter.scoped(|meter| {
            let Some((start, wanted)) = keys::decide(meter, task)? else { return Ok(true) };
            if keys::is_exact(task) {
                add(keys::walk(meter, task, start, wanted)?);
            }
            Ok(false)
        }),
        Step::ExactNearby => exact::route_nearby(meter, task, findings),
        Step::Exact => {
            meter.hard(u64::MAX, |meter| exact::route(meter, task, findings)).map(|()| true)
        }
    }
}
