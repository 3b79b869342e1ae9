//! Shortest paths in the map's graph.

use super::map_graph::{Arc, MapGraph, Vertex};
use crate::graph::{Dijkstra, Weight};
use crate::model::{Heading, Stop};
use crate::runtime::Meter;

const UNREACHED: u8 = 0;
const SOURCE: u8 = 1;
/// Added to twice the heading of the arc that led to a vertex, plus the layer that it came from.
const BY_ARC: u8 = 2;

/// A vertex whose shortest path is known.
#[derive(Debug, Clone, Copy)]
pub(super) struct Settled {
    pub vertex: Vertex,
    pub index: usize,
    /// With its own weight.
    pub distance: Weight,
}

/// A forest of shortest paths from some sources, which grows on request.
#[derive(Debug)]
pub(super) struct ShortestPaths<'g> {
    graph: &'g MapGraph<'g>,
    search: Dijkstra<Vertex>,
    parents: Vec<u8>,
}

impl<'g> ShortestPaths<'g> {
    pub fn new(graph: &'g MapGraph, meter: &mut Meter) -> Result<Self, Stop> {
        let mut search = Dijkstra::default();
        search.reset(meter, graph.size())?;
        Ok(Self { graph, search, parents: meter.zeroed(graph.size())? })
    }

    pub fn add_source(&mut self, vertex: Vertex, meter: &mut Meter) -> Result<(), Stop> {
        let index = self.graph.index(vertex);
        self.parents[index] = SOURCE;
        self.search.relax(meter, index, Weight::ZERO, vertex).map(drop)
    }

    #[inline]
    pub fn is_reached(&self, index: usize) -> bool {
        self.parents[index] != UNREACHED
    }

    #[inline]
    pub fn distance(&self, index: usize) -> Weight {
        self.search.distance(index)
    }

    /// The distance of a reached vertex without its own weight.
    #[inline]
    pub fn distance_before(&self, vertex: Vertex) -> Weight {
        let last = self.parent(vertex).filter(|_| !self.graph.instance.pays_for_steps);
        self.distance(self.graph.index(last.unwrap_or(vertex)))
    }

    #[inline]
    fn parent(&self, vertex: Vertex) -> Option<Vertex> {
        let arc = self.parents[self.graph.index(vertex)].checked_sub(BY_ARC)?;
        let back = Heading::ALL[usize::from(arc / 2)].reversed();
        Some(Vertex { cell: vertex.cell.step(back), layer: arc % 2 })
    }

    #[inline(always)]
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<Settled>, Stop> {
        meter.tick(self.graph.instance.grid.headings().len() as u64)?;
        let next = self.search.settle(meter)?;
        Ok(next.map(|(index, distance, vertex)| Settled { vertex, index, distance }))
    }

    /// Follows the arcs out of a vertex. `visit` is told of each that may be taken, and of the
    /// distance that it gives its end if that is the shortest so far.
    #[inline(always)]
    pub fn expand(
        &mut self,
        from: Settled,
        meter: &mut Meter,
        mut visit: impl FnMut(Arc<'g>, Option<Weight>),
    ) -> Result<(), Stop> {
        let graph = self.graph;
        graph.for_each_arc(from.vertex, |arc| {
            let cost = match graph.instance.pays_for_steps {
                true => (self.distance(arc.index) > from.distance).then(|| graph.length(&arc)),
                // All arcs into a vertex cost the same, so the first path to it is the shortest.
                false if self.is_reached(arc.index) => None,
                false => graph.weight(arc.to),
            };
            match cost.map(|cost| from.distance + cost) {
                Some(distance) if self.search.relax(meter, arc.index, distance, arc.to)? => {
                    self.parents[arc.index] =
                        BY_ARC + 2 * arc.edge.heading as u8 + from.vertex.layer;
                    visit(arc, Some(distance));
                }
                _ if self.is_reached(arc.index) => visit(arc, None),
                _ => {}
            }
            Ok(())
        })
    }

    /// Adds the path from a reached vertex back to a source, or to a path that was added before.
    pub fn take_path(
        &mut self,
        mut vertex: Vertex,
        path: &mut Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while let Some(parent) = self.parent(vertex) {
            self.parents[self.graph.index(vertex)] = SOURCE;
            meter.push(path, std::mem::replace(&mut vertex, parent))?;
        }
        Ok(())
    }
}
