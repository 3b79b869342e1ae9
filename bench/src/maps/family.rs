//! The seven families of floor and wall.

use std::fmt;

use clap::ValueEnum;
use fastrand::Rng;

use super::{FLOOR, JOIN, Map, WALL, around};

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Family {
    Random30,
    Random50,
    Random70,
    Solid,
    Cave,
    Maze,
    Snake,
}

impl Family {
    /// A square map whose top left and bottom right corners are floor.
    pub fn map(self, size: usize, seed: u64) -> Map {
        let rng = &mut Rng::with_seed(seed);
        let mut map = match self {
            Self::Random30 => random(size, 30, rng),
            Self::Random50 => random(size, 50, rng),
            Self::Random70 => random(size, 70, rng),
            Self::Solid => Map::filled(size, size, WALL),
            Self::Cave => cave(size, 45, rng),
            Self::Maze => maze(size, rng),
            Self::Snake => snake(size),
        };
        for corner in [(0, 0), map.last()] {
            map[corner] = FLOOR;
        }
        map
    }

    /// The map with a prisoner at a third and at two thirds of its diagonal.
    pub fn jail(self, size: usize, seed: u64) -> Map {
        let mut map = self.map(size, seed);
        for along in [size / 3, size * 2 / 3] {
            map[(along, along)] = JOIN;
        }
        map
    }

    /// The map as digits: from 1 to 4 for floor, and from 5 to 9 for wall.
    pub fn times(self, size: usize, seed: u64) -> Map {
        let (mut map, mut rng) = (self.map(size, seed), Rng::with_seed(!seed));
        for symbol in &mut map.cells {
            *symbol = rng.u8(if *symbol == FLOOR { b'1'..=b'4' } else { b'5'..=b'9' });
        }
        map
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A cave that is half wall, so that its chambers barely join and each use saves time.
pub fn narrow_cave(size: usize, seed: u64) -> Map {
    cave(size, 50, &mut Rng::with_seed(seed))
}

fn cave(size: usize, percent: u32, rng: &mut Rng) -> Map {
    (0..4).fold(random(size, percent, rng), |map, _| smoothed(&map))
}

/// Digits from 1 to 9, all equally likely.
pub fn uniform_times(size: usize, seed: u64) -> Map {
    let mut rng = Rng::with_seed(seed);
    Map::from_fn(size, size, |_| rng.u8(b'1'..=b'9'))
}

fn random(size: usize, percent: u32, rng: &mut Rng) -> Map {
    Map::from_fn(size, size, |_| if rng.u32(..100) < percent { WALL } else { FLOOR })
}

/// One round of the cave automaton: a cell is floor if most of the nine around it are.
fn smoothed(map: &Map) -> Map {
    let mut next = Map::filled(map.width, map.height, WALL);
    let mut floors = vec![0; map.width + 2];
    for (y, row) in next.cells.chunks_exact_mut(map.width).enumerate() {
        floors.fill(0);
        for near in y.saturating_sub(1)..map.height.min(y + 2) {
            for (count, &symbol) in
                floors[1..].iter_mut().zip(&map.cells[near * map.width..][..map.width])
            {
                *count += u8::from(symbol == FLOOR);
            }
        }
        for (symbol, near) in row.iter_mut().zip(floors.windows(3)) {
            *symbol = if near[0] + near[1] + near[2] >= 5 { FLOOR } else { WALL };
        }
    }
    next
}

/// A depth-first maze whose junctions have even coordinates.
fn maze(size: usize, rng: &mut Rng) -> Map {
    let mut map = Map::filled(size, size, WALL);
    let mut trail = vec![(0, 0)];
    map[(0, 0)] = FLOOR;
    while let Some(&(x, y)) = trail.last() {
        let mut ways = around((x, y), 2);
        rng.shuffle(&mut ways);
        if let Some(next) = ways.into_iter().find(|&way| map.get(way) == Some(WALL)) {
            map[next] = FLOOR;
            map[(x.midpoint(next.0), y.midpoint(next.1))] = FLOOR;
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    open_last_corner(&mut map);
    map
}

/// Joins the bottom right corner to the nearest cell with even coordinates.
pub(super) fn open_last_corner(map: &mut Map) {
    let (x, y) = map.last();
    map.fill(x & !1..=x, y..=y, FLOOR);
}

/// Full-height corridors, joined at the bottom and the top by turns.
fn snake(size: usize) -> Map {
    Map::from_fn(size, size, |(x, y)| match x % 4 {
        1 if y != size - 1 => WALL,
        3 if y != 0 => WALL,
        _ => FLOOR,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_fixes_the_map() {
        for family in [Family::Random50, Family::Cave, Family::Maze] {
            assert_eq!(family.map(32, 1), family.map(32, 1));
            assert_ne!(family.map(32, 1), family.map(32, 2));
        }
    }

    #[test]
    fn mazes_and_snakes_join_their_corners() {
        for family in [Family::Maze, Family::Snake] {
            for size in 30..34 {
                let map = family.map(size, 1);
                let region = map.largest_region();
                assert!(region.contains(&(0, 0)) && region.contains(&map.last()));
                assert!(region.len().abs_diff(size * size / 2) <= 2 * size);
            }
        }
    }
}
