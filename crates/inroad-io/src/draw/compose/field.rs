//! Fields, as heat maps.

use inroad::{Cell, Cost, Direction, Field, Query};

use super::canvas::{Canvas, sample};
use super::captions::headline;
use super::margins::Scale;
use super::terrain::brief;
use crate::draw::marker::{self, Form, Marker, arrow};
use crate::draw::palette::{Colour, HEAT, INK, NO_VALUE, PAPER};
use crate::draw::scene::{Figure, Paint, Shape};

/// From this size up, a cell has room for its value.
const NUMBERED_CELL: f32 = 20.0;

impl Canvas<'_> {
    pub fn field(&mut self, query: &Query, field: &Field) {
        let (marker, place, end, way) = match query.direction {
            Direction::To => (marker::GOAL, &query.goal, "goal", "to"),
            _ => (marker::START, &query.start, "start", "from"),
        };
        let label = format!("{} {way} the {end}", field.measure);
        let most = field.values().flatten().reduce(|a, b| if a < b { b } else { a });
        self.margins.title = headline("Field", most.map(|_| label.clone()), field.status, None);
        if let Some(most) = most {
            self.heat(field, most);
            self.set_scale(Scale { ramp: HEAT, label, least: Cost::default(), most });
        }
        if self.view.is_legible() && field.has_flow() {
            self.flow(field);
        }
        self.mark_place(marker, place, end);
    }

    fn heat(&mut self, field: &Field, most: Cost) {
        let heat = |cell: Cell| {
            let share = field.get(cell)?.as_f64() / most.as_f64().max(f64::MIN_POSITIVE);
            Some(HEAT.at(share as f32))
        };
        let (world, terrains) = (self.world, &self.terrains);
        let blocked = |cell: Cell| world.terrain(cell).map(|terrain| terrain.blocked);
        let colour = |cell: Cell| match (heat(cell), blocked(cell)) {
            (Some(heat), Some(false)) => heat,
            (Some(heat), _) => heat.mix(INK, 0.45),
            (None, Some(false)) => NO_VALUE,
            (None, _) => terrains.colour(cell),
        };
        self.ground = sample(self.view, colour);
        self.captions.retain(|&cell, _| blocked(cell) == Some(true) && heat(cell).is_none());
        if self.view.cell_size() >= NUMBERED_CELL {
            let caption = |cell| Some((cell, (brief(field.get(cell)?.as_f64()), colour(cell))));
            self.captions.extend(self.view.cells().filter_map(caption));
        }
        self.margins.terrains = terrains.obstacle_keys(self.view.has_ring());
        let occurs = |kind| self.view.cells().any(|c| (field.get(c).is_some(), blocked(c)) == kind);
        let (cleared, missed) = (occurs((true, Some(true))), occurs((false, Some(false))));
        if cleared {
            self.explain(Marker(Form::Tile, HEAT.at(0.5).mix(INK, 0.45)), "darker: cleared first");
        }
        if missed {
            self.explain(Marker(Form::Tile, NO_VALUE), "unreachable");
        }
    }

    /// Draws each next step across the edge that it crosses, clear of the numbers.
    fn flow(&mut self, field: &Field) {
        let numbered = self.view.cell_size() >= NUMBERED_CELL;
        self.caption_share = 0.56;
        let (tail, tip) = if numbered { (0.35, 0.65) } else { (-0.27, 0.27) };
        let width = (0.04 * self.view.cell_size()).max(1.0);
        let steps = self
            .view
            .cells()
            .filter(|&cell| field.next_link(cell).is_none())
            .filter_map(|cell| Some((cell, field.next_step(cell)?)));
        for ink in [INK, PAPER] {
            let behind = |cell| -> Colour { self.ground.pixels[self.view.sample(cell)] };
            let steps = steps.clone().filter(|&(cell, _)| behind(cell).contrast() == ink);
            let arrows = steps.flat_map(|(cell, next)| {
                let (from, to) = (self.view.centre(cell), self.view.centre(next));
                let along = |t: f32| (from.0 + t * (to.0 - from.0), from.1 + t * (to.1 - from.1));
                arrow(along(tail), along(tip))
            });
            let shape = Shape::Figures(arrows.collect(), Paint::Stroke(ink, width));
            self.answer.push(shape);
        }
        let links = field.next_links().map(|(from, _, to)| self.arc(from, to));
        let arrows =
            links.flat_map(|arc| [marker::arrowhead(&arc, 7.0), Figure::Line(arc)]).collect();
        self.answer.push(Shape::Figures(arrows, Paint::Stroke(marker::LINK.1, width)));
        self.explain(Marker(Form::Arrow, INK), "next step");
    }
}
