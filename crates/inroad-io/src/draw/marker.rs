//! The signs that are put on cells, and that the legend repeats.

use super::palette::{self, Colour, PAPER};
use super::scene::{Figure, Paint, Point, Rect, Shape};
use super::view::LEGIBLE_CELL;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Tile,
    Frame,
    Cross,
    Disc,
    Diamond,
    Star,
    Hourglass,
    Arrow,
    /// A piece of line; every number has its own dashes, and 0 has none.
    Line(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marker(pub Form, pub Colour);

pub const START: Marker = Marker(Form::Disc, palette::GREEN);
pub const GOAL: Marker = Marker(Form::Star, palette::VERMILION);
pub const STOP: Marker = Marker(Form::Diamond, palette::PURPLE);
pub const VISIT: Marker = Marker(Form::Diamond, palette::ORANGE);
pub const LINK: Marker = Marker(Form::Disc, palette::PURPLE);
pub const CHANGE: Marker = Marker(Form::Frame, palette::ORANGE);
pub const BLOCK: Marker = Marker(Form::Frame, palette::rgb(0x8a5a2b));
pub const WAIT: Marker = Marker(Form::Hourglass, palette::INK);
pub const AVOIDED: Marker = Marker(Form::Cross, palette::INK);
pub const PENALTY: Marker = Marker(Form::Hourglass, palette::PURPLE);
pub const BARRIER: Marker = Marker(Form::Cross, palette::VERMILION);

impl Marker {
    /// The least size at which it is drawn, however small the cells.
    pub fn least_size(self) -> f32 {
        match self.0 {
            Form::Tile | Form::Frame | Form::Cross => 7.0,
            _ => 16.0,
        }
    }

    /// The colour within a frame.
    pub fn inside(self) -> Colour {
        self.1.mix(PAPER, 0.62)
    }

    /// The sign at each of some points, to fit a cell of this size.
    pub fn shapes(self, centres: &[Point], size: f32) -> Vec<Shape> {
        let Self(form, colour) = self;
        let figures: Vec<_> = centres.iter().flat_map(|&at| form.figures(at, size)).collect();
        let rim = (0.09 * size).clamp(1.0, 3.0);
        let paints = match form {
            Form::Tile => vec![Paint::Fill(colour)],
            Form::Frame if size >= LEGIBLE_CELL => {
                vec![Paint::Fill(self.inside()), Paint::Stroke(colour, rim)]
            }
            Form::Cross => vec![Paint::Stroke(PAPER, 2.4 * rim), Paint::Stroke(colour, 1.3 * rim)],
            Form::Arrow => vec![Paint::Stroke(colour, 0.6 * rim)],
            Form::Line(style) => vec![line_paint(colour, 3.0, style)],
            _ => vec![Paint::Stroke(PAPER, 1.5 * rim), Paint::Fill(colour)],
        };
        paints.into_iter().map(|paint| Shape::Figures(figures.clone(), paint)).collect()
    }
}

impl Form {
    fn figures(self, (x, y): Point, size: f32) -> Vec<Figure> {
        let scaled = |points: &[Point], by: f32| -> Vec<Point> {
            points.iter().map(|(dx, dy)| (x + dx * by * size, y + dy * by * size)).collect()
        };
        let square = |share| Figure::Rect(Rect::around((x, y), share * size, share * size));
        let polygon = |points: &[Point], by| vec![Figure::Polygon(scaled(points, by))];
        let stroke = |dx: f32, dy: f32, by| Figure::Line(scaled(&[(-dx, -dy), (dx, dy)], by));
        match self {
            Self::Tile => vec![square(1.0)],
            Self::Frame => vec![square(0.88)],
            Self::Cross => vec![stroke(1.0, 1.0, 0.26), stroke(1.0, -1.0, 0.26)],
            Self::Disc => vec![Figure::Circle((x, y), 0.32 * size)],
            Self::Diamond => polygon(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)], 0.44),
            Self::Star => polygon(&std::array::from_fn::<_, 10, _>(star_corner), 0.47),
            Self::Hourglass => polygon(&HOURGLASS, 0.25),
            Self::Arrow => arrow((x - 0.4 * size, y), (x + 0.4 * size, y)).into(),
            Self::Line(_) => vec![stroke(1.0, 0.0, 0.7)],
        }
    }
}

const HOURGLASS: [Point; 6] =
    [(-0.8, -1.0), (0.8, -1.0), (0.15, 0.0), (0.8, 1.0), (-0.8, 1.0), (-0.15, 0.0)];

fn star_corner(index: usize) -> Point {
    let (sine, cosine) = (index as f32 * std::f32::consts::TAU / 10.0).sin_cos();
    let radius = if index.is_multiple_of(2) { 1.0 } else { 0.48 };
    (radius * sine, 0.06 - radius * cosine)
}

/// The lines between cells.
pub fn grid_paint() -> Paint {
    Paint::Stroke(palette::INK.mix(PAPER, 0.55), 0.2)
}

pub fn arrow(tail: Point, tip: Point) -> [Figure; 2] {
    let (dx, dy) = (0.36 * (tip.0 - tail.0), 0.36 * (tip.1 - tail.1));
    let barb = |side: f32| (tip.0 - dx - side * dy, tip.1 - dy + side * dx);
    [Figure::Line(vec![tail, tip]), Figure::Line(vec![barb(0.8), tip, barb(-0.8)])]
}

/// The points of a shallow curve, which sets a link off from any straight walk.
pub fn arc(from: Point, to: Point) -> Vec<Point> {
    const PIECES: u8 = 16;
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let bulge = 0.6_f32.min(120.0 / (dx.abs() + dy.abs()).max(1.0));
    let point = |piece| {
        let share = f32::from(piece) / f32::from(PIECES);
        let aside = bulge * share * (1.0 - share);
        (from.0 + share * dx + aside * dy, from.1 + share * dy - aside * dx)
    };
    (0..=PIECES).map(point).collect()
}

/// The barbs of an arrow of some length, at the end of a line of two points or more.
pub fn arrowhead(line: &[Point], length: f32) -> Figure {
    let (before, tip) = (line[line.len() - 2], line[line.len() - 1]);
    let (dx, dy) = (tip.0 - before.0, tip.1 - before.1);
    let scale = length / 0.36 / (dx * dx + dy * dy).sqrt().max(f32::EPSILON);
    let [_, head] = arrow((tip.0 - scale * dx, tip.1 - scale * dy), tip);
    head
}

pub fn line_paint(colour: Colour, width: f32, style: usize) -> Paint {
    const DASHES: [[f32; 2]; 3] = [[2.0, 1.8], [0.1, 1.6], [4.5, 1.8]];
    match style.checked_sub(1) {
        None => Paint::Stroke(colour, width),
        Some(style) => {
            Paint::Dashes(colour, width, DASHES[style % DASHES.len()].map(|dash| dash * width))
        }
    }
}
