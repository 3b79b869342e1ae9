//! Seals: the middle of a large map against the outside, and rooms of the size of Screeps's.

use std::fs;

use anyhow::{Context, Result, bail};
use inroad::{CutCorners, Moves, Place, Query, Rules, Status, check};

use super::agree;
use crate::harness::{
    Finding, Options, Race, Table, duration, measure, median, output_of, python, scratch, times,
};
use crate::maps::{FLOOR, Family, Map};

const GOAL: u8 = b'G';

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let mut findings = large(options)?;
    findings.push(rooms(options)?);
    Ok(findings)
}

/// Makes the middle quarter of each side the goal.
fn with_base(mut map: Map) -> Map {
    let middle = map.width * 3 / 8..=map.width * 5 / 8 - 1;
    map.fill(middle.clone(), middle, GOAL);
    map
}

fn large(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed, inroad) = (options.size_or(1024), options.seed(), options.command()?);
    let (title, folder) = (format!("`inroad seal`, {size}²"), scratch("seal")?);
    let mut race = Race::new(title.clone(), "PyMaxflow", &["SciPy", "walls", "our bytes a cell"]);
    let maps = [
        ("random30", Family::Random30.map(size, seed)),
        ("cave", Family::Cave.map(size, seed)),
        ("open", Map::filled(size, size, FLOOR)),
    ];
    let (mut most, mut ratios) = (0.0, Vec::new());
    for (name, map) in maps {
        let file = folder.join(format!("{name}.txt"));
        fs::write(&file, with_base(map).text())?;
        let [command, flags @ ..] = ["seal", "--start", "outside", "--json"].map(AsRef::as_ref);
        let arguments = [&[command, file.as_os_str()], &flags[..]].concat();
        let ours = options.best(|| measure(&inroad, &arguments))?;
        let effort =
            ours.value.output.split(r#""effort":"#).nth(1).and_then(|it| it.split(',').next());
        let walls: f64 = effort.context("the answer has no effort")?.parse()?;

        let output = output_of(python(options, "seal.py", false)?.arg(&file))?;
        let numbers = output.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let [flow, pymaxflow, scipy_flow, scipy] = numbers[..] else {
            bail!("the script said {output:?}")
        };
        agree(name, [walls; 2], [flow, scipy_flow])?;
        let peak = ours.value.peak_bytes / (size * size) as f64;
        let scipy = format!("{} ({})", duration(scipy), times(scipy / ours.seconds));
        race.row(name, ours.seconds, pymaxflow, &[&scipy, &walls, &format!("{peak:.1}")]);
        most = peak.max(most);
        ratios.push(pymaxflow / ours.seconds);
    }
    Ok(vec![
        Finding::at_least(format!("{title}: random30 beside PyMaxflow"), ratios[0], 5.0, "×"),
        Finding::at_most(format!("{title}: greatest peak"), most, 40.0, " bytes a cell"),
    ])
}

fn rooms(options: &Options) -> Result<Finding> {
    let title = "Seals in caves of 50², with eight moves";
    let table = Table::new(title, &["levels", "median", "slowest"]);
    let rules = Rules::builtin().moves(Moves::Eight).cut_corners(CutCorners::Always).build()?;
    let (mut planner, query) = (options.planner(), Query::new().start(Place::Outside));
    let mut seconds = Vec::new();
    for seed in options.seeds_or(100) {
        let map = with_base(Family::Cave.map(50, seed));
        let run = options.time(|| Ok(planner.seal(&map.world(&rules)?, &query)?))?;
        let world = map.world(&rules)?;
        let proof = planner.seal(&world, &query.clone().certificate(true))?;
        check::seal(&world, &query, &proof)?;
        agree(
            format!("seed {seed}"),
            (run.value.status, run.value.effort),
            (Status::Optimal, proof.effort),
        )?;
        seconds.push(run.seconds);
    }
    let slowest = seconds.iter().copied().fold(0.0, f64::max);
    table.row(&[&seconds.len(), &duration(median(seconds.clone())), &duration(slowest)]);
    Ok(Finding::at_most(format!("{title}: slowest"), 1e3 * slowest, 1.0, " ms"))
}
