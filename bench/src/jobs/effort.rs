//! The fewest uses of one tool from corner to corner, with and without the plan.

use anyhow::{Context, Result};
use inroad::{Objective, Rules, check};

use super::{confirm, corner_to_corner, time_route};
use crate::baselines;
use crate::harness::{Finding, Options, Race, duration, geometric_mean, times};
use crate::maps::Map;

pub fn punches(options: &Options) -> Result<Vec<Finding>> {
    let (race, tracing) = run(options, "Fewest 2×2 punches", 2, baselines::punches::fewest)?;
    let what = "Fewest 2×2 punches: our time with the plan, over that without";
    Ok(vec![race.mean(60.0), race.least(20.0), Finding::at_most(what, tracing, 2.0, "×")])
}

pub fn doors(options: &Options) -> Result<Vec<Finding>> {
    let (race, _) = run(options, "Fewest doors", 1, baselines::doors::fewest)?;
    Ok(vec![race.mean(15.0), race.least(5.0)])
}

/// Returns the race, and the mean factor by which the plan slows us.
fn run(
    options: &Options,
    title: &str,
    side: u32,
    baseline: fn(&Map) -> Option<u32>,
) -> Result<(Race, f64)> {
    let size = options.size_or(2048);
    let rules = Rules::builtin().breaking(side, side, None).build()?;
    let columns = ["answer", "with the plan", "over without"];
    let mut race = Race::new(format!("{title}, {size}²"), "0-1 deque", &columns);
    let (mut planner, mut factors) = (options.planner(), Vec::new());
    for family in options.families() {
        let map = family.map(size, options.seed());
        let query = corner_to_corner(&map, Objective::Effort);
        let count =
            time_route(options, &mut planner, &map, &rules, &query.clone().cost_only(true))?;
        let traced = time_route(options, &mut planner, &map, &rules, &query)?;
        let theirs = options.time(|| Ok(baseline(&map)))?;

        let answer = confirm(family, count.value.status, count.value.cost, theirs.value)?;
        let plan = traced.value.plan.context("the route has no plan")?;
        confirm(family, traced.value.status, Some(plan.effort().into()), theirs.value)?;
        check::plan(&map.world(&rules)?, &query, &plan)?;

        let factor = traced.seconds / count.seconds;
        race.row(
            family,
            count.seconds,
            theirs.seconds,
            &[&answer, &duration(traced.seconds), &times(factor)],
        );
        factors.push(factor);
    }
    Ok((race, geometric_mean(&factors)))
}
