//! The fewest doors that join two prisoners to the outside.

use anyhow::Result;
use inroad::{Query, Rules};

use super::confirm;
use crate::baselines::doors;
use crate::harness::{Finding, Options, Race};

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(2048);
    let rules = Rules::builtin().breaking(1, 1, None).build()?;
    let query = Query::new().join(["$", "outside"]).cost_only(true);
    let mut race = Race::new(format!("Jailbreak, {size}²"), "three deque searches", &["answer"]);
    let mut planner = options.planner();
    for family in options.families() {
        let map = family.jail(size, options.seed());
        let ours = options.time(|| Ok(planner.connect(&map.world(&rules)?, &query)?))?;
        let theirs = options.time(|| Ok(doors::jailbreak(&map)))?;
        let answer = confirm(family, ours.value.status, ours.value.cost, theirs.value)?;
        race.row(family, ours.seconds, theirs.seconds, &[&answer]);
    }
    Ok(vec![race.mean(8.0)])
}
