//! The fastest route through caves with some rock and three 3×3 bombs.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use inroad::{Objective, Query, Rules, Status, check};

use super::time_route;
use crate::baselines::dijkstra;
use crate::harness::{Finding, Options, Table, duration, median, times};
use crate::maps::{Family, Map, Point, ROCK, WALL, cell};

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(512);
    let rules = Rules::builtin().breaking(3, 3, Some(3)).build()?;
    let title = format!("Three 3×3 bombs in {size}² caves");
    let table = Table::new(
        &title,
        &["levels", "Inroad, median", "slowest", "Dijkstra, median", "worst ratio"],
    );
    let (mut planner, mut proven, mut seconds) = (options.planner(), 0, Vec::new());
    for seed in options.seeds_or(100) {
        let (map, start, goal) = cave(size, seed).context("the cave has no floor")?;
        let query = Query::new().start(cell(start)).goal(cell(goal)).minimize(Objective::Time);
        let ours = time_route(options, &mut planner, &map, &rules, &query)?;
        let theirs = options.time(|| dijkstra::shortest(&map, start, goal).context("no walk"))?;

        let status = ours.value.status;
        ensure!(status != Status::Unreachable, "on seed {seed}, Inroad misses a plain walk");
        if let Some(plan) = &ours.value.plan {
            check::plan(&map.world(&rules)?, &query, plan)
                .with_context(|| format!("on seed {seed}"))?;
            let is_beaten = plan.time().as_f64() > theirs.value.into();
            ensure!(
                status != Status::Optimal || !is_beaten,
                "on seed {seed}, a plain walk is faster"
            );
        }
        proven += usize::from(status == Status::Optimal);
        seconds.push((ours.seconds, theirs.seconds));
    }

    let (ours, theirs) = (seconds.iter().map(|pair| pair.0), seconds.iter().map(|pair| pair.1));
    let ratios = seconds.iter().map(|(ours, theirs)| ours / theirs);
    let (slowest, worst) = (ours.clone().fold(0.0, f64::max), ratios.clone().fold(0.0, f64::max));
    table.row(&[
        &seconds.len(),
        &duration(median(ours)),
        &duration(slowest),
        &duration(median(theirs)),
        &times(worst),
    ]);
    Ok(vec![
        Finding::share(format!("{title}: proven"), proven, seconds.len(), 95.0),
        Finding::at_most(format!("{title}: median time over Dijkstra's"), median(ratios), 5.0, "×"),
    ])
}

/// A cave with its start and goal: the cells of its largest region that are nearest to two corners.
///
/// The very corners are mostly walled in, which would leave Dijkstra's search nothing to do.
fn cave(size: usize, seed: u64) -> Option<(Map, Point, Point)> {
    let (mut map, mut rng) = (Family::Cave.map(size, seed), Rng::with_seed(!seed));
    for symbol in map.cells.iter_mut().filter(|symbol| **symbol == WALL) {
        if rng.u32(..10) == 0 {
            *symbol = ROCK;
        }
    }
    let mut region = map.largest_region();
    region.sort_unstable_by_key(|&(x, y)| (x + y, x));
    Some((map, *region.first()?, *region.last()?))
}

#[test]
fn the_route_spans_the_cave() {
    let (map, start, goal) = cave(512, 1).unwrap();
    assert!(map.cells.contains(&ROCK));
    assert!(dijkstra::shortest(&map, start, goal).unwrap() > 900);
}
