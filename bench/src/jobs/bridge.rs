//! The earliest arrival over fragile periodic crossings, with one bridge to build.

use anyhow::Result;
use inroad::Objective;

use super::{confirm, corner_to_corner, time_route};
use crate::baselines::bridge;
use crate::harness::{Finding, Options, Race};
use crate::maps::crossings;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(2048);
    let title = format!("Periodic crossings and one bridge, {size}²");
    let mut race = Race::new(title, "Dijkstra on two layers", &["answer"]);
    let (mut planner, rules) = (options.planner(), crossings::island_rules()?);
    for family in options.families() {
        let map = crossings::islands(family, size, options.seed());
        let query = corner_to_corner(&map, Objective::Time).cost_only(true);
        let ours = time_route(options, &mut planner, &map, &rules, &query)?;
        let theirs = options.time(|| Ok(bridge::earliest(&map, crossings::BRIDGE_PERIOD)))?;
        let answer = confirm(family, ours.value.status, ours.value.cost, theirs.value)?;
        race.row(family, ours.seconds, theirs.seconds, &[&answer]);
    }
    Ok(vec![race.mean(5.0)])
}
