//! Rooms and corridors with keys, locks, doors and bombs.
//!
//! Each room lies in ordinary wall, in its own square of a lattice of rock. The lattice has holes
//! only for the [`Passage`]s, so the graph of rooms decides whether a level can be finished.

use fastrand::Rng;
use inroad::{Rules, Terrain, Tool};

use super::{FLOOR, Map, Point, ROCK, WALL};

pub const SMALL_KEY: u8 = b'k';
pub const BOMB: u8 = b'o';
const DOOR: u8 = b'+';

/// The squares along each side of the map, and the cells along each side of a square.
const SQUARES: usize = 4;
const PITCH: usize = 16;
const SIZE: usize = SQUARES * PITCH;
const ROOMS: usize = SQUARES * SQUARES;

/// What it takes to go through a passage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    Open,
    /// Holding the key with this symbol.
    Lock(u8),
    /// Spending this many of the item with this symbol.
    Toll(u8, usize),
}

#[derive(Debug, Clone, Copy)]
pub struct Passage {
    pub rooms: [usize; 2],
    pub gate: Gate,
}

/// A level. Its start is in room 0.
#[derive(Debug)]
pub struct Dungeon {
    pub map: Map,
    pub passages: Vec<Passage>,
    /// The room and symbol of each key, each bomb and the goal.
    pub contents: Vec<(usize, u8)>,
}

pub fn rules() -> Result<Rules, inroad::Error> {
    let pickup = |item, symbol: u8| Terrain::new(item).symbols(char::from(symbol)).gives(item);
    Rules::builtin()
        .terrain(pickup("small_key", SMALL_KEY))
        .terrain(pickup("bomb", BOMB))
        .tool(Tool::new("open", ["door"], "floor").spends("small_key"))
        .tool(Tool::new("blast", ["wall"], "floor").size(2, 2).spends("bomb"))
        .build()
}

impl Dungeon {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut level = Self { map: empty_rooms(rng), passages: Vec::new(), contents: Vec::new() };
        let (tree, others) = spanning_tree(rng);
        let order: Vec<_> = [0].into_iter().chain(tree.iter().map(|&[_, room]| room)).collect();

        let mut gates = b"ABCDEF++++++...".to_vec();
        rng.shuffle(&mut gates);
        for (index, (&rooms, &gate)) in tree.iter().zip(&gates).enumerate() {
            level.dig_corridor(rooms, gate);
            if gate.is_ascii_uppercase() {
                // Half of the keys lie anywhere, which spoils about half of the levels.
                let choices = if rng.u32(..100) < 50 { ROOMS } else { index + 1 };
                level.put(gate.to_ascii_lowercase(), &order[..choices], rng);
            }
        }
        for rooms in others {
            if rng.bool() {
                level.weaken_side(rooms);
            }
        }
        for (item, choices) in
            [(SMALL_KEY, 1), (SMALL_KEY, 4), (SMALL_KEY, 8), (SMALL_KEY, 12), (BOMB, 6), (BOMB, 12)]
        {
            level.put(item, &order[..choices], rng);
        }
        level.put(b'S', &[0], rng);
        level.put(b'G', &[ROOMS - 1], rng);
        level
    }

    fn dig_corridor(&mut self, rooms: [usize; 2], symbol: u8) {
        let ((left, top), (right, bottom)) = centres(rooms);
        for point in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
            if matches!(self.map[point], WALL | ROCK) {
                self.map[point] = FLOOR;
            }
        }
        self.map[(left.midpoint(right), top.midpoint(bottom))] = symbol;
        let gate = match symbol {
            FLOOR => Gate::Open,
            DOOR => Gate::Toll(SMALL_KEY, 1),
            lock => Gate::Lock(lock.to_ascii_lowercase()),
        };
        self.passages.push(Passage { rooms, gate });
    }

    /// Makes ordinary wall of the middle of the rock between two rooms.
    fn weaken_side(&mut self, rooms: [usize; 2]) {
        let ((left, top), (right, bottom)) = centres(rooms);
        let (x, y) = (left.midpoint(right), top.midpoint(bottom));
        let (across, down) = if top == bottom { (0, 3) } else { (3, 0) };
        self.map.fill(x - across..=x + across, y - down..=y + down, WALL);
        let line = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        let thickness = line.filter(|&point| self.map[point] == WALL).count();
        self.passages.push(Passage { rooms, gate: Gate::Toll(BOMB, thickness.div_ceil(2)) });
    }

    /// Puts a symbol on the floor of one of these rooms.
    fn put(&mut self, symbol: u8, rooms: &[usize], rng: &mut Rng) {
        let room = rooms[rng.usize(..rooms.len())];
        let (x, y) = centre(room);
        loop {
            let point = (rng.usize(x - 4..=x + 4), rng.usize(y - 4..=y + 4));
            if self.map[point] == FLOOR {
                self.map[point] = symbol;
                return self.contents.push((room, symbol));
            }
        }
    }
}

fn centre(room: usize) -> Point {
    (room % SQUARES * PITCH + PITCH / 2, room / SQUARES * PITCH + PITCH / 2)
}

/// The centres of two rooms side by side, in reading order.
fn centres([a, b]: [usize; 2]) -> (Point, Point) {
    (centre(a.min(b)), centre(a.max(b)))
}

fn empty_rooms(rng: &mut Rng) -> Map {
    let on_lattice = |along: usize| along.is_multiple_of(PITCH) || along == SIZE - 1;
    let mut map =
        Map::from_fn(SIZE, SIZE, |(x, y)| if on_lattice(x) || on_lattice(y) { ROCK } else { WALL });
    let mut span = |mid: usize| mid - rng.usize(4..=7)..=(mid + rng.usize(4..=7)).min(SIZE - 2);
    for (x, y) in (0..ROOMS).map(centre) {
        map.fill(span(x), span(y), FLOOR);
    }
    map
}

/// The sides of a random tree grown from room 0, each from the old room to the new; and the others.
fn spanning_tree(rng: &mut Rng) -> (Vec<[usize; 2]>, Vec<[usize; 2]>) {
    let across = (0..ROOMS).filter(|room| room % SQUARES != 0).map(|room| [room - 1, room]);
    let mut sides: Vec<_> =
        across.chain((SQUARES..ROOMS).map(|room| [room - SQUARES, room])).collect();
    rng.shuffle(&mut sides);
    let (mut tree, mut joined) = (Vec::new(), [false; ROOMS]);
    joined[0] = true;
    while let Some(index) = sides.iter().position(|&[a, b]| joined[a] != joined[b]) {
        let [a, b] = sides.remove(index);
        tree.push(if joined[a] { [a, b] } else { [b, a] });
        (joined[a], joined[b]) = (true, true);
    }
    (tree, sides)
}
