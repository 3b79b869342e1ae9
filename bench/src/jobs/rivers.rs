//! Touching crossings whose common period is far too long for a table of ticks.

use anyhow::Result;

use super::confirm;
use crate::baselines::ticks;
use crate::harness::{Finding, Options, Probe, Table, duration};
use crate::maps::crossings;

/// Far more ticks than any route over the three rivers takes.
const HORIZON: u32 = 1_000_000;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(256);
    let title = format!("Touching crossings of periods 7, 11, 13 and 17, {size}²");
    let table = Table::new(&title, &["status", "answer", "Inroad"]);
    let map = crossings::rivers(size, options.seed());
    let run = options.best(|| Probe::Rivers.ask(&map))?;
    let (status, cost) = (run.value.status, run.value.cost.map(|cost| u64::from(cost).into()));
    let answer = confirm("the rivers", status, cost, ticks::earliest(&map, HORIZON))?;
    table.row(&[&status, &answer, &duration(run.seconds)]);
    Ok(vec![Finding::at_most(format!("{title}: peak"), run.value.peak_bytes / 1e6, 100.0, " MB")])
}

#[test]
fn the_route_must_wait_for_the_rivers() {
    let time = ticks::earliest(&crossings::rivers(32, 1), HORIZON).unwrap();
    assert!((5_000..3 * 17_017 + 200).contains(&time), "{time}");
}
