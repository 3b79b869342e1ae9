//! Routes and fields on hexagons from Python, beside tcod and beside our own eight moves.

use std::fs;

use anyhow::Result;

use crate::harness::{Finding, Options, Race, duration, numbers_of, python, scratch, times};
use crate::maps::{Map, ground};

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(512), options.seed());
    let maps = [
        ("wide patches of 1 to 9", ground::patches((size, size), 32, b"123456789", seed)),
        ("small patches and rock", ground::patches((size, size), 10, b"##111136", seed)),
    ];
    let (file, mut findings) = (scratch("hexagons")?.join("map.txt"), Vec::new());
    for (question, title) in [("routes", "200 routes"), ("field", "A field")] {
        let title = format!("{title} on hexagons from Python, {size}²");
        let (mut race, mut most) =
            (Race::new(title.clone(), "tcod", &["eight moves", "over that"]), 0.0);
        for (name, map) in &maps {
            let digits = Map::from_fn(size, size, |point| b'0' + ground::time(map[point]));
            fs::write(&file, digits.text())?;
            for stagger in ["odd-r", "odd-q"] {
                let mut script = python(options, "hexagons.py", true)?;
                script.args([&options.repeats.to_string(), question, stagger]).arg(&file);
                let [ours, tcod, eight] = numbers_of(&mut script)?;
                race.row(
                    format!("{name}, {stagger}"),
                    ours,
                    tcod,
                    &[&duration(eight), &times(ours / eight)],
                );
                most = f64::max(most, ours / eight);
            }
        }
        findings.push(race.least(2.0));
        findings.push(Finding::at_most(format!("{title}: most over eight moves"), most, 1.5, "×"));
    }
    Ok(findings)
}
