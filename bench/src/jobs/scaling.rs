//! How the time and memory for each cell change as the map grows.

use std::iter;

use anyhow::{Result, ensure};
use inroad::Status;

use crate::harness::{Finding, Options, Probe, Table, duration, geometric_mean, times};
use crate::maps::{Map, uniform_times};

/// What one kind of map took over all the sizes.
struct Trend {
    /// The time for each cell at the greatest size, over that at the least.
    growth: f64,
    /// The most bytes for each cell, beyond the world.
    bytes: f64,
}

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let greatest = options.size_or(16384);
    let least = (greatest / 4).min(1024);
    let smaller =
        iter::successors(Some(least), |size| Some(size * 4)).take_while(|&size| size < greatest);
    let sizes: Vec<_> = smaller.chain([greatest]).collect();
    let seed = options.seed();

    let columns = ["map", "size", "time", "time a cell", "growth", "bytes a cell"];
    let title = format!("Least-effort route with its plan, {least}² to {greatest}²");
    let table = Table::new(&title, &columns);
    let trends = options.families().map(|family| {
        let maps = sizes.iter().map(|&size| family.map(size, seed));
        follow(options, &table, &family.to_string(), Probe::Punches, maps)
    });
    let mut findings = Vec::from(sum_up(&title, &trends.collect::<Result<Vec<_>>>()?, 4.0));

    let title = format!("Field of times 1 to 9, {least}² to {greatest}²");
    let maps = sizes.iter().map(|&size| uniform_times(size, seed));
    let trend = follow(options, &Table::new(&title, &columns), "uniform", Probe::Field, maps)?;
    findings.extend(sum_up(&title, &[trend], 16.0));
    Ok(findings)
}

fn follow(
    options: &Options,
    table: &Table,
    name: &str,
    probe: Probe,
    maps: impl Iterator<Item = Map>,
) -> Result<Trend> {
    let (mut first, mut trend) = (None, Trend { growth: 1.0, bytes: 0.0 });
    for map in maps {
        let (run, cells) = (options.best(|| probe.ask(&map))?, map.cells.len() as f64);
        let (reading, pace) = (run.value, run.seconds / cells);
        ensure!(reading.status == Status::Optimal, "on {name}, the status is {}", reading.status);
        let bytes = (reading.peak_bytes - reading.input_bytes) / cells;
        trend = Trend { growth: pace / *first.get_or_insert(pace), bytes: bytes.max(trend.bytes) };
        let (size, bytes) = (format!("{}²", map.width), format!("{bytes:.2}"));
        table.row(&[
            &name,
            &size,
            &duration(run.seconds),
            &duration(pace),
            &times(trend.growth),
            &bytes,
        ]);
    }
    Ok(trend)
}

fn sum_up(title: &str, trends: &[Trend], most_bytes: f64) -> [Finding; 2] {
    let growths: Vec<_> = trends.iter().map(|trend| trend.growth).collect();
    let bytes = trends.iter().map(|trend| trend.bytes).fold(0.0, f64::max);
    [
        Finding::at_most(
            format!("{title}: growth of the time a cell"),
            geometric_mean(&growths),
            3.0,
            "×",
        ),
        Finding::at_most(format!("{title}: greatest peak"), bytes, most_bytes, " bytes a cell"),
    ]
}
