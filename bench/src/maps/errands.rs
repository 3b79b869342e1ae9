//! Levels in which the traveller changes the map and also has errands.

use fastrand::Rng;
use inroad::{Rules, RulesBuilder, Schedule, Terrain, Tool};

use super::{FLOOR, Family, Map, Point, ROCK, WALL, around};

const DOOR: u8 = b'+';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    RoundTrip,
    OneStop,
    StopsByEffort,
    KeyAndDig,
    KeyAndBombs,
    FireAndDoors,
    Vault,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::RoundTrip,
        Self::OneStop,
        Self::StopsByEffort,
        Self::KeyAndDig,
        Self::KeyAndBombs,
        Self::FireAndDoors,
        Self::Vault,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::RoundTrip => "dig to the goal and back, 64²",
            Self::OneStop => "dig by way of one stop, 64²",
            Self::StopsByEffort => "doors and three stops, by effort, 251²",
            Self::KeyAndDig => "dig, and fetch a key, 64²",
            Self::KeyAndBombs => "a maze, a key and two bombs, by time, 63²",
            Self::FireAndDoors => "slow doors beside timed fire, 121²",
            Self::Vault => "five keys, and bombs to pick up, by time, 101²",
        }
    }

    pub fn rules(self) -> Result<Rules, inroad::Error> {
        let dig = Tool::new("dig", ["wall"], "floor");
        let fire = |rules: RulesBuilder, phase: u8| {
            let terrain = Terrain::new(format!("fire_{phase}")).symbols(char::from(b'w' + phase));
            rules.terrain(terrain.schedule(Schedule::every(4).open(2).phase(phase.into())))
        };
        let rules = Rules::builtin();
        match self {
            Self::StopsByEffort => rules,
            Self::KeyAndBombs => rules.tool(dig.limit(2)),
            Self::FireAndDoors => {
                (0..4).fold(rules, fire).tool(Tool::new("open", ["door"], "floor").time(2.0))
            }
            Self::Vault => rules
                .terrain(Terrain::new("crate").symbols('o').gives("bomb"))
                .tool(dig.spends("bomb")),
            _ => rules.tool(dig),
        }
        .build()
    }

    /// The table `query` of its scenario.
    pub fn query(self) -> &'static str {
        match self {
            Self::RoundTrip => "[query]\nvia = [\"G\"]\ngoal = \"S\"",
            Self::OneStop => "[query]\nvia = [\"$\"]",
            Self::StopsByEffort => "[query]\nvia = [\"a\", \"b\", \"c\"]\nminimize = \"effort\"",
            Self::KeyAndBombs | Self::Vault => "[query]\nminimize = \"time\"",
            Self::KeyAndDig | Self::FireAndDoors => "",
        }
    }

    pub fn map(self, seed: u64) -> Map {
        let rng = &mut Rng::with_seed(seed);
        let (mut map, doorways) = match self {
            Self::StopsByEffort => halls(rng, 25, 10, 30, DOOR),
            Self::KeyAndBombs => halls(rng, 31, 2, 5, FLOOR),
            Self::FireAndDoors => halls(rng, 12, 10, 30, DOOR),
            Self::Vault => halls(rng, 10, 10, 0, FLOOR),
            _ => (Family::Cave.map(64, seed), Vec::new()),
        };
        let (things, locks): (&[u8], &[u8]) = match self {
            Self::OneStop => (b"$", b""),
            Self::StopsByEffort => (b"abc", b""),
            Self::KeyAndDig | Self::KeyAndBombs => (b"a", b"A"),
            Self::Vault => (b"oooo", b"ABCDE"),
            Self::RoundTrip | Self::FireAndDoors => (b"", b""),
        };
        let floor: Vec<_> = map.points().filter(|&point| map[point] == FLOOR).collect();
        map[floor[0]] = b'S';
        if locks.is_empty() {
            map[floor[floor.len() - 1]] = b'G';
        }
        if self == Self::Vault {
            // Each key lies in a room that was reached before its lock was made.
            for (&lock, part) in locks.iter().zip(1..) {
                let (before, at) = doorways.split_at(part * doorways.len() / 6);
                map[at[0]] = lock;
                let beside: Vec<_> = before.iter().flat_map(|&door| around(door, 1)).collect();
                place(rng, &mut map, &beside, lock.to_ascii_lowercase());
            }
        }
        things.iter().for_each(|&thing| place(rng, &mut map, &floor, thing));
        for _ in (0..floor.len() / 120).filter(|_| self == Self::FireAndDoors) {
            let (left, y) = floor[rng.usize(..floor.len())];
            for (x, phase) in (left..left + 8).zip((0..4).cycle()) {
                if map.get((x, y)) == Some(FLOOR) {
                    map[(x, y)] = b'w' + phase;
                }
            }
        }
        if locks.is_empty() { map } else { with_vault(&map, locks) }
    }
}

/// Puts a symbol on one of these points that is floor.
fn place(rng: &mut Rng, map: &mut Map, points: &[Point], symbol: u8) {
    let free: Vec<_> = points.iter().filter(|&&point| map.get(point) == Some(FLOOR)).collect();
    map[*free[rng.usize(..free.len())]] = symbol;
}

/// Square rooms in a lattice of wall, and the doorways of a tree that joins them, in the order
/// made. So many in a hundred of the other walls have a doorway too.
fn halls(rng: &mut Rng, count: usize, pitch: usize, loops: u32, door: u8) -> (Map, Vec<Point>) {
    let side = count * pitch + 1;
    let mut map =
        Map::from_fn(
            side,
            side,
            |(x, y)| if x % pitch == 0 || y % pitch == 0 { WALL } else { FLOOR },
        );
    let (mut joined, mut tree) = (Map::filled(count, count, 0), Vec::new());
    let mut walls: Vec<_> = around((0, 0), 1).map(|room| ((0, 0), room)).into();
    joined[(0, 0)] = 1;
    while !walls.is_empty() {
        // Growing from one of the latest rooms makes long, winding ways.
        let (from, to) = walls.remove(rng.usize(walls.len().saturating_sub(6)..walls.len()));
        let Some(is_new) = joined.get(to).map(|joined| joined == 0) else { continue };
        let mut along =
            |a: usize, b: usize| a.max(b) * pitch + if a == b { rng.usize(1..pitch) } else { 0 };
        let doorway = (along(from.0, to.0), along(from.1, to.1));
        if is_new {
            joined[to] = 1;
            tree.push(doorway);
            let onward = around(to, 1).into_iter().filter(|&next| joined.get(next) == Some(0));
            walls.extend(onward.map(|next| (to, next)));
        }
        if is_new || rng.u32(..100) < loops {
            map[doorway] = door;
        }
    }
    (map, tree)
}

/// The map with two more rows of rock, in which the goal lies behind a row of locks.
fn with_vault(map: &Map, locks: &[u8]) -> Map {
    let mut whole = Map::from_fn(map.width, map.height + 2, |point| map.get(point).unwrap_or(ROCK));
    whole.fill(1..=1, map.height - 1..=map.height + 1, FLOOR);
    for (x, &symbol) in (2..).zip(locks.iter().chain(b"G")) {
        whole[(x, map.height + 1)] = symbol;
    }
    whole
}
