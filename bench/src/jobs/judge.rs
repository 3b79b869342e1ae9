//! `inroad judge` beside a textbook program, both as whole processes.

use std::fs;

use anyhow::Result;

use super::agree;
use crate::baselines::Contest;
use crate::harness::{Finding, Options, Race, binary, measure, scratch};

/// Each format with its size, the ratio to reach, and any most bytes for each cell.
const TARGETS: [(Contest, usize, f64, Option<f64>); 3] = [
    (Contest::Abc213e, 4096, 30.0, Some(6.0)),
    (Contest::Boj9376, 4096, 5.0, None),
    (Contest::Boj16137, 2048, 4.0, None),
];

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (inroad, textbook) = (options.command()?, binary("inroad-bench", "textbook")?);
    let (folder, mut findings) = (scratch("judge")?, Vec::new());
    for (contest, size, ratio, bytes) in TARGETS {
        let (format, size) = (contest.to_string(), options.size_or(size));
        let title = format!("`judge {format}`, {size}²");
        let columns = ["answer", "our bytes a cell", "its bytes a cell"];
        let mut race = Race::new(title.clone(), "textbook program", &columns);
        let mut most = 0.0;
        for family in options.families() {
            let file = folder.join(format!("{format}-{family}.txt"));
            fs::write(&file, contest.input(family, size, options.seed()))?;
            let arguments = ["judge".as_ref(), format.as_ref(), file.as_os_str()];
            let ours = options.best(|| measure(&inroad, &arguments))?;
            let theirs = options.best(|| measure(&textbook, &arguments[1..]))?;
            agree(family, &ours.value.output, &theirs.value.output)?;

            let peaks = [&ours, &theirs].map(|run| run.value.peak_bytes / (size * size) as f64);
            let [our_peak, its_peak] = peaks.map(|peak| format!("{peak:.2}"));
            race.row(
                family,
                ours.seconds,
                theirs.seconds,
                &[&ours.value.output, &our_peak, &its_peak],
            );
            most = peaks[0].max(most);
        }
        findings.push(race.mean(ratio));
        let what = format!("{title}: greatest peak");
        findings.extend(bytes.map(|bytes| Finding::at_most(what, most, bytes, " bytes a cell")));
    }
    Ok(findings)
}
