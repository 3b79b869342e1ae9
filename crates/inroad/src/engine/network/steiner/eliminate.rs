//! Finds the edges that the slack of a dual rules out.

use super::dual::Dual;
use super::graph::{Arc, ArcId, Graph, NodeId};
use super::paths::{FAR, Paths, START};
use super::rules::{Rule, note};
use crate::model::Stop;
use crate::runtime::Meter;

/// The least slack on a path from the root to each node, or [`FAR`] where that is above `room`.
pub(super) fn from_root(
    graph: &Graph,
    dual: &Dual,
    room: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<Vec<u64>, Stop> {
    let slack = |_, arc: Arc| dual.slack[arc.twin as usize];
    spread(graph, [graph.terminals[dual.root]], slack, room, paths, meter)?;
    let mut distances = meter.with_capacity(graph.nodes.len())?;
    distances.extend(graph.ids().map(|node| paths.distance(node)));
    Ok(distances)
}

/// For each arc, whether its edge may be in a tree that costs at most `room` more than the bound.
/// Such a tree has a path from the root through the edge to a terminal, and pays its slack.
pub(super) fn affordable(
    graph: &Graph,
    dual: &Dual,
    room: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<Vec<bool>, Stop> {
    let before = from_root(graph, dual, room, paths, meter)?;
    let root = graph.terminals[dual.root];
    let leaves = graph.terminals.iter().copied().filter(|&terminal| terminal != root);
    spread(graph, leaves, |id, _| dual.slack[id as usize], room, paths, meter)?;

    let mut alive = meter.filled(graph.arc_count(), false)?;
    for node in graph.ids().filter(|&node| node != root && paths.distance(node) != FAR) {
        meter.tick(1 + graph.around(node).len() as u64 / 2)?;
        for (id, arc) in graph.around(node) {
            let onward = dual.slack[id as usize] + paths.distance(node);
            if before[arc.other as usize].saturating_add(onward) <= room {
                (alive[id as usize], alive[arc.twin as usize]) = (true, true);
            }
        }
    }
    if alive.contains(&false) {
        note(Rule::DearEdge);
    }
    Ok(alive)
}

fn spread(
    graph: &Graph,
    seeds: impl IntoIterator<Item = NodeId>,
    slack: impl Fn(ArcId, Arc) -> u64,
    room: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<(), Stop> {
    paths.clear();
    seeds.into_iter().try_for_each(|seed| paths.reach(seed, 0, START, meter))?;
    while let Some((distance, node)) = paths.next(meter)? {
        meter.tick(2 + graph.around(node).len() as u64)?;
        for (id, arc) in graph.around(node) {
            let further = distance + slack(id, arc);
            if further <= room {
                paths.reach(arc.other, further, START, meter)?;
            }
        }
    }
    Ok(())
}
