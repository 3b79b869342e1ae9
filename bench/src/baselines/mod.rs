//! The textbook algorithms and the other libraries that Inroad is measured beside.
//!
//! Unless it takes two points, each goes from the top left corner to the bottom right.

pub mod bridge;
mod contest;
pub mod dijkstra;
pub mod door_sets;
pub mod doors;
pub mod grid_pathfinding;
pub mod pathfinding;
pub mod punches;
pub mod room_graph;
pub mod ticks;
pub mod tower;
pub mod walls;

pub use contest::Contest;

use crate::maps::{Map, Point, ROCK};

/// A flat copy of a map inside a border of rock, so that no step needs a test for the edge.
#[derive(Debug)]
pub struct Grid {
    cells: Vec<u8>,
    stride: usize,
    border: usize,
}

impl Grid {
    pub fn new(map: &Map, border: usize) -> Self {
        let stride = map.width + 2 * border;
        let mut cells = vec![ROCK; stride * (map.height + 2 * border)];
        for (padded, row) in cells.chunks_exact_mut(stride).skip(border).zip(map.rows()) {
            padded[border..][..map.width].copy_from_slice(row);
        }
        Self { cells, stride, border }
    }

    fn index(&self, (x, y): Point) -> usize {
        (y + self.border) * self.stride + x + self.border
    }

    fn sides(&self, index: usize) -> [usize; 4] {
        [index + 1, index + self.stride, index - 1, index - self.stride]
    }

    /// A distance for each cell: the greatest, but 0 for rock, which is thus never entered.
    fn distances(&self) -> Vec<u32> {
        self.cells.iter().map(|&symbol| if symbol == ROCK { 0 } else { u32::MAX }).collect()
    }
}
