//! Blocks, where a plan pushes them, and the cells that they must cover.

use inroad::Query;
use inroad::check::Replay;

use super::canvas::{Canvas, Layer};
use crate::draw::marker::{self, BLOCK, Form, Marker};
use crate::draw::palette::{GREEN, INK};
use crate::draw::scene::{Figure, Paint};

impl Canvas<'_> {
    pub(super) fn blocks(&mut self) {
        self.mark(Layer::Changes, BLOCK, &self.world.blocks().unwrap_or_default(), "block");
    }

    pub(super) fn cover(&mut self, query: &Query) {
        let cells =
            query.cover.iter().flat_map(|place| self.world.cells_of(place).unwrap_or_default());
        self.mark(Layer::Badges, Marker(Form::Diamond, GREEN), &Vec::from_iter(cells), "to cover");
    }

    /// Draws an arrow for each push, and the blocks that end on other cells than they began on.
    pub(super) fn pushes(&mut self, replay: &Replay) {
        let (first, mut last) =
            (self.world.blocks().unwrap_or_default(), replay.blocks_after(usize::MAX));
        last.retain(|cell| first.binary_search(cell).is_err());
        self.mark(Layer::Changes, Marker(Form::Frame, INK), &last, "block at the end");
        let arrows = replay.pushes().iter().flat_map(|push| {
            let line = [push.from, push.to].map(|cell| self.view.centre(cell));
            [marker::arrowhead(&line, 0.25 * self.view.cell_size()), Figure::Line(line.into())]
        });
        let (arrows, width) = (Vec::from_iter(arrows), 0.35 * self.view.line_width());
        if !arrows.is_empty() {
            self.trace(arrows, Paint::Stroke(BLOCK.1, width), width);
            self.explain(Marker(Form::Arrow, BLOCK.1), "push");
        }
    }
}
