//! The least digging that joins every room, beside the Steiner approximation of NetworkX.

use std::fs;

use anyhow::{Context, Result, ensure};
use inroad::Status;

use crate::harness::{Finding, Options, Probe, Reading, Table, Timed, duration, geometric_mean};
use crate::harness::{median, output_of, python, scratch, times};
use crate::maps::rooms;

#[derive(Clone, Copy)]
struct Class {
    width: usize,
    height: usize,
    rooms: usize,
    levels: usize,
    probe: Probe,
}

const SMALL: Class = Class { width: 48, height: 32, rooms: 8, levels: 50, probe: Probe::Network };
const MEDIUM: Class =
    Class { width: 128, height: 128, rooms: 16, levels: 20, probe: Probe::Network };
const LARGE: Class =
    Class { width: 1024, height: 1024, rooms: 200, levels: 2, probe: Probe::TimedNetwork };

/// What both sides made of one level.
struct Trial {
    ours: Timed<Reading>,
    cost: f64,
    theirs: Timed<f64>,
}

/// The trials of one class, summed up.
struct Outcome {
    name: String,
    levels: usize,
    proven: usize,
    no_worse: usize,
    speedup: f64,
    worst_gap: f64,
    megabytes: f64,
}

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let columns = [
        "maps",
        "proven",
        "Inroad, median",
        "slowest",
        "NetworkX, median",
        "mean ratio",
        "NetworkX digs more by",
        "worst gap to our bound",
        "our peak",
    ];
    let table = Table::new("Joining all rooms", &columns);
    let classes = [SMALL, MEDIUM, LARGE].into_iter();
    let (mut outcomes, greatest) = (Vec::new(), options.size_or(LARGE.width).max(SMALL.width));
    for class in classes.filter(|class| class.width <= greatest) {
        let name = format!("{}×{}, {} rooms", class.width, class.height, class.rooms);
        outcomes.push((class, tabulate(&table, name, &trials(options, class)?)));
    }
    Ok(outcomes.iter().flat_map(|(class, outcome)| findings(class, outcome)).collect())
}

fn findings(class: &Class, outcome: &Outcome) -> Vec<Finding> {
    let what = |figure| format!("Joining {}: {figure}", outcome.name);
    let mut findings = vec![Finding::share(
        what("no worse than NetworkX"),
        outcome.no_worse,
        outcome.levels,
        100.0,
    )];
    if class.probe == Probe::TimedNetwork {
        findings.push(Finding::at_most(what("worst gap after 10 s"), outcome.worst_gap, 5.0, "%"));
        findings.push(Finding::at_most(what("peak"), outcome.megabytes, 1000.0, " MB"));
    } else {
        findings.push(Finding::share(what("proven"), outcome.proven, outcome.levels, 100.0));
    }
    if class.rooms == SMALL.rooms {
        findings.push(Finding::at_least(what("speed over NetworkX's"), outcome.speedup, 1.0, "×"));
    }
    findings
}

fn trials(options: &Options, class: Class) -> Result<Vec<Trial>> {
    let folder = scratch(&format!("rooms-{}", class.rooms))?;
    let mut networkx = python(options, "steiner.py", false)?;
    networkx.arg(options.repeats.to_string());
    let mut runs = Vec::new();
    for seed in options.seeds_or(class.levels) {
        let map = rooms::map(class.width, class.height, class.rooms, seed);
        let file = folder.join(format!("{seed}.txt"));
        fs::write(&file, map.text())?;
        networkx.arg(&file);
        runs.push((file, options.best(|| class.probe.ask(&map))?));
    }
    let output = output_of(&mut networkx)?;
    ensure!(output.lines().count() == runs.len(), "NetworkX said {output:?}");
    let trials = runs.into_iter().zip(output.lines()).map(|((file, ours), line)| {
        let (cost, seconds) = line.split_once(' ').context("NetworkX gave no time")?;
        let theirs = Timed { value: cost.parse()?, seconds: seconds.parse()? };
        let cost = ours.value.cost.with_context(|| format!("no network for {}", file.display()))?;
        let trial = Trial { ours, cost: cost.into(), theirs };
        ensure!(trial.bound() <= theirs.value, "on {}, NetworkX beats our bound", file.display());
        Ok(trial)
    });
    trials.collect()
}

impl Trial {
    fn bound(&self) -> f64 {
        self.ours.value.bound.map_or(self.cost, f64::from)
    }
}

fn tabulate(table: &Table, name: String, trials: &[Trial]) -> Outcome {
    let each = |figure: fn(&Trial) -> f64| trials.iter().map(figure).collect::<Vec<_>>();
    let most = |figure| each(figure).into_iter().fold(0.0, f64::max);
    let outcome = Outcome {
        name,
        levels: trials.len(),
        proven: trials.iter().filter(|trial| trial.ours.value.status == Status::Optimal).count(),
        no_worse: trials.iter().filter(|trial| trial.cost <= trial.theirs.value).count(),
        speedup: geometric_mean(&each(|trial| trial.theirs.seconds / trial.ours.seconds)),
        worst_gap: most(|trial| 100.0 * (trial.cost / trial.bound() - 1.0)),
        megabytes: most(|trial| trial.ours.value.peak_bytes / 1e6),
    };
    let excess = geometric_mean(&each(|trial| trial.theirs.value / trial.cost)) - 1.0;
    table.row(&[
        &outcome.name,
        &format!("{} of {}", outcome.proven, outcome.levels),
        &duration(median(each(|trial| trial.ours.seconds))),
        &duration(most(|trial| trial.ours.seconds)),
        &duration(median(each(|trial| trial.theirs.seconds))),
        &times(outcome.speedup),
        &format!("{:.1}%", 100.0 * excess),
        &format!("{:.1}%", outcome.worst_gap),
        &format!("{:.0} MB", outcome.megabytes),
    ]);
    outcome
}
