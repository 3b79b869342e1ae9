//! Whole query files of the Moving AI benchmarks.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use inroad::{Moves, Rules};

use super::{agree, agree_on_times, best_time, between};
use crate::baselines::{Grid, flat_a_star, grid_pathfinding, pathfinding};
use crate::harness::{
    Finding, Options, Race, build_web, duration, geometric_mean, node, numbers_of, times,
};
use crate::maps::{FLOOR, Map, Point, WALL};

/// A line of a query file.
struct Trip {
    start: Point,
    goal: Point,
    length: f64,
}

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let Some(files) = maps(options)? else { return Ok(Vec::new()) };
    let share =
        if options.every > 1 { format!(", one query in {}", options.every) } else { String::new() };
    let title = format!("Moving AI maps{share}");
    let columns = ["queries", "with no landmarks", "`pathfinding` A*", "`grid_pathfinding`"];
    let mut race = Race::new(title.clone(), "flat A* with landmarks", &columns);
    let mut ratios = [const { Vec::new() }; 3];
    for file in files {
        let (queries, ours, landmarks, others) = time_all(options, &file)?;
        let [a, b, c] =
            others.map(|theirs| format!("{} ({})", duration(theirs), times(theirs / ours)));
        race.row(name(&file), ours, landmarks, &[&queries, &a, &b, &c]);
        ratios.iter_mut().zip(others).for_each(|(ratios, theirs)| ratios.push(theirs / ours));
    }
    let [plain, pathfinding, grid] = ratios.map(|ratios| geometric_mean(&ratios));
    println!(
        "\nThe other geometric means: {}, {} and {}.",
        times(plain),
        times(pathfinding),
        times(grid)
    );
    let beside = format!("{title}: geometric mean beside `pathfinding`");
    Ok(vec![race.mean(2.0), Finding::at_least(beside, pathfinding, 100.0, "×")])
}

/// The npm package in Node.js.
pub fn javascript(options: &Options) -> Result<Vec<Finding>> {
    let Some(files) = maps(options)? else { return Ok(Vec::new()) };
    build_web()?;
    // The peers would take hours over all of them.
    let every = options.every.max(10);
    let title = format!("Moving AI maps in Node.js, one query in {every}");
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

pub(super) fn maps(options: &Options) -> Result<Option<Vec<PathBuf>>> {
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
    Ok(Some(files))
}

/// The number of queries, our seconds, those of A* with landmarks, and those of the other columns.
fn time_all(options: &Options, file: &Path) -> Result<(usize, f64, f64, [f64; 3])> {
    let (mut planner, rules) = (options.planner(), Rules::builtin().moves(Moves::Octile).build()?);
    let map = read(file, parse_map)?;
    let trips = read(&file.with_extension("map.scen"), |text| parse_trips(text, &map))?;
    let trips: Vec<_> = trips.iter().step_by(options.every).collect();
    let pairs: Vec<_> = trips.iter().map(|trip| (trip.start, trip.goal)).collect();
    let queries: Vec<_> = pairs.iter().copied().map(between).collect();

    let ours = options.time(|| {
        let world = map.world(&rules)?;
        queries
            .iter()
            .map(|query| best_time(&mut planner, &world, query))
            .collect::<Result<Vec<_>>>()
    })?;
    let landmarks =
        options.time(|| Ok(flat_a_star::with_landmarks(&map, Moves::Octile, &pairs)))?;
    for ((trip, &ours), &theirs) in trips.iter().zip(&ours.value).zip(&landmarks.value) {
        compare(trip, ours, theirs).with_context(|| format!("on {}", name(file)))?;
    }
    let others = time_sample(options, &map, &pairs, &ours.value).with_context(|| name(file))?;
    Ok((trips.len(), ours.seconds, landmarks.seconds, others))
}

/// The seconds of the slower searches, scaled up from a sample of a long file.
fn time_sample(
    options: &Options,
    map: &Map,
    pairs: &[(Point, Point)],
    ours: &[Option<f64>],
) -> Result<[f64; 3]> {
    const LEAST_SAMPLE: usize = 200;
    let step = (pairs.len() / LEAST_SAMPLE).max(1);
    let (sample, ours): (Vec<_>, Vec<_>) = pairs
        .iter()
        .zip(ours)
        .skip(step / 2)
        .step_by(step)
        .map(|(&pair, &time)| (pair, time))
        .unzip();
    let plain = options.time(|| Ok(flat_a_star::plain(map, Moves::Octile, &sample)))?;
    let astar = options.time(|| {
        let grid = Grid::new(map, 1);
        let length = |&(start, goal): &_| pathfinding::astar_octile(&grid, start, goal);
        Ok(sample.iter().map(length).collect::<Vec<_>>())
    })?;
    let jump = options.time(|| Ok(grid_pathfinding::count_routes(map, sample.iter().copied())))?;
    agree_on_times("the sample", &ours, &plain.value)?;
    agree_on_times("the sample", &ours, &astar.value)?;
    agree("the sample, counting routes", sample.len(), jump.value)?;
    let scale = pairs.len() as f64 / sample.len() as f64;
    // `grid_pathfinding` sets up its grid once, however many queries follow.
    let set_up =
        options.time(|| Ok(grid_pathfinding::count_routes(map, std::iter::empty())))?.seconds;
    Ok([plain.seconds * scale, astar.seconds * scale, set_up + (jump.seconds - set_up) * scale])
}

fn compare(
    &Trip { start, goal, length }: &Trip,
    ours: Option<f64>,
    theirs: Option<f64>,
) -> Result<()> {
    // The files round their lengths, and the baseline √2.
    let matches =
        |(ours, theirs): (f64, f64)| (ours - theirs).abs() < 1e-4 && (ours - length).abs() <= 0.01;
    ensure!(
        ours.zip(theirs).is_some_and(matches),
        "from {start:?} to {goal:?}, Inroad proves {ours:?}, A* finds {theirs:?} and the file says {length}"
    );
    Ok(())
}

pub(super) fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A map, and the ends of each of its queries.
pub(super) fn with_pairs(file: &Path) -> Result<(Map, Vec<(Point, Point)>)> {
    let map = read(file, parse_map)?;
    let trips = read(&file.with_extension("map.scen"), |text| parse_trips(text, &map))?;
    Ok((map, trips.iter().map(|trip| (trip.start, trip.goal)).collect()))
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
