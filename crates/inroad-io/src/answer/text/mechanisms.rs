//! Reasons in a designer's words: which switch is wrong, which block is dead, which ice holds on.

use inroad::{Barrier, Cell, Needs, Place, WhyNot, World};

use super::words;
use crate::answer::Report;

pub fn reasons(report: &Report, why_not: &WhyNot) -> Vec<String> {
    const MOST_GATES: usize = 4;
    let world = report.world;
    let gates = why_not.barriers.iter().flat_map(|barrier| wrong_switches(world, barrier));
    let dead = (!why_not.dead_blocks.is_empty()).then(|| {
        let (cells, place) = (
            words::cells(world, &why_not.dead_blocks),
            match report.query.cover {
                Some(_) => "a cell of `cover`",
                None => "a plate",
            },
        );
        let blocks = if why_not.dead_blocks.len() > 1 { "blocks" } else { "block" };
        format!("Dead: no pushes bring the {blocks} at {cells} to {place}.")
    });
    gates.take(MOST_GATES).chain(dead).chain(ice(report, why_not)).collect()
}

/// A sentence for each item of a gate that switches or plates turn on or off.
fn wrong_switches(world: &World, barrier: &Barrier) -> Vec<String> {
    let terrains = world.rules().terrains();
    let Some(gate) = terrains.iter().find(|terrain| terrain.name == barrier.terrain) else {
        return Vec::new();
    };
    let needed = gate.needs.iter().flat_map(Needs::iter).map(|(item, _)| (item, "on"));
    let sentence = |(item, state): (&str, &str)| {
        let switches = terrains.iter().filter(|it| it.switched_items().any(|other| other == item));
        let place: Place = switches.map(|terrain| Place::Named(terrain.name.clone())).collect();
        let cells = words::cells(world, &world.cells_of(&place).ok()?);
        Some(format!(
            "To pass {}, \"{item}\" must be {state}. It is switched at {cells}.",
            gate.name
        ))
    };
    needed.chain(gate.unless.as_deref().map(|item| (item, "off"))).filter_map(sentence).collect()
}

fn ice(report: &Report, why_not: &WhyNot) -> Option<String> {
    let (world, reached) = (report.world, &why_not.reached);
    let is_ice = |&cell: &Cell| world.terrain(cell).is_some_and(|terrain| terrain.slippery);
    if why_not.complete && reached.len() > 1 && reached.iter().all(is_ice) {
        return Some(format!("The ice at {} cannot be left.", words::cells(world, reached)));
    }
    let query = report.query;
    let is_bare = query.via.is_empty() && query.visit.is_none() && query.cover.is_none();
    let mut goals = world.cells_of(&query.goal).ok().filter(|_| is_bare)?;
    goals.retain(|goal| is_ice(goal) && reached.binary_search(goal).is_ok());
    (!goals.is_empty()).then(|| {
        format!("The goal at {} is ice, and is only ever slid over.", words::cells(world, &goals))
    })
}
