//! Routes and networks as lines through cells, each with what a GIS shows of it.

use std::collections::{BTreeMap, BTreeSet};

use inroad::check::{self, Replay};
use inroad::{Action, Answer, Cell, Cost, Network, Plan, Route, Status};
use serde_json::{Value, json};

use super::Report;
use super::hindrances::seen;
use super::steps::{line_parts, steps};

pub(super) struct Feature {
    pub properties: Value,
    pub lines: Vec<Vec<Cell>>,
    /// Whether the lines have long straight segments, and not steps.
    pub is_straight: bool,
}

impl Report<'_> {
    /// A feature for each plan or network, which its bridges, tunnels and links follow.
    pub(super) fn features(&self) -> Vec<Feature> {
        let of_route = |route: &Route| match &route.plan {
            Some(plan) => self.of_plan(plan, route.status, route.bound),
            None => Vec::new(),
        };
        let mut features = match self.answer {
            Answer::Route(route) => {
                let nearest = route.nearest.as_deref().map(of_route).unwrap_or_default();
                of_route(route).into_iter().chain(tagged(nearest, "nearest", true)).collect()
            }
            Answer::Tradeoffs(all) => (all.plans.iter().enumerate())
                .flat_map(|(at, it)| tagged(self.of_plan(it, all.status, all.bound), "plan", at))
                .collect(),
            Answer::Connection(found) => (found.network.iter())
                .flat_map(|network| self.of_network(network, found.status, found.bound))
                .collect(),
            _ => Vec::new(),
        };
        if let Some(end) = self.end {
            features = tagged(features, "id", end);
        }
        features
    }

    fn of_plan(&self, plan: &Plan, status: Status, bound: Option<Cost>) -> Vec<Feature> {
        let mut properties = properties(status, plan.effort(), plan.time(), bound);
        if let Some(time) = plan.line_time() {
            properties["line_time"] = json!(time);
        }
        let (walks, links) = self.walks(plan);
        let tool_of = |action| if let Action::Use(used) = action { Some(used.tool) } else { None };
        let replay = plan.uses().next().and_then(|_| self.replay(plan));
        let works = self.works(&walks, replay, &Vec::from_iter(plan.actions().map(tool_of)));
        let straight = line_parts(plan);
        let (is_straight, lines) = (straight.is_some(), straight.unwrap_or(walks));
        [Feature { properties, lines, is_straight }].into_iter().chain(works).chain(links).collect()
    }

    fn of_network(&self, network: &Network, status: Status, bound: Option<Cost>) -> Vec<Feature> {
        let properties = properties(status, network.effort(), network.time(), bound);
        let tools: Vec<_> = network.uses().iter().map(|(_, used)| Some(used.tool)).collect();
        let replay =
            tools.first().and_then(|_| check::network(self.world, self.query, network).ok());
        let lines = self.branches(network);
        let works = self.works(&lines, replay, &tools);
        [Feature { properties, lines, is_straight: false }].into_iter().chain(works).collect()
    }

    /// The cells of a plan, broken where it takes a link, and a feature for each link.
    fn walks(&self, plan: &Plan) -> (Vec<Vec<Cell>>, Vec<Feature>) {
        let (mut walks, mut walk, mut links) = (Vec::new(), vec![plan.start()], Vec::new());
        for action in plan.actions() {
            if let Action::Link { link, to } = action {
                let name = self.world.rules().links().get(link).map(|link| &link.name);
                let lines = vec![vec![walk[walk.len() - 1], to]];
                links.push(Feature {
                    properties: json!({ "link": name }),
                    lines,
                    is_straight: false,
                });
                walks.push(std::mem::take(&mut walk));
            }
            walk.extend(action.destination());
        }
        walks.push(walk);
        (walks, links)
    }

    /// A feature for each stretch of the lines that one tool has made of one terrain, from the cell
    /// before it to the cell after. `tools` has the tool of each action that uses one.
    fn works(
        &self,
        lines: &[Vec<Cell>],
        replay: Option<Replay>,
        tools: &[Option<usize>],
    ) -> Vec<Feature> {
        let changes = replay.iter().flat_map(Replay::changes);
        let made: BTreeMap<Cell, usize> =
            changes.filter_map(|it| Some((it.cell, (*tools.get(it.action)?)?))).collect();
        let work = |cell: &Cell| Some((*made.get(cell)?, &self.world.terrain(*cell)?.name));
        let mut features = Vec::new();
        for line in lines {
            let mut end = 0;
            for stretch in line.chunk_by(|one, other| work(one) == work(other)) {
                let start = end;
                end += stretch.len();
                let Some((tool, terrain)) = work(&stretch[0]) else { continue };
                let tool = &self.world.rules().tools()[tool].name;
                features.push(Feature {
                    properties: json!({ "tool": tool, "terrain": terrain, "cells": stretch.len() }),
                    lines: vec![
                        line[usize::saturating_sub(start, 1)..line.len().min(end + 1)].into(),
                    ],
                    is_straight: false,
                });
            }
        }
        features
    }

    /// The lines of a network, each from one fork or end to the next.
    fn branches(&self, network: &Network) -> Vec<Vec<Cell>> {
        let join = self.world.cells_of(&self.query.join).unwrap_or_default();
        let mut adjacent = BTreeMap::<Cell, BTreeSet<Cell>>::new();
        for [one, other] in steps(seen(self.world, self.query), network, &join) {
            adjacent.entry(one).or_default().insert(other);
            adjacent.entry(other).or_default().insert(one);
        }
        let ends: BTreeSet<Cell> =
            adjacent.iter().filter(|it| it.1.len() != 2).map(|it| *it.0).collect();
        // Takes a step from a cell that has not been taken in either direction.
        let mut take_step = |from: Cell| {
            let to = adjacent.get_mut(&from)?.pop_first()?;
            adjacent.get_mut(&to)?.remove(&from).then_some(to)
        };
        let mut lines = Vec::new();
        for &end in &ends {
            while let Some(next) = take_step(end) {
                let onward =
                    |cell: &Cell| if ends.contains(cell) { None } else { take_step(*cell) };
                lines.push(
                    [end].into_iter().chain(std::iter::successors(Some(next), onward)).collect(),
                );
            }
        }
        lines
    }
}

fn properties(status: Status, effort: u64, time: Cost, bound: Option<Cost>) -> Value {
    let mut properties = json!({ "status": status.name(), "effort": effort, "time": time });
    bound.into_iter().for_each(|bound| properties["bound"] = json!(bound));
    properties
}

fn tagged(mut features: Vec<Feature>, key: &str, value: impl Into<Value>) -> Vec<Feature> {
    let value = value.into();
    features.iter_mut().for_each(|feature| feature.properties[key] = value.clone());
    features
}
