//! Drops the vertices that a network can do without.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::map_graph::{MapGraph, Vertex};
use crate::model::Stop;
use crate::runtime::Meter;

/// Drops vertices, none of them a cell to join, until the groups need every one that is left.
pub(super) fn prune(
    graph: &MapGraph,
    chosen: Vec<Vertex>,
    meter: &mut Meter,
) -> Result<Vec<Vertex>, Stop> {
    let groups = &graph.instance.groups;
    let first = groups.count() as u32;
    let mut nodes = FxHashMap::default();
    let mut distinct = meter.with_capacity(chosen.len())?;
    for vertex in chosen {
        meter.reserve_entry(&mut nodes)?;
        nodes.entry(graph.index(vertex)).or_insert_with(|| {
            distinct.push(vertex);
            first + distinct.len() as u32 - 1
        });
    }
    let mut test = Connectivity::new(first, distinct.len(), meter)?;
    for &vertex in &distinct {
        meter.tick(16)?;
        graph.for_each_arc(vertex, |arc| {
            let group = graph.is_terminal(arc.index).then(|| groups.of(arc.to.cell));
            let node = group.or_else(|| nodes.get(&arc.index).copied());
            node.map_or(Ok(()), |node| meter.push(&mut test.neighbours, node))
        })?;
        test.starts.push(test.neighbours.len());
    }
    test.decide(first..first + distinct.len() as u32, meter)?;
    let mut needed = test.needed.into_iter().skip(first as usize);
    distinct.retain(|_| needed.next() == Some(true));
    Ok(distinct)
}

/// Offline dynamic connectivity: asks of each vertex in turn whether the groups are joined without
/// it. Divide and conquer answers for all of them in about `n log² n` time. Its merges must be
/// undone, which the path compression of the shared union-find rules out.
///
/// Its nodes are the groups, then the vertices.
struct Connectivity {
    groups: u32,
    /// Where each vertex's `neighbours` begin.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
    needed: Vec<bool>,
    present: Vec<bool>,
    parents: Vec<u32>,
    /// For each leader: the number of nodes in its set, and of groups.
    sizes: Vec<(u32, u32)>,
    /// The leaders that were put under others, in order.
    history: Vec<u32>,
}

impl Connectivity {
    fn new(groups: u32, vertices: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let count = groups as usize + vertices;
        let mut this = Self {
            groups,
            starts: meter.with_capacity(vertices + 1)?,
            neighbours: Vec::new(),
            needed: meter.filled(count, true)?,
            present: meter.with_capacity(count)?,
            parents: meter.with_capacity(count)?,
            sizes: meter.with_capacity(count)?,
            history: meter.with_capacity(count)?,
        };
        this.starts.push(0);
        this.parents.extend(0..count as u32);
        this.present.extend((0..count as u32).map(|node| node < groups));
        this.sizes.extend(this.present.iter().map(|&group| (1, u32::from(group))));
        Ok(this)
    }

    /// Decides on `range`, while every other vertex that is not yet dropped is present.
    fn decide(&mut self, range: Range<u32>, meter: &mut Meter) -> Result<(), Stop> {
        if range.len() <= 1 {
            let apart = self.sizes[self.leader(0) as usize].1 < self.groups;
            range.for_each(|node| self.needed[node as usize] = apart);
            return Ok(());
        }
        meter.tick(range.len() as u64)?;
        let middle = range.start.midpoint(range.end);
        let (low, high) = (range.start..middle, middle..range.end);
        for (asked, others) in [(low.clone(), high.clone()), (high, low)] {
            let merges = self.history.len();
            others.clone().for_each(|node| self.admit(node));
            self.decide(asked, meter)?;
            self.undo(merges);
            others.for_each(|node| self.present[node as usize] = false);
        }
        Ok(())
    }

    fn admit(&mut self, node: u32) {
        if !self.needed[node as usize] {
            return;
        }
        self.present[node as usize] = true;
        let vertex = (node - self.groups) as usize;
        for position in self.starts[vertex]..self.starts[vertex + 1] {
            let neighbour = self.neighbours[position];
            if self.present[neighbour as usize] {
                self.merge(node, neighbour);
            }
        }
    }

    fn leader(&self, mut node: u32) -> u32 {
        while self.parents[node as usize] != node {
            node = self.parents[node as usize];
        }
        node
    }

    fn merge(&mut self, one: u32, other: u32) {
        let mut leaders = [self.leader(one) as usize, self.leader(other) as usize];
        leaders.sort_by_key(|&leader| self.sizes[leader].0);
        let [small, large] = leaders;
        if small != large {
            self.parents[small] = large as u32;
            self.sizes[large].0 += self.sizes[small].0;
            self.sizes[large].1 += self.sizes[small].1;
            self.history.push(small as u32);
        }
    }

    fn undo(&mut self, merges: usize) {
        for small in self.history.drain(merges..).rev() {
            let large = std::mem::replace(&mut self.parents[small as usize], small) as usize;
            self.sizes[large].0 -= self.sizes[small as usize].0;
            self.sizes[large].1 -= self.sizes[small as usize].1;
        }
    }
}
