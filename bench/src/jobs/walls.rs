//! The shortest route that breaks a limited number of walls.

use anyhow::Result;
use inroad::{Objective, Rules};

use super::{confirm, corner_to_corner, time_route};
use crate::baselines::walls;
use crate::harness::{Finding, Options, Race, geometric_mean};

const WALLS: u32 = 10;
const TARGET: f64 = 10.0;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(1000);
    let rules = Rules::builtin().breaking(1, 1, Some(WALLS)).build()?;
    let title = format!("At most {WALLS} walls, {size}²");
    let mut race = Race::new(title.clone(), "BFS on layers", &["answer"]);
    let (mut planner, mut solvable) = (options.planner(), Vec::new());
    for family in options.families() {
        let map = family.map(size, options.seed());
        let query = corner_to_corner(&map, Objective::Time).cost_only(true);
        let ours = time_route(options, &mut planner, &map, &rules, &query)?;
        let theirs = options.time(|| Ok(walls::shortest(&map, WALLS)))?;
        let answer = confirm(family, ours.value.status, ours.value.cost, theirs.value)?;
        race.row(family, ours.seconds, theirs.seconds, &[&answer]);
        solvable.extend(theirs.value.map(|_| theirs.seconds / ours.seconds));
    }
    // Where the walls run out near the start, both sides do little but read the map.
    let what = format!("{title}: geometric mean where a route exists");
    Ok(vec![race.mean(TARGET), Finding::at_least(what, geometric_mean(&solvable), TARGET, "×")])
}
