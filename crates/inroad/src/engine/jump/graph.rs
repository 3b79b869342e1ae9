//! The jumps that searches have scanned, so that each is scanned once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::bitmap::{Bitmap, steps_between};
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;

/// Lengths are whole numbers, so that equal walks tie exactly. These are 1 and √2 to 18 digits:
/// a convergent of the continued fraction.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

/// The node of the cell where the current search starts. All others are corners.
pub(super) const START: usize = 0;

/// The length of a shortest walk on an empty map.
#[inline(always)]
pub(super) fn octile_distance(a: Cell, b: Cell) -> u64 {
    let (diagonals, straights) = steps_between(a, b);
    u64::from(diagonals) * DIAGONAL + u64::from(straights) * STRAIGHT
}

/// A walk to a jump point: diagonal, then straight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub length: u64,
    pub to: u32,
    pub arrival: Heading,
}

#[derive(Debug, Clone)]
struct Node {
    cell: Cell,
    /// For an arrival on each side, the positions of the edges that go on from it.
    successors: [Range<u32>; 4],
}

const UNSCANNED: Range<u32> = u32::MAX..u32::MAX;

/// Nodes are numbered as they are met, so no answer may depend on their numbers.
#[derive(Debug, Default)]
pub(super) struct Graph {
    numbers: FxHashMap<Cell, u32>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The edges that belong to a node. Any others are those of the latest scan.
    kept: usize,
    most_kept: usize,
}

impl Graph {
    pub fn clear(&mut self) {
        // Clearing a table costs its capacity, which one long search must not pass on to all.
        if self.numbers.capacity() > 1 << 14 {
            self.numbers = FxHashMap::default();
        }
        self.numbers.clear();
        self.nodes.clear();
        self.kept = 0;
    }

    /// Moves [`START`]. The edges that are kept stay in proportion to the map's `area`.
    pub fn start_at(&mut self, meter: &mut Meter, cell: Cell, area: usize) -> Result<(), Stop> {
        self.most_kept = area / 2;
        match self.nodes.get_mut(START) {
            Some(start) => start.cell = cell,
            None => meter.push(&mut self.nodes, Node { cell, successors: [UNSCANNED; 4] })?,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn cell(&self, node: usize) -> Cell {
        self.nodes[node].cell
    }

    /// The node of a corner.
    #[inline(always)]
    pub fn number(&mut self, meter: &mut Meter, cell: Cell) -> Result<u32, Stop> {
        self.numbers.get(&cell).copied().map_or_else(|| self.add(meter, cell), Ok)
    }

    fn add(&mut self, meter: &mut Meter, cell: Cell) -> Result<u32, Stop> {
        let node = self.nodes.len() as u32;
        meter.reserve_entry(&mut self.numbers)?;
        meter.push(&mut self.nodes, Node { cell, successors: [UNSCANNED; 4] })?;
        self.numbers.insert(cell, node);
        Ok(node)
    }

    #[inline(always)]
    pub fn edges(&self, range: Range<u32>) -> &[Edge] {
        &self.edges[range.start as usize..range.end as usize]
    }

    /// The positions of the edges that go on from an arrival, good until the next call.
    #[inline(always)]
    pub fn successors(
        &mut self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        node: usize,
        arrival: Heading,
    ) -> Result<Range<u32>, Stop> {
        let Node { cell, ref successors } = self.nodes[node];
        if successors[arrival as usize] != UNSCANNED {
            return Ok(successors[arrival as usize].clone());
        }
        self.edges.truncate(self.kept);
        let headings = if node == START { u8::MAX } else { bitmap.turns(cell, arrival) };
        for heading in ones(headings.into()) {
            bitmap.jump_points(cell, Heading::COMPASS[heading], |end, arrival| {
                let edge = Edge {
                    length: octile_distance(cell, end),
                    to: self.number(meter, end)?,
                    arrival,
                };
                meter.push(&mut self.edges, edge)
            })?;
        }
        let range = self.kept as u32..self.edges.len() as u32;
        if node != START && self.edges.len() <= self.most_kept {
            (self.nodes[node].successors[arrival as usize], self.kept) =
                (range.clone(), self.edges.len());
        }
        meter.tick(20).map(|()| range)
    }
}
