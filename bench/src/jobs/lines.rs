//! Straight lines on the Moving AI game maps: how short they are, and what they cost.

use anyhow::{Context, Result};
use inroad::{Moves, Query, Rules, check};

use super::{best_time, between, movingai};
use crate::baselines::visibility::Graph;
use crate::harness::{Finding, Options, Table, duration, geometric_mean, times};
use crate::maps::{Map, Point};

/// The maps that a program has made, and not a game or a city, begin with one of these.
const GENERATED: [&str; 6] = ["maze", "random", "8room", "16room", "32room", "64room"];
const SAMPLE: usize = 200;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let Some(files) = movingai::maps(options)? else { return Ok(Vec::new()) };
    let title = "Straight lines on the Moving AI game maps";
    let columns =
        ["map", "a route", "with its line", "ratio", "plan over shortest", "line over shortest"];
    let (table, mut ratios, mut excesses) = (Table::new(title, &columns), Vec::new(), Vec::new());
    let rules = Rules::builtin().moves(Moves::Octile).build()?;
    for file in files {
        let name = movingai::name(&file);
        if GENERATED.iter().any(|kind| name.starts_with(kind)) {
            continue;
        }
        let (map, pairs) = movingai::with_pairs(&file)?;
        let pairs: Vec<_> = pairs.into_iter().step_by(options.every).collect();
        let seconds = |smooth| {
            let queries: Vec<_> = pairs.iter().map(|&pair| between(pair).smooth(smooth)).collect();
            time_each(options, &map, &rules, &queries)
        };
        let (plain, smooth) = (seconds(false)?, seconds(true)?);
        let [of_plans, of_lines] =
            excess(options, &map, &rules, &pairs).with_context(|| name.clone())?;
        let percent = |excess: f64| format!("{excess:.2}%");
        let ratio = times(smooth / plain);
        table.row(&[
            &name,
            &duration(plain),
            &duration(smooth),
            &ratio,
            &percent(of_plans),
            &percent(of_lines),
        ]);
        ratios.push(smooth / plain);
        excesses.push(of_lines);
    }
    let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
    Ok(vec![
        Finding::at_most(format!("{title}: mean length over the shortest"), mean, 1.0, "%"),
        Finding::at_most(
            format!("{title}: time over the route's"),
            geometric_mean(&ratios),
            1.5,
            "×",
        ),
    ])
}

/// The seconds of one query, with its share of the tables.
fn time_each(options: &Options, map: &Map, rules: &Rules, queries: &[Query]) -> Result<f64> {
    let mut planner = options.planner();
    let all = options.time(|| {
        let world = map.world(rules)?;
        queries.iter().try_for_each(|query| best_time(&mut planner, &world, query).map(drop))
    })?;
    Ok(all.seconds / queries.len() as f64)
}

/// By how many percent the plans, and their lines, are on average longer than the shortest lines.
fn excess(
    options: &Options,
    map: &Map,
    rules: &Rules,
    pairs: &[(Point, Point)],
) -> Result<[f64; 2]> {
    let (mut planner, world, mut graph) = (options.planner(), map.world(rules)?, Graph::new(map));
    let sample = pairs.iter().step_by((pairs.len() / SAMPLE).max(1));
    let (mut sums, mut count) = ([0.0; 2], 0.0);
    for &(start, goal) in sample.filter(|(start, goal)| start != goal) {
        let query = between((start, goal)).smooth(true);
        let plan = planner.route(&world, &query)?.plan.context("a query has no route")?;
        check::plan(&world, &query, &plan)?;
        let shortest = graph.shortest(start, goal).context("the visibility graph has no line")?;
        let lengths = [plan.time(), plan.line_time().context("a plan has no line")?];
        for (sum, length) in sums.iter_mut().zip(lengths) {
            *sum += 100.0 * (length.as_f64() / shortest - 1.0);
        }
        count += 1.0;
    }
    Ok(sums.map(|sum| sum / count))
}
