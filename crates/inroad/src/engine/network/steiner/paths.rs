//! Dijkstra's search over a stored graph, with tables that serve many searches.

use super::graph::{Graph, NodeId};
use crate::collections::BitSet;
use crate::graph::{Dijkstra, Weight};
use crate::model::Stop;
use crate::runtime::Meter;

/// The distance of a node that has not been reached.
pub(super) const FAR: u64 = u64::MAX;

/// The [predecessor](Paths::via) of a node that nothing led to.
pub(super) const START: u32 = u32::MAX;

/// The shared search in fixed point, with a record of what it has settled and from where.
#[derive(Debug)]
pub(super) struct Paths<'g> {
    graph: &'g Graph,
    search: Dijkstra<u32>,
    predecessors: Vec<u32>,
    settled: Vec<NodeId>,
    is_settled: BitSet,
}

impl<'g> Paths<'g> {
    pub fn new(graph: &'g Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let count = graph.nodes.len();
        let (predecessors, settled) = (meter.zeroed(count)?, meter.with_capacity(count)?);
        let mut search = Dijkstra::default();
        search.reset(meter, count)?;
        Ok(Self { graph, search, predecessors, settled, is_settled: BitSet::new(meter, count)? })
    }

    /// Forgets the last search, in the time that it took.
    pub fn clear(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.settled.drain(..).for_each(|node| _ = self.is_settled.remove(node as usize));
        self.search.reset(meter, self.predecessors.len())
    }

    /// Offers a path to a node. `via` is the caller's note of where it comes from.
    #[inline(always)]
    pub fn relax(
        &mut self,
        node: NodeId,
        distance: u64,
        via: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.search.relax(meter, node as usize, Weight::whole(distance), via)? {
            self.graph.prefetch(node);
        }
        Ok(())
    }

    /// Settles the nearest node, and gives it after its distance.
    #[inline(always)]
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<(u64, NodeId)>, Stop> {
        let Some((node, distance, via)) = self.search.settle(meter)? else { return Ok(None) };
        self.predecessors[node] = via;
        self.is_settled.insert(node);
        self.settled.push(node as NodeId);
        Ok(Some((distance.as_whole().unwrap_or(FAR), node as NodeId)))
    }

    #[inline]
    pub fn distance(&self, node: NodeId) -> u64 {
        self.search.distance(node as usize).as_whole().unwrap_or(FAR)
    }

    /// Where the path to a settled node comes from.
    #[inline]
    pub fn via(&self, node: NodeId) -> u32 {
        self.predecessors[node as usize]
    }

    #[inline]
    pub fn is_settled(&self, node: NodeId) -> bool {
        self.is_settled.contains(node as usize)
    }

    pub fn settled(&self) -> &[NodeId] {
        &self.settled
    }
}
