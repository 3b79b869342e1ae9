//! One-way cells, links and floors.

use std::collections::BTreeSet;

use inroad::{Cell, Side, Sides};

use super::canvas::{Canvas, Layer};
use crate::draw::marker::{self, Form, Marker, arc, arrow};
use crate::draw::palette::{FAINT_INK, INK, PAPER};
use crate::draw::scene::{Figure, Paint, Point, Shape, Text, shortened};

/// Past this many, links are shown by their ends alone.
const MOST_ARCS: usize = 64;

impl Canvas<'_> {
    /// Puts on each one-way cell an arrow for each way in which it can be crossed.
    pub(super) fn one_way_cells(&mut self) {
        let (view, size) = (self.view, self.view.cell_size());
        let mut figures = Vec::new();
        for cell in view.cells().take_while(|_| view.is_legible()) {
            let Some(terrain) = self.world.terrain(cell).filter(|it| it.is_one_way()) else {
                continue;
            };
            let sides = if terrain.exits == Sides::ALL { terrain.entries } else { terrain.exits };
            let (x, y) = view.centre(cell);
            let tail = if sides.iter().count() == 1 { -0.3 } else { 0.05 };
            for (dx, dy) in sides.iter().map(offset) {
                let along = |share: f32| (x + dx * share * size, y + dy * share * size);
                figures.extend(arrow(along(tail), along(0.32)));
            }
            // An arrow says more than the symbol that stands for one.
            if sides.iter().next().is_some() {
                self.captions.remove(&cell);
            }
        }
        if !figures.is_empty() {
            self.base.push(Shape::Figures(figures, Paint::Stroke(INK, (0.05 * size).max(1.0))));
            self.explain(Marker(Form::Arrow, INK), "one way");
        }
    }

    /// Marks the ends of the links, and joins those of each by a dashed arc.
    pub(super) fn links(&mut self) {
        let (mut ends, mut pairs) = (BTreeSet::new(), BTreeSet::new());
        for (_, from, to) in self.world.passages().into_iter().flatten() {
            ends.extend(from.iter().chain(to));
            // One arc for each end is enough to show which belong together.
            let spokes =
                from.iter().map(|&end| (end, to[0])).chain(to.iter().map(|&end| (from[0], end)));
            pairs.extend(
                spokes
                    .filter(|(a, b)| a != b)
                    .take((2 * MOST_ARCS + 1).saturating_sub(pairs.len())),
            );
        }
        self.mark(Layer::Badges, marker::LINK, &Vec::from_iter(ends), "end of a link");
        let (mut arcs, mut heads) = (Vec::new(), Vec::new());
        for &(from, to) in pairs.iter().filter(|_| pairs.len() <= 2 * MOST_ARCS) {
            let (points, is_two_way) = (self.arc(from, to), pairs.contains(&(to, from)));
            if !is_two_way {
                heads.push(marker::arrowhead(&points, 7.0));
            }
            arcs.extend((!is_two_way || from < to).then_some(Figure::Line(points)));
        }
        if !arcs.is_empty() {
            self.base.push(Shape::Figures(arcs, Paint::Dashes(marker::LINK.1, 1.2, [3.0, 3.0])));
            self.base.push(Shape::Figures(heads, Paint::Stroke(marker::LINK.1, 1.2)));
        }
    }

    /// The line that stands for a link between two cells. It is the same both ways.
    pub(super) fn arc(&self, from: Cell, to: Cell) -> Vec<Point> {
        let mut points = arc(self.view.centre(from.min(to)), self.view.centre(from.max(to)));
        if to < from {
            points.reverse();
        }
        points
    }

    /// Writes the name of each floor beside it.
    pub(super) fn floor_names(&mut self) {
        let pitch = self.view.y.step * self.view.floor_pitch as f32;
        let floors = self.world.floors().iter().enumerate().step_by((14.0 / pitch).ceil() as usize);
        for (floor, name) in floors {
            let at = (self.view.x.length() + 6.0, floor as f32 * pitch + 7.0);
            let text = Text::new(&shortened(name), at, 12.0, FAINT_INK);
            self.margins.floor_names.push(Text { halo: Some(PAPER), ..text });
        }
    }
}

fn offset(side: Side) -> Point {
    match side {
        Side::North => (0.0, -1.0),
        Side::East => (1.0, 0.0),
        Side::South => (0.0, 1.0),
        _ => (-1.0, 0.0),
    }
}
