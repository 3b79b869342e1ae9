//! The shortest-path heuristic of Takahashi and Matsuyama.
//!
//! Each path that joins the tree becomes a source of the same search. So distances fall as it runs,
//! which needs a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Arc, Graph, NodeId};
use super::paths::FAR;
use super::tree::Tree;
use crate::model::Stop;
use crate::runtime::Meter;

/// From `root`, joins the nearest terminal again and again. `cost` gives what it takes to follow
/// an arc of a node's list to its far end, or `None` to forbid that.
pub(super) fn shortest_path_tree(
    graph: &Graph,
    root: NodeId,
    cost: impl Fn(Arc) -> Option<u64>,
    meter: &mut Meter,
) -> Result<Option<Tree>, Stop> {
    meter.scoped(|meter| {
        let count = graph.nodes.len();
        let mut distances = meter.filled(count, FAR)?;
        let mut parents: Vec<NodeId> = meter.zeroed(count)?;
        let mut joined = meter.filled(count, false)?;
        let mut nodes = vec![root];
        let mut queue = BinaryHeap::from([Reverse((0, root))]);
        (distances[root as usize], joined[root as usize]) = (0, true);
        let mut missing = graph.terminals.len() - 1;
        while missing > 0 {
            let Some(Reverse((distance, mut node))) = queue.pop() else { return Ok(None) };
            if distance != distances[node as usize] {
                continue;
            }
            if graph.is_terminal(node) && !joined[node as usize] {
                while !std::mem::replace(&mut joined[node as usize], true) {
                    missing -= usize::from(graph.is_terminal(node));
                    distances[node as usize] = 0;
                    meter.push(&mut nodes, node)?;
                    meter.reserve_heap(&mut queue)?;
                    queue.push(Reverse((0, node)));
                    node = parents[node as usize];
                }
                continue;
            }
            meter.tick(6 + graph.around(node).len() as u64 / 2)?;
            for (_, arc) in graph.around(node) {
                let further = cost(arc).map_or(FAR, |cost| distance.saturating_add(cost));
                if further < distances[arc.other as usize] {
                    (distances[arc.other as usize], parents[arc.other as usize]) = (further, node);
                    meter.reserve_heap(&mut queue)?;
                    queue.push(Reverse((further, arc.other)));
                }
            }
        }
        Tree::spanning(graph, &nodes, meter).map(Some)
    })
}
