//! Blocks to push: Sokoban levels, and dungeons that mix them with switches and keys.

use std::ffi::OsStr;
use std::fs;

use anyhow::Result;
use inroad::{Objective, Place, Query, Rules, Status, Terrain, World, check};

use super::agree;
use crate::baselines::sokoban;
use crate::harness::{Finding, Options, Table, Timed, duration, measure, median, scratch, times};
use crate::maps::puzzles;

pub fn boxoban(options: &Options) -> Result<Vec<Finding>> {
    let Some(file) = &options.boxoban else {
        println!("\n## Boxoban\n\nNot run: it needs `--boxoban FILE`.");
        return Ok(Vec::new());
    };
    let (text, mut planner) = (fs::read_to_string(file)?, options.planner());
    let rules = (Rules::builder().blocks('$'))
        .terrain(Terrain::new("floor").symbols(" @$."))
        .terrain(Terrain::new("wall").symbols("#").blocked(true))
        .build()?;
    let anywhere = Place::Named("anywhere".into());
    let query = Query::new().start('@').goal(anywhere).cover('.').minimize(Objective::Time);
    let (mut seconds, mut baseline, mut proven) = (Vec::new(), 0.0, 0);
    for (position, level) in text.split(';').skip(1).take(options.seeds_or(100).count()).enumerate()
    {
        let rows: Vec<_> = level.lines().skip(1).filter(|row| !row.is_empty()).collect();
        let world = || World::from_text(&rows.join("\n"), rules.clone());
        let ours = options.time(|| Ok(planner.route(&world()?, &query)?))?;
        let theirs = Timed::once(|| sokoban::fewest_moves(&rows))?;
        if let (Status::Optimal, Some(plan)) = (ours.value.status, &ours.value.plan) {
            check::plan(&world()?, &query, plan)?;
            agree(format!("level {position}"), Some(plan.actions().count() as u32), theirs.value)?;
            proven += 1;
        }
        seconds.push(ours.seconds);
        baseline += theirs.seconds;
    }
    let title = "Boxoban, fewest moves";
    let columns = ["proven", "median", "slowest", "in all", "breadth-first", "speed-up"];
    let (levels, total) = (seconds.len(), seconds.iter().sum::<f64>());
    Table::new(title, &columns).row(&[
        &format!("{proven} of {levels}"),
        &duration(median(seconds.clone())),
        &duration(seconds.into_iter().fold(0.0, f64::max)),
        &duration(total),
        &duration(baseline),
        &times(baseline / total),
    ]);
    Ok(vec![
        Finding::share(format!("{title}: proven"), proven, levels, 100.0),
        Finding::at_least(format!("{title}: speed-up"), baseline / total, 20.0, "×"),
    ])
}

/// Each question is a whole process under the default limit.
pub fn dungeons(options: &Options) -> Result<Vec<Finding>> {
    let (inroad, folder) = (options.command()?, scratch("puzzles")?);
    let title = "Dungeons of 65² with 4 levers, 3 blocks and plates, and 4 small keys";
    let columns = [
        "question",
        "decided in 3 s and 256 MB",
        "unreachable",
        "median",
        "slowest",
        "most memory",
    ];
    let (table, mut counts) = (Table::new(title, &columns), Vec::new());
    for (question, share) in [("route", 95.0), ("softlock", 90.0)] {
        let (mut seconds, mut decided, mut unreachable, mut peak) = (Vec::new(), 0, 0, 0.0_f64);
        for seed in options.seeds_or(40) {
            let file = folder.join(format!("{seed}.toml"));
            fs::write(&file, puzzles::scenario(seed))?;
            let flags = ["--json", "--no-why-not"].map(OsStr::new);
            let run = measure(&inroad, &[question.as_ref(), file.as_os_str(), flags[0], flags[1]])?;
            let is = |status| run.value.output.contains(&format!("\"status\":\"{status}\""));
            let megabytes = run.value.peak_bytes / 1e6;
            let is_decided = ["optimal", "unreachable", "safe", "stuck"].into_iter().any(is);
            decided += usize::from(is_decided && run.seconds <= 3.0 && megabytes <= 256.0);
            unreachable += usize::from(is("unreachable"));
            seconds.push(run.seconds);
            peak = peak.max(megabytes);
        }
        let levels = seconds.len();
        table.row(&[
            &question,
            &format!("{decided} of {levels}"),
            &unreachable,
            &duration(median(seconds.clone())),
            &duration(seconds.into_iter().fold(0.0, f64::max)),
            &format!("{peak:.0} MB"),
        ]);
        counts.push((question, decided, levels, share));
    }
    let finding = |(question, decided, levels, share)| {
        Finding::share(format!("{title}: {question}"), decided, levels, share)
    };
    Ok(counts.into_iter().map(finding).collect())
}
