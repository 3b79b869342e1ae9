//! The least effort past any number of waypoints. It takes endless one-cell tools on plain terrain, and
//! costs what `connect` does.
//!
//! **Why it is exact.** Walking takes no effort, and every step can be taken back. So the cells that
//! a plan clears join the start, the waypoints and the goal, and any cells that do so can be walked in
//! the order asked. The least effort is that of their Steiner tree.

use rustc_hash::FxHashSet;

use super::paths::{Paths, Trip};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::engine::{network, tour};
use crate::graph::{Clock, MoveKinds, Node, Targets, Weight};
use crate::model::{Cell, Connection, Measure, Objective, Status, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Outline, Task, features};

/// The work for the tree, where another search must still find the least time.
const SHARED_WORK: u64 = 50_000_000;
/// Each leg of the plan takes a search of the map, which the work limit does not stop.
const MOST_LEGS: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Network;

impl Strategy for Network {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Tree,
            reason: "the least effort past the waypoints is that of their Steiner tree",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes, Penalties, Tools, SeveralTools,
                ToolTimes, VariedEfforts, Waypoints, Visits, LeastEffort, LeastTime, EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let by_effort = task.has(Feature::LeastEffort) && task.order.first() == Measure::Effort;
        let Some(terminals) = terminals(task).filter(|_| by_effort && task.has_errands()) else {
            return Ok(Outcome::Declined);
        };
        let (connection, result) = connect(context, task, terminals);
        let least = connection.bound.or(connection.cost).map(|cost| Clock::Whole.exact(cost));
        if connection.status == Status::Unreachable
            || least.is_some_and(|least| least > task.order.first_budget())
        {
            return Ok(Outcome::Proven);
        }
        incumbent.raise_bound(least.unwrap_or(Weight::ZERO));
        if let Some(network) = &connection.network {
            let cleared = network.uses().iter().map(|(_, used)| used.aim).collect();
            // With no cell cleared, the tour has been tried. Whatever stops it, the walk follows.
            if task.waypoints().is_empty() && !task.visits.is_empty() && !network.uses().is_empty()
            {
                let _ = tour::through(&mut context.meter, task, &cleared, incumbent);
            }
            if let Some(outline) = walk(&mut context.meter.for_finishing(), task, &cleared)? {
                incumbent.add_outline(task, &outline);
            }
        }
        result.or_else(|waypoint| if waypoint == Stop::Work { Ok(()) } else { Err(waypoint) })?;
        Ok(Outcome::Open)
    }
}

/// The cells that a plan must stand on, if there is no choice of them and all are walkable.
fn terminals(task: &Task) -> Option<Vec<Cell>> {
    // A place that holds the start asks for no change, since the traveller can walk back.
    let start = task.sources[0];
    let targets = task.targets.iter().filter(|target| !target.contains(start));
    let cells = targets.map(Targets::single).chain([Some(start)]);
    let mut cells: Vec<Cell> = cells.collect::<Option<_>>()?;
    cells.extend(&task.visits);
    cells.sort_unstable();
    cells.dedup();
    let are_plain = cells.iter().all(|&cell| task.grid.terrain(cell).plain);
    (are_plain && cells.len() + task.targets.len() <= MOST_LEGS).then_some(cells)
}

fn connect(
    context: &mut Context,
    task: &Task,
    terminals: Vec<Cell>,
) -> (Connection, Result<(), Stop>) {
    let work = if task.order.ignores_time() { u64::MAX } else { SHARED_WORK };
    let task = task.derive(|task| {
        (task.question, task.sources, task.cost_only) = (Feature::Network, terminals, false);
        (task.order.objective, task.targets, task.visits) = (Objective::Effort, vec![], vec![]);
    });
    let mut connection = Connection::new(Status::Unknown);
    let reserve = context.meter.withhold_work(work);
    let mut result = network::Star.connect(context, &task, &mut connection);
    if result == Ok(Outcome::Declined) {
        result = network::Steiner.connect(context, &task, &mut connection);
    }
    context.meter.restore_work(reserve);
    (connection, result.map(drop))
}

/// A way past the waypoints that clears no cells but some.
fn walk(
    meter: &mut Meter,
    task: &Task,
    cleared: &FxHashSet<Cell>,
) -> Result<Option<Outline>, Stop> {
    let is_open = |node: &Node| node.terrain.walkable || cleared.contains(&node.cell);
    let (mut paths, mut whole) = (Paths::new(task, meter), Outline::default());
    let mut here: Option<Cell> = None;
    let (mut visits, mut targets) = (task.visits.clone(), task.targets.iter());
    // The nearest cell that is still to visit comes next, and then the waypoints in their order.
    while let Some(target) = match visits.is_empty() {
        true => targets.next().cloned(),
        false => Some(Targets::new(visits.clone())),
    } {
        paths.forget();
        paths.begin(here.as_ref().map_or(&task.sources, std::slice::from_ref))?;
        let Some(&id) = paths.spread(Trip::OneWay, Some(&target), is_open)?.first() else {
            return Ok(None);
        };
        let (leg, end) = (paths.outline(id), paths.cell(id));
        if here.replace(end).is_none() {
            whole.start = leg.start;
        }
        leg.segments.into_iter().for_each(|segment| whole.push(segment));
        visits.retain(|&cell| cell != end);
    }
    Ok(Some(whole))
}
