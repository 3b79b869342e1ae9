//! Soft-locks: levels with small keys, and the linear class on large maps.

use anyhow::{Result, ensure};
use fastrand::Rng;
use inroad::{Query, Rules, Status, check};

use super::agree;
use crate::baselines::door_sets;
use crate::harness::{Finding, Options, Table, duration, median, times};
use crate::maps::{FLOOR, cell, small_keys};

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    Ok(vec![with_small_keys(options)?, linear(options)?])
}

fn with_small_keys(options: &Options) -> Result<Finding> {
    let title = "Soft-locks among 10 doors and 8 to 14 small keys, 65²";
    let table = Table::new(title, &["levels", "safe", "stuck", "unreachable", "median", "slowest"]);
    let (mut planner, rules, query) = (options.planner(), small_keys::rules()?, Query::new());
    let (mut statuses, mut seconds) = (Vec::new(), Vec::new());
    for seed in options.seeds_or(100) {
        let map = small_keys::map(seed);
        let run = options.time(|| Ok(planner.softlock(&map.world(&rules)?, &query)?))?;
        agree(format!("seed {seed}"), run.value.status, door_sets::verdict(&map))?;
        if let Some(witness) = &run.value.plan {
            check::witness(&map.world(&rules)?, &query, witness)?;
        }
        statuses.push(run.value.status);
        seconds.push(run.seconds);
    }
    let [safe, stuck, unreachable] = [Status::Safe, Status::Stuck, Status::Unreachable]
        .map(|wanted| statuses.iter().filter(|&&status| status == wanted).count());
    let rate = seconds.len() as f64 / seconds.iter().sum::<f64>();
    let [usual, slowest] =
        [median(seconds.clone()), seconds.into_iter().fold(0.0, f64::max)].map(duration);
    table.row(&[&statuses.len(), &safe, &stuck, &unreachable, &usual, &slowest]);
    Ok(Finding::at_least(title, rate, 100.0, " levels a second"))
}

/// Between the ends of each family's largest region, as it is and with some floor made one-way.
fn linear(options: &Options) -> Result<Finding> {
    let (size, mut planner, rules) = (options.size_or(4096), options.planner(), Rules::default());
    let title = format!("Soft-locks in the linear class, {size}²");
    let columns = ["map", "one-way cells", "status", "traps", "softlock", "field", "ratio"];
    let (table, mut most) = (Table::new(&title, &columns), 0.0);
    for family in options.families() {
        let mut map = family.map(size, options.seed());
        let region = map.largest_region();
        let (Some(&start), Some(&goal)) = (region.iter().min(), region.iter().max()) else {
            continue;
        };
        let (query, mut rng) =
            (Query::new().start(cell(start)).goal(cell(goal)), Rng::with_seed(options.seed()));
        for arrows in [0, region.len() / 100] {
            for _ in 0..arrows {
                map[region[rng.usize(..region.len())]] = b"^>v<"[rng.usize(..4)];
            }
            (map[start], map[goal]) = (FLOOR, FLOOR);
            let world = map.world(&rules)?;
            let ours = options.time(|| Ok(planner.softlock(&world, &query)?))?;
            let field = options.time(|| Ok(planner.field(&world, &query)?))?;
            let (status, ratio) = (ours.value.status, ours.seconds / field.seconds);
            ensure!(status != Status::Unknown, "{family} is not decided");
            agree(family, status != Status::Unreachable, field.value.get(cell(goal)).is_some())?;
            let traps = ours.value.traps.map_or(0, |traps| traps.len());
            let [ours, field] = [ours.seconds, field.seconds].map(duration);
            table.row(&[&family, &arrows, &status, &traps, &ours, &field, &times(ratio)]);
            most = ratio.max(most);
        }
    }
    Ok(Finding::at_most(format!("{title}: greatest time over a field's"), most, 3.0, "×"))
}
