//! Fields in Python, from one NumPy array to another.

use std::fs;

use anyhow::Result;

use crate::harness::{Finding, Options, Race, Table, duration, numbers_of, python, scratch, times};
use crate::maps::uniform_times;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(2048), options.seed());
    let (mut script, file) =
        (python(options, "field.py", true)?, scratch("field")?.join("map.txt"));
    script.arg(options.repeats.to_string()).arg(&file);
    let title = format!("Field of times 1 to 9 from Python, {size}²");
    let mut race = Race::new(title, "`dijkstra3d`", &["tcod", "SciPy", "scikit-image"]);
    let families = options.families().map(|family| (family.to_string(), family.times(size, seed)));
    for (name, map) in [("uniform".into(), uniform_times(size, seed))].into_iter().chain(families) {
        fs::write(&file, map.text())?;
        let [ours, dijkstra3d, tcod, scipy, scikit] = numbers_of(&mut script)?;
        let show = |theirs| format!("{} ({})", duration(theirs), times(theirs / ours));
        race.row(name, ours, dijkstra3d, &[&show(tcod), &show(scipy), &show(scikit)]);
    }
    Ok(vec![race.mean(10.0)])
}

/// A field with its flow, over the field alone.
pub fn flow(options: &Options) -> Result<Vec<Finding>> {
    let (size, file) = (options.size_or(1024), scratch("flow")?.join("map.txt"));
    fs::write(&file, uniform_times(size, options.seed()).text())?;
    let title = format!("Field of times 1 to 9 with its flow from Python, {size}²");
    let (table, mut most) = (Table::new(&title, &["moves", "alone", "with flow", "ratio"]), 0.0);
    for moves in ["four", "eight", "octile"] {
        let mut script = python(options, "flow.py", true)?;
        let [alone, both] =
            numbers_of(script.arg(options.repeats.to_string()).arg(moves).arg(&file))?;
        table.row(&[&moves, &duration(alone), &duration(both), &times(both / alone)]);
        most = f64::max(most, both / alone);
    }
    Ok(vec![Finding::at_most(format!("{title}: greatest ratio"), most, 1.5, "×")])
}

/// Fields of mean step times and octile moves on real terrain.
pub fn terrain(options: &Options) -> Result<Vec<Finding>> {
    let (size, large) = (options.size_or(2048), options.size_or(10_000));
    let title = format!("Float field from Python, {size}²");
    let mut race = Race::new(title.clone(), "`dijkstra3d`", &["`MCP_Geometric`", "ratio"]);
    let mut least = f64::INFINITY;
    let cover = (!options.land_cover.is_empty()).then_some(("land cover", &options.land_cover[..]));
    for (name, files) in [("slope", &[][..])].into_iter().chain(cover) {
        let mut script = python(options, "terrain.py", true)?;
        script.args(["race", &options.repeats.to_string(), &size.to_string()]).args(files);
        let [ours, dijkstra3d, scikit] = numbers_of(&mut script)?;
        race.row(name, ours, dijkstra3d, &[&duration(scikit), &times(scikit / ours)]);
        least = least.min(scikit / ours);
    }
    let [seconds, bytes] =
        numbers_of(python(options, "terrain.py", true)?.args(["memory", &large.to_string()]))?;
    let memory =
        format!("Float field from Python, {large}², in {}: bytes a cell", duration(seconds));
    Ok(vec![
        race.least(3.0),
        Finding::at_least(format!("{title}: least ratio to `MCP_Geometric`"), least, 12.0, "×"),
        Finding::at_most(memory, bytes, 16.0, ""),
    ])
}
