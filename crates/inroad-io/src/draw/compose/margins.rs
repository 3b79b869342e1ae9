//! What surrounds the map: the title, the rulers and the legend.

use inroad::Cost;

use super::captions::amount;
use crate::draw::font;
use crate::draw::marker::{Form, Marker};
use crate::draw::palette::{FAINT_INK, INK, PAPER, Ramp};
use crate::draw::scene::{Anchor, Figure, Paint, Point, Rect, Shape, Text};
use crate::draw::view::{Axis, View};

const PADDING: f32 = 16.0;
const LEAST_WIDTH: f32 = 380.0;
const TITLE_SIZE: f32 = 15.0;
const TEXT_SIZE: f32 = 12.0;
const RULER_SIZE: f32 = 9.5;
const ROW_HEIGHT: f32 = 23.0;
pub const SWATCH: f32 = 16.0;
const SCALE_WIDTH: f32 = 192.0;
/// The most entries in each half of the legend.
const MOST_KEYS: usize = 30;

/// An entry of the legend.
#[derive(Debug, PartialEq)]
pub struct Key {
    pub marker: Marker,
    pub symbol: Option<char>,
    pub label: String,
}

impl Key {
    /// The width of its sign.
    pub fn width(&self) -> f32 {
        if matches!(self.marker.0, Form::Line(_)) { 1.6 * SWATCH } else { SWATCH }
    }

    /// Its sign.
    pub fn shapes(&self, centre: Point) -> Vec<Shape> {
        let mut shapes = self.marker.shapes(&[centre], SWATCH);
        if self.marker.0 == Form::Tile {
            let edge = vec![Figure::Rect(Rect::around(centre, SWATCH, SWATCH))];
            shapes.push(Shape::Figures(edge, Paint::Stroke(INK.mix(PAPER, 0.6), 0.5)));
        }
        if let Some(symbol) = self.symbol {
            let text = Text::new(&symbol.to_string(), centre, 10.0, self.marker.1.contrast());
            shapes.push(Shape::Text(text.anchor(Anchor::Middle)));
        }
        shapes
    }
}

/// A bar that explains a ramp.
#[derive(Debug)]
pub struct Scale {
    pub ramp: Ramp,
    pub label: String,
    pub least: Cost,
    pub most: Cost,
}

#[derive(Debug)]
pub struct Margins {
    pub title: String,
    pub notes: Vec<String>,
    pub keys: Vec<Key>,
    pub terrains: Vec<Key>,
    pub scale: Option<Scale>,
    /// They stand to the right of the map.
    pub floor_names: Vec<Text>,
}

impl Margins {
    /// The shapes, and the bounds of the whole picture.
    pub fn lay_out(&self, view: View) -> (Vec<Shape>, Rect) {
        let map = view.area();
        let width = map.width.max(LEAST_WIDTH).max(font::width(&self.title, TITLE_SIZE));
        let mut page = Page { shapes: Vec::new(), x: 0.0, y: map.height, width };
        page.shapes.push(Shape::Text(Text::new(&self.title, (0.0, -36.0), TITLE_SIZE, INK)));
        page.shapes.push(Shape::Figures(vec![Figure::Rect(map)], Paint::Stroke(FAINT_INK, 0.5)));
        for name in &self.floor_names {
            page.width = page.width.max(name.at.0 + font::width(&name.content, name.size));
            page.shapes.push(Shape::Text(name.clone()));
        }
        let left = page.rulers(view) + PADDING;
        self.scale.iter().for_each(|scale| page.scale(scale));
        page.keys(&self.keys);
        page.keys(&self.terrains);
        self.notes.iter().for_each(|note| page.note(note));
        let (left, top) = (left.ceil(), 44.0 + PADDING);
        let width = (left + page.width + 1.5 * PADDING).ceil();
        let height = (top + page.y + 1.4 * PADDING).ceil();
        (page.shapes, Rect { x: -left, y: -top, width, height })
    }
}

/// Sets things out in rows, from a cursor that is halfway up the current one.
struct Page {
    shapes: Vec<Shape>,
    x: f32,
    y: f32,
    width: f32,
}

impl Page {
    /// Numbers some columns and rows, and returns the width that this takes on the left.
    fn rulers(&mut self, view: View) -> f32 {
        let text = |number: i32, at| Text::new(&number.to_string(), at, RULER_SIZE, FAINT_INK);
        let widest = |axis: Axis| font::width(&axis.cells.to_string(), RULER_SIZE);
        let gap = 2.0 * widest(view.x).max(widest(view.y)) + 8.0;
        let columns = ticks(view.x, gap);
        let columns = columns.map(|x| text(x, (view.x.centre(x), -9.0)).anchor(Anchor::Middle));
        // Each floor counts its own rows.
        let floor = Axis {
            cells: view.y.cells.min(view.floor_pitch - 1 + 2 * usize::from(view.has_ring())),
            ..view.y
        };
        let tops =
            (0..view.y.cells as i32 - 2 * i32::from(view.has_ring())).step_by(view.floor_pitch);
        let tops =
            tops.step_by((RULER_SIZE / (view.floor_pitch as f32 * view.y.step)).ceil() as usize);
        let row = |top: i32, y| text(y, (-6.0, view.y.centre(top + y))).anchor(Anchor::End);
        let rows = tops.flat_map(|top| ticks(floor, gap).map(move |y| row(top, y)));
        self.shapes.extend(columns.chain(rows).map(Shape::Text));
        widest(view.y) + 2.0
    }

    fn new_row(&mut self, height: f32) {
        (self.x, self.y) = (0.0, self.y + height);
    }

    /// Starts a new row, unless this much still fits in the current one.
    fn make_room(&mut self, width: f32, row_height: f32) {
        if self.x > 0.0 && self.x + width > self.width {
            self.new_row(row_height);
        }
        self.width = self.width.max(width);
    }

    fn write(&mut self, text: &str, gap: f32) {
        self.shapes.push(Shape::Text(Text::new(text, (self.x, self.y), TEXT_SIZE, INK)));
        self.x += font::width(text, TEXT_SIZE) + gap;
    }

    fn scale(&mut self, scale: &Scale) {
        self.new_row(ROW_HEIGHT);
        self.write(&format!("{}:", scale.label), 10.0);
        self.write(&amount(scale.least), 6.0);
        let step = SCALE_WIDTH / Ramp::LEVELS as f32;
        for level in 0..Ramp::LEVELS {
            // Each band runs to the end, under the later ones, so that no seams show.
            let offset = level as f32 * step;
            let (x, y, width) = (self.x + offset, self.y - 6.0, SCALE_WIDTH - offset);
            let colour = scale.ramp.at(level as f32 / (Ramp::LEVELS - 1) as f32);
            let band = Figure::Rect(Rect { x, y, width, height: 12.0 });
            self.shapes.push(Shape::Figures(vec![band], Paint::Fill(colour)));
        }
        self.x += SCALE_WIDTH + 6.0;
        self.write(&amount(scale.most), 0.0);
        self.width = self.width.max(self.x);
    }

    fn keys(&mut self, keys: &[Key]) {
        if !keys.is_empty() {
            self.new_row(ROW_HEIGHT);
        }
        for key in keys.iter().take(MOST_KEYS) {
            let (room, label) = (key.width(), &key.label);
            self.make_room(room + 6.0 + font::width(label, TEXT_SIZE), ROW_HEIGHT);
            self.shapes.extend(key.shapes((self.x + room / 2.0, self.y)));
            self.x += room + 6.0;
            self.write(label, 16.0);
        }
        if keys.len() > MOST_KEYS {
            let more = format!("and {} more", keys.len() - MOST_KEYS);
            self.make_room(font::width(&more, TEXT_SIZE), ROW_HEIGHT);
            self.write(&more, 0.0);
        }
    }

    fn note(&mut self, note: &str) {
        let mut lines = vec![String::new()];
        for word in note.split_inclusive(' ') {
            match lines.last_mut() {
                Some(line) if font::width(&format!("{line}{word}"), TEXT_SIZE) <= self.width => {
                    line.push_str(word);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        self.y += 5.0;
        for line in lines {
            self.new_row(1.4 * TEXT_SIZE);
            self.write(line.trim_end(), 0.0);
        }
    }
}

/// Round coordinates that lie at least `gap` apart.
fn ticks(axis: Axis, gap: f32) -> impl Iterator<Item = i32> {
    let mut strides = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let stride = strides.find(|&stride| stride as f32 * axis.step >= gap).unwrap_or(axis.cells);
    (0..axis.coordinates().end).step_by(stride)
}
