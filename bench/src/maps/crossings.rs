//! Maps with periodic crossings and one bridge to build.

use fastrand::Rng;
use inroad::{Digits, Rules, Schedule, Terrain};

use super::family::open_last_corner;
use super::{FLOOR, Family, GAP, Map, ROCK, around};

/// The period of the bridge on [`islands`].
pub const BRIDGE_PERIOD: u32 = 5;

/// The periods of the columns of each river in [`rivers`].
const RIVER_PERIODS: [u8; 4] = [7, 11, 13, 17];

/// The symbol of a crossing: the digits, continued through ASCII.
pub const fn symbol(period: u8) -> u8 {
    b'0' + period
}

/// The period of a crossing's symbol.
pub const fn period(symbol: u8) -> u32 {
    (symbol - b'0') as u32
}

/// A family's map with fragile crossings and cliffs for walls.
///
/// No step goes from one crossing to another, so a thick wall would bar every route. Hence cells
/// with two even coordinates are land, and three in four of the walls between them are crossings.
pub fn islands(family: Family, size: usize, seed: u64) -> Map {
    let (walls, mut rng) = (family.map(size, seed), Rng::with_seed(!seed));
    let mut map = Map::from_fn(size, size, |(x, y)| match x % 2 + y % 2 {
        _ if walls[(x, y)] == FLOOR => FLOOR,
        0 => FLOOR,
        1 if rng.u32(..4) != 0 => symbol(rng.u8(2..=9)),
        _ => GAP,
    });
    open_last_corner(&mut map);
    mark_cliff_corners(&mut map);
    map
}

/// A family's map in which each wall is a cliff, two times in five, or else a crossing of period 3,
/// 7 or 20.
pub fn scattered(family: Family, size: usize, seed: u64) -> Map {
    let (mut map, mut rng) = (family.map(size, seed), Rng::with_seed(!seed));
    for wall in map.cells.iter_mut().filter(|symbol| **symbol != FLOOR) {
        *wall = [GAP, GAP, symbol(3), symbol(7), symbol(20)][rng.usize(..5)];
    }
    map
}

pub fn island_rules() -> Result<Rules, inroad::Error> {
    Rules::builtin().digits(Digits::Periods).bridging(BRIDGE_PERIOD, Some(1)).build()
}

/// Turns to rock each gap that takes no bridge: one with cliffs beside it along both axes.
pub fn mark_cliff_corners(map: &mut Map) {
    for point in map.points() {
        if map[point] == GAP {
            let is_cliff = |side| matches!(map.get(side), Some(GAP | ROCK));
            let [left, right, above, below] = around(point, 1).map(is_cliff);
            if (left || right) && (above || below) {
                map[point] = ROCK;
            }
        }
    }
}

/// Stony ground that three rivers and a chasm cut from top to bottom.
///
/// A river is four touching columns of crossings, which line up once in 17,017 ticks.
pub fn rivers(size: usize, seed: u64) -> Map {
    let mut rng = Rng::with_seed(seed);
    let mut map = Map::from_fn(size, size, |_| if rng.u32(..10) == 0 { ROCK } else { FLOOR });
    let last = size - 1;
    map.fill(0..=2, 0..=2, FLOOR);
    map.fill(last - 2..=last, last - 2..=last, FLOOR);
    map.fill(size * 3 / 5..=size * 3 / 5, 0..=last, GAP);
    for bank in [size / 5, size * 2 / 5, size * 4 / 5] {
        let mut periods = RIVER_PERIODS;
        rng.shuffle(&mut periods);
        for (x, period) in (bank..).zip(periods) {
            map.fill(x..=x, 0..=last, symbol(period));
        }
    }
    map
}

pub fn river_rules() -> Result<Rules, inroad::Error> {
    let blocked = |name, symbol: u8| Terrain::new(name).symbols(char::from(symbol)).blocked(true);
    let ground = Rules::builder()
        .terrain(Terrain::new("floor").symbols(char::from(FLOOR)))
        .terrain(blocked("rock", ROCK))
        .terrain(blocked("gap", GAP));
    let rules = RIVER_PERIODS.into_iter().fold(ground, |rules, period| {
        let ferry = Terrain::new(format!("ferry_{period}")).symbols(char::from(symbol(period)));
        rules.terrain(ferry.schedule(Schedule::every(period.into())))
    });
    rules.bridging(1, Some(1)).build()
}
