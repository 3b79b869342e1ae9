//! `inroad judge` beside a textbook program, both as whole processes.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::agree;
use crate::baselines::Contest;
use crate::harness::{Finding, Options, Race, measure, scratch};
use crate::maps::{Family, crossings};

/// Each format with its size, the ratio to reach, and any most bytes for each cell.
const TARGETS: [(Contest, usize, f64, Option<f64>); 3] = [
    (Contest::Abc213e, 4096, 50.0, Some(6.0)),
    (Contest::Boj9376, 4096, 5.0, None),
    (Contest::Boj16137, 2048, 4.0, None),
];

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (folder, mut findings) = (scratch("judge")?, Vec::new());
    for (contest, size, ratio, bytes) in TARGETS {
        let size = options.size_or(size);
        let title = format!("`judge {contest}`, {size}²");
        let inputs =
            options.families().map(|family| (family, contest.input(family, size, options.seed())));
        let (race, most) = race(options, &title, &folder, (contest, size), inputs)?;
        findings.push(race.mean(ratio));
        let what = format!("{title}: greatest peak");
        findings.extend(bytes.map(|bytes| Finding::at_most(what, most, bytes, " bytes a cell")));
    }
    Ok(findings)
}

pub fn crossings(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(2048);
    let title = format!("`judge boj16137` with scattered crossings, {size}²");
    let inputs = [Family::Random30, Family::Random50, Family::Maze].into_iter().map(|family| {
        (family, Contest::crossings_input(&crossings::scattered(family, size, options.seed())))
    });
    let folder = scratch("crossings")?;
    Ok(vec![race(options, &title, &folder, (Contest::Boj16137, size), inputs)?.0.mean(15.0)])
}

/// Returns the race, and our greatest peak in bytes a cell.
fn race(
    options: &Options,
    title: &str,
    folder: &Path,
    (contest, size): (Contest, usize),
    inputs: impl Iterator<Item = (Family, Vec<u8>)>,
) -> Result<(Race, f64)> {
    let (inroad, textbook) = (options.command()?, options.textbook()?);
    let columns = ["answer", "our bytes a cell", "its bytes a cell"];
    let mut race = Race::new(title.into(), "textbook program", &columns);
    let (format, mut most) = (contest.to_string(), 0.0);
    for (family, input) in inputs {
        let file = folder.join(format!("{format}-{family}.txt"));
        fs::write(&file, input)?;
        let arguments = ["judge".as_ref(), format.as_ref(), file.as_os_str()];
        let ours = options.best(|| measure(&inroad, &arguments))?;
        let theirs = options.best(|| measure(&textbook, &arguments[1..]))?;
        agree(family, &ours.value.output, &theirs.value.output)?;

        let peaks = [&ours, &theirs].map(|run| run.value.peak_bytes / (size * size) as f64);
        let [our_peak, its_peak] = peaks.map(|peak| format!("{peak:.2}"));
        race.row(family, ours.seconds, theirs.seconds, &[&ours.value.output, &our_peak, &its_peak]);
        most = peaks[0].max(most);
    }
    Ok((race, most))
}
