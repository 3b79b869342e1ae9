//! What a game asks, from Python, beside tcod.

use std::fs;

use anyhow::Result;

use super::turn::SIZES;
use crate::harness::{Finding, Options, Race, numbers_of, python, scratch};
use crate::maps::turn::{KINDS, Turn};
use crate::maps::{Family, Map, Point, ground};

/// A row: its name, the function of `game.py` that times it, the map, what is asked, and its target.
struct Row {
    name: String,
    function: &'static str,
    map: Map,
    asked: String,
    target: f64,
}

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (folder, rows) = (scratch("game")?, rows(options.seed()));
    let (map_file, asked_file) = (folder.join("map.txt"), folder.join("asked.txt"));
    let mut race = Race::new("In a game, from Python".into(), "the other", &[]);
    let mut ratios = Vec::new();
    for Row { name, function, map, asked, target } in rows {
        fs::write(&map_file, map.text())?;
        fs::write(&asked_file, asked)?;
        let mut script = python(options, "game.py", true)?;
        script.args([&options.repeats.to_string(), function]).args([&map_file, &asked_file]);
        let [ours, theirs] = numbers_of(&mut script)?;
        race.row(&name, ours, theirs, &[]);
        ratios.push((format!("From Python: {name}"), theirs / ours, target));
    }
    Ok(ratios
        .into_iter()
        .map(|(what, ratio, target)| Finding::at_least(what, ratio, target, "×"))
        .collect())
}

fn rows(seed: u64) -> Vec<Row> {
    let country = |size: Point, side| ground::patches(size, side, ground::COUNTRY, seed);
    let routes = |name: String, function, map: Map, (count, reach), target| {
        let line = |((a, b), (c, d))| format!("[{a}, {b}, {c}, {d}]\n");
        let asked = ground::pairs(&map, count, reach, seed).into_iter().map(line).collect();
        Row { name, function, map, asked, target }
    };
    let mut rows = Vec::new();
    for size @ (width, height) in SIZES {
        let name = |how: &str| format!("200 near routes on {width}×{height}, {how}, beside tcod");
        rows.push(routes(name("a call each"), "each", country(size, 5), (200, 15), 2.0));
        rows.push(routes(name("in one call"), "batch", country(size, 5), (200, 15), 4.0));
        let turn = Turn::new(size, seed);
        let asked = format!("{:?}\n{}", KINDS.map(|(_, times)| times), turn.script());
        let name = format!("a turn of 200 monsters on {width}×{height}, beside tcod");
        rows.push(Row { name, function: "turn", map: turn.map, asked, target: 1.0 });
    }
    for side in [64, 2048] {
        let name = format!("50 movement ranges on {side}², beside tcod on a slice");
        rows.push(routes(name, "ranges", country((side, side), 5), (50, 0), 3.0));
    }
    let name = "30 near routes from blocked cells on 1024², beside plain ones";
    rows.push(routes(name.into(), "blocked", country((1024, 1024), 16), (30, 5), 0.5));
    let cave = ground::largest_part(&Family::Cave.map(256, seed));
    let name = "1,000 routes in a cave with a swamp, beside none";
    rows.push(routes(name.into(), "swamp", cave.clone(), (1000, 256), 0.5));
    let name = "the same on two worlds in turn, beside one";
    rows.push(routes(name.into(), "two_worlds", cave, (1000, 256), 0.7));
    rows
}
