//! Verdicts on levels with keys, locks, doors and bombs: in the library, and through the command.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use inroad::{Query, Status, check};

use super::{agree, is_decided, time_route};
use crate::baselines::room_graph;
use crate::harness::{Finding, Options, Table, Timed, duration, median, scratch, times};
use crate::maps::dungeon::{self, Dungeon};

/// A batch repeats its levels until one core takes about this many seconds, to dwarf the start-up.
const BATCH_SECONDS: f64 = 2.0;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let title = "Dungeons with keys, doors and bombs, 64²";
    let table = Table::new(
        title,
        &["levels", "optimal", "unreachable", "median", "slowest", "levels a second"],
    );
    let (mut planner, rules, query) = (options.planner(), dungeon::rules()?, Query::new());
    let (mut statuses, mut seconds) = (Vec::new(), Vec::new());
    for seed in options.seeds_or(100) {
        let level = Dungeon::new(seed);
        let run = time_route(options, &mut planner, &level.map, &rules, &query)?;
        confirm_verdict(seed, run.value.status, room_graph::is_solvable(&level))?;
        if let Some(plan) = &run.value.plan {
            check::plan(&level.map.world(&rules)?, &query, plan)
                .with_context(|| format!("on seed {seed}"))?;
        }
        statuses.push(run.value.status);
        seconds.push(run.seconds);
    }

    let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
    let rate = format!("{:.1}", seconds.len() as f64 / seconds.iter().sum::<f64>());
    let (usual, slowest) = (median(seconds.clone()), seconds.into_iter().fold(0.0, f64::max));
    let (optimal, unreachable) = (count(Status::Optimal), count(Status::Unreachable));
    table.row(&[
        &statuses.len(),
        &optimal,
        &unreachable,
        &duration(usual),
        &duration(slowest),
        &rate,
    ]);
    let decided = statuses.iter().filter(|&&status| is_decided(status)).count();
    Ok(vec![Finding::share(format!("{title}: decided"), decided, statuses.len(), 99.0)])
}

pub fn batch(options: &Options) -> Result<Vec<Finding>> {
    let (inroad, folder, rules) = (options.command()?, scratch("batch")?, dungeon::rules()?);
    let levels: Vec<_> = options.seeds_or(100).map(|seed| (seed, Dungeon::new(seed))).collect();
    let write_copy = |copy: usize| {
        levels.iter().try_for_each(|(seed, level)| -> Result<()> {
            Ok(fs::write(
                folder.join(format!("{copy:03}-{seed:010}.toml")),
                level.map.scenario(&rules)?,
            )?)
        })
    };
    write_copy(0)?;
    let copies =
        (BATCH_SECONDS / run_batch(&inroad, &folder, 1)?.seconds).clamp(1.0, 100.0) as usize;
    (1..copies).try_for_each(write_copy)?;

    let title = "A folder of dungeons through `inroad route`";
    let table = Table::new(title, &["levels", "one thread", "two threads", "ratio"]);
    let one = options.best(|| run_batch(&inroad, &folder, 1))?;
    let two = options.best(|| run_batch(&inroad, &folder, 2))?;
    ensure!(one.value == two.value, "two threads print other bytes than one");
    agree("the count of lines", one.value.lines().count(), copies * levels.len())?;
    for (line, (seed, level)) in one.value.lines().zip(&levels) {
        let status = line.split('"').skip_while(|&word| word != "status").nth(2);
        let status = status.with_context(|| format!("no status in {line}"))?.parse()?;
        confirm_verdict(*seed, status, room_graph::is_solvable(level))?;
    }
    let ratio = one.seconds / two.seconds;
    table.row(&[
        &(copies * levels.len()),
        &duration(one.seconds),
        &duration(two.seconds),
        &times(ratio),
    ]);
    Ok(vec![Finding::at_least(format!("{title}: two cores over one"), ratio, 1.7, "×")])
}

fn confirm_verdict(seed: u64, status: Status, solvable: bool) -> Result<()> {
    if status == Status::Unknown {
        return Ok(());
    }
    agree(format!("whether seed {seed} is solvable"), status != Status::Unreachable, solvable)
}

/// The command's output, and its time on the wall clock.
fn run_batch(inroad: &Path, folder: &Path, threads: u32) -> Result<Timed<String>> {
    let mut command = Command::new(inroad);
    command.arg("route").arg(folder).args(["--json", "--threads", &threads.to_string()]);
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    let (status, errors) = (output.status, String::from_utf8_lossy(&output.stderr));
    ensure!(matches!(status.code(), Some(0 | 1 | 3)), "{command:?} ended with {status}: {errors}");
    Ok(Timed { value: String::from_utf8(output.stdout)?, seconds })
}
