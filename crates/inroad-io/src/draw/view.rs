//! Where each cell lies in the picture.

use inroad::{Cell, World};

use super::scene::{DENSITY, Figure, Point, Rect};
use crate::answer::hexagons::Hexagons;

/// The pixels along the longer side that whole cells are scaled to fill.
const PREFERRED_PIXELS: usize = 1800;
/// Past this many cells along a side, neighbours share a pixel.
const MOST_PIXELS: usize = 2050;
/// A thinner map is stretched.
const LEAST_PIXELS: usize = 32;
const LARGEST_CELL: usize = 80;
/// From this size up, a cell has room for a symbol.
pub const LEGIBLE_CELL: f32 = 12.0;

/// A longer map of hexagons has too many to draw each, and is coloured as one of squares.
const MOST_HEXAGONS: usize = 160;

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
    /// The room at each end for the parts of hexagons that stick out.
    pub margin: f32,
}

impl Axis {
    fn new(first: i32, cells: usize, longest: usize) -> Self {
        let block = longest.div_ceil(MOST_PIXELS).min((cells / LEAST_PIXELS).max(1));
        let zoom = (PREFERRED_PIXELS / longest).clamp(1, LARGEST_CELL);
        let pixels = zoom.max(LEAST_PIXELS.div_ceil(cells));
        Self { first, cells, block, step: pixels as f32 / DENSITY / block as f32, margin: 0.0 }
    }

    /// The same with a cell of so many pixels, which sticks out by a share of that at each end.
    fn for_hexagons(self, pixels: f32, overhang: f32) -> Self {
        Self { step: pixels / DENSITY, margin: (overhang * pixels).ceil() / DENSITY, ..self }
    }

    pub fn samples(self) -> usize {
        self.cells.div_ceil(self.block)
    }

    pub fn length(self) -> f32 {
        (self.samples() * self.block) as f32 * self.step + 2.0 * self.margin
    }

    pub fn coordinates(self) -> std::ops::Range<i32> {
        self.first..self.first + self.cells as i32
    }

    /// The middle of a cell. One that is far off the map is drawn at its edge.
    pub fn centre(self, coordinate: i32) -> f32 {
        self.margin + (self.offset(coordinate) as f32 + 0.5) * self.step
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
    /// Its hexagons, if it has some and they are few enough to be drawn.
    pub hexagons: Option<Hexagons>,
}

impl View {
    pub fn new(world: &World, ring: bool) -> Self {
        let [width, height] = [world.width(), world.height()].map(|n| n + 2 * usize::from(ring));
        let axis = |cells| Axis::new(-i32::from(ring), cells, width.max(height));
        let (mut x, mut y) = (axis(width), axis(height));
        let hexagons = Hexagons::of(world).filter(|_| width.max(height) <= MOST_HEXAGONS);
        if let Some(hexagons) = hexagons {
            let pixels = x.step.min(y.step) * DENSITY;
            let (along, across) =
                if hexagons.stagger.shifts_rows() { (&mut x, &mut y) } else { (&mut y, &mut x) };
            *along = along.for_hexagons(pixels, 1.0 / 4.0);
            *across = across.for_hexagons((pixels * 0.75_f32.sqrt()).round(), 1.0 / 6.0);
        }
        Self { x, y, floor_pitch: world.floor_height() + 1, hexagons }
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
        let (x, y) = (self.x.centre(cell.x), self.y.centre(cell.y));
        let Some(hexagons) = self.hexagons else { return (x, y) };
        let shift = if hexagons.is_shifted(cell) { 0.25 } else { -0.25 };
        match hexagons.stagger.shifts_rows() {
            true => (x + shift * self.x.step, y),
            false => (x, y + shift * self.y.step),
        }
    }

    /// The hexagon around a point that has a `share` of the size of a cell, if the cells are hexagons.
    pub fn hexagon(self, (x, y): Point, share: f32) -> Option<Figure> {
        /// Along the shifted lines and across them, in sixths of a cell.
        const CORNERS: [Point; 6] =
            [(0.0, -4.0), (3.0, -2.0), (3.0, 2.0), (0.0, 4.0), (-3.0, 2.0), (-3.0, -2.0)];
        let shifts_rows = self.hexagons?.stagger.shifts_rows();
        let corners = CORNERS.map(|(along, across)| {
            let (dx, dy) = if shifts_rows { (along, across) } else { (across, along) };
            (x + dx * share * self.x.step / 6.0, y + dy * share * self.y.step / 6.0)
        });
        Some(Figure::Polygon(corners.into()))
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
