//! The earliest arrival over fragile crossings with one bridge, by Dijkstra's search on two layers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Grid;
use crate::maps::{FLOOR, GAP, Map, ROCK, crossings};

/// A state is twice its cell, plus one once the bridge is built.
pub fn earliest(map: &Map, bridge_period: u32) -> Option<u32> {
    let grid = Grid::new(map, 1);
    let (start, goal) = (grid.index((0, 0)), grid.index(map.last()));
    let mut times = vec![u32::MAX; 2 * grid.cells.len()];
    let mut heap = BinaryHeap::from([Reverse((0, 2 * start as u32))]);
    times[2 * start] = 0;
    while let Some(Reverse((time, state))) = heap.pop() {
        let (here, built) = (state as usize / 2, state as usize % 2);
        if time > times[state as usize] {
            continue;
        }
        if here == goal {
            return Some(time);
        }
        let on_land = grid.cells[here] == FLOOR;
        let opening = |period| (time / period + 1) * period;
        for next in grid.sides(here) {
            let (arrival, built) = match grid.cells[next] {
                FLOOR => (time + 1, built),
                _ if !on_land => continue,
                GAP if built == 0 => (opening(bridge_period), 1),
                GAP | ROCK => continue,
                crossing => (opening(crossings::period(crossing)), built),
            };
            let state = 2 * next + built;
            if arrival < times[state] {
                times[state] = arrival;
                heap.push(Reverse((arrival, state as u32)));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::maps::Family;

    #[test]
    fn waits_builds_once_and_keeps_crossings_apart() {
        let cases =
            [(".3.", Some(4)), (".~.2.", Some(9)), (".~.~.", None), (".2~.", None), (".23.", None)];
        for (rows, time) in cases {
            assert_eq!(earliest(&Map::sketch(rows), 5), time, "{rows}");
        }
    }

    #[test]
    fn every_family_of_islands_can_be_crossed() {
        for &family in Family::value_variants() {
            assert!(earliest(&crossings::islands(family, 128, 1), 5).is_some(), "{family}");
        }
    }
}
