//! A field of times from 1 to 9 in Python, from one NumPy array to another.

use std::fs;

use anyhow::{Result, bail};

use crate::harness::{Finding, Options, Race, duration, output_of, python, scratch, times};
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
        let output = output_of(&mut script)?;
        let seconds = output.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let [ours, dijkstra3d, tcod, scipy, scikit] = seconds[..] else {
            bail!("the script said {output:?}");
        };
        let show = |theirs| format!("{} ({})", duration(theirs), times(theirs / ours));
        race.row(name, ours, dijkstra3d, &[&show(tcod), &show(scipy), &show(scikit)]);
    }
    Ok(vec![race.mean(10.0)])
}
