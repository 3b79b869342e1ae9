//! Routes between any two cells, beside a tuned A*. Both sides build their tables in the time.

use anyhow::Result;
use inroad::{Moves, Rules, StepTime};

use super::{agree_on_times, best_time, between};
use crate::baselines::flat_a_star;
use crate::harness::{Finding, Options, Race, Timed};
use crate::maps::{Family, Map, Point, cell, ground};

const FIRST_ROUTES: usize = 30;
const ROUTES: usize = 1000;

type Pairs = [(Point, Point)];

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(512), options.seed());
    let weighted = [
        ("wide patches of 1 to 9", ground::patches((size, size), 32, b"123456789", seed)),
        ("small patches and rock", ground::patches((size, size), 10, b"##111136", seed)),
    ];
    let mut findings = Vec::new();
    for moves in [Moves::Four, Moves::Octile] {
        let rules = Rules::builtin().moves(moves).step_time(StepTime::Mean).build()?;
        let title = |what: &str| format!("{what} over several times, {moves}, {size}²");
        let mut race = Race::new(title("A first route"), "flat A*", &[]);
        for (name, map) in &weighted {
            let pairs = ground::pairs(map, FIRST_ROUTES, size, seed);
            let ours = options.best(|| first_routes(options, map, &rules, &pairs))?;
            // It keeps its arrays from one route to the next, where each of ours has a new world.
            let theirs = options.time(|| Ok(flat_a_star::plain(map, moves, &pairs)))?;
            agree_on_times(name, &ours.value, &theirs.value)?;
            race.row(
                name,
                ours.seconds / FIRST_ROUTES as f64,
                theirs.seconds / FIRST_ROUTES as f64,
                &[],
            );
        }
        findings.push(race.mean(1.0));
        findings.push(many(options, title("1,000 routes"), &weighted, &rules, false)?.mean(1.0));
        let edited = title("1,000 routes with an edit before every fifth,");
        findings.push(many(options, edited, &weighted, &rules, true)?.mean(0.5));
    }
    let uniform = [
        ("lakes", ground::patches((size, size), 24, b"...#", seed)),
        ("cave", ground::largest_part(&Family::Cave.map(size, seed))),
        ("random30", ground::largest_part(&Family::Random30.map(size, seed))),
        ("maze", Family::Maze.map(size, seed)),
    ];
    let title = format!("1,000 routes over one time, four, {size}²");
    findings.push(many(options, title, &uniform, &Rules::default(), false)?.mean(2.0));
    Ok(findings)
}

fn first_routes(
    options: &Options,
    map: &Map,
    rules: &Rules,
    pairs: &Pairs,
) -> Result<Timed<Vec<Option<f64>>>> {
    let worlds = pairs.iter().map(|_| ground::world(map, rules)).collect::<Result<Vec<_>, _>>()?;
    let mut planner = options.planner();
    let time = |(world, &pair)| best_time(&mut planner, world, &between(pair));
    Timed::once(|| worlds.iter().zip(pairs).map(time).collect())
}

/// With `edits`, the baseline still has none: they would spoil its landmarks.
fn many(
    options: &Options,
    title: String,
    maps: &[(&str, Map)],
    rules: &Rules,
    edits: bool,
) -> Result<Race> {
    let mut race = Race::new(title, "flat A* with landmarks", &[]);
    for (name, map) in maps {
        let pairs = ground::pairs(map, ROUTES, map.width, options.seed());
        let mut edited = map.clone();
        let ours = options.time(|| {
            let (mut world, mut planner, mut times) =
                (ground::world(map, rules)?, options.planner(), Vec::new());
            for (number, &pair) in pairs.iter().enumerate() {
                if edits && number % 5 == 0 {
                    let (site, time) = (pairs[ROUTES - 1 - number].0, 1 + (number / 5 % 9) as u8);
                    world.set_time(cell(site), time.into())?;
                    edited[site] = b'0' + time;
                }
                times.push(best_time(&mut planner, &world, &between(pair))?);
            }
            Ok(times)
        })?;
        let theirs =
            options.time(|| Ok(flat_a_star::with_landmarks(map, rules.moves(), &pairs)))?;
        if edits {
            let last = flat_a_star::plain(&edited, rules.moves(), &pairs[ROUTES - 5..]);
            agree_on_times(name, &ours.value[ROUTES - 5..], &last)?;
        } else {
            agree_on_times(name, &ours.value, &theirs.value)?;
        }
        race.row(name, ours.seconds, theirs.seconds, &[]);
    }
    Ok(race)
}
