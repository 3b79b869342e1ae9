//! The fewest doors, by 0-1 searches with a deque. Every wall is a door.

use std::collections::VecDeque;

use super::Grid;
use crate::maps::{FLOOR, JOIN, Map, ROCK, WALL};

pub fn fewest(map: &Map) -> Option<u32> {
    let grid = Grid::new(map, 1);
    let goal = grid.index(map.last());
    Some(search(&grid, grid.index((0, 0)), Some(goal))[goal]).filter(|&doors| doors != u32::MAX)
}

/// The fewest doors that join two prisoners to the outside: the three ways meet at some cell.
pub fn jailbreak(map: &Map) -> Option<u32> {
    let mut grid = Grid::new(map, 2);
    let (stride, outside) = (grid.stride, grid.stride + 1);
    for (y, row) in grid.cells.chunks_exact_mut(stride).skip(1).take(map.height + 2).enumerate() {
        if y == 0 || y == map.height + 1 {
            row[1..stride - 1].fill(FLOOR);
        }
        (row[1], row[stride - 2]) = (FLOOR, FLOOR);
    }
    let mut prisoners = (0..grid.cells.len()).filter(|&index| grid.cells[index] == JOIN);
    let starts = [outside, prisoners.next()?, prisoners.next()?];
    let [a, b, c] = starts.map(|start| search(&grid, start, None));
    let meetings =
        grid.cells.iter().zip(a).zip(b).zip(c).filter(|(((symbol, _), _), _)| **symbol != ROCK);
    let totals = meetings.map(|(((&symbol, a), b), c)| {
        u64::from(a) + u64::from(b) + u64::from(c) - 2 * u64::from(symbol == WALL)
    });
    totals.min().and_then(|doors| u32::try_from(doors).ok()).filter(|&doors| doors != u32::MAX)
}

/// A cell costs the same from every side, so the first distance that it gets is final.
fn search(grid: &Grid, start: usize, goal: Option<usize>) -> Vec<u32> {
    let mut distances = grid.distances();
    let mut deque = VecDeque::from([start as u32]);
    distances[start] = 0;
    while let Some(here) = deque.pop_front().map(|here| here as usize) {
        if Some(here) == goal {
            break;
        }
        let doors = distances[here];
        for next in grid.sides(here) {
            if distances[next] != u32::MAX {
                continue;
            }
            if grid.cells[next] == WALL {
                distances[next] = doors + 1;
                deque.push_back(next as u32);
            } else {
                distances[next] = doors;
                deque.push_front(next as u32);
            }
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_doors() {
        assert_eq!(fewest(&Map::sketch(".##.")), Some(2));
        assert_eq!(fewest(&Map::sketch(".##./..#.")), Some(1));
        assert_eq!(fewest(&Map::sketch(".*.")), None);
    }

    #[test]
    fn pays_a_shared_door_once() {
        assert_eq!(jailbreak(&Map::sketch("**#**/*$#$*/*****")), Some(2));
        assert_eq!(jailbreak(&Map::sketch("*****/#$*$#/*****")), Some(2));
        assert_eq!(jailbreak(&Map::sketch("$*$")), Some(0));
        assert_eq!(jailbreak(&Map::sketch("****/$*$*/****")), None);
    }
}
