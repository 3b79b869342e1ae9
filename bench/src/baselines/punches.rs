//! The fewest 2×2 punches, by a 0-1 search with a deque.

use std::collections::VecDeque;

use super::Grid;
use crate::maps::{FLOOR, Map};

/// A step onto floor is free. A punch leads anywhere in the 5×5 square around, but for its corners.
pub fn fewest(map: &Map) -> Option<u32> {
    let grid = Grid::new(map, 2);
    let (start, goal) = (grid.index((0, 0)), grid.index(map.last()));
    let reach = reach(grid.stride as isize);
    let mut distances = grid.distances();
    let mut deque = VecDeque::from([(start as u32, 0)]);
    distances[start] = 0;
    while let Some((here, punches)) = deque.pop_front() {
        let here = here as usize;
        if punches > distances[here] {
            continue;
        }
        if here == goal {
            return Some(punches);
        }
        for next in grid.sides(here) {
            if grid.cells[next] == FLOOR && punches < distances[next] {
                distances[next] = punches;
                deque.push_front((next as u32, punches));
            }
        }
        for offset in reach {
            let next = here.wrapping_add_signed(offset);
            if punches + 1 < distances[next] {
                distances[next] = punches + 1;
                deque.push_back((next as u32, punches + 1));
            }
        }
    }
    None
}

fn reach(stride: isize) -> [isize; 20] {
    let square = (-2..=2_isize).flat_map(|dy| (-2..=2_isize).map(move |dx| (dx, dy)));
    let mut offsets = square.filter(|(dx, dy)| (1..4).contains(&(dx.abs() + dy.abs())));
    std::array::from_fn(|_| offsets.next().map_or(0, |(dx, dy)| dy * stride + dx))
}

#[test]
fn counts_punches() {
    let cases = [
        ("...", 0),
        (".##.", 1),
        (".###.", 2),
        (".##/##.", 1),
        (".##/###/##.", 1),
        (".###/####/####/###.", 2),
        (".#######/########/########/########/########/########/########/#######.", 5),
    ];
    for (rows, punches) in cases {
        assert_eq!(fewest(&Map::sketch(rows)), Some(punches), "{rows}");
    }
}
