//! Dijkstra's search over a graph, whose tables serve many searches.

use super::graph::{Graph, NodeId};
use crate::collections::{RadixHeap, Ties};
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;

/// The distance of a node that has not been reached.
pub(super) const FAR: u64 = u64::MAX;

/// What [`Paths::via`] gives for a node that has not been reached, or that nothing led to.
pub(super) const START: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
struct Label {
    distance: u64,
    via: u32,
    settled: bool,
}

const UNREACHED: Label = Label { distance: FAR, via: START, settled: false };

/// The caller follows the arcs, and so decides what they cost and when to stop.
#[derive(Debug)]
pub(super) struct Paths {
    labels: Vec<Label>,
    reached: Vec<NodeId>,
    queue: RadixHeap<Weight, NodeId>,
}

impl Paths {
    pub fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let count = graph.nodes.len();
        let (labels, reached) = (meter.filled(count, UNREACHED)?, meter.with_capacity(count)?);
        let mut paths = Self { labels, reached, queue: RadixHeap::default() };
        paths.clear();
        Ok(paths)
    }

    /// Forgets the last search, in the time that it took.
    pub fn clear(&mut self) {
        self.reached.drain(..).for_each(|node| self.labels[node as usize] = UNREACHED);
        self.queue.reset(Ties::Oldest);
    }

    /// Offers a path to a node. `via` is the caller's note of where it comes from.
    #[inline]
    pub fn reach(
        &mut self,
        node: NodeId,
        distance: u64,
        via: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let label = &mut self.labels[node as usize];
        if distance >= label.distance {
            return Ok(());
        }
        if label.distance == FAR {
            self.reached.push(node);
        }
        (label.distance, label.via) = (distance, via);
        self.queue.push(meter, Weight::whole(distance), node)
    }

    /// Settles the nearest node, and gives it after its distance.
    #[inline]
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<(u64, NodeId)>, Stop> {
        while let Some((_, node)) = self.queue.pop(meter)? {
            if !std::mem::replace(&mut self.labels[node as usize].settled, true) {
                return Ok(Some((self.distance(node), node)));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn distance(&self, node: NodeId) -> u64 {
        self.labels[node as usize].distance
    }

    #[inline]
    pub fn via(&self, node: NodeId) -> u32 {
        self.labels[node as usize].via
    }

    #[inline]
    pub fn is_settled(&self, node: NodeId) -> bool {
        self.labels[node as usize].settled
    }

    /// The nodes that have a distance.
    pub fn reached(&self) -> &[NodeId] {
        &self.reached
    }
}
