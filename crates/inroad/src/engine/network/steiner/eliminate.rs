//! Finds the edges that the slack of a dual rules out.

use super::dual_ascent::Dual;
use super::graph::{Arc, ArcId, Graph, NodeId};
use super::paths::{FAR, Paths, START};
use super::rules::{Rule, note};
use crate::collections::BitSet;
use crate::model::Stop;
use crate::runtime::Meter;

/// The least slack on a path from the root to each node, or [`FAR`] where that is above `gap`.
pub(super) fn from_root(
    graph: &Graph,
    dual: &Dual,
    gap: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<Vec<u64>, Stop> {
    let slack = |_, arc: Arc| dual.slack[arc.twin as usize];
    search(graph, [graph.terminals[dual.root]], slack, gap, paths, meter)?;
    let mut distances = meter.with_capacity(graph.nodes.len())?;
    distances.extend(graph.ids().map(|node| paths.distance(node)));
    Ok(distances)
}

/// For each arc, whether its edge may be in a tree that costs at most `gap` more than the bound.
/// Such a tree has a path from the root through the edge to a terminal, and pays its slack.
pub(super) fn affordable(
    graph: &Graph,
    dual: &Dual,
    gap: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<Vec<bool>, Stop> {
    let before = from_root(graph, dual, gap, paths, meter)?;
    let root = graph.terminals[dual.root];
    to_leaves(graph, dual, gap, paths, meter)?;

    let mut alive = meter.filled(graph.arc_count(), false)?;
    for node in graph.ids().filter(|&node| node != root && paths.distance(node) != FAR) {
        meter.tick(1 + graph.around(node).len() as u64 / 2)?;
        for (id, arc) in graph.around(node) {
            let onward = dual.slack[id as usize] + paths.distance(node);
            if before[arc.other as usize].saturating_add(onward) <= gap {
                (alive[id as usize], alive[arc.twin as usize]) = (true, true);
            }
        }
    }
    if alive.contains(&false) {
        note(Rule::CostlyEdge);
    }
    Ok(alive)
}

/// The nodes with the least slack on a path through them: about so many, and those that tie. Good
/// trees seldom leave them, but that is no proof.
pub(super) fn promising(
    graph: &Graph,
    dual: &Dual,
    count: usize,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<BitSet, Stop> {
    let most = dual.bound / 100;
    let mut slacks = from_root(graph, dual, most, paths, meter)?;
    to_leaves(graph, dual, most, paths, meter)?;
    for (slack, node) in slacks.iter_mut().zip(graph.ids()) {
        *slack = slack.saturating_add(paths.distance(node));
    }
    let mut ranked = meter.with_capacity(slacks.len())?;
    ranked.extend_from_slice(&slacks);
    let most = *ranked.select_nth_unstable(count).1;
    BitSet::from_fn(meter, slacks.len(), |node| slacks[node] <= most)
}

/// Leaves in `paths` the least slack from each node to a terminal other than the root.
fn to_leaves(
    graph: &Graph,
    dual: &Dual,
    gap: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let root = graph.terminals[dual.root];
    let leaves = graph.terminals.iter().copied().filter(|&terminal| terminal != root);
    search(graph, leaves, |id, _| dual.slack[id as usize], gap, paths, meter)
}

fn search(
    graph: &Graph,
    seeds: impl IntoIterator<Item = NodeId>,
    slack: impl Fn(ArcId, Arc) -> u64,
    gap: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<(), Stop> {
    paths.clear(meter)?;
    seeds.into_iter().try_for_each(|seed| paths.relax(seed, 0, START, meter))?;
    while let Some((distance, node)) = paths.settle(meter)? {
        meter.tick(2 + graph.around(node).len() as u64)?;
        for (id, arc) in graph.around(node) {
            let further = distance + slack(id, arc);
            if further <= gap {
                paths.relax(arc.other, further, START, meter)?;
            }
        }
    }
    Ok(())
}
