//! Dijkstra's search from the textbook, for four moves: the twin of several fast kernels.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use inroad::{Cell, World};

/// The least time from `start` to each cell, in reading order, through at most `walls` cells of the
/// terrain `wall`, which take a time of 1. All times must be whole.
pub fn times_from(world: &World, start: Cell, walls: usize) -> Vec<Option<u64>> {
    let mut settled = vec![vec![None; walls + 1]; world.width() * world.height()];
    let mut queue = BinaryHeap::from([Reverse((0, 0, start))]);
    while let Some(Reverse((time, broken, cell))) = queue.pop() {
        let slot = &mut settled[index(world, cell)][broken];
        if slot.is_some() {
            continue;
        }
        *slot = Some(time);
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let next = Cell::new(cell.x + dx, cell.y + dy);
            if let Some(step) = world.time(next) {
                queue.push(Reverse((time + step as u64, broken, next)));
            } else if broken < walls && world.terrain(next).is_some_and(|at| at.name == "wall") {
                queue.push(Reverse((time + 1, broken + 1, next)));
            }
        }
    }
    settled.into_iter().map(|layers| layers.into_iter().flatten().min()).collect()
}

pub fn index(world: &World, cell: Cell) -> usize {
    cell.y as usize * world.width() + cell.x as usize
}
