//! Rooms with doors that each take one small key, so that a key may be spent on the wrong one.

use fastrand::Rng;
use inroad::{Rules, Terrain, Tool};

use super::{FLOOR, Map, Point, WALL, around};

pub const DOOR: u8 = b'+';
pub const KEY: u8 = b'k';
pub const START: u8 = b'S';
pub const GOAL: u8 = b'G';

const ROOMS: usize = 8;
pub(super) const PITCH: usize = 8;
const DOORS: usize = 10;

pub fn rules() -> Result<Rules, inroad::Error> {
    let key = Terrain::new("small_key").symbols(char::from(KEY)).gives("small");
    Rules::builtin().terrain(key).tool(Tool::new("open", ["door"], "floor").spends("small")).build()
}

/// 8×8 rooms in a winding tree with a few loops, ten doors, and from 8 to 14 keys.
pub fn map(seed: u64) -> Map {
    let rng = &mut Rng::with_seed(seed);
    let (mut map, joins) = rooms(rng);
    let doorways = joins.iter().skip(1).map(|join| join.doorway);
    rng.choose_multiple(doorways, DOORS).into_iter().for_each(|doorway| map[doorway] = DOOR);
    let (floor, keys) = (map.points().filter(|&it| map[it] == FLOOR), rng.usize(8..=14));
    rng.choose_multiple(floor, keys).into_iter().for_each(|point| map[point] = KEY);
    map
}

/// A room, by its column and row, and the doorway by which the tree joined it.
pub(super) struct Join {
    pub room: Point,
    pub doorway: Point,
}

/// The empty rooms with the start and the goal, and their joins in order. The first has no doorway.
pub(super) fn rooms(rng: &mut Rng) -> (Map, Vec<Join>) {
    let side = ROOMS * PITCH + 1;
    let is_wall = |(x, y): Point| x % PITCH == 0 || y % PITCH == 0;
    let mut map = Map::from_fn(side, side, |point| if is_wall(point) { WALL } else { FLOOR });
    let mut joined = Map::filled(ROOMS, ROOMS, WALL);
    let mut joins = vec![Join { room: (0, 0), doorway: (0, 0) }];
    let mut pending = vec![((0, 0), (0, 0))];
    while !pending.is_empty() {
        let (from, to): (Point, Point) =
            pending.remove(rng.usize(pending.len().saturating_sub(6)..pending.len()));
        let is_new = joined[to] == WALL;
        if from != to && (is_new || rng.u8(..100) < 5) {
            let mut along = |a: usize, b: usize| {
                a.max(b) * PITCH + if a == b { rng.usize(1..PITCH) } else { 0 }
            };
            let doorway = (along(from.0, to.0), along(from.1, to.1));
            map[doorway] = FLOOR;
            joins.extend(is_new.then_some(Join { room: to, doorway }));
        }
        if is_new {
            joined[to] = FLOOR;
            let unjoined = around(to, 1).into_iter().filter(|&it| joined.get(it) == Some(WALL));
            pending.extend(unjoined.map(|next| (to, next)));
        }
    }
    (map[(1, 1)], map[(side - 2, side - 2)]) = (START, GOAL);
    (map, joins)
}
