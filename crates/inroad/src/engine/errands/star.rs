//! One errand: a waypoint, or the one kind of key that the map's locks need. It takes one-cell tools
//! that make plain terrain, and costs three searches of the map.
//!
//! **Why it is exact.** Make all the changes of a best plan beforehand. The shortest paths from the
//! errand to the start and to the goal can then be taken from one tree, so they run together up to
//! some centre and never meet again. Walking those is as fast as the plan. So a best plan is a star:
//! from the start to the centre, from there to the errand and back, and on to the goal. Each arm
//! pays for its own cells, and so needs no memory of the others.
//!
//! Locks are taken as open and tools as endless. That gives a bound, which is a proof whenever the
//! plan turns out to keep those rules too.

use super::paths::{LabelId, Paths, Trip};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{MoveKinds, Score, Targets, Weight, item_bit};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Inventory, Outline, Task, features};

#[derive(Debug, Default)]
pub(crate) struct Star;

impl Strategy for Star {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Star,
            reason: "with one errand, a best plan is three paths that meet at one cell",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes, Penalties,
                CellSize, MeanTimes, NotPlain, Fragile, Items, Tools, SeveralTools, ToolTimes, VariedEfforts, UseLimits,
                Waypoints, SeveralStarts, SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        // A long step into a slow cell and a short one out of it would cost less the other way.
        let is_reversible = task.has(Feature::MeanTimes)
            || !(task.has(Feature::UnequalSteps) && task.has(Feature::VariedTimes));
        if !(is_reversible && task.tools_agree() && task.tools_make_plain()) {
            return Ok(Outcome::Declined);
        }
        let found = match (task.waypoints(), only_key(task)) {
            ([waypoint], _) => context.meter.scoped(|meter| by_waypoint(meter, task, waypoint))?,
            ([], Some(key)) => context.meter.scoped(|meter| by_key(meter, task, key))?,
            _ => return Ok(Outcome::Declined),
        };
        let plans = found.iter().filter_map(|(_, outline)| outline.realize(task));
        plans.filter(|plan| Inventory::suffices(task, plan)).for_each(|plan| incumbent.add(plan));
        let least = found.iter().map(|&(score, _)| task.order.first_of(score)).min();
        incumbent.raise_bound(least.unwrap_or(Weight::ZERO));
        Ok(Outcome::proven_if(found.iter().all(|&(score, _)| incumbent.rules_out(score))))
    }
}

/// The item that all locks need, if it must be fetched. With no tools the exact search is quicker.
fn only_key(task: &Task) -> Option<u8> {
    let needed =
        task.grid.terrains_present().fold(0, |items, terrain| items | item_bit(terrain.needs));
    let suits = needed.is_power_of_two() && needed & task.items_held() == 0;
    (suits && task.has(Feature::Tools)).then(|| needed.trailing_zeros() as u8)
}

fn by_waypoint(
    meter: &mut Meter,
    task: &Task,
    waypoint: &Targets,
) -> Result<Vec<(Score, Outline)>, Stop> {
    let mut paths = Paths::new(task, meter);
    paths.begin(&task.sources)?;
    // An arm that costs more than the whole way to the end of another is no use.
    paths.spread(Trip::OneWay, waypoint.single().map(|_| waypoint), |_| true)?;
    let arrivals = paths.take_reached();
    paths.begin(waypoint.cells())?;
    let start = (task.sources.len() == 1).then(|| Targets::new(task.sources.clone()));
    paths.spread(Trip::Round, start.as_ref(), |_| true)?;
    let round_trips = paths.take_reached();
    paths.join(&arrivals, &round_trips)?;
    let found = paths.spread(Trip::OneWay, task.goal(), |_| true)?;
    Ok(results(&paths, found))
}

/// A plan either passes no lock, or fetches the key.
fn by_key(meter: &mut Meter, task: &Task, key: u8) -> Result<Vec<(Score, Outline)>, Stop> {
    let mut found = meter.scoped(|meter| {
        let mut paths = Paths::new(task, meter);
        paths.begin(&task.sources)?;
        let found = paths.spread(Trip::OneWay, task.goal(), |node| node.terrain.needs.is_none())?;
        Ok::<_, Stop>(results(&paths, found))
    })?;
    let keys = task.grid.cells().filter(|&cell| task.grid.terrain(cell).gives == Some(key));
    let keys: Vec<_> = keys.collect();
    if !keys.is_empty() {
        found.extend(by_waypoint(meter, task, &Targets::new(keys))?);
    }
    Ok(found)
}

fn results(paths: &Paths, found: Vec<LabelId>) -> Vec<(Score, Outline)> {
    found.into_iter().map(|id| (paths.score(id), paths.outline(id))).collect()
}
