//! Where each cell lies in the picture.

use inroad::{Cell, World};

use super::scene::{DENSITY, Point, Rect};

/// The pixels along the longer side that whole cells are scaled to fill.
const PREFERRED_PIXELS: usize = 1800;
/// Past this many cells along a side, neighbours share a pixel.
const MOST_PIXELS: usize = 2050;
/// A thinner map is stretched.
const LEAST_PIXELS: usize = 32;
const LARGEST_CELL: usize = 80;
/// From this size up, a cell has room for a symbol.
pub const LEGIBLE_CELL: f32 = 12.0;

/// One direction of the map.
#[derive(Debug, Clone, Copy)]
pub struct Axis {
    /// The first coordinate: -1 with a ring, else 0.
    pub first: i32,
    pub cells: usize,
    /// How many cells share a sample of the ground.
    pub block: usize,
    /// The length of a cell.
    pub step: f32,
}

impl Axis {
    fn new(first: i32, cells: usize, longest: usize) -> Self {
        let block = longest.div_ceil(MOST_PIXELS).min((cells / LEAST_PIXELS).max(1));
        let zoom = (PREFERRED_PIXELS / longest).clamp(1, LARGEST_CELL);
        let pixels = zoom.max(LEAST_PIXELS.div_ceil(cells));
        Self { first, cells, block, step: pixels as f32 / DENSITY / block as f32 }
    }

    pub fn samples(self) -> usize {
        self.cells.div_ceil(self.block)
    }

    pub fn length(self) -> f32 {
        (self.samples() * self.block) as f32 * self.step
    }

    pub fn coordinates(self) -> std::ops::Range<i32> {
        self.first..self.first + self.cells as i32
    }

    /// The middle of a cell. One that is far off the map is drawn at its edge.
    pub fn centre(self, coordinate: i32) -> f32 {
        (self.offset(coordinate) as f32 + 0.5) * self.step
    }

    pub fn sample(self, coordinate: i32) -> usize {
        self.offset(coordinate) / self.block
    }

    fn offset(self, coordinate: i32) -> usize {
        (coordinate.saturating_sub(self.first).max(0) as usize).min(self.cells - 1)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct View {
    pub x: Axis,
    pub y: Axis,
    /// The rows from the top of one floor to that of the next, or more than there are.
    pub floor_pitch: usize,
}

impl View {
    pub fn new(world: &World, ring: bool) -> Self {
        let [width, height] = [world.width(), world.height()].map(|n| n + 2 * usize::from(ring));
        let axis = |cells| Axis::new(-i32::from(ring), cells, width.max(height));
        Self { x: axis(width), y: axis(height), floor_pitch: world.floor_height() + 1 }
    }

    pub fn has_ring(self) -> bool {
        self.x.first < 0
    }

    pub fn area(self) -> Rect {
        Rect { x: 0.0, y: 0.0, width: self.x.length(), height: self.y.length() }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let row = move |y| self.x.coordinates().map(move |x| Cell::new(x, y));
        self.y.coordinates().flat_map(row)
    }

    pub fn centre(self, cell: Cell) -> Point {
        (self.x.centre(cell.x), self.y.centre(cell.y))
    }

    /// The position in the ground of the sample that covers a cell.
    pub fn sample(self, cell: Cell) -> usize {
        self.y.sample(cell.y) * self.x.samples() + self.x.sample(cell.x)
    }

    pub fn cell_size(self) -> f32 {
        self.x.step.min(self.y.step)
    }

    pub fn is_legible(self) -> bool {
        self.cell_size() >= LEGIBLE_CELL
    }

    pub fn line_width(self) -> f32 {
        (0.3 * self.cell_size()).clamp(2.8, 6.0)
    }
}
