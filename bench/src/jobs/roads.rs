//! The cheapest network between points on real terrain, beside its own bound.

use anyhow::Result;

use crate::harness::{Finding, Options, Table, duration, numbers_of, python};

const SECONDS: usize = 10;
/// Each number of points, with the percentage by which the cost may exceed the bound.
const TARGETS: [(usize, f64); 2] = [(10, 1.0), (100, 3.0)];

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(1024);
    let title = format!("Joining points on a raster, {size}², {SECONDS} s allowed");
    let table = Table::new(&title, &["terrain", "points", "worst gap to our bound", "slowest"]);
    let cover = (!options.land_cover.is_empty()).then_some(("land cover", &options.land_cover[..]));
    let mut findings = Vec::new();
    for (name, files) in [("slope", &[][..])].into_iter().chain(cover) {
        for (points, target) in TARGETS {
            let (mut gap, mut slowest) = (0.0_f64, 0.0_f64);
            for seed in options.seeds_or(3) {
                let mut script = python(options, "roads.py", true)?;
                script
                    .args([size, points, seed as usize, SECONDS].map(|it| it.to_string()))
                    .args(files);
                let [cost, bound, seconds] = numbers_of(&mut script)?;
                (gap, slowest) = (gap.max(100.0 * (cost / bound - 1.0)), slowest.max(seconds));
            }
            table.row(&[&name, &points, &format!("{gap:.1}%"), &duration(slowest)]);
            let what = format!("Joining {points} points on {name}: worst gap after {SECONDS} s");
            findings.push(Finding::at_most(what, gap, target, "%"));
        }
    }
    Ok(findings)
}
