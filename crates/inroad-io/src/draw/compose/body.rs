//! The traveller's own shape: the cells that a large body covers, and the way that it faces.

use inroad::check::Replay;
use inroad::{Cell, Plan};

use super::canvas::Canvas;
use crate::answer::hindrances;
use crate::draw::marker::{self, Form, Marker};
use crate::draw::palette::{Colour, FLOOR, INK};
use crate::draw::scene::{Figure, Paint, Point, Rect};
use crate::draw::timeline::direction;

const SWEPT_TINT: f32 = 0.22;

impl Canvas<'_> {
    /// Tints all that a large body covers on its way, and outlines it where it begins and ends.
    pub(super) fn body(&mut self, plan: &Plan, colour: Colour) {
        let (width, height) = self.world.rules().body();
        if (width, height) == (1, 1) {
            return;
        }
        let covered = |cell| hindrances::covered(self.world, cell);
        // A move adds only cells on the rim of the body.
        let is_on_rim = |index: usize| {
            let (dx, dy) = (index as u32 % width, index as u32 / width);
            dx == 0 || dy == 0 || dx == width - 1 || dy == height - 1
        };
        let rim = |cell| covered(cell).enumerate().filter(|&(index, _)| is_on_rim(index));
        let rims = plan.cells().flat_map(rim).map(|(_, cell)| cell);
        self.tint(&Vec::from_iter(covered(plan.start()).chain(rims)), colour, SWEPT_TINT);
        let label = format!("covered by the {width} × {height} body");
        self.explain(Marker(Form::Tile, FLOOR.mix(colour, SWEPT_TINT)), label);

        let size = (width as f32 * self.view.x.step, height as f32 * self.view.y.step);
        let outline = |cell| Figure::Rect(Rect::around(self.middle_of_body(cell), size.0, size.1));
        let line = 0.4 * self.view.line_width();
        self.trace(
            [plan.start(), plan.end()].map(outline).into(),
            Paint::Stroke(colour, line),
            line,
        );
    }

    /// Shows the way that the traveller faces where a plan begins and ends, if turns take time.
    pub(super) fn facings(&mut self, plan: &Plan, replay: &Replay) {
        let ends =
            [(plan.start(), replay.facings().first()), (plan.end(), replay.facings().last())];
        let length = (0.9 * self.view.cell_size()).max(18.0);
        let mut arrows = Vec::new();
        for (cell, facing) in ends {
            if let Some(&Some(facing)) = facing {
                let ((x, y), [dx, dy]) = (self.middle_of_body(cell), direction(self.world, facing));
                arrows.extend(marker::arrow((x, y), (x + dx * length, y + dy * length)));
            }
        }
        if !arrows.is_empty() {
            let line = 0.4 * self.view.line_width();
            self.trace(arrows, Paint::Stroke(INK, line), line);
            self.explain(Marker(Form::Arrow, INK), "facing");
        }
    }

    fn middle_of_body(&self, position: Cell) -> Point {
        let ((x, y), (width, height)) = (self.view.centre(position), self.world.rules().body());
        let half = |cells: u32, step: f32| (cells - 1) as f32 * step / 2.0;
        (x + half(width, self.view.x.step), y + half(height, self.view.y.step))
    }
}
