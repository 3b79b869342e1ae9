//! What a picture consists of, whatever its format.
//!
//! Lengths are in CSS pixels, with the origin at the top left corner of the map.

use super::palette::Colour;

/// Bitmaps have this many pixels to the unit, so that they stay sharp on dense screens.
pub const DENSITY: f32 = 2.0;

pub type Point = (f32, f32);

#[derive(Debug, Clone, Copy)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }
}

#[derive(Debug, Clone)]
pub enum Figure {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    Circle(Point, f32),
    Rect(Rect),
}

#[derive(Debug, Clone, Copy)]
pub enum Paint {
    Fill(Colour),
    /// A colour and a width. Ends and joins are round.
    Stroke(Colour, f32),
    /// As `Stroke`, with the lengths of a dash and of a gap.
    Dashes(Colour, f32, [f32; 2]),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug, Clone)]
pub struct Text {
    pub content: String,
    /// Where the anchor lies, halfway up a capital letter.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f32,
    pub colour: Colour,
    /// An outline that keeps it legible on top of a line.
    pub halo: Option<Colour>,
}

impl Text {
    pub fn new(content: &str, at: Point, size: f32, colour: Colour) -> Self {
        Self { content: printable(content), at, anchor: Anchor::Start, size, colour, halo: None }
    }

    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn baseline(&self) -> f32 {
        self.at.1 + 0.36 * self.size
    }

    pub fn halo_width(&self) -> f32 {
        0.34 * self.size
    }
}

/// Replaces what XML forbids, and what would reorder the text around it.
pub fn printable(text: &str) -> String {
    let unfit = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(unfit, "\u{fffd}")
}

/// A name from a user's file, cut to a length that a legend can hold.
pub fn shortened(name: &str) -> String {
    const LONGEST: usize = 32;
    match name.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.to_owned(),
    }
}

#[derive(Debug, Clone)]
pub enum Shape {
    Figures(Vec<Figure>, Paint),
    Text(Text),
}

/// The colours of the cells, or of blocks of cells, in reading order.
#[derive(Debug)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

/// A whole picture. Its layers are listed from the bottom up.
#[derive(Debug)]
pub struct Scene {
    pub title: String,
    pub bounds: Rect,
    /// Where the ground lies.
    pub map: Rect,
    pub ground: Raster,
    /// What belongs to the map.
    pub base: Vec<Shape>,
    /// What a replay fades out and draws again step by step.
    pub answer: Vec<Shape>,
    /// Symbols, places and margins.
    pub labels: Vec<Shape>,
}
