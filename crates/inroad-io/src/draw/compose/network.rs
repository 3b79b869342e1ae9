//! Networks, and the parts that no network can join.

use std::collections::BTreeSet;

use inroad::{Cell, Connection, Network, Query, World, check};

use super::canvas::{Canvas, Layer};
use super::captions::{amount, counted, headline, measures};
use crate::answer::steps::{neighbours, steps};
use crate::draw::marker::{Form, Marker};
use crate::draw::palette::{BLUE, FAINT_INK, SERIES, VERMILION};
use crate::draw::scene::{Figure, Paint};
use crate::draw::timeline::Track;

/// A network with more cells is drawn as colour on the ground.
const MOST_LINKS: usize = 40_000;
const JOIN: Marker = Marker(Form::Disc, VERMILION);
const PART_FORMS: [Form; 3] = [Form::Disc, Form::Diamond, Form::Star];

impl Canvas<'_> {
    pub fn connection(&mut self, query: &Query, connection: &Connection) {
        let Connection { status, network, cost, bound, parts, .. } = connection;
        let found = network.as_ref().map(|network| measures(network.effort(), network.time()));
        let found = found.or(cost.map(|cost| format!("cost {}", amount(cost))));
        let found = found.or((!parts.is_empty()).then(|| counted(parts.len(), "separate part")));
        self.margins.title = headline("Network", found, *status, *bound);
        if let Some(network) = network {
            self.network(query, network);
        }
        if parts.is_empty() {
            self.mark_place(JOIN, &query.join, "to be joined");
        } else {
            self.parts(query, parts);
        }
    }

    /// Gives each part its own mark, as far as the marks go.
    fn parts(&mut self, query: &Query, parts: &[Vec<Cell>]) {
        let join = self.world.cells_of(&query.join).unwrap_or_default();
        let mut unmarked: BTreeSet<Cell> = join.into_iter().collect();
        for (index, part) in parts.iter().enumerate().take(SERIES.len() * PART_FORMS.len()) {
            let form = PART_FORMS[(index + index / SERIES.len()) % PART_FORMS.len()];
            let marker = Marker(form, SERIES[index % SERIES.len()]);
            let cells = take_groups(self.world, part, &mut unmarked);
            self.mark(Layer::Labels, marker, &cells, &format!("part {}", index + 1));
        }
        let others: Vec<_> = unmarked.into_iter().collect();
        self.mark(Layer::Labels, Marker(Form::Disc, FAINT_INK), &others, "other parts");
    }

    fn network(&mut self, query: &Query, network: &Network) {
        self.explain(Marker(Form::Line(0), BLUE), "network");
        if let Some(replay) = self.accept(check::network(self.world, query, network)) {
            self.changes(&replay);
            self.tracks.extend(Track::of_network(self.world, network, &replay, BLUE));
        }
        if network.cells().len() > MOST_LINKS {
            return self.tint(network.cells(), BLUE, 1.0);
        }
        let join = self.world.cells_of(&query.join).unwrap_or_default();
        let line = |cells: [Cell; 2]| Figure::Line(cells.map(|cell| self.view.centre(cell)).into());
        let lines = steps(self.world, network, &join).into_iter().map(line).collect();
        let width = self.view.line_width();
        self.trace(lines, Paint::Stroke(BLUE, width), width);
    }
}

/// Takes out of `join` the groups that hold these cells.
fn take_groups(world: &World, cells: &[Cell], join: &mut BTreeSet<Cell>) -> Vec<Cell> {
    let (mut taken, mut pending) = (Vec::new(), cells.to_vec());
    while let Some(cell) = pending.pop() {
        if join.remove(&cell) {
            taken.push(cell);
            pending.extend(neighbours(world, cell));
        }
    }
    taken
}
