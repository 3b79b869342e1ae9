//! Points, lines and polygons, and the cells that they cover.

use std::ops::Range;

use inroad::Cell;

use crate::{Error, memory, meter};

pub(crate) type Point = (f64, f64);

#[derive(Debug)]
pub(crate) enum Shape {
    Point(Point),
    Lines(Vec<Vec<Point>>),
    /// The rings of each: its outline, and then its holes.
    Polygons(Vec<Vec<Vec<Point>>>),
}

impl Shape {
    pub fn points_mut(&mut self) -> Vec<&mut Point> {
        match self {
            Self::Point(point) => vec![point],
            Self::Lines(lines) => lines.iter_mut().flatten().collect(),
            Self::Polygons(polygons) => polygons.iter_mut().flatten().flatten().collect(),
        }
    }

    /// Adds its cells on a raster of this size, in no order and perhaps more than once. `position`
    /// gives the column and the row of a point, with their fractions.
    pub fn cover(
        &self,
        (width, height): (usize, usize),
        position: &dyn Fn(Point) -> Point,
        cells: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        let mut cover = Cover { width: width as f64, height: height as f64, cells };
        let placed = |path: &Vec<Point>| path.iter().copied().map(position).collect::<Vec<_>>();
        match self {
            Self::Point(point) => cover.line(&[position(*point)]),
            Self::Lines(lines) => lines.iter().try_for_each(|line| cover.line(&placed(line))),
            Self::Polygons(polygons) => (polygons.iter())
                .try_for_each(|rings| cover.polygon(&Vec::from_iter(rings.iter().map(placed)))),
        }
    }
}

struct Cover<'a> {
    width: f64,
    height: f64,
    cells: &'a mut Vec<Cell>,
}

impl Cover<'_> {
    /// Every cell that a line passes through. They touch by their sides, so no move slips through.
    fn line(&mut self, points: &[Point]) -> Result<(), Error> {
        let ends = points.iter().skip(1).chain(points.last());
        for (&from, &to) in points.iter().zip(ends) {
            let (top, bottom) = (from.1.min(to.1), from.1.max(to.1));
            for row in clipped(top.floor(), bottom.floor() + 1.0, self.height) {
                let edges = [top.max(row.into()), bottom.min((row + 1).into())];
                let [one, other] =
                    if top == bottom { [from.0, to.0] } else { edges.map(|y| x_at(from, to, y)) };
                self.run(row, one.min(other).floor(), one.max(other).floor() + 1.0)?;
            }
        }
        Ok(())
    }

    /// The cells whose centres are inside, as in GDAL. A polygon on the raster that is too thin to
    /// hold a centre has the cells of its outline.
    fn polygon(&mut self, rings: &[Vec<Point>]) -> Result<(), Error> {
        let first_centre = |position: f64| (position - 0.5).ceil();
        let mut crossings = Vec::new();
        for ring in rings {
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let (top, bottom) = (from.1.min(to.1), from.1.max(to.1));
                for row in clipped(first_centre(top), first_centre(bottom), self.height) {
                    memory::push(&mut crossings, (row, x_at(from, to, f64::from(row) + 0.5)))?;
                }
            }
        }
        crossings
            .sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        let before = self.cells.len();
        for &[(row, left), (_, right)] in crossings.as_chunks().0 {
            self.run(row, first_centre(left), first_centre(right))?;
        }
        let is_on_raster =
            |(x, y): &Point| (0.0..=self.width).contains(x) && (0.0..=self.height).contains(y);
        match rings.first() {
            Some(outline) if self.cells.len() == before && outline.iter().all(is_on_raster) => {
                self.line(outline)
            }
            _ => Ok(()),
        }
    }

    fn run(&mut self, row: i32, start: f64, end: f64) -> Result<(), Error> {
        let columns = clipped(start, end, self.width);
        meter::advance(1 + columns.len())?;
        memory::reserve(self.cells, columns.len())?;
        self.cells.extend(columns.map(|column| Cell::new(column, row)));
        Ok(())
    }
}

/// The part of a range of whole numbers that is from 0 to `length`.
fn clipped(start: f64, end: f64, length: f64) -> Range<i32> {
    start.clamp(0.0, length) as i32..end.clamp(0.0, length) as i32
}

/// Where a segment that is not level has this `y`.
fn x_at(from: Point, to: Point, y: f64) -> f64 {
    from.0 + (to.0 - from.0) * ((y - from.1) / (to.1 - from.1))
}
