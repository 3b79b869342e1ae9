//! Routes for a large body, routes on which turns take time, and fields on ice.

use anyhow::{Result, ensure};
use fastrand::Rng;
use inroad::{Compass, Direction, Moves, Place, Query, Rules, Status, Terrain, World};

use super::{agree_on_times, best_time, between};
use crate::baselines::{Grid, pathfinding};
use crate::harness::{Finding, Options, Race, Table, Timed, duration, times};
use crate::maps::{FLOOR, Family, Map, Point, WALL, cell, ground};

const BODY_ROUTES: usize = 400;
const TURNING_ROUTES: usize = 40;
const TURN_TIME: u32 = 2;

/// Some cells that get a new symbol, and the route that is asked after that.
type Turn = (Vec<(Point, u8)>, (Point, Point));

pub fn bodies(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(512), options.seed());
    let title = format!("A body's route after an edit, {size}²");
    let table = Table::new(&title, &["map", "body", "one cell on the eroded map", "ratio"]);
    let maps = [
        ("lakes", ground::patches((size, size), 24, b"...#", seed), Moves::Octile),
        ("country", ground::patches((size, size), 24, ground::COUNTRY, seed), Moves::Four),
    ];
    let mut most = 0.0;
    for (name, map, moves) in &maps {
        for (side, reach) in [(2, 15), (3, 15), (2, size), (3, size)] {
            let [own_turns, eroded_turns] = script(map, side, reach, seed);
            let rules = Rules::builtin().moves(*moves);
            let body = map.world(&rules.clone().body(side as u32, side as u32).build()?)?;
            let point = eroded(map, side).world(&rules.build()?)?;
            // A body has arrived once it covers the goal.
            let own = play(options, &body, &own_turns, between)?;
            let plain = play(options, &point, &eroded_turns, |pair @ (_, goal)| {
                between(pair).goal(Place::from_iter(positions_over(goal, side).map(cell)))
            })?;
            let name = format!(
                "{name}, {moves}, {side}×{side}, {}",
                if reach < size { "near" } else { "far" }
            );
            agree_on_times(&name, &own.value, &plain.value)?;
            let [ours, theirs] = [own.seconds, plain.seconds].map(|all| all / BODY_ROUTES as f64);
            table.row(&[&name, &duration(ours), &duration(theirs), &times(ours / theirs)]);
            most = f64::max(most, ours / theirs);
        }
    }
    Ok(vec![Finding::at_most(format!("{title}: greatest ratio"), most, 1.5, "×")])
}

/// Times the turns on a copy of a world, from after its first route, which pays for the whole map.
fn play(
    options: &Options,
    world: &World,
    turns: &[Turn],
    query: impl Fn((Point, Point)) -> Query,
) -> Result<Timed<Vec<Option<f64>>>> {
    options.best(|| {
        let (mut world, mut planner) = (world.clone(), options.planner());
        let mut take = |(edits, pair): &Turn| {
            for &(point, symbol) in edits {
                world.set_symbol(cell(point), symbol.into())?;
            }
            best_time(&mut planner, &world, &query(*pair))
        };
        take(&turns[0])?;
        Timed::once(|| turns[1..].iter().map(take).collect())
    })
}

/// The turns on a map, and the same on its eroded copy. Each builds one wall, or takes the last away.
fn script(map: &Map, side: usize, reach: usize, seed: u64) -> [Vec<Turn>; 2] {
    let (mut edited, mut rng, mut turns) =
        (map.clone(), Rng::with_seed(seed), [Vec::new(), Vec::new()]);
    let pairs =
        ground::pairs(&ground::largest_part(&eroded(map, side)), BODY_ROUTES + 1, reach, seed);
    let mut wall = None;
    for pair @ (start, _) in pairs {
        let edit = wall.take().map_or_else(
            || {
                let mut near = std::iter::repeat_with(|| ground::near(map, start, 12, &mut rng));
                let is_clear = |&point: &Point| !positions_over(point, side).any(|at| at == start);
                (*wall.insert(near.find(is_clear).unwrap_or_default()), WALL)
            },
            |point| (point, map[point]),
        );
        edited[edit.0] = edit.1;
        let positions = positions_over(edit.0, side).map(|at| (at, worst(&edited, at, side)));
        turns[1].push((positions.collect(), pair));
        turns[0].push((vec![edit], pair));
    }
    turns
}

fn positions_over((x, y): Point, side: usize) -> impl Iterator<Item = Point> {
    let span = move |at: usize| (at + 1).saturating_sub(side)..=at;
    span(y).flat_map(move |y| span(x).map(move |x| (x, y)))
}

/// The symbol that is hardest to enter among those that a body covers.
fn worst(map: &Map, (x, y): Point, side: usize) -> u8 {
    let covered =
        (0..side * side).map(|at| map.get((x + at % side, y + at / side)).unwrap_or(WALL));
    covered.max_by_key(|&symbol| ground::time(symbol).wrapping_sub(1)).unwrap_or(WALL)
}

fn eroded(map: &Map, side: usize) -> Map {
    Map::from_fn(map.width, map.height, |point| worst(map, point, side))
}

pub fn turning(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(512), options.seed());
    let title = format!("A route with four moves and a turn time of {TURN_TIME}, {size}²");
    let mut race = Race::new(title, "`pathfinding` A*", &[]);
    let mut rng = Rng::with_seed(seed);
    let maps = [
        ("lakes", ground::patches((size, size), 24, b"...#", seed)),
        ("country", ground::patches((size, size), 24, ground::COUNTRY, seed)),
        ("cave", Family::Cave.map(size, seed)),
        (
            "a tenth wall",
            Map::from_fn(size, size, |_| if rng.u8(..10) == 0 { WALL } else { FLOOR }),
        ),
        ("maze", Family::Maze.map(size, seed)),
    ];
    let rules = Rules::builtin().turn_time(TURN_TIME.into()).build()?;
    for (name, map) in maps {
        let map = ground::largest_part(&map);
        let (pairs, grid) = (ground::pairs(&map, TURNING_ROUTES, size, seed), Grid::new(&map, 1));
        let times: Vec<_> = grid.cells.iter().copied().map(ground::time).collect();
        let ours = options.time(|| {
            let (world, mut planner) = (map.world(&rules)?, options.planner());
            let time =
                |&pair| best_time(&mut planner, &world, &between(pair).facing(Compass::East));
            pairs.iter().map(time).collect::<Result<Vec<_>>>()
        })?;
        let theirs = options.time(|| {
            let time = |&pair| pathfinding::astar_turning(&grid, &times, TURN_TIME, pair);
            Ok(pairs.iter().map(time).collect::<Vec<_>>())
        })?;
        agree_on_times(name, &ours.value, &theirs.value)?;
        let [ours, theirs] = [ours.seconds, theirs.seconds].map(|all| all / TURNING_ROUTES as f64);
        race.row(name, ours, theirs, &[]);
    }
    Ok(vec![race.mean(5.0)])
}

pub fn ice(options: &Options) -> Result<Vec<Finding>> {
    const ICE: u8 = b'=';
    let (size, seed) = (options.size_or(1000), options.seed());
    let title = format!("A field on ice, {size}²");
    let table = Table::new(&title, &["map", "slippery", "the same map, not slippery", "ratio"]);
    let mut rng = Rng::with_seed(seed);
    let mut rink = Map::from_fn(size, size, |_| match rng.u8(..100) {
        0..10 => WALL,
        10..15 => FLOOR,
        _ => ICE,
    });
    let mut lakes = ground::patches((size, size), 24, b"...=#", seed);
    let middle = (size / 2, size / 2);
    for x in 0..size {
        (rink[(x, middle.1)], lakes[(x, middle.1)]) = (FLOOR, FLOOR);
    }
    let mut most = 0.0;
    for (name, map) in [("a rink with rocks", rink), ("frozen lakes", lakes)] {
        for direction in [Direction::From, Direction::To] {
            let query = between((middle, middle)).direction(direction);
            let time = |slippery| {
                let ice = Terrain::new("ice").symbols(char::from(ICE)).slippery(slippery);
                let world = map.world(&Rules::builtin().terrain(ice).build()?)?;
                let field = options.time(|| Ok(options.planner().field(&world, &query)?))?;
                ensure!(field.value.status == Status::Optimal, "{name}: no field");
                Ok(field.seconds)
            };
            let (ours, plain, name) = (time(true)?, time(false)?, format!("{name}, {direction}"));
            table.row(&[&name, &duration(ours), &duration(plain), &times(ours / plain)]);
            most = f64::max(most, ours / plain);
        }
    }
    Ok(vec![Finding::at_most(format!("{title}: greatest ratio"), most, 4.0, "×")])
}
