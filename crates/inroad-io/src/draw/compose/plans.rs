//! Routes and trade-offs.

use inroad::check::{self, Rejection, Replay};
use inroad::{Action, Cell, Plan, Query, Route, Tradeoffs};

use super::canvas::{Canvas, Layer};
use super::captions::{amount, counted, headline, measures};
use crate::answer::hexagons::{Hexagons, course};
use crate::answer::steps::{crosses_edge, line_parts};
use crate::draw::marker::{self, Form, Marker, line_paint};
use crate::draw::palette::{BLUE, Colour, PAPER, SERIES};
use crate::draw::scene::{Figure, Paint, Point, Shape};
use crate::draw::timeline::Track;

/// A line with more corners is drawn more coarsely.
const MOST_CORNERS: usize = 40_000;

/// How one of the plans in a picture is drawn.
struct Pen {
    colour: Colour,
    dashes: usize,
    width: f32,
    /// How far its line lies beside the middle of the cells.
    shift: f32,
}

impl Canvas<'_> {
    pub fn route(&mut self, query: &Query, route: &Route) {
        let found = route.plan.as_ref().map(|plan| measures(plan.effort(), plan.time()));
        let found = found.or(route.cost.map(|cost| format!("cost {}", amount(cost))));
        self.margins.title = headline("Route", found, route.status, route.bound);
        let width = self.view.line_width();
        let pen = |dashes| Pen { colour: BLUE, dashes, width, shift: 0.0 };
        let nearest = route.nearest.as_ref().and_then(|nearest| nearest.plan.as_ref());
        if let Some(plan) = &route.plan {
            self.plan(query, plan, "route".into(), &pen(0));
        } else if let Some(plan) = nearest {
            let label = format!("nearest: {}", measures(plan.effort(), plan.time()));
            self.plan(query, plan, label, &pen(1));
        }
        self.places(query, route.plan.iter().chain(nearest));
    }

    pub fn tradeoffs(&mut self, query: &Query, tradeoffs: &Tradeoffs) {
        let all = tradeoffs.plans.len();
        let found = (all > 0).then(|| counted(all, "plan"));
        self.margins.title = headline("Trade-offs", found, tradeoffs.status, tradeoffs.bound);
        let shown = all.min(SERIES.len());
        if shown < all {
            self.margins
                .notes
                .push(format!("Only {shown} plans are drawn, spread over the range."));
        }
        let spacing = (0.8 * self.view.cell_size() / shown as f32).clamp(2.5, 6.5);
        let plan = |index: usize| &tradeoffs.plans[index * (all - 1) / (shown - 1).max(1)];
        for (index, &colour) in SERIES.iter().enumerate().take(shown) {
            let shift = (index as f32 - (shown - 1) as f32 / 2.0) * spacing;
            let pen = Pen { colour, dashes: index % 4, width: 0.68 * spacing, shift };
            let plan = plan(index);
            self.plan(query, plan, measures(plan.effort(), plan.time()), &pen);
        }
        self.places(query, (0..shown).map(plan));
    }

    /// The one plan of an answer that is no route.
    pub(super) fn single_plan(&mut self, query: &Query, plan: &Plan, label: &str) {
        let pen = Pen { colour: BLUE, dashes: 0, width: self.view.line_width(), shift: 0.0 };
        self.plan(query, plan, label.into(), &pen);
    }

    fn plan(&mut self, query: &Query, plan: &Plan, label: String, pen: &Pen) {
        let along = plan.line_time().map(|time| format!(" (time {} along its line)", amount(time)));
        let label = label + &along.unwrap_or_default();
        self.explain(Marker(Form::Line(pen.dashes), pen.colour), label.clone());
        let replay = self.accept(check::partial_plan(self.world, query, plan));
        if let Some(replay) = &replay {
            self.changes(replay);
            self.tracks.push(Track::of_plan(self.world, query, plan, replay, label, pen.colour));
        }
        let shifted = |(x, y): Point| (x + pen.shift, y + pen.shift);
        let (walks, paint) =
            (walks(plan, self.view.hexagons), line_paint(pen.colour, pen.width, pen.dashes));
        let line = |walk: &Vec<Cell>| {
            thinned(walk.iter().map(|&cell| shifted(self.view.centre(cell))).collect())
        };
        let figures = |walks: &[Vec<Cell>]| walks.iter().map(line).map(Figure::Line).collect();
        let steps = figures(&walks);
        match line_parts(plan).as_deref().map(figures) {
            Some(straight) => {
                let faint = Paint::Stroke(pen.colour.mix(PAPER, 0.5), 0.4 * pen.width);
                self.answer.push(Shape::Figures(steps, faint));
                self.trace(straight, paint, pen.width);
            }
            None => self.trace(steps, paint, pen.width),
        }
        let links = links(plan).take(MOST_CORNERS / 16).map(|(from, to)| self.arc(from, to));
        let links = links.map(|arc| Vec::from_iter(arc.into_iter().map(shifted)));
        let arrows: Vec<_> = links
            .flat_map(|arc| [marker::arrowhead(&arc, 2.0 * pen.width), Figure::Line(arc)])
            .collect();
        if !arrows.is_empty() {
            self.trace(arrows, line_paint(pen.colour, 0.5 * pen.width, 1), 0.5 * pen.width);
            self.explain(Marker(Form::Line(1), pen.colour), "link taken");
        }
        self.body(plan, pen.colour);
        replay.iter().for_each(|replay| self.facings(plan, replay));
        replay.iter().for_each(|replay| self.pushes(replay));
        self.waits(plan);
    }

    /// The replay of a valid plan or network. The fault of another is shown.
    pub(super) fn accept(&mut self, checked: Result<Replay, Rejection>) -> Option<Replay> {
        let note = |rejection| self.margins.notes.push(format!("Not valid here: {rejection}"));
        checked.map_err(note).ok()
    }

    pub(super) fn changes(&mut self, replay: &Replay) {
        let cells: Vec<_> = replay.changes().iter().map(|change| change.cell).collect();
        let fills = replay.pushes().iter().any(|push| push.is_lost);
        let label = if fills { "changed by a tool or a block" } else { "changed by a tool" };
        self.mark(Layer::Changes, marker::CHANGE, &cells, label);
    }

    fn waits(&mut self, plan: &Plan) {
        let mut here = plan.start();
        let mut cells = Vec::new();
        for action in plan.actions() {
            match action {
                Action::Move(to) | Action::Link { to, .. } => here = to,
                Action::Wait(_) => cells.push(here),
                _ => {}
            }
        }
        self.mark(Layer::Badges, marker::WAIT, &cells, "wait");
    }

    /// Marks the start, the stops and the goal, and where the plans begin and end on the ring.
    pub(super) fn places<'p>(&mut self, query: &Query, plans: impl Iterator<Item = &'p Plan>) {
        self.cover(query);
        if let Some(after) = &query.after {
            self.mark(Layer::Labels, marker::START, &[after.end()], "start");
            let mut from_start = query.clone();
            from_start.after = None;
            if let Ok(replay) = check::partial_plan(self.world, &from_start, after) {
                self.changes(&replay);
            }
        } else {
            self.mark_place(marker::START, &query.start, "start");
        }
        for (number, stop) in (1..).zip(&query.via) {
            let cells = self.mark_place(marker::STOP, stop, "stop");
            cells.iter().take(32).for_each(|&cell| self.number(cell, number, marker::STOP.1));
        }
        query
            .visit
            .iter()
            .for_each(|place| drop(self.mark_place(marker::VISIT, place, "to visit")));
        let goals = self.world.cells_of(&query.goal).unwrap_or_default();
        // A goal that is all of the map would hide it.
        let is_anywhere =
            goals.len() == self.world.terrain_ids().len() && query.goal == "anywhere".into();
        if !is_anywhere {
            self.mark_place(marker::GOAL, &query.goal, "goal");
        }
        for plan in plans {
            if self.world.terrain(plan.start()).is_none() {
                self.mark(Layer::Labels, marker::START, &[plan.start()], "start");
            }
            if is_anywhere
                || self.world.terrain(plan.end()).is_none() && goals.contains(&plan.end())
            {
                self.mark(Layer::Labels, marker::GOAL, &[plan.end()], "goal");
            }
        }
    }
}

/// The two ends of each link that a plan takes.
fn links(plan: &Plan) -> impl Iterator<Item = (Cell, Cell)> {
    let mut here = plan.start();
    plan.actions().filter_map(move |action| {
        let from = std::mem::replace(&mut here, action.destination()?);
        matches!(action, Action::Link { .. }).then_some((from, here))
    })
}

/// For each walk between links and edges of the map, the cells at which it begins, turns and ends.
fn walks(plan: &Plan, hexagons: Option<Hexagons>) -> Vec<Vec<Cell>> {
    let (mut walks, mut corners) = (Vec::new(), vec![plan.start()]);
    let (mut from, mut heading) = (plan.start(), None);
    for (action, to) in plan.actions().filter_map(|action| Some((action, action.destination()?))) {
        let is_step = action == Action::Move(to) && !crosses_edge(from, to);
        let step = is_step.then(|| course(hexagons, from, to));
        if step.is_none() {
            walks.push(std::mem::take(&mut corners));
        } else if step == heading {
            corners.pop();
        }
        corners.push(to);
        (from, heading) = (to, step);
    }
    walks.push(corners);
    walks
}

/// Drops the points that lie close to the one before, until few enough are left.
fn thinned(mut points: Vec<Point>) -> Vec<Point> {
    let last = points.last().copied();
    let mut reach = 1.0;
    while points.len() > MOST_CORNERS {
        points.dedup_by(|next, kept| (next.0 - kept.0).abs().max((next.1 - kept.1).abs()) < reach);
        reach *= 1.5;
    }
    points.extend(last);
    points
}
