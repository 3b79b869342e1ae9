//! The shortest route over floor, by Dijkstra's search with a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Grid;
use crate::maps::{FLOOR, Map, Point};

pub fn shortest(map: &Map, start: Point, goal: Point) -> Option<u32> {
    let grid = Grid::new(map, 1);
    let (start, goal) = (grid.index(start), grid.index(goal));
    let mut times = grid.distances();
    let mut heap = BinaryHeap::from([Reverse((0, start as u32))]);
    times[start] = 0;
    while let Some(Reverse((time, here))) = heap.pop() {
        if here as usize == goal {
            return Some(time);
        }
        for next in grid.sides(here as usize) {
            if grid.cells[next] == FLOOR && time + 1 < times[next] {
                times[next] = time + 1;
                heap.push(Reverse((time + 1, next as u32)));
            }
        }
    }
    None
}

#[test]
fn goes_around_walls() {
    assert_eq!(shortest(&Map::sketch(".#./..."), (0, 0), (2, 0)), Some(4));
    assert_eq!(shortest(&Map::sketch(".#./.*."), (0, 0), (2, 0)), None);
}
