//! The questions and the checks that jobs share.

use std::fmt::{Debug, Display};

use anyhow::{Result, ensure};
use inroad::{Cost, Objective, Planner, Query, Route, Rules, Status, World};

use crate::harness::{Options, Timed};
use crate::maps::{Map, Point, cell};

pub fn corner_to_corner(map: &Map, objective: Objective) -> Query {
    Query::new().start((0, 0)).goal(cell(map.last())).minimize(objective)
}

/// Times a route from the map's bytes. Each run has a new world, so it reuses no earlier verdict.
pub fn time_route(
    options: &Options,
    planner: &mut Planner,
    map: &Map,
    rules: &Rules,
    query: &Query,
) -> Result<Timed<Route>> {
    options.time(|| Ok(planner.route(&map.world(rules)?, query)?))
}

pub fn is_decided(status: Status) -> bool {
    matches!(status, Status::Optimal | Status::Unreachable)
}

/// Fails unless our answer is proven and is the baseline's. Returns it, for a table.
pub fn confirm(
    map: impl Display,
    status: Status,
    cost: Option<Cost>,
    theirs: Option<u32>,
) -> Result<String> {
    let expected = match theirs {
        Some(cost) => (Status::Optimal, Some(u64::from(cost).into())),
        None => (Status::Unreachable, None),
    };
    agree(map, (status, cost), expected)?;
    Ok(theirs.map_or("none".into(), |cost| cost.to_string()))
}

pub fn agree<T: PartialEq + Debug>(map: impl Display, ours: T, theirs: T) -> Result<()> {
    ensure!(ours == theirs, "on {map}, Inroad answers {ours:?} and the baseline {theirs:?}");
    Ok(())
}

/// Fails unless each of our times is the baseline's, but for its rounding of √2.
pub fn agree_on_times(
    map: impl Display,
    ours: &[Option<f64>],
    theirs: &[Option<f64>],
) -> Result<()> {
    agree(&map, ours.len(), theirs.len())?;
    for (&ours, &theirs) in ours.iter().zip(theirs) {
        if !ours.zip(theirs).is_some_and(|(ours, theirs)| (ours - theirs).abs() <= 1e-6 * theirs) {
            agree(&map, ours, theirs)?;
        }
    }
    Ok(())
}

pub fn between((start, goal): (Point, Point)) -> Query {
    Query::new().start(cell(start)).goal(cell(goal))
}

/// The time of a route's plan, or `None` if there is none. It fails unless that is proven.
pub fn best_time(planner: &mut Planner, world: &World, query: &Query) -> Result<Option<f64>> {
    let route = planner.route(world, query)?;
    ensure!(is_decided(route.status), "a route is {}", route.status);
    Ok(route.plan.map(|plan| plan.time().as_f64()))
}

#[test]
fn times_agree_only_within_rounding() {
    assert!(agree_on_times("a map", &[Some(100.00001), None], &[Some(100.0), None]).is_ok());
    assert!(agree_on_times("a map", &[Some(100.01)], &[Some(100.0)]).is_err());
    assert!(agree_on_times("a map", &[None], &[Some(1.0)]).is_err());
    assert!(agree_on_times("a map", &[], &[None]).is_err());
}

#[test]
fn only_the_same_proven_answer_passes() {
    assert_eq!(confirm("a map", Status::Optimal, Some(3.into()), Some(3)).unwrap(), "3");
    assert_eq!(confirm("a map", Status::Unreachable, None, None).unwrap(), "none");
    assert!(confirm("a map", Status::Optimal, Some(4.into()), Some(3)).is_err());
    assert!(confirm("a map", Status::Feasible, Some(3.into()), Some(3)).is_err());
    assert!(confirm("a map", Status::Unknown, None, None).is_err());
}
