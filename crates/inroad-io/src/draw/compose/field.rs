//! Fields, as heat maps; and the points of a matrix.

use inroad::{Cell, Cost, Direction, Field, Matrix, Place, Query};

use super::canvas::{Canvas, sample};
use super::captions::{counted, headline};
use super::margins::Scale;
use super::terrain::brief;
use crate::draw::marker::{self, Form, Marker, arrow};
use crate::draw::palette::{Colour, HEAT, INK, NO_VALUE, PAPER, REGIONS};
use crate::draw::scene::{Figure, Paint, Shape};

/// The most points or sources that are numbered.
const MOST_NUMBERED: usize = 100;
/// From this size up, a cell has room for its value.
const NUMBERED_CELL: f32 = 20.0;

impl Canvas<'_> {
    pub fn field(&mut self, query: &Query, field: &Field) {
        let (name, way) = match query.direction {
            Direction::Through => ("Corridor", "from the start to the goal"),
            Direction::To => ("Field", "to the goal"),
            _ => ("Field", "from the start"),
        };
        let (label, values) = (format!("{} {way}", field.measure), || field.values().flatten());
        let most = values().reduce(|a, b| if a < b { b } else { a });
        let least = values().reduce(|a, b| if b < a { b } else { a }).unwrap_or_default();
        self.margins.title = headline(name, most.map(|_| label.clone()), field.status, None);
        if let Some(most) = most {
            self.heat(field, least, most);
            if field.has_allocation() {
                self.margins.scale = None;
                self.explain(
                    Marker(Form::Tile, REGIONS[0]),
                    "a colour for each source, paler further from it",
                );
            } else {
                self.set_scale(Scale { ramp: HEAT, label, least, most });
            }
        }
        if self.view.is_legible() && field.has_flow() {
            self.flow(field);
        }
        self.ends(query);
        let marker = if query.direction == Direction::To { marker::GOAL } else { marker::START };
        self.numbers(field.sources(), marker.1);
    }

    pub fn matrix(&mut self, matrix: &Matrix) {
        let found = format!("{} between {}", matrix.measure, counted(matrix.points.len(), "point"));
        self.margins.title = headline("Matrix", Some(found), matrix.status, None);
        self.mark_place(marker::START, &matrix.points.iter().copied().collect(), "point");
        self.numbers(&matrix.points, marker::START.1);
    }

    fn ends(&mut self, query: &Query) {
        let has_sources = !query.source.is_empty() && query.direction != Direction::Through;
        let sources: Place = query.source.iter().map(|(place, _)| place.clone()).collect();
        let (start, goal) =
            if has_sources { (&sources, &sources) } else { (&query.start, &query.goal) };
        // A field for fleeing has a source on nearly every cell, and their signs would hide it.
        if has_sources && query.source.iter().len() > MOST_NUMBERED {
            return;
        }
        if query.direction != Direction::To {
            self.mark_place(marker::START, start, "start");
        }
        if query.direction != Direction::From {
            self.mark_place(marker::GOAL, goal, "goal");
        }
    }

    fn numbers(&mut self, cells: &[Cell], behind: Colour) {
        for (number, &cell) in cells.iter().enumerate().filter(|_| cells.len() <= MOST_NUMBERED) {
            self.number(cell, number, behind);
        }
    }

    fn heat(&mut self, field: &Field, least: Cost, most: Cost) {
        let span = (most.as_f64() - least.as_f64()).max(f64::MIN_POSITIVE);
        let heat = |cell: Cell| {
            let share = ((field.get(cell)?.as_f64() - least.as_f64()) / span) as f32;
            // Few shades, as in a ramp, so that the picture compresses well.
            let region = |source: usize| {
                REGIONS[source % REGIONS.len()].mix(PAPER, 0.15 + (share * 12.0).round() / 20.0)
            };
            Some(field.nearest_source(cell).map_or_else(|| HEAT.at(share), region))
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
            .filter_map(|cell| Some((cell, field.next_offset(cell)?)))
            .map(|(cell, [dx, dy])| (cell, Cell::new(cell.x + dx, cell.y + dy)));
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
