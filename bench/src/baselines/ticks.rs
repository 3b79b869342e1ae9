//! The earliest arrival over touching crossings with one bridge of floor, by trying every tick.

use super::Grid;
use crate::maps::{FLOOR, GAP, Map, ROCK, crossings};

/// Gives up after `horizon` ticks. A state is twice its cell, plus one once the bridge is built.
///
/// It forgets where the bridge is, which is exact if no gap touches a crossing.
pub fn earliest(map: &Map, horizon: u32) -> Option<u32> {
    let grid = Grid::new(map, 1);
    let (start, goal) = (grid.index((0, 0)), grid.index(map.last()));
    let is_crossing = |index: usize| !matches!(grid.cells[index], FLOOR | GAP | ROCK);
    let is_bank = |index| !is_crossing(index) && grid.sides(index).into_iter().any(is_crossing);
    let mut latest = vec![None; 2 * grid.cells.len()];
    let mut occupied = vec![2 * start];
    latest[2 * start] = Some(0);
    for tick in 1..=horizon {
        // Only a bank is worth waiting on.
        let mut following: Vec<_> =
            occupied.iter().copied().filter(|state| is_bank(state / 2)).collect();
        for state in occupied {
            for next in grid.sides(state / 2) {
                let built = state % 2 + usize::from(grid.cells[next] == GAP);
                let state = 2 * next + built;
                let enters = built < 2
                    && match grid.cells[next] {
                        ROCK => false,
                        FLOOR | GAP => latest[state].is_none(),
                        symbol => {
                            tick % crossings::period(symbol) == 0 && latest[state] != Some(tick)
                        }
                    };
                if enters && next == goal {
                    return Some(tick);
                }
                if enters {
                    latest[state] = Some(tick);
                    following.push(state);
                }
            }
        }
        occupied = following;
    }
    None
}

#[test]
fn lets_windows_pass() {
    assert_eq!(earliest(&Map::sketch(".25."), 100), Some(6));
    assert_eq!(earliest(&Map::sketch(".~.25."), 100), Some(6));
    assert_eq!(earliest(&Map::sketch(".24."), 100), None);
    assert_eq!(earliest(&Map::sketch(".~.~."), 100), None);
}
