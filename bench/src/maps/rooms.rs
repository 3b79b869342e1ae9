//! Rooms in solid wall, for a network to join.

use fastrand::Rng;

use super::{FLOOR, JOIN, Map, WALL};

/// Rectangular rooms that do not touch, each with a `$` in its middle.
pub fn map(width: usize, height: usize, rooms: usize, seed: u64) -> Map {
    let mut rng = Rng::with_seed(seed);
    let mut map = Map::filled(width, height, WALL);
    // The rooms cover at most a quarter of the map, so a free spot is soon found.
    let longest = (width * height / rooms).isqrt() / 2;
    let mut span = |room_for: usize| {
        let length = rng.usize((longest / 3).max(3)..=longest);
        let first = rng.usize(1..room_for - length);
        (first, first + length - 1)
    };
    let mut placed = 0;
    while placed < rooms {
        let ((left, right), (top, bottom)) = (span(width), span(height));
        if (top - 1..=bottom + 1).all(|y| (left - 1..=right + 1).all(|x| map[(x, y)] == WALL)) {
            map.fill(left..=right, top..=bottom, FLOOR);
            map[(left.midpoint(right), top.midpoint(bottom))] = JOIN;
            placed += 1;
        }
    }
    map
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_room_is_apart_and_has_one_mark() {
        for seed in 0..20 {
            let mut map = map(48, 32, 8, seed);
            let marks: Vec<_> = map.points().filter(|&point| map[point] == JOIN).collect();
            assert_eq!(marks.len(), 8);
            marks.iter().for_each(|&mark| map[mark] = FLOOR);
            assert!(marks.iter().all(|&mark| map.take_region(mark).len() >= 9));
            assert!(!map.cells.contains(&FLOOR));
        }
    }
}
