//! Ground in patches of several times, as in a strategy game, and the routes that are asked on it.

use fastrand::Rng;
use inroad::{Rules, World};

use super::{FLOOR, Map, Point, WALL};

/// Rock, plains, woods and hills.
pub const COUNTRY: &[u8] = b"#11123";

/// The time of a digit or of floor, and 0 for any other symbol.
pub fn time(symbol: u8) -> u8 {
    match symbol {
        b'1'..=b'9' => symbol - b'0',
        FLOOR => 1,
        _ => 0,
    }
}

/// Patches about `side` wide, each of one of the symbols. All but the largest open part is wall.
pub fn patches((width, height): Point, side: usize, symbols: &[u8], seed: u64) -> Map {
    let (mut rng, columns) = (Rng::with_seed(seed), width / side + 3);
    // One centre in each square of a lattice that reaches past the map.
    let mut centre = |square: usize| {
        let (x, y) = (square % columns * side, square / columns * side);
        (x + rng.usize(..side), y + rng.usize(..side), symbols[rng.usize(..symbols.len())])
    };
    let centres: Vec<_> = (0..columns * (height / side + 3)).map(&mut centre).collect();
    let patched = Map::from_fn(width, height, |(x, y)| {
        let near =
            (0..9).map(|near| centres[(y / side + near / 3) * columns + x / side + near % 3]);
        let distance = |&(a, b, _): &(usize, usize, u8)| {
            a.abs_diff(x + side).pow(2) + b.abs_diff(y + side).pow(2)
        };
        near.min_by_key(distance).map_or(WALL, |(.., symbol)| symbol)
    });
    largest_part(&patched)
}

/// The map with all but its largest open part made wall.
pub fn largest_part(map: &Map) -> Map {
    let open = Map::from_fn(
        map.width,
        map.height,
        |point| if time(map[point]) > 0 { FLOOR } else { WALL },
    );
    let mut part = Map::filled(map.width, map.height, WALL);
    open.largest_region().into_iter().for_each(|point| part[point] = map[point]);
    part
}

/// A world in which each cell has a time of its own.
pub fn world(map: &Map, rules: &Rules) -> Result<World, inroad::Error> {
    let cost = |&symbol: &u8| if time(symbol) > 0 { f64::from(time(symbol)) } else { -1.0 };
    World::from_costs(map.width, map.height, map.cells.iter().map(cost), rules.clone())
}

/// Any cell at most `reach` columns and rows from another.
pub fn near(map: &Map, (x, y): Point, reach: usize, rng: &mut Rng) -> Point {
    let mut along =
        |at: usize, cells: usize| rng.usize(at.saturating_sub(reach)..cells.min(at + reach + 1));
    (along(x, map.width), along(y, map.height))
}

/// Starts and goals on open cells, at most `reach` columns and rows apart.
pub fn pairs(map: &Map, count: usize, reach: usize, seed: u64) -> Vec<(Point, Point)> {
    let mut rng = Rng::with_seed(!seed);
    let any = || {
        let start = (rng.usize(..map.width), rng.usize(..map.height));
        (start, near(map, start, reach, &mut rng))
    };
    let are_open = |&(start, goal): &(Point, Point)| time(map[start]) > 0 && time(map[goal]) > 0;
    std::iter::repeat_with(any).filter(are_open).take(count).collect()
}

#[test]
fn patches_are_connected_and_pairs_are_near() {
    let map = patches((50, 30), 5, COUNTRY, 1);
    assert_eq!(largest_part(&map), map);
    assert!(COUNTRY.iter().all(|symbol| map.cells.contains(symbol)));
    let pairs = pairs(&map, 50, 4, 1);
    assert_eq!(pairs.len(), 50);
    assert!(
        pairs.iter().all(|(a, b)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= 4 && map[*b] != WALL)
    );
}
