//! Works out the landmarks a little with each query, as far as searches have paid for them.
//!
//! Work is counted in a search's expansions. It begins once searches of the unchanged map have cost
//! as much as the edges between its corners would, so a map that is often edited wastes none.

use super::bitmap::Bitmap;
use super::graph::{Graph, START};
use super::landmarks::{Distances, INFINITE, Landmarks, MOST, STEPS, distance};
use crate::collections::BucketQueue;
use crate::model::Stop;
use crate::runtime::Meter;

/// What the edges of a corner cost. To settle it for one landmark costs 1.
const COST_OF_EDGES: usize = 3;
/// A query works for as long as the last search took, or for so long: about a third of a millisecond.
const LEAST_SLICE: usize = 4096;
/// About what all tables take while they are built.
const BYTES_FOR_A_CORNER: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The expansions that have not been spent on tables, and those of the last search.
    unspent: usize,
    latest: usize,
    corners: Option<usize>,
    /// The words of the bitmap whose corners are all nodes.
    words_met: usize,
    edges: CornerGraph,
    flood: Option<Flood>,
}

impl Survey {
    pub fn earn(&mut self, expansions: usize) {
        (self.unspent, self.latest) = (self.unspent.saturating_add(expansions), expansions);
    }

    pub fn corners(&mut self, bitmap: &Bitmap) -> usize {
        *self.corners.get_or_insert_with(|| bitmap.count_corners())
    }

    /// Does one query's share of the work. Tables that do not fit in memory are done without.
    pub fn carry_on(
        &mut self,
        meter: &mut Meter,
        (bitmap, graph): (&Bitmap, &mut Graph),
        landmarks: &mut Landmarks,
    ) -> Result<(), Stop> {
        // Even counting the corners must be paid for.
        let may_count = self.corners.is_some() || self.unspent >= 64 + bitmap.words() / 8;
        if landmarks.placed == MOST || !may_count {
            return Ok(());
        }
        let corners = self.corners(bitmap);
        if self.words_met == 0 && self.unspent < COST_OF_EDGES * corners {
            return Ok(());
        }
        let result = meter.scoped(|meter| {
            meter.scoped(|meter| meter.charge(BYTES_FOR_A_CORNER * corners))?;
            let rest = self.unspent.saturating_sub(self.latest.max(LEAST_SLICE));
            while self.unspent > rest && landmarks.placed < MOST {
                let Some(cost) = self.step(meter, bitmap, graph, landmarks)? else { break };
                self.unspent = self.unspent.saturating_sub(cost);
                meter.tick(8 * cost as u64)?;
            }
            Ok(())
        });
        if result.is_err() {
            // A step may have been left half done.
            *landmarks = Landmarks::default();
        }
        if result.is_err() || landmarks.placed == MOST {
            *self = Self { corners: self.corners, ..Self::default() };
        }
        if result == Err(Stop::Memory) { Ok(()) } else { result }
    }

    /// Does the next small piece of work if there is one, and returns its cost.
    #[inline]
    fn step(
        &mut self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        graph: &mut Graph,
        landmarks: &mut Landmarks,
    ) -> Result<Option<usize>, Stop> {
        if let Some(flood) = &mut self.flood {
            if !flood.settle_next(meter, &self.edges, landmarks)? {
                landmarks.placed += usize::from(flood.is_landmark);
                *flood = Flood::new(meter, graph.len(), flood.farthest.1, true)?;
            }
            return Ok(Some(1));
        }
        if self.words_met < bitmap.words() {
            let (words, nodes) =
                (self.words_met..bitmap.words().min(self.words_met + 16), graph.len());
            self.words_met = words.end;
            words.into_iter().try_for_each(|word| graph.meet(meter, bitmap, word))?;
            return Ok(Some(1 + (graph.len() - nodes) / 8));
        }
        if landmarks.distances.is_empty() {
            // Its pages are touched only as it fills.
            landmarks.distances = meter.with_capacity(graph.len())?;
        }
        if landmarks.distances.len() < graph.len() {
            self.edges.add_next(meter, bitmap, graph)?;
            landmarks.distances.push(Distances::UNKNOWN);
            return Ok(Some(COST_OF_EDGES));
        }
        // The first is far from the start, so all lie in a region where searches are made.
        let mut near = None;
        bitmap.nearest_corners(graph.cell(START), |corner| {
            near = graph.find(bitmap, corner);
            Ok(())
        })?;
        self.flood = near.map(|near| Flood::new(meter, graph.len(), near, false)).transpose()?;
        Ok(near.map(|_| 1))
    }
}

/// The nearest corners of every corner. A diagonal stops at the first corner on it, so there are a
/// few edges for each cell at most.
#[derive(Debug, Default)]
struct CornerGraph {
    /// Where those of each node end. [`START`] has none.
    limits: Vec<u32>,
    /// A node, and its distance.
    ends: Vec<(u32, i32)>,
}

impl CornerGraph {
    fn add_next(
        &mut self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        graph: &mut Graph,
    ) -> Result<(), Stop> {
        if self.limits.len() != START {
            let cell = graph.cell(self.limits.len());
            bitmap.nearest_corners(cell, |corner| {
                let end = (graph.number(meter, bitmap, corner)?, distance(bitmap.1, cell, corner));
                meter.push(&mut self.ends, end)
            })?;
        }
        meter.push(&mut self.limits, self.ends.len() as u32)
    }

    fn of(&self, corner: usize) -> &[(u32, i32)] {
        &self.ends[self.limits[corner - 1] as usize..self.limits[corner] as usize]
    }
}

/// Dial's search from one corner, with buckets one step wide. No edge is shorter, so the order within
/// a bucket is free.
#[derive(Debug)]
struct Flood {
    /// If not, it only looks for the first one.
    is_landmark: bool,
    /// By node. That of a settled one is negative, so that no edge improves it.
    distances: Vec<i32>,
    queue: BucketQueue,
    /// The greatest distance of a settled node to its nearest landmark, and that node.
    farthest: (i32, u32),
}

impl Flood {
    fn new(meter: &mut Meter, nodes: usize, source: u32, is_landmark: bool) -> Result<Self, Stop> {
        let (mut distances, mut queue) = (meter.filled(nodes, INFINITE)?, BucketQueue::default());
        distances[source as usize] = 0;
        queue.push(meter, 0, source)?;
        Ok(Self { is_landmark, distances, queue, farthest: (0, source) })
    }

    /// Returns whether there was a node left to settle.
    #[inline]
    fn settle_next(
        &mut self,
        meter: &mut Meter,
        edges: &CornerGraph,
        landmarks: &mut Landmarks,
    ) -> Result<bool, Stop> {
        let mut queued = std::iter::from_fn(|| self.queue.pop());
        let Some((_, node)) = queued.find(|&(_, node)| self.distances[node] >= 0) else {
            return Ok(false);
        };
        let here = std::mem::replace(&mut self.distances[node], -1);
        let row = &mut landmarks.distances[node].0;
        self.farthest = self.farthest.max((row.iter().copied().fold(here, i32::min), node as u32));
        if self.is_landmark {
            row[landmarks.placed] = here;
        }
        for &(next, between) in edges.of(node) {
            if here + between < self.distances[next as usize] {
                self.distances[next as usize] = here + between;
                self.queue.push(meter, (here + between) as usize / STEPS.0 as usize, next)?;
            }
        }
        Ok(true)
    }
}
