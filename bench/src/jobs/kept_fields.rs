//! What a field costs beyond its values: repairs, allocations and matrices.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use inroad::{
    Cell, Direction, FieldSearch, Measure, Moves, Place, Planner, Query, Rules, Status, World,
};

use super::agree;
use crate::harness::{Finding, Options, Race, Table, Timed, duration, median, times};
use crate::maps::{FLOOR, Map, WALL, cell, ground};

const MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::Octile];

fn country(size: usize, seed: u64) -> Map {
    ground::patches((size, size), 16, ground::COUNTRY, seed)
}

fn open_cells(map: &Map, count: usize, seed: u64) -> Place {
    ground::pairs(map, count, 0, seed).into_iter().map(|(start, _)| cell(start)).collect()
}

/// A field with its flow, repaired after each of some walls on the route from its farthest cell.
pub fn repair(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(1024), options.seed());
    let title = format!("Median repair of a field after a wall on its main route, {size}²");
    let mut race = Race::new(title, "a new field", &["slowest repair"]);
    let (map, mut planner) = (country(size, seed), options.planner());
    let query = Query::new().direction(Direction::To).goal(open_cells(&map, 1, seed)).flow(true);
    for moves in MOVES {
        let mut world = ground::world(&map, &Rules::builtin().moves(moves).build()?)?;
        let new = options.time(|| Ok(planner.field(&world, &query)?))?;
        let seconds = repairs(&mut planner, &mut world, &query)?;
        let slowest = seconds.iter().copied().fold(0.0, f64::max);
        race.row(moves, median(seconds), new.seconds, &[&duration(slowest)]);
    }
    Ok(vec![race.least(20.0)])
}

/// The seconds of each repair. The walls are spread evenly along the route, and each is taken away
/// again before the next.
fn repairs(planner: &mut Planner, world: &mut World, query: &Query) -> Result<Vec<f64>> {
    const WALLS: usize = 41;
    let mut search = FieldSearch::new(query.clone());
    let field = planner.repair_field(world, &mut search)?;
    let farthest = field.cells().max_by(|a, b| a.1.as_f64().total_cmp(&b.1.as_f64()));
    let start = farthest.context("the field has no cell")?.0;
    let route: Vec<Cell> = std::iter::successors(Some(start), |&at| field.next_step(at)).collect();
    let mut seconds = Vec::new();
    for wall in (0..WALLS).map(|number| route[(route.len() - 1) * number / WALLS]) {
        world.set_terrain(wall, "wall")?;
        seconds.push(Timed::once(|| Ok(planner.repair_field(world, &mut search)?.status))?.seconds);
        let is_right = *search.field() == planner.field(world, query)?;
        ensure!(is_right, "after a wall on {wall}, the repaired field differs from a new one");
        world.set_terrain(wall, "floor")?;
        planner.repair_field(world, &mut search)?;
    }
    Ok(seconds)
}

/// A field from 100 sources with its allocation, over the field alone.
pub fn allocation(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(1024), options.seed());
    let title = format!("Field from 100 sources with its allocation, {size}²");
    let table = Table::new(&title, &["moves", "alone", "with allocation", "ratio"]);
    let (map, mut planner, mut most) = (country(size, seed), options.planner(), 0.0);
    let query = Query::new().start(open_cells(&map, 100, seed));
    for moves in MOVES {
        let world = ground::world(&map, &Rules::builtin().moves(moves).build()?)?;
        let [alone, both] = [query.clone(), query.clone().allocation(true)]
            .map(|query| options.time(|| Ok(planner.field(&world, &query)?)));
        let (alone, both) = (alone?, both?);
        ensure!(
            alone.value.values().eq(both.value.values()),
            "the allocation has changed the field"
        );
        let ratio = both.seconds / alone.seconds;
        table.row(&[&moves, &duration(alone.seconds), &duration(both.seconds), &times(ratio)]);
        most = ratio.max(most);
    }
    Ok(vec![Finding::at_most(format!("{title}: greatest ratio"), most, 1.5, "×")])
}

/// Matrices of 100 points on a map that is a third wall, in elapsed time.
pub fn matrix(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(640), options.seed());
    let title = format!("Matrix of 100 points with 2×2 punches, {size}²");
    let table = Table::new(&title, &["measure", "one thread", "all cores", "ratio"]);
    let mut rng = fastrand::Rng::with_seed(seed);
    let map = Map::from_fn(size, size, |_| if rng.u8(..3) == 0 { WALL } else { FLOOR });
    let (points, mut slowest) = (open_cells(&map, 100, seed), 0.0);
    for (name, measure, limit) in [
        ("effort", Measure::Effort, None),
        ("time", Measure::Time, None),
        ("time, with two punches", Measure::Time, Some(2)),
    ] {
        let world = map.world(&Rules::builtin().breaking(2, 2, limit).build()?)?;
        let query = Query::new().points(points.clone()).minimize(measure);
        let [one, all] = [1, 0].map(|threads| {
            options.best(|| {
                let began = Instant::now();
                let value = options.planner().set_threads(threads).matrix(&world, &query)?;
                Ok(Timed { value, seconds: began.elapsed().as_secs_f64() })
            })
        });
        let (one, all) = (one?, all?);
        agree(name, (all.value.status, all.value == one.value), (Status::Optimal, true))?;
        let ratio = times(one.seconds / all.seconds);
        table.row(&[&name, &duration(one.seconds), &duration(all.seconds), &ratio]);
        slowest = all.seconds.max(slowest);
    }
    Ok(vec![Finding::at_most(format!("{title}: the slowest"), slowest, 3.0, " s")])
}
