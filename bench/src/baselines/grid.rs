//! The map as the baselines read it.

use crate::maps::{Map, Point, ROCK};

/// A flat copy of a map inside a border of rock, so that no step needs a test for the edge.
#[derive(Debug)]
pub struct Grid {
    pub cells: Vec<u8>,
    pub(super) stride: usize,
    pub(super) border: usize,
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

    pub fn index(&self, (x, y): Point) -> usize {
        (y + self.border) * self.stride + x + self.border
    }

    pub(super) fn sides(&self, index: usize) -> [usize; 4] {
        [index + 1, index + self.stride, index - 1, index - self.stride]
    }

    /// A distance for each cell: the greatest, but 0 for rock, which is thus never entered.
    pub(super) fn distances(&self) -> Vec<u32> {
        self.cells.iter().map(|&symbol| if symbol == ROCK { 0 } else { u32::MAX }).collect()
    }
}
