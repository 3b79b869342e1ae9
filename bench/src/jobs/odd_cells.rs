//! What one odd cell costs the routes on uniform ground, and what a second world does.

use anyhow::Result;
use inroad::{Engine, Moves, Planner, Query, Rules, World};

use super::{agree_on_times, best_time, between};
use crate::harness::{Finding, Options, Race, Timed, geometric_mean, times};
use crate::maps::{FLOOR, Family, Map, Point, cell, ground};

const ROUTES: usize = 1000;

/// What is put on one cell of the map, or asked of it.
#[derive(Clone, Copy)]
enum Oddity {
    /// On so many cells square.
    Symbol(u8, usize),
    Avoided,
    Penalised,
    SecondWorld,
}

const ODDITIES: [(&str, Oddity, f64); 6] = [
    ("a swamp of 3×3", Oddity::Symbol(b'2', 3), 0.5),
    ("an arrow", Oddity::Symbol(b'<', 1), 0.5),
    ("a door", Oddity::Symbol(b'+', 1), 0.5),
    ("an avoided cell", Oddity::Avoided, 0.5),
    ("a penalised cell", Oddity::Penalised, 0.5),
    ("two worlds in turn", Oddity::SecondWorld, 0.7),
];

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(256);
    let title = format!("{ROUTES} octile routes in each of some caves of {size}²");
    let mut race = Race::new(title.clone(), "the plain cave", &["least ratio"]);
    let mut ratios = Vec::new();
    for (name, oddity, target) in ODDITIES {
        let mut seconds = Vec::new();
        for seed in options.seeds_or(8) {
            let map = ground::largest_part(&Family::Cave.map(size, seed));
            let mut pairs = ground::pairs(&map, ROUTES + 1, size, seed);
            let (site, _) = pairs.swap_remove(0);
            pairs.retain(|&(start, _)| start != site);
            let plain: Vec<_> = pairs.into_iter().map(between).collect();
            let (maps, queries) = oddity.apply(&map, site, &plain);

            let odd = options.best(|| answer(&maps, &queries, &[]))?;
            let sample = answer(&maps, &queries[..ROUTES / 10], &[Engine::Relaxation])?;
            agree_on_times(name, &odd.value[..ROUTES / 10], &sample.value)?;
            let plain = options.best(|| answer(std::slice::from_ref(&map), &plain, &[]))?;
            seconds.push([odd.seconds, plain.seconds]);
        }
        let [odd, plain] = [0, 1]
            .map(|side| geometric_mean(&Vec::from_iter(seconds.iter().map(|pair| pair[side]))));
        let least = seconds.iter().map(|[odd, plain]| plain / odd).fold(f64::INFINITY, f64::min);
        race.row(name, odd, plain, &[&times(least)]);
        ratios.push((format!("{title}: {name}"), plain / odd, target));
    }
    Ok(ratios
        .into_iter()
        .map(|(what, ratio, target)| Finding::at_least(what, ratio, target, "×"))
        .collect())
}

impl Oddity {
    fn apply(self, map: &Map, (x, y): Point, queries: &[Query]) -> (Vec<Map>, Vec<Query>) {
        let (mut maps, site) = (vec![map.clone()], cell((x, y)));
        match self {
            Self::Symbol(symbol, side) => {
                let patch = (0..side * side).map(|at| (x + at % side, y + at / side));
                patch
                    .filter(|&point| map.get(point) == Some(FLOOR))
                    .for_each(|point| maps[0][point] = symbol);
            }
            Self::SecondWorld => maps.push(map.clone()),
            Self::Avoided | Self::Penalised => {}
        }
        let ask = |query: &Query| match self {
            Self::Avoided => query.clone().avoid(site),
            Self::Penalised => query.clone().penalty(site, 5.0),
            Self::Symbol(..) | Self::SecondWorld => query.clone(),
        };
        (maps, queries.iter().map(ask).collect())
    }
}

/// Times the queries on new worlds of the maps in turn, with the engines `off` switched off.
fn answer(maps: &[Map], queries: &[Query], off: &[Engine]) -> Result<Timed<Vec<Option<f64>>>> {
    let (rules, mut planner) = (Rules::builtin().moves(Moves::Octile).build()?, Planner::new());
    planner.set_disabled(off);
    Timed::once(|| {
        let worlds: Vec<World> =
            maps.iter().map(|map| map.world(&rules)).collect::<Result<_, _>>()?;
        let turns = queries.iter().zip(worlds.iter().cycle());
        turns.map(|(query, world)| best_time(&mut planner, world, query)).collect()
    })
}
