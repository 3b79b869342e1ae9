//! A game's turn from Node.js, beside an A* on typed arrays.

use std::fs;

use anyhow::Result;

use super::turn::SIZES;
use crate::harness::{Finding, Options, Race, build_web, node, numbers_of, scratch};
use crate::maps::ground;
use crate::maps::turn::{KINDS, Turn};

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    build_web()?;
    let (folder, seed) = (scratch("node-game")?, options.seed());
    let (map_file, asked_file) = (folder.join("map.txt"), folder.join("asked.txt"));
    let mut race = Race::new("In a game, from Node.js".into(), "A* on typed arrays", &[]);
    let mut ratios = Vec::new();
    for size @ (width, height) in SIZES {
        let (country, turn) =
            (ground::patches(size, 5, ground::COUNTRY, seed), Turn::new(size, seed));
        let line = |((a, b), (c, d))| format!("[{a}, {b}, {c}, {d}]\n");
        let pairs: String = ground::pairs(&country, 200, 15, seed).into_iter().map(line).collect();
        let script = format!("{:?}\n{}", KINDS.map(|(_, times)| times), turn.script());
        for (name, game, map, asked, target) in [
            ("200 near routes and 400 edits, a call each", "each", &country, &pairs, 1.0),
            ("the same with the routes in one call", "batch", &country, &pairs, 2.0),
            ("a turn of 200 monsters of five kinds", "turn", &turn.map, &script, 1.0),
        ] {
            fs::write(&map_file, map.text())?;
            fs::write(&asked_file, asked)?;
            let mut script = node("game.js");
            script.args([&options.repeats.to_string(), game]).args([&map_file, &asked_file]);
            let [ours, theirs] = numbers_of(&mut script)?;
            let name = format!("{name}, {width}×{height}");
            race.row(&name, ours, theirs, &[]);
            ratios.push((format!("From Node.js: {name}"), theirs / ours, target));
        }
    }
    let finding = |(what, ratio, target)| Finding::at_least(what, ratio, target, "×");
    Ok(ratios.into_iter().map(finding).collect())
}
