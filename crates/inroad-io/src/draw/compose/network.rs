//! Networks, and the parts that no network can join.

use std::collections::{BTreeSet, VecDeque};

use inroad::{Cell, Connection, CutCorners, Moves, Network, Query, World, check};

use super::canvas::{Canvas, Layer};
use super::captions::{amount, counted, headline, measures};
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
        let lines = links(self.world, network.cells(), &join).into_iter().map(line).collect();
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

/// Steps that span the cells of a network, and tie them to the groups of `join` beside them.
fn links(world: &World, cells: &[Cell], join: &[Cell]) -> Vec<[Cell; 2]> {
    let joined = |cell: &Cell| join.binary_search(cell).is_ok();
    let mut unseen: BTreeSet<Cell> = cells.iter().chain(join).copied().collect();
    let mut links = Vec::new();
    while let Some(root) = unseen.pop_first() {
        let mut queue = VecDeque::from([(None, root)]);
        unseen.insert(root);
        while let Some((from, cell)) = queue.pop_front() {
            if !unseen.remove(&cell) {
                continue;
            }
            links.extend(
                from.filter(|from| !(joined(from) && joined(&cell))).map(|from| [from, cell]),
            );
            for next in neighbours(world, cell).filter(|next| unseen.contains(next)) {
                // A group is crossed first, so that it gets one link and not one a cell.
                if joined(&cell) && joined(&next) {
                    queue.push_front((Some(cell), next));
                } else {
                    queue.push_back((Some(cell), next));
                }
            }
        }
    }
    links
}

fn neighbours(world: &World, cell: Cell) -> impl Iterator<Item = Cell> {
    const STEPS: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let at =
        move |dx: i32, dy: i32| Cell::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy));
    let plain = move |cell| world.terrain(cell).is_none_or(|terrain| terrain.is_plain());
    let allowed = move |&(dx, dy): &(i32, i32)| match world.rules().cut_corners() {
        _ if dx == 0 || dy == 0 => true,
        _ if world.rules().moves() == Moves::Four => false,
        CutCorners::Never => plain(at(dx, 0)) && plain(at(0, dy)),
        CutCorners::One => plain(at(dx, 0)) || plain(at(0, dy)),
        _ => true,
    };
    STEPS.into_iter().filter(allowed).map(move |(dx, dy)| at(dx, dy))
}
