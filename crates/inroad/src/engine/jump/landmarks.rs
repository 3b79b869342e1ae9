//! Lower bounds from the distances of every corner to a few far ones.
//!
//! **Why they are bounds.** No two cells are nearer to each other than their distances to a third
//! differ. The distances are true ones, since a shortest walk can be cut at corners into pieces that
//! are as short as on an empty map; they only count each step a little short, to fit in 32 bits.

use super::bitmap::{Bitmap, steps_between};
use super::graph::{DIAGONAL, Graph, START, STRAIGHT};
use crate::collections::BucketQueue;
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

const MOST: usize = 16;
/// What a straight and a diagonal step count as, and the length of one such unit.
const STEPS: (u64, u64) = (169, 239);
const UNIT: u64 = STRAIGHT / STEPS.0;
const _: () = assert!(STEPS.1 * UNIT <= DIAGONAL);
/// Stands for every greater distance too, which can only lessen a difference.
const INFINITE: i32 = i32::MAX / 2;

/// What the edges between all corners cost, and then each landmark, in expansions for each corner.
const COST_OF_EDGES: usize = 3;
const COST_OF_LANDMARK: usize = 1;

/// From one cell to each landmark.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([i32; MOST]);

impl Distances {
    const UNKNOWN: Self = Self([INFINITE; MOST]);

    /// No walk between the two cells is shorter.
    #[inline(always)]
    pub fn bound(&self, other: &Self) -> u64 {
        let mut most = 0;
        for landmark in 0..MOST {
            most = most.max((self.0[landmark] - other.0[landmark]).abs());
        }
        most as u64 * UNIT
    }
}

#[inline(always)]
fn distance(a: Cell, b: Cell) -> i32 {
    let (diagonals, straights) = steps_between(a, b);
    (u64::from(straights) * STEPS.0 + u64::from(diagonals) * STEPS.1).min(INFINITE as u64) as i32
}

/// Tables that grow only as searches of an unchanged map do as much work as they cost.
#[derive(Debug, Default)]
pub(super) struct Landmarks {
    /// The expansions that have not been spent on tables.
    pub unspent: usize,
    corners: Option<usize>,
    edges: Option<CornerGraph>,
    placed: usize,
    /// For each node, or for none.
    distances: Vec<Distances>,
}

impl Landmarks {
    #[inline(always)]
    pub fn of_node(&self, node: usize) -> Option<&Distances> {
        self.distances.get(node)
    }

    /// The distances of any open cell.
    #[inline(always)]
    pub fn of_cell(
        &self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        graph: &mut Graph,
        cell: Cell,
    ) -> Result<Distances, Stop> {
        let mut least = Distances::UNKNOWN;
        if self.distances.is_empty() {
            return Ok(least);
        }
        if bitmap.is_corner(cell) {
            return Ok(self.distances[graph.number(meter, cell)? as usize]);
        }
        bitmap.nearest_corners(cell, |corner| {
            let beyond = &self.distances[graph.number(meter, corner)? as usize];
            let between = distance(cell, corner);
            least.0 = std::array::from_fn(|mark| least.0[mark].min(between + beyond.0[mark]));
            Ok(())
        })?;
        Ok(least)
    }

    /// Builds the next table, if it is paid for. One that does not fit in memory is done without.
    pub fn build_next(
        &mut self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        graph: &mut Graph,
        area: usize,
    ) -> Result<(), Stop> {
        // Even counting the corners must be paid for.
        if self.placed == MOST || self.corners.is_none() && self.unspent < 64 + area / 512 {
            return Ok(());
        }
        let corners = *self.corners.get_or_insert_with(|| bitmap.corners().count());
        let cost = if self.edges.is_some() { COST_OF_LANDMARK } else { COST_OF_EDGES };
        let Some(unspent) = self.unspent.checked_sub(cost * corners) else { return Ok(()) };
        self.unspent = unspent;
        match meter.scoped(|meter| self.grow(meter, bitmap, graph)) {
            Err(Stop::Memory) => Ok(()),
            result => result,
        }
    }

    /// Adds the landmark that is farthest from the others.
    fn grow(&mut self, meter: &mut Meter, bitmap: &Bitmap, graph: &mut Graph) -> Result<(), Stop> {
        let Some(edges) = &self.edges else {
            self.edges = Some(CornerGraph::new(meter, bitmap, graph)?);
            return Ok(());
        };
        let landmark = if self.placed == 0 {
            // The first is far from the start, so all lie in a region where searches are made.
            let mut near = None;
            bitmap.nearest_corners(graph.cell(START), |corner| {
                near = Some(corner);
                Ok(())
            })?;
            let Some(near) = near else { return Ok(()) };
            let near = graph.number(meter, near)?;
            farthest(edges.distances_from(meter, near)?.into_iter())
        } else {
            farthest(self.distances.iter().map(|row| row.0.into_iter().fold(INFINITE, i32::min)))
        };
        let column = edges.distances_from(meter, landmark)?;
        if self.placed == 0 {
            self.distances = meter.filled(column.len(), Distances::UNKNOWN)?;
        }
        for (row, distance) in self.distances.iter_mut().zip(column) {
            row.0[self.placed] = distance;
        }
        self.placed += 1;
        if self.placed == MOST {
            self.edges = None;
        }
        Ok(())
    }
}

fn farthest(distances: impl Iterator<Item = i32>) -> u32 {
    let reached = distances.zip(0..).filter(|&(distance, _)| distance < INFINITE);
    reached.max().map_or(0, |(_, node)| node)
}

/// The nearest corners of every corner. A diagonal stops at the first corner on it, so there are a
/// few edges for each cell at most.
#[derive(Debug)]
struct CornerGraph {
    /// Where those of each node begin, and the last ones end.
    firsts: Vec<u32>,
    /// A node, and its distance.
    ends: Vec<(u32, i32)>,
}

impl CornerGraph {
    fn new(meter: &mut Meter, bitmap: &Bitmap, graph: &mut Graph) -> Result<Self, Stop> {
        for corner in bitmap.corners() {
            graph.number(meter, corner)?;
            meter.tick(2)?;
        }
        let (mut firsts, mut ends) = (meter.filled(graph.len() + 1, 0)?, Vec::new());
        for node in START + 1..graph.len() {
            let cell = graph.cell(node);
            bitmap.nearest_corners(cell, |corner| {
                let end = (graph.number(meter, corner)?, distance(cell, corner));
                meter.push(&mut ends, end)
            })?;
            firsts[node + 1] = ends.len() as u32;
            meter.tick(30)?;
        }
        Ok(Self { firsts, ends })
    }

    /// Dial's search, with buckets one step wide. No edge is shorter, so the order within a bucket is free.
    fn distances_from(&self, meter: &mut Meter, source: u32) -> Result<Vec<i32>, Stop> {
        let mut distances = meter.filled(self.firsts.len() - 1, INFINITE)?;
        distances[source as usize] = 0;
        let (mut queue, mut done) = (BucketQueue::default(), meter.filled(distances.len(), false)?);
        queue.push(meter, 0, source)?;
        while let Some((_, node)) = queue.pop() {
            if std::mem::replace(&mut done[node], true) {
                continue;
            }
            let here = distances[node];
            let ends = self.firsts[node] as usize..self.firsts[node + 1] as usize;
            for &(next, between) in &self.ends[ends] {
                if here + between < distances[next as usize] {
                    distances[next as usize] = here + between;
                    queue.push(meter, (here + between) as usize / STEPS.0 as usize, next)?;
                }
            }
            meter.tick(6)?;
        }
        Ok(distances)
    }
}
