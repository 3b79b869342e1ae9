//! A scene in the making.

use std::collections::{BTreeMap, BTreeSet};

use inroad::{Cell, Place, World};

use super::captions::counted;
use super::hexagons::{fitted, honeycomb};
use super::margins::{Key, Margins, Scale};
use super::terrain::Terrains;
use crate::draw::font;
use crate::draw::marker::{Form, Marker, grid_paint};
use crate::draw::palette::{Colour, OUTSIDE, PAPER};
use crate::draw::scene::{
    Anchor, Figure, Paint, Point, Raster, Scene, Shape, Text, printable, shortened,
};
use crate::draw::timeline::Track;
use crate::draw::view::View;

/// More marks of one kind than this become colour on the ground.
const MOST_MARKS: usize = 6000;

#[derive(Debug, Clone, Copy)]
pub enum Layer {
    /// Under the lines, unless those would hide them.
    Changes,
    /// Small, in a corner of the cell, so that they hide nothing else.
    Badges,
    /// On top of the lines.
    Labels,
}

/// A scene, and what is needed to replay the plans in it.
pub struct Drawing {
    pub scene: Scene,
    pub view: View,
    pub floors: Vec<String>,
    pub tracks: Vec<Track>,
    pub margins: Margins,
}

pub struct Canvas<'a> {
    pub(super) world: &'a World,
    pub(super) view: View,
    pub(super) terrains: Terrains<'a>,
    pub(super) ground: Raster,
    /// What belongs to the map, on top of the ground.
    pub(super) base: Vec<Shape>,
    changes: Vec<Shape>,
    pub(super) answer: Vec<Shape>,
    badges: Vec<Shape>,
    labels: Vec<Shape>,
    /// The text of each cell that has some, and the colour behind it.
    pub(super) captions: BTreeMap<Cell, (String, Colour)>,
    /// How much of a cell's width the widest caption may take.
    pub(super) caption_share: f32,
    pub(super) margins: Margins,
    pub(super) tracks: Vec<Track>,
}

impl<'a> Canvas<'a> {
    /// The bare map.
    pub fn new(world: &'a World, ring: bool) -> Self {
        let view = View::new(world, ring);
        let terrains = Terrains::new(world);
        let cells = view.is_legible().then(|| view.cells()).into_iter().flatten();
        let caption = |cell| Some((cell, (terrains.caption(cell)?, terrains.colour(cell))));
        let mut canvas = Self {
            world,
            view,
            base: Vec::new(),
            ground: sample(view, |cell| terrains.colour(cell)),
            changes: Vec::new(),
            answer: Vec::new(),
            badges: Vec::new(),
            labels: Vec::new(),
            captions: cells.filter_map(caption).collect(),
            caption_share: 0.8,
            margins: Margins {
                title: match world.floors().len() {
                    0 => format!("{} × {} map", world.width(), world.height()),
                    floors => format!(
                        "{} of {} × {}",
                        counted(floors, "floor"),
                        world.width(),
                        world.floor_height()
                    ),
                },
                floor_names: Vec::new(),
                notes: Vec::new(),
                keys: Vec::new(),
                terrains: terrains.keys(ring),
                scale: terrains.scale(),
            },
            terrains,
            tracks: Vec::new(),
        };
        canvas.one_way_cells();
        canvas.links();
        canvas.blocks();
        canvas.floor_names();
        canvas
    }

    /// Adds an entry to the legend, unless it is there.
    pub(super) fn explain(&mut self, marker: Marker, label: impl Into<String>) {
        let key = Key { marker, symbol: None, label: label.into() };
        if !self.margins.keys.contains(&key) {
            self.margins.keys.push(key);
        }
    }

    pub(super) fn set_scale(&mut self, scale: Scale) {
        self.margins.scale = Some(scale);
    }

    /// Puts a sign on some cells, and explains it.
    pub(super) fn mark(&mut self, layer: Layer, marker: Marker, cells: &[Cell], label: &str) {
        if cells.is_empty() {
            return;
        }
        let size = self.view.cell_size().max(marker.least_size());
        // Changes that are drawn over a line leave gaps for it to show through.
        let beads = matches!(layer, Layer::Changes) && size > 2.0 * self.view.cell_size();
        let spacing = if beads { 3.0 * size } else { 0.5 * size };
        let centres = spread(cells.iter().map(|&cell| self.view.centre(cell)), spacing);
        // Signs that are larger than their cells would hide the map if there were many.
        let crowded = size > self.view.cell_size()
            && centres.len() as f32 * size * size > 0.2 * self.area().max(100_000.0);
        if crowded || centres.len() > MOST_MARKS {
            self.tint(cells, marker.1, 0.8);
            return self.explain(Marker(Form::Tile, marker.1), label);
        }
        self.explain(marker, label);
        match layer {
            Layer::Changes => {
                let shapes = marker.shapes(&centres, size).into_iter();
                self.changes.extend(shapes.map(|shape| fitted(self.view, shape)));
                for cell in cells {
                    self.captions.entry(*cell).and_modify(|(_, behind)| *behind = marker.inside());
                }
            }
            Layer::Badges => {
                let badge = (0.62 * self.view.cell_size()).max(marker.least_size());
                let shift = (0.5 * self.view.cell_size() - 0.36 * badge).max(0.0);
                let corners: Vec<_> = centres.iter().map(|(x, y)| (x + shift, y - shift)).collect();
                self.badges.extend(marker.shapes(&corners, badge));
            }
            Layer::Labels => {
                self.labels.extend(marker.shapes(&centres, size));
                cells.iter().for_each(|cell| drop(self.captions.remove(cell)));
            }
        }
    }

    /// Marks a place of the query. The ring needs no sign on each of its cells.
    pub(super) fn mark_place(&mut self, marker: Marker, place: &Place, label: &str) -> Vec<Cell> {
        let mut cells = self.world.cells_of(place).unwrap_or_default();
        let count = cells.len();
        cells.retain(|&cell| self.world.terrain(cell).is_some());
        if cells.len() < count {
            self.explain(Marker(Form::Tile, OUTSIDE), format!("{label}: the ring"));
        }
        self.mark(Layer::Labels, marker, &cells, label);
        cells
    }

    /// Writes on top of a sign.
    pub(super) fn number(&mut self, cell: Cell, number: usize, colour: Colour) {
        let size = (0.4 * self.view.cell_size()).max(8.0);
        let text = Text::new(&number.to_string(), self.view.centre(cell), size, colour.contrast());
        self.labels.push(Shape::Text(text.anchor(Anchor::Middle)));
    }

    /// Moves the ground under some cells by a share towards a colour.
    pub(super) fn tint(&mut self, cells: &[Cell], colour: Colour, share: f32) {
        let mut done = vec![false; self.ground.pixels.len()];
        for &cell in cells {
            let index = self.view.sample(cell);
            if !std::mem::replace(&mut done[index], true) {
                self.ground.pixels[index] = self.ground.pixels[index].mix(colour, share);
            }
            if let Some((_, behind)) = self.captions.get_mut(&cell) {
                *behind = self.ground.pixels[index];
            }
        }
    }

    /// Draws lines with a pale edge, which sets them off from any ground.
    pub(super) fn trace(&mut self, lines: Vec<Figure>, paint: Paint, width: f32) {
        self.answer.push(Shape::Figures(lines.clone(), Paint::Stroke(PAPER, width + 1.6)));
        self.answer.push(Shape::Figures(lines, paint));
    }

    pub fn finish(mut self) -> Drawing {
        self.margins.keys.sort_by_key(|key| !matches!(key.marker.0, Form::Line(_)));
        let widths = self.captions.values().map(|(content, _)| font::width(content, 1.0));
        let size =
            self.view.cell_size() * (self.caption_share / widths.fold(0.0, f32::max)).min(0.48);
        let captions = self.captions.iter().map(|(&cell, (content, behind))| {
            let text = Text::new(content, self.view.centre(cell), size, behind.contrast());
            Shape::Text(Text { halo: Some(*behind), ..text.anchor(Anchor::Middle) })
        });
        let (margins, bounds) = self.margins.lay_out(self.view);
        let cells = match self.view.hexagons {
            Some(_) => honeycomb(self.view, &mut self.ground),
            None => self.grid_lines().into_iter().collect(),
        };
        let scene = Scene {
            bounds,
            map: self.view.area(),
            base: cells.into_iter().chain(self.base).collect(),
            labels: captions.chain(self.labels).chain(self.badges).chain(margins).collect(),
            title: self.margins.title.clone(),
            ground: self.ground,
            answer: match self.view.is_legible() {
                true => [self.changes, self.answer].concat(),
                false => [self.answer, self.changes].concat(),
            },
        };
        Drawing {
            scene,
            floors: self.world.floors().iter().map(|it| printable(&shortened(it))).collect(),
            view: self.view,
            tracks: self.tracks,
            margins: self.margins,
        }
    }

    fn area(&self) -> f32 {
        self.view.x.length() * self.view.y.length()
    }

    fn grid_lines(&self) -> Option<Shape> {
        let View { x, y, .. } = self.view;
        let upright = |at: f32| Figure::Line(vec![(at, 0.0), (at, y.length())]);
        let level = |at: f32| Figure::Line(vec![(0.0, at), (x.length(), at)]);
        let columns = (1..x.cells).map(|column| upright(column as f32 * x.step));
        let rows = (1..y.cells).map(|row| level(row as f32 * y.step));
        self.view.is_legible().then(|| Shape::Figures(columns.chain(rows).collect(), grid_paint()))
    }
}

/// The ground: for each block of cells, the mean of their colours.
pub fn sample(view: View, colour: impl Fn(Cell) -> Colour) -> Raster {
    let (width, height) = (view.x.samples(), view.y.samples());
    if (view.x.block, view.y.block) == (1, 1) {
        return Raster { width, height, pixels: view.cells().map(colour).collect() };
    }
    let mut pixels = Vec::with_capacity(width * height);
    let block = |first: i32, size: usize, end: i32| first..(first + size as i32).min(end);
    let (columns, rows) = (view.x.coordinates(), view.y.coordinates());
    for top in rows.clone().step_by(view.y.block) {
        for left in columns.clone().step_by(view.x.block) {
            let (mut sums, mut count) = ([0u64; 3], 0);
            for y in block(top, view.y.block, rows.end) {
                for x in block(left, view.x.block, columns.end) {
                    let Colour(channels) = colour(Cell::new(x, y));
                    sums = std::array::from_fn(|i| sums[i] + u64::from(channels[i]));
                    count += 1;
                }
            }
            pixels.push(Colour(sums.map(|sum| (sum / count) as u8)));
        }
    }
    Raster { width, height, pixels }
}

/// One of the points in each square of a grid with this spacing.
fn spread(points: impl Iterator<Item = Point>, spacing: f32) -> Vec<Point> {
    let mut taken = BTreeSet::new();
    points.filter(|(x, y)| taken.insert(((x / spacing) as i32, (y / spacing) as i32))).collect()
}
