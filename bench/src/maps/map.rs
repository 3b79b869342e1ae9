//! A rectangle of symbols.

use std::ops::{Index, IndexMut, RangeInclusive};

use inroad::{Rules, World, WorldBuilder};

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const ROCK: u8 = b'*';
pub const GAP: u8 = b'~';
pub const JOIN: u8 = b'$';

/// A column and a row.
pub type Point = (usize, usize);

/// A point as the library names it.
pub fn cell((x, y): Point) -> (i32, i32) {
    (x as i32, y as i32)
}

/// A rectangle of ASCII symbols, in reading order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<u8>,
}

impl Map {
    pub fn filled(width: usize, height: usize, symbol: u8) -> Self {
        Self { width, height, cells: vec![symbol; width * height] }
    }

    pub fn from_fn(width: usize, height: usize, symbol: impl FnMut(Point) -> u8) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        cells.extend(points(width, height).map(symbol));
        Self { width, height, cells }
    }

    /// Reads rows that slashes separate.
    #[cfg(test)]
    pub fn sketch(rows: &str) -> Self {
        let (cells, height) = (rows.replace('/', "").into_bytes(), rows.split('/').count());
        Self { width: cells.len() / height, height, cells }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks_exact(self.width)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        points(self.width, self.height)
    }

    /// The bottom right corner.
    pub fn last(&self) -> Point {
        (self.width - 1, self.height - 1)
    }

    pub fn get(&self, (x, y): Point) -> Option<u8> {
        (x < self.width && y < self.height).then(|| self[(x, y)])
    }

    pub fn fill(&mut self, columns: RangeInclusive<usize>, rows: RangeInclusive<usize>, with: u8) {
        for y in rows {
            self.cells[y * self.width..][columns.clone()].fill(with);
        }
    }

    /// The rows, each with a line break.
    pub fn text(&self) -> Vec<u8> {
        self.rows().flat_map(|row| [row, b"\n"]).collect::<Vec<_>>().concat()
    }

    pub fn world(&self, rules: &Rules) -> Result<World, inroad::Error> {
        let mut builder = WorldBuilder::new(self.width, self.height, rules.clone())?;
        self.rows().try_for_each(|row| builder.push_row(row))?;
        builder.build()
    }

    /// The largest set of floor cells that four moves connect.
    pub fn largest_region(&self) -> Vec<Point> {
        let mut unseen = self.clone();
        let regions = self.points().map(|seed| unseen.take_region(seed));
        regions.max_by_key(Vec::len).unwrap_or_default()
    }

    /// Walls up the floor that connects to `seed`, and lists it.
    pub(super) fn take_region(&mut self, seed: Point) -> Vec<Point> {
        let (mut region, mut pending) = (Vec::new(), vec![seed]);
        while let Some(point) = pending.pop() {
            if self.get(point) == Some(FLOOR) {
                self[point] = WALL;
                region.push(point);
                pending.extend(around(point, 1));
            }
        }
        region
    }
}

impl Index<Point> for Map {
    type Output = u8;

    fn index(&self, (x, y): Point) -> &u8 {
        &self.cells[y * self.width + x]
    }
}

impl IndexMut<Point> for Map {
    fn index_mut(&mut self, (x, y): Point) -> &mut u8 {
        &mut self.cells[y * self.width + x]
    }
}

fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// The points this far to the left, right, top and bottom. Those before 0 wrap to far off the map.
pub(super) fn around((x, y): Point, far: usize) -> [Point; 4] {
    [(x.wrapping_sub(far), y), (x + far, y), (x, y.wrapping_sub(far)), (x, y + far)]
}
