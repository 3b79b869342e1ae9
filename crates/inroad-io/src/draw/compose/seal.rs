//! Seals: the walls and what they enclose, or the route that gets through.

use inroad::{FlowPath, Query, Question, Seal, Status};

use super::canvas::{Canvas, Layer};
use super::captions::{amount, counted, headline};
use crate::draw::marker::{Form, Marker};
use crate::draw::palette::{BLUE, FLOOR, GREEN, ORANGE, SKY};
use crate::draw::scene::{Figure, Paint};

const WALL: Marker = Marker(Form::Tile, BLUE);
const CHOKEPOINT: Marker = Marker(Form::Diamond, ORANGE);
const ENCLOSED_TINT: f32 = 0.28;
/// A certificate with more cells is not drawn.
const MOST_FLOW_CELLS: usize = 40_000;

impl Canvas<'_> {
    pub fn seal(&mut self, query: &Query, seal: &Seal) {
        let query = &query.as_read_by(Question::Seal);
        let found = format!("{}, time {}", counted(seal.walls.len(), "wall"), amount(seal.time));
        let found = (seal.status == Status::Optimal).then_some(found);
        self.margins.title = headline("Seal", found, seal.status, None);
        if !seal.enclosed.is_empty() {
            self.tint(&seal.enclosed, GREEN, ENCLOSED_TINT);
            let label = format!("enclosed: {}", counted(seal.enclosed.len(), "cell"));
            self.explain(Marker(Form::Tile, FLOOR.mix(GREEN, ENCLOSED_TINT)), label);
        }
        self.mark(Layer::Changes, WALL, &seal.walls, "wall to build");
        let chokepoints = seal.chokepoints.as_deref().unwrap_or_default();
        self.mark(Layer::Badges, CHOKEPOINT, chokepoints, "chokepoint");
        self.certificate(seal.certificate.as_deref().unwrap_or_default());
        seal.plan.iter().for_each(|plan| self.single_plan(query, plan, "route that gets through"));
        self.places(query, seal.plan.iter());
    }

    fn certificate(&mut self, routes: &[FlowPath]) {
        if (1..=MOST_FLOW_CELLS).contains(&routes.iter().map(|route| route.cells.len()).sum()) {
            let centres = |it: &FlowPath| it.cells.iter().map(|&it| self.view.centre(it)).collect();
            let lines = routes.iter().map(centres).map(Figure::Line).collect();
            let width = 0.6 * self.view.line_width();
            self.trace(lines, Paint::Stroke(SKY, width), width);
            self.explain(Marker(Form::Line(0), SKY), "route of the certificate");
        }
    }
}
