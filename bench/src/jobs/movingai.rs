//! Whole query files of the Moving AI benchmarks.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use inroad::{Moves, Query, Rules, Status};

use super::agree;
use crate::baselines::{Grid, grid_pathfinding, pathfinding};
use crate::harness::{
    Finding, Options, Race, build_web, duration, geometric_mean, node, numbers_of, times,
};
use crate::maps::{FLOOR, Map, Point, WALL, cell};

/// A line of a query file.
struct Trip {
    start: Point,
    goal: Point,
    length: f64,
}

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let Some((synthetic, real)) = maps(options)? else { return Ok(Vec::new()) };
    let finding = race(options, "game and city maps", &real)?.mean(100.0);
    if !synthetic.is_empty() {
        race(options, "maze, room and random maps", &synthetic)?;
    }
    Ok(vec![finding])
}

/// The npm package in Node.js.
pub fn javascript(options: &Options) -> Result<Vec<Finding>> {
    let Some((_, files)) = maps(options)? else { return Ok(Vec::new()) };
    build_web()?;
    // The peers would take hours over all of them.
    let every = options.every.max(10);
    let title = format!("Moving AI game and city maps in Node.js, one query in {every}");
    let mut race = Race::new(title.clone(), "PathFinding.js", &["`easystarjs`", "ratio"]);
    let mut ratios = Vec::new();
    for file in files {
        let mut script = node("movingai.js");
        script.args([options.repeats.to_string(), every.to_string()]).arg(&file);
        let [ours, finder, star] = numbers_of(&mut script)?;
        race.row(name(&file), ours, finder, &[&duration(star), &times(star / ours)]);
        ratios.push(star / ours);
    }
    let beside_star = format!("{title}: geometric mean beside `easystarjs`");
    Ok(vec![race.mean(20.0), Finding::at_least(beside_star, geometric_mean(&ratios), 20.0, "×")])
}

/// The maze, room and random maps, and then the others.
fn maps(options: &Options) -> Result<Option<(Vec<PathBuf>, Vec<PathBuf>)>> {
    let Some(folder) = &options.movingai else {
        println!("\n## Moving AI\n\nNot run: it needs `--movingai DIR`.");
        return Ok(None);
    };
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
    files.sort();
    ensure!(!files.is_empty(), "{} has no .map file", folder.display());

    let is_synthetic =
        |file: &PathBuf| ["maze", "room", "random"].iter().any(|kind| name(file).contains(kind));
    Ok(Some(files.into_iter().partition(is_synthetic)))
}

fn race(options: &Options, kind: &str, files: &[PathBuf]) -> Result<Race> {
    let share =
        if options.every > 1 { format!(", one query in {}", options.every) } else { String::new() };
    let columns = ["queries", "`grid_pathfinding`", "ratio"];
    let mut race = Race::new(format!("Moving AI {kind}{share}"), "`pathfinding` A*", &columns);
    let (mut planner, rules) = (options.planner(), Rules::builtin().moves(Moves::Octile).build()?);
    for file in files {
        let map = read(file, parse_map)?;
        let trips = read(&file.with_extension("map.scen"), |text| parse_trips(text, &map))?;
        let trips: Vec<_> = trips.iter().step_by(options.every).collect();
        let queries: Vec<_> = trips
            .iter()
            .map(|trip| Query::new().start(cell(trip.start)).goal(cell(trip.goal)))
            .collect();

        let ours = options.time(|| {
            let world = map.world(&rules)?;
            let lengths = queries.iter().map(|query| {
                let route = planner.route(&world, query)?;
                Ok(route
                    .plan
                    .filter(|_| route.status == Status::Optimal)
                    .map(|plan| plan.time().as_f64()))
            });
            lengths.collect::<Result<Vec<_>>>()
        })?;
        let astar = options.time(|| {
            let grid = Grid::new(&map, 1);
            Ok(trips
                .iter()
                .map(|trip| pathfinding::astar_octile(&grid, trip.start, trip.goal))
                .collect::<Vec<_>>())
        })?;
        let pairs = trips.iter().map(|trip| (trip.start, trip.goal));
        let jump = options.time(|| Ok(grid_pathfinding::count_routes(&map, pairs.clone())))?;

        for ((trip, ours), theirs) in trips.iter().zip(ours.value).zip(astar.value) {
            compare(trip, ours, theirs).with_context(|| format!("on {}", name(file)))?;
        }
        agree(format!("{}, counting routes", name(file)), trips.len(), jump.value)?;
        let (jump, ratio) = (duration(jump.seconds), times(jump.seconds / ours.seconds));
        race.row(name(file), ours.seconds, astar.seconds, &[&trips.len(), &jump, &ratio]);
    }
    Ok(race)
}

fn compare(
    &Trip { start, goal, length }: &Trip,
    ours: Option<f64>,
    theirs: Option<f64>,
) -> Result<()> {
    // The files round their lengths.
    let matches =
        |(ours, theirs): (f64, f64)| (ours - theirs).abs() < 1e-5 && (ours - length).abs() <= 0.01;
    ensure!(
        ours.zip(theirs).is_some_and(matches),
        "from {start:?} to {goal:?}, Inroad proves {ours:?}, A* finds {theirs:?} and the file says {length}"
    );
    Ok(())
}

fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn read<T>(file: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let text = fs::read_to_string(file).map_err(Into::into);
    text.and_then(|text| parse(&text)).with_context(|| format!("cannot read {}", file.display()))
}

fn parse_map(text: &str) -> Result<Map> {
    let rows: Vec<_> = text.split_whitespace().skip_while(|&word| word != "map").skip(1).collect();
    let (width, height) = (rows.first().context("it has no rows")?.len(), rows.len());
    ensure!(rows.iter().all(|row| row.len() == width), "its rows differ in length");
    let symbol = |(x, y): Point| if b".GS".contains(&rows[y].as_bytes()[x]) { FLOOR } else { WALL };
    Ok(Map::from_fn(width, height, symbol))
}

fn parse_trips(text: &str, map: &Map) -> Result<Vec<Trip>> {
    let parse = |line: &str| {
        let [.., x, y, goal_x, goal_y, length] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            bail!("it has too few columns");
        };
        let (start, goal) = ((x.parse()?, y.parse()?), (goal_x.parse()?, goal_y.parse()?));
        ensure!(map.get(start).and(map.get(goal)).is_some(), "a cell is off the map");
        Ok(Trip { start, goal, length: length.parse()? })
    };
    let lines = (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| parse(line).with_context(|| format!("line {number}"))).collect()
}

#[test]
fn reads_a_map_and_its_queries() {
    let map = parse_map("type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@G\r\nST.\r\n").unwrap();
    assert_eq!(map, Map::sketch(".#./.#."));
    let trips = parse_trips("version 1\n0\ta.map\t3\t2\t2\t0\t2\t1\t1.00\n\n", &map).unwrap();
    assert_eq!(
        (trips.len(), trips[0].start, trips[0].goal, trips[0].length),
        (1, (2, 0), (2, 1), 1.0)
    );
    assert!(compare(&trips[0], Some(1.0), Some(1.0)).is_ok());
    assert!(compare(&trips[0], Some(2.0), Some(2.0)).is_err());
    assert!(parse_trips("version 1\n0 a.map 3 2 3 0 2 1 1\n", &map).is_err());
}
