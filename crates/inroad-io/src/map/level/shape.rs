//! The cells that an entity covers.

use std::borrow::Cow;
use std::ops::Range;

use inroad::Cell;
use rustc_hash::FxHashSet;

use crate::{Error, memory, meter};

/// A position in cells, from the map's top left corner.
pub(crate) type Point = (f64, f64);

pub(crate) enum Shape {
    /// From a top left to a bottom right corner, which may be the same.
    Rectangle(Point, Point),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
    /// The centres of its cells, where those are hexagons and its reader has found them.
    Cells(Vec<Point>),
}

/// Finds the cells of shapes on one map, within one budget for them all.
pub(crate) struct Tracer {
    width: f64,
    height: f64,
    steps_left: usize,
}

impl Tracer {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width: width as f64, height: height as f64, steps_left: 1 << 25 }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0.0..self.width).contains(&cell.x.into()) && (0.0..self.height).contains(&cell.y.into())
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        let past = || Error::new("the entities and shapes are past the limit of 2^25 cells in all");
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(past)?;
        meter::advance(steps)
    }

    /// The cells whose centres a shape covers. One that is too thin for that has the cells that it
    /// runs through.
    pub fn cells(&mut self, shape: &Shape) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        match shape {
            &Shape::Rectangle((left, top), (right, bottom)) => {
                for y in span_or_middle(top, bottom, self.height) {
                    self.add_run(&mut cells, span_or_middle(left, right, self.width), y)?;
                }
            }
            Shape::Polygon(corners) => {
                self.fill(&mut cells, corners)?;
                if cells.is_empty() {
                    edges(corners).try_for_each(|(from, to)| self.stroke(&mut cells, from, to))?;
                    self.add_joints(&mut cells, corners)?;
                }
            }
            Shape::Line(points) => {
                points.windows(2).try_for_each(|it| self.stroke(&mut cells, it[0], it[1]))?;
                let is_closed = points.first() == points.last();
                let joints = points.get(1..points.len().saturating_sub(usize::from(!is_closed)));
                self.add_joints(&mut cells, joints.unwrap_or_default())?;
            }
            Shape::Cells(centres) => self.add_joints(&mut cells, centres)?,
        }
        Ok(cells)
    }

    /// The [`cells`](Self::cells) of a shape that blocks the way. Where a part of a polygon is too
    /// thin to cover any, it has those that the edges of that part run through.
    pub fn barrier(&mut self, shape: &Shape) -> Result<Vec<Cell>, Error> {
        let mut cells = self.cells(shape)?;
        let Shape::Polygon(corners) = shape else { return Ok(cells) };
        let mut covered = FxHashSet::default();
        meter::claim(2 * size_of_val(&cells[..]))?;
        covered.try_reserve(cells.len())?;
        covered.extend(cells.iter().map(|cell| (cell.x, cell.y)));
        let is_near = |&Cell { x, y, .. }: &Cell| {
            (-1..=1).any(|dy| (-1..=1).any(|dx| covered.contains(&(x + dx, y + dy))))
        };
        for (from, to) in edges(corners).filter(|&(from, to)| !is_on_border(from, to)) {
            let before = cells.len();
            self.stroke(&mut cells, from, to)?;
            if cells[before..].iter().all(is_near) {
                cells.truncate(before);
            }
        }
        Ok(cells)
    }

    fn add_run(&mut self, cells: &mut Vec<Cell>, columns: Range<i32>, y: i32) -> Result<(), Error> {
        self.spend(columns.len().max(1))?;
        columns.into_iter().try_for_each(|x| memory::push(cells, Cell::new(x, y)))
    }

    fn fill(&mut self, cells: &mut Vec<Cell>, corners: &[Point]) -> Result<(), Error> {
        let heights = || corners.iter().map(|&(_, y)| y);
        let (top, bottom) =
            (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
        for row in span(top, bottom, self.height) {
            self.spend(corners.len())?;
            let y = f64::from(row) + 0.5;
            let crossed = edges(corners).filter(|(from, to)| (from.1 <= y) != (to.1 <= y));
            let mut crossings: Vec<_> = crossed.map(|(from, to)| x_at(from, to, y)).collect();
            crossings.sort_by(f64::total_cmp);
            for pair in crossings.chunks_exact(2) {
                self.add_run(cells, span(pair[0], pair[1], self.width), row)?;
            }
        }
        Ok(())
    }

    /// Adds the cells where segments meet, so that no diagonal step slips between them.
    fn add_joints(&mut self, cells: &mut Vec<Cell>, joints: &[Point]) -> Result<(), Error> {
        for &(x, y) in joints {
            for row in touched(y, y, self.height) {
                self.add_run(cells, touched(x, x, self.width), row)?;
            }
        }
        Ok(())
    }

    /// Adds every cell that a segment runs through, so that no diagonal step slips across it. One
    /// that ends on the edge of a cell does not enter it.
    fn stroke(&mut self, cells: &mut Vec<Cell>, from: Point, to: Point) -> Result<(), Error> {
        let (top, bottom) = (from.1.min(to.1), from.1.max(to.1));
        let columns = entered(from.0.min(to.0), from.0.max(to.0), self.width);
        for row in entered(top, bottom, self.height) {
            let x = |y: f64| x_at(from, to, y.max(top).min(bottom));
            let (a, b) = if top == bottom {
                (from.0, to.0)
            } else {
                (x(row.into()), x(f64::from(row) + 1.0))
            };
            let run = touched(a.min(b), a.max(b), self.width);
            self.add_run(cells, run.start.max(columns.start)..run.end.min(columns.end), row)?;
        }
        Ok(())
    }
}

impl Shape {
    pub fn shift(&mut self, x: f64, y: f64) {
        let shift = |point: &mut Point| *point = (point.0 + x, point.1 + y);
        match self {
            Self::Rectangle(from, to) => [from, to].into_iter().for_each(shift),
            Self::Polygon(points) | Self::Line(points) | Self::Cells(points) => {
                points.iter_mut().for_each(shift)
            }
        }
    }

    /// Its corners in order, or for a rectangle two opposite ones.
    pub fn points(&self) -> Cow<'_, [Point]> {
        match self {
            &Self::Rectangle(from, to) => vec![from, to].into(),
            Self::Polygon(points) | Self::Line(points) | Self::Cells(points) => points.into(),
        }
    }

    /// The same shape under a map that keeps straight lines straight.
    pub fn transformed(&self, map: impl Fn(Point) -> Point) -> Self {
        match self {
            &Self::Rectangle(a, b) => {
                let [a, c, b, d] = [a, (b.0, a.1), b, (a.0, b.1)].map(map);
                if (a.0 - c.0).abs().min((a.1 - c.1).abs()) > 1e-9 {
                    return Self::Polygon(vec![a, c, b, d]);
                }
                Self::Rectangle((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)))
            }
            Self::Polygon(points) => Self::Polygon(points.iter().copied().map(map).collect()),
            Self::Line(points) => Self::Line(points.iter().copied().map(map).collect()),
            Self::Cells(points) => Self::Cells(points.iter().copied().map(map).collect()),
        }
    }

    /// Whether a point is inside it or on its edge. A line that is closed has an inside too.
    pub fn covers(&self, (x, y): Point) -> bool {
        const NEAR: f64 = 1e-6;
        let is_between = |it: f64, a: f64, b: f64| a.min(b) - NEAR <= it && it <= a.max(b) + NEAR;
        let (points, is_closed) = match self {
            Self::Rectangle(a, b) => return is_between(x, a.0, b.0) && is_between(y, a.1, b.1),
            Self::Cells(centres) => return centres.contains(&(x.floor() + 0.5, y.floor() + 0.5)),
            Self::Polygon(points) => (points, true),
            Self::Line(points) => (points, points.first() == points.last()),
        };
        let is_on = |(a, b): (Point, Point)| {
            let area = (b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0);
            area.abs() < NEAR && is_between(x, a.0, b.0) && is_between(y, a.1, b.1)
        };
        let crosses = |&(a, b): &(Point, Point)| (a.1 <= y) != (b.1 <= y) && x_at(a, b, y) > x;
        edges(points).take(points.len() - usize::from(!is_closed)).any(is_on)
            || is_closed && edges(points).filter(crosses).count() % 2 == 1
    }

    /// The cell below or to the right of a stretch of it that runs between cells.
    pub fn on_border(&self) -> Option<Cell> {
        match self {
            Self::Line(points) => points.windows(2).find_map(|it| along_border(it[0], it[1])),
            &Self::Rectangle((left, top), (right, bottom)) => {
                let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
                match (right - left < 1.0, bottom - top < 1.0) {
                    (true, false) => along_border((x, top), (x, bottom)),
                    (false, true) => along_border((left, y), (right, y)),
                    _ => None,
                }
            }
            Self::Polygon(_) | Self::Cells(_) => None,
        }
    }

    /// Roughly where it is.
    pub fn anchor(&self) -> Option<Cell> {
        let (x, y) = match self {
            &Self::Rectangle(from, to) => ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0),
            Self::Polygon(points) | Self::Line(points) | Self::Cells(points) => *points.first()?,
        };
        Some(Cell::new(x.floor() as i32, y.floor() as i32))
    }
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The first cell below or to the right of a segment that follows a border, as a hand draws it.
fn along_border(from: Point, to: Point) -> Option<Cell> {
    const NEAR: f64 = 0.125;
    let border = |a: f64, b: f64| {
        Some(a.round()).filter(|border| (a - border).abs().max((b - border).abs()) <= NEAR)
    };
    let start = |a: f64, b: f64| ((a - b).abs() >= 0.5).then_some(a.min(b).floor());
    let level = start(from.0, to.0).zip(border(from.1, to.1));
    let (x, y) = level.or(border(from.0, to.0).zip(start(from.1, to.1)))?;
    Some(Cell::new(x as i32, y as i32))
}

fn is_on_border(from: Point, to: Point) -> bool {
    let keeps_to_border = |a: f64, b: f64| a == b && a.fract() == 0.0;
    from != to && (keeps_to_border(from.0, to.0) || keeps_to_border(from.1, to.1))
}

fn x_at(from: Point, to: Point, y: f64) -> f64 {
    from.0 + (to.0 - from.0) * (y - from.1) / (to.1 - from.1)
}

fn clipped(start: f64, end: f64, length: f64) -> Range<i32> {
    start.clamp(0.0, length) as i32..end.clamp(0.0, length) as i32
}

/// The cells along one axis whose centres are from `low` to before `high`.
fn span(low: f64, high: f64, length: f64) -> Range<i32> {
    clipped((low - 0.5).ceil(), (high - 0.5).ceil(), length)
}

fn touched(low: f64, high: f64, length: f64) -> Range<i32> {
    clipped(low.floor(), high.floor() + 1.0, length)
}

fn entered(low: f64, high: f64, length: f64) -> Range<i32> {
    clipped(low.floor(), high.ceil().max(low.floor() + 1.0), length)
}

fn span_or_middle(low: f64, high: f64, length: f64) -> Range<i32> {
    let (covered, middle) = (span(low, high, length), (low + high) / 2.0);
    if covered.is_empty() { touched(middle, middle, length) } else { covered }
}
