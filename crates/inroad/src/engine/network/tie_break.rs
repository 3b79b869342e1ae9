//! Of equally cheap networks, one with short walks and no needless cell.

use super::instance::Instance;
use super::map_graph::{MapGraph, Vertex};
use super::prune::prune;
use super::{star, voronoi};
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;

/// Builds a network again on the `chosen` vertices and the free ones, to keep the other measure
/// low. Together, those must join the groups.
pub(super) fn break_ties(
    instance: &Instance,
    chosen: &[Vertex],
    meter: &mut Meter,
) -> Result<Vec<Vertex>, Stop> {
    if instance.pays_for_steps {
        return Ok(chosen.to_vec());
    }
    meter.scoped(|meter| {
        let graph = MapGraph::new(instance, meter)?.restricted_to(chosen);
        let few = instance.groups.count() <= star::MOST_GROUPS;
        let rebuilt = match few {
            true => star::cheapest(&graph, meter)?.map(|(_, chosen)| chosen),
            false => voronoi::approximate(&graph, meter)?.map(|first| first.chosen),
        };
        let mut rebuilt = rebuilt.expect("the chosen and the free vertices join the groups");
        rebuilt.retain(|&vertex| !graph.is_terminal(graph.index(vertex)));
        // A cheapest network can spare only vertices that cost nothing.
        if few && rebuilt.iter().all(|&vertex| graph.weight(vertex) != Some(Weight::ZERO)) {
            return Ok(rebuilt);
        }
        prune(&graph, rebuilt, meter)
    })
}
