//! The sites that every route passes.

use super::graph::{Graph, Vertex};
use crate::collections::BitSet;
use crate::model::Stop;
use crate::runtime::Meter;

/// They all lie on any one route. One of its vertices is passed by every route unless a detour
/// leads from before it to after it, and each vertex off the route need be searched only once,
/// for the earliest detour that reaches it. So this takes linear time.
pub(super) fn chokepoints(meter: &mut Meter, graph: &Graph) -> Result<Vec<Vertex>, Stop> {
    let Some(route) = graph.route(meter, |_| true)? else { return Ok(Vec::new()) };
    // Positions on the route count from 1.
    let mut positions: Vec<u32> = meter.zeroed(graph.vertex_count())?;
    (1..).zip(&route).for_each(|(position, &vertex)| positions[vertex] = position);
    let mut searched = BitSet::new(meter, graph.vertex_count())?;
    let (mut pending, mut found, mut farthest) = (graph.sources().to_vec(), Vec::new(), 0);
    for (position, &vertex) in (1..).zip(&route) {
        while let Some(next) = pending.pop().map(|next| next as Vertex) {
            meter.tick(1)?;
            if positions[next] > 0 {
                farthest = farthest.max(positions[next]);
            } else if graph.is_sink(next) {
                return Ok(found);
            } else if searched.insert(next) {
                graph.arcs_out(next).try_for_each(|(_, to)| meter.push(&mut pending, to as u32))?;
            }
        }
        if farthest == position && graph.is_site(vertex) {
            meter.push(&mut found, vertex)?;
        }
        pending.extend(graph.arcs_out(vertex).map(|(_, to)| to as u32));
    }
    Ok(found)
}
