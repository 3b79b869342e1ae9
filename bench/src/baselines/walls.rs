//! The shortest route through a limited number of walls, by breadth-first search on layers.

use std::collections::VecDeque;

use super::Grid;
use crate::maps::{Map, ROCK, WALL};

/// A state is a cell and the number of walls broken on the way to it.
pub fn shortest(map: &Map, most: u32) -> Option<u32> {
    let grid = Grid::new(map, 1);
    let (start, goal) = (grid.index((0, 0)), grid.index(map.last()));
    let layers = most as usize + 1;
    let mut seen = vec![false; layers * grid.cells.len()];
    let mut queue = VecDeque::from([(start as u32, 0, 0)]);
    seen[start * layers] = true;
    while let Some((here, broken, steps)) = queue.pop_front() {
        if here as usize == goal {
            return Some(steps);
        }
        for next in grid.sides(here as usize) {
            let broken = broken + u32::from(grid.cells[next] == WALL);
            let state = next * layers + broken as usize;
            if grid.cells[next] != ROCK && broken <= most && !seen[state] {
                seen[state] = true;
                queue.push_back((next as u32, broken, steps + 1));
            }
        }
    }
    None
}

#[test]
fn each_wall_buys_a_shortcut() {
    let map = Map::sketch(".#.../.#.#./...#.");
    assert_eq!([0, 1].map(|most| shortest(&map, most)), [Some(10), Some(6)]);
    assert_eq!([1, 2].map(|most| shortest(&Map::sketch(".##."), most)), [None, Some(3)]);
}
