//! Splits a preflow into the routes of a certificate.

use rustc_hash::FxHashMap;

use super::amount::Amount;
use super::graph::{Graph, Tree, Vertex};
use crate::model::{Cost, Stop};
use crate::runtime::Meter;

/// Calls `found` with the vertices of each route, from its source, and with what it carries.
///
/// It follows the flow back from the sinks. No less enters a vertex than leaves it, so that leads
/// to `open`: all that the sources reach past no site. An excess that never arrived is not met.
pub(super) fn decompose<A: Amount>(
    meter: &mut Meter,
    graph: &Graph,
    flows: &mut [A],
    open: &Tree,
    mut found: impl FnMut(&mut Meter, Vec<Vertex>, Cost) -> Result<(), Stop>,
) -> Result<(), Stop> {
    // The arcs followed so far, each with the vertex that it comes from.
    let mut trail: Vec<(usize, Vertex)> = Vec::new();
    let mut positions = FxHashMap::default();
    for sink in graph.sinks().iter().map(|&sink| sink as Vertex) {
        loop {
            meter.tick(4)?;
            let here = trail.last().map_or(sink, |&(_, vertex)| vertex);
            let keep = if open.contains(here) {
                let amount = drain(flows, &trail);
                let mut route = open.path_to(here);
                route.extend(trail.iter().rev().skip(1).map(|&(_, vertex)| vertex).chain([sink]));
                found(meter, route, amount.cost())?;
                0
            } else if let Some(arc) = graph.arcs_in(here).find(|(arc, _)| flows[*arc].is_positive())
            {
                meter.push(&mut trail, arc)?;
                meter.reserve_entry(&mut positions)?;
                let earlier = *positions.entry(arc.1).or_insert(trail.len());
                if earlier == trail.len() {
                    continue;
                }
                // What flows in a circle proves nothing.
                drain(flows, &trail[earlier..]);
                trail.pop();
                earlier
            } else if let Some(&(arc, _)) = trail.last() {
                // Only rounding leaves flow that comes from nowhere.
                flows[arc] = A::default();
                trail.len() - 1
            } else {
                break;
            };
            trail.drain(keep..).for_each(|(_, vertex)| _ = positions.remove(&vertex));
        }
    }
    Ok(())
}

/// Takes from each of some arcs as much as they all carry.
fn drain<A: Amount>(flows: &mut [A], arcs: &[(usize, Vertex)]) -> A {
    let amount = arcs.iter().map(|&(arc, _)| flows[arc]).reduce(A::at_most).unwrap_or_default();
    arcs.iter().for_each(|&(arc, _)| flows[arc] = flows[arc] - amount);
    amount
}
