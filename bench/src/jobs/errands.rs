//! Levels that mix tools with stops, keys and clocks, each as a whole process under the default limit.

use std::ffi::OsStr;
use std::fs;

use anyhow::{Context, Result};

use crate::harness::{Finding, Options, Table, duration, measure, median, scratch};
use crate::maps::errands::Kind;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (inroad, folder) = (options.command()?, scratch("errands")?);
    let columns = ["level", "proven", "median", "slowest", "most memory", "median gap if unproven"];
    let (table, mut findings) = (Table::new("Digging with errands", &columns), Vec::new());
    for kind in Kind::ALL {
        let (mut seconds, mut gaps, mut peak) = (Vec::new(), Vec::new(), 0.0_f64);
        for seed in options.seeds_or(20) {
            let file = folder.join(format!("{kind:?}-{seed}.toml"));
            fs::write(&file, kind.map(seed).scenario(&kind.rules()?)? + kind.query())?;
            let run =
                measure(&inroad, &[OsStr::new("route"), file.as_os_str(), "--json".as_ref()])?;
            let number = |key| number(&run.value.output, key);
            if let Some(bound) = number("bound") {
                let measure = if kind.query().contains("\"time\"") { "time" } else { "effort" };
                gaps.push(100.0 * (number(measure).context("no plan")? / bound - 1.0));
            }
            seconds.push(run.seconds);
            peak = peak.max(run.value.peak_bytes / 1e6);
        }
        let (levels, slowest) = (seconds.len(), seconds.iter().copied().fold(0.0, f64::max));
        let proven = levels - gaps.len();
        table.row(&[
            &kind.title(),
            &format!("{proven} of {levels}"),
            &duration(median(seconds)),
            &duration(slowest),
            &format!("{peak:.0} MB"),
            &if gaps.is_empty() { String::new() } else { format!("{:.0}%", median(gaps)) },
        ]);
        let share = match kind {
            Kind::RoundTrip | Kind::OneStop | Kind::StopsByEffort => 100.0,
            Kind::KeyAndDig | Kind::KeyAndBombs | Kind::FireAndDoors => 90.0,
            Kind::Vault => 50.0,
        };
        findings.extend([
            Finding::share(format!("{}: proven", kind.title()), proven, levels, share),
            Finding::at_most(format!("{}: slowest", kind.title()), slowest, 5.0, " s"),
            Finding::at_most(format!("{}: memory", kind.title()), peak, 256.0, " MB"),
        ]);
    }
    Ok(findings)
}

/// The number that a key has in an answer.
fn number(json: &str, key: &str) -> Option<f64> {
    json.split_once(&format!("\"{key}\":"))?.1.split([',', '}']).next()?.parse().ok()
}
