//! The cells of a hexagonal map that lie under its pixels.

use inroad::Stagger;
use rustc_hash::FxHashSet;

use super::records;
use crate::Error;
use crate::error::excerpt;
use crate::map::level::{Point, Shape};

/// A column and a row as Tiled counts them.
type Hexagon = (i32, i32);

/// Where Tiled draws each hexagon.
#[derive(Clone, Copy)]
pub(super) struct Honeycomb {
    pub stagger: Stagger,
    /// The size of a tile in pixels.
    tile: Point,
    /// The pixels from one column to the next, and from one row to the next.
    pitch: Point,
    /// The first and the last column and row that a shape is followed to.
    bounds: (Hexagon, Hexagon),
}

impl Honeycomb {
    pub fn of(map: &records::Map) -> Result<Self, Error> {
        let stagger = match (map.staggeraxis.as_str(), map.staggerindex.as_str()) {
            ("y" | "", "odd" | "") => Stagger::OddR,
            ("y" | "", "even") => Stagger::EvenR,
            ("x", "odd" | "") => Stagger::OddQ,
            ("x", "even") => Stagger::EvenQ,
            (axis, index) => {
                let (axis, index) = (excerpt(axis), excerpt(index));
                let error = Error::new(format!("{axis:?} with {index:?} is no stagger"));
                return Err(error.with_hint(
                    "staggeraxis is \"x\" or \"y\", and staggerindex \"odd\" or \"even\"",
                ));
            }
        };
        let tile = (map.tilewidth, map.tileheight);
        // Tiled halves whole pixels, so an odd size loses one.
        let along = |size: f64| 2.0 * (size / 2.0).floor();
        let across = |size: f64| ((size - map.hexsidelength) / 2.0).trunc() + map.hexsidelength;
        let pitch = match stagger.shifts_rows() {
            true => (along(tile.0), across(tile.1)),
            false => (across(tile.0), along(tile.1)),
        };
        if !(pitch.0 >= 1.0 && pitch.1 >= 1.0 && map.hexsidelength >= 0.0) {
            let ((width, height), side) = (tile, map.hexsidelength);
            let message = format!("tiles of {width}x{height} with sides of {side} are no hexagons");
            return Err(Error::new(message));
        }
        let last = |cells: usize| i32::try_from(cells).unwrap_or(i32::MAX) - 1;
        let bounds = match map.infinite {
            true => ((-FARTHEST, -FARTHEST), (FARTHEST, FARTHEST)),
            false => ((0, 0), (last(map.width), last(map.height))),
        };
        Ok(Self { stagger, tile, pitch, bounds })
    }

    fn centre(&self, (x, y): Hexagon) -> Point {
        let shift = if self.stagger.shifts((x, y)) { 0.5 } else { 0.0 };
        let (right, down) = if self.stagger.shifts_rows() { (shift, 0.0) } else { (0.0, shift) };
        (
            (f64::from(x) + right) * self.pitch.0 + self.tile.0 / 2.0,
            (f64::from(y) + down) * self.pitch.1 + self.tile.1 / 2.0,
        )
    }

    /// A hexagon that is at most one column and one row from the one under a pixel.
    fn roughly_at(&self, (x, y): Point) -> Hexagon {
        let cells =
            |pixels: f64, pitch: f64| ((pixels / pitch).floor() as i32).clamp(-FARTHEST, FARTHEST);
        (cells(x, self.pitch.0), cells(y, self.pitch.1))
    }

    /// The hexagon whose centre is nearest to a pixel.
    fn at(&self, pixel: Point) -> Hexagon {
        let distance = |&hexagon: &Hexagon| {
            let centre = self.centre(hexagon);
            (centre.0 - pixel.0).powi(2) + (centre.1 - pixel.1).powi(2)
        };
        let rough = self.roughly_at(pixel);
        around(rough).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(rough)
    }

    /// The columns and rows by which an offset in pixels moves the tiles of a layer, if that is the
    /// same for all of them.
    pub fn shift_by(&self, offset: Point) -> Result<(i64, i64), Error> {
        let [even, odd] = [0, 1].map(|line| {
            let centre = self.centre((line, line));
            let (x, y) = self.at((centre.0 + offset.0, centre.1 + offset.1));
            (i64::from(x - line), i64::from(y - line))
        });
        if even == odd {
            return Ok(even);
        }
        let error = Error::new("its offset moves shifted hexagons onto those that are not");
        Err(error.with_hint("in Tiled, move the tiles and not the layer"))
    }

    /// From the centre of a hexagon to that of each neighbour, in tiles.
    pub fn neighbours_in_tiles(&self) -> impl Iterator<Item = Point> {
        let (across, down) = (self.pitch.0 / self.tile.0, self.pitch.1 / self.tile.1);
        let halves = match self.stagger.shifts_rows() {
            true => [(1.0, 0.0), (0.5, 1.0), (-0.5, 1.0)],
            false => [(0.0, 1.0), (1.0, 0.5), (1.0, -0.5)],
        };
        halves
            .into_iter()
            .flat_map(move |(x, y)| [(x * across, y * down), (-x * across, -y * down)])
    }

    /// The hexagons whose centres a shape in pixels covers, and where it is too thin for that, those
    /// that it runs through. `spend` is told the number of steps before they are taken.
    pub fn cells(
        &self,
        shape: &Shape,
        mut spend: impl FnMut(usize) -> Result<(), Error>,
    ) -> Result<Shape, Error> {
        let points = shape.points();
        let mut cells = match shape {
            Shape::Line(_) => Vec::new(),
            _ => self.covered(shape, &mut spend)?,
        };
        if let Shape::Rectangle(from, to) = *shape {
            if cells.is_empty() {
                // Its middle line, the longer way.
                let half = (to.0 - from.0).min(to.1 - from.1) / 2.0;
                let ends = [(from.0 + half, from.1 + half), (to.0 - half, to.1 - half)];
                let is_small = to.0 - from.0 <= self.tile.0 && to.1 - from.1 <= self.tile.1;
                let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
                cells = self.stroke(if is_small { [middle; 2] } else { ends }, &mut spend)?;
            }
        } else {
            let covered: FxHashSet<Hexagon> = cells.iter().copied().collect();
            let is_near = |&cell: &Hexagon| around(cell).any(|other| covered.contains(&other));
            let closing = points.first().filter(|_| matches!(shape, Shape::Polygon(_)));
            for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(closing)) {
                let edge = self.stroke([from, to], &mut spend)?;
                if !edge.iter().all(is_near) {
                    cells.extend(edge);
                }
            }
        }
        let centre = |(x, y): Hexagon| (f64::from(x) + 0.5, f64::from(y) + 0.5);
        Ok(Shape::Cells(cells.into_iter().map(centre).collect()))
    }

    fn covered(
        &self,
        shape: &Shape,
        spend: &mut impl FnMut(usize) -> Result<(), Error>,
    ) -> Result<Vec<Hexagon>, Error> {
        let points = shape.points();
        let span = |axis: fn(Hexagon) -> i32| {
            let all = || points.iter().map(|&point| axis(self.roughly_at(point)));
            let (least, most) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
            (least - 1).max(axis(self.bounds.0))..(most + 1).min(axis(self.bounds.1)) + 1
        };
        let (columns, rows) = (span(|(x, _)| x), span(|(_, y)| y));
        spend(columns.len().saturating_mul(rows.len()).saturating_mul(points.len()))?;
        let all = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        // A centre on the right or the lower edge is outside, so shapes side by side share none.
        let is_covered = |&cell: &Hexagon| {
            let (x, y) = self.centre(cell);
            shape.covers((x + 1e-3, y + 1e-3))
        };
        Ok(all.filter(is_covered).collect())
    }

    /// The hexagons along a segment.
    fn stroke(
        &self,
        [from, to]: [Point; 2],
        spend: &mut impl FnMut(usize) -> Result<(), Error>,
    ) -> Result<Vec<Hexagon>, Error> {
        /// So many samples for each cell cannot skip one.
        const SAMPLES: f64 = 8.0;
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let steps = (SAMPLES * (dx / self.pitch.0).abs().max((dy / self.pitch.1).abs())) as usize;
        spend(steps)?;
        let shares = (0..=steps).map(|step| step as f64 / steps.max(1) as f64);
        let mut cells: Vec<_> =
            shares.map(|share| self.at((from.0 + share * dx, from.1 + share * dy))).collect();
        cells.dedup();
        Ok(cells)
    }
}

/// No shape is followed beyond this column or row.
const FARTHEST: i32 = 1 << 30;

/// A cell, and those at most one column and one row from it.
fn around((x, y): Hexagon) -> impl Iterator<Item = Hexagon> {
    (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| (x + dx, y + dy)))
}

/// The stagger of a map that is cut so that it begins at this column and row.
pub(super) fn cropped(stagger: Stagger, corner: Hexagon) -> Stagger {
    match (stagger.shifts_rows(), stagger.shifts(corner)) {
        (true, false) => Stagger::OddR,
        (true, true) => Stagger::EvenR,
        (false, false) => Stagger::OddQ,
        (false, true) => Stagger::EvenQ,
    }
}
