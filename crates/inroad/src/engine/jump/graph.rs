//! The jumps that searches have scanned, so that each is scanned once.

use std::ops::Range;

use super::bitmap::Bitmap;
use super::gait::Gait;
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;

/// The node of the cell where the current search starts. All others are corners.
pub(super) const START: usize = 0;

/// A walk to a jump point: diagonal, then straight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub length: u64,
    pub to: u32,
    pub arrival: Heading,
}

#[derive(Debug, Clone, Copy)]
struct Node {
    cell: Cell,
    /// For an arrival on each side, where the edges that go on from it begin, and how many they are.
    firsts: [u32; 4],
    counts: [u8; 4],
}

impl Node {
    const UNSCANNED: u8 = u8::MAX;

    fn new(cell: Cell) -> Self {
        Self { cell, firsts: [0; 4], counts: [Self::UNSCANNED; 4] }
    }
}

/// The corners of a word of the bitmap's rows become nodes together, when one of them is first met.
/// So no answer may depend on the numbers of nodes.
#[derive(Debug, Default)]
pub(super) struct Graph {
    /// For each word, a bit for each corner that is a node, and the node of the first.
    corners: Vec<u64>,
    firsts: Vec<u32>,
    nodes: Vec<Node>,
    /// The words that have nodes.
    met: Vec<u32>,
    edges: Vec<Edge>,
    /// The edges that belong to a node. Any others are those of the latest scan.
    kept: usize,
}

impl Graph {
    /// Forgets all nodes, at the cost of their number.
    pub fn clear(&mut self) {
        self.met.drain(..).for_each(|word| self.corners[word as usize] = 0);
        self.nodes.clear();
        self.kept = 0;
    }

    /// Moves [`START`].
    pub fn start_at(&mut self, meter: &mut Meter, bitmap: &Bitmap, cell: Cell) -> Result<(), Stop> {
        if self.corners.len() < bitmap.words() {
            (self.corners, self.firsts) =
                (meter.zeroed(bitmap.words())?, meter.zeroed(bitmap.words())?);
        }
        match self.nodes.get_mut(START) {
            Some(start) => start.cell = cell,
            None => meter.push(&mut self.nodes, Node::new(cell))?,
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

    /// The node of a cell, if it has one.
    #[inline(always)]
    pub fn find(&self, bitmap: &Bitmap, cell: Cell) -> Option<u32> {
        let (word, bit) = bitmap.locate(cell);
        let corners = self.corners[word];
        (corners & bit != 0).then(|| self.firsts[word] + (corners & (bit - 1)).count_ones())
    }

    /// The node of a corner.
    #[inline(always)]
    pub fn number(&mut self, meter: &mut Meter, bitmap: &Bitmap, cell: Cell) -> Result<u32, Stop> {
        if let Some(node) = self.find(bitmap, cell) {
            return Ok(node);
        }
        self.meet(meter, bitmap, bitmap.locate(cell).0)?;
        Ok(self.find(bitmap, cell).expect("a jump ends on a corner"))
    }

    /// Gives each corner of a word a node.
    pub fn meet(&mut self, meter: &mut Meter, bitmap: &Bitmap, word: usize) -> Result<(), Stop> {
        let corners = bitmap.corners_of(word);
        if corners != self.corners[word] {
            meter.reserve(&mut self.nodes, corners.count_ones() as usize)?;
            meter.push(&mut self.met, word as u32)?;
            (self.corners[word], self.firsts[word]) = (corners, self.nodes.len() as u32);
            let first = bitmap.first_cell_of(word);
            self.nodes.extend(ones(corners).map(|bit| Node::new(first.offset(bit as i32, 0))));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn edges(&self, range: Range<usize>) -> &[Edge] {
        &self.edges[range]
    }

    /// The positions of the edges that go on from an arrival, good until the next call.
    #[inline(always)]
    pub fn successors(
        &mut self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        node: usize,
        arrival: Heading,
    ) -> Result<Range<usize>, Stop> {
        let (Node { cell, firsts, counts }, side) = (&self.nodes[node], arrival as usize);
        if counts[side] != Node::UNSCANNED {
            return Ok(firsts[side] as usize..firsts[side] as usize + usize::from(counts[side]));
        }
        let cell = *cell;
        self.edges.truncate(self.kept);
        let mut add = |end: Cell, arrival: Heading| {
            let (length, to) = (bitmap.1.distance(cell, end), self.number(meter, bitmap, end)?);
            meter.push(&mut self.edges, Edge { length, to, arrival })
        };
        if bitmap.1 == Gait::Four {
            // Any corner may be left in any direction, so all arrivals are one.
            bitmap.nearest_corners(cell, |end| add(end, Heading::East))?;
        } else {
            let headings = if node == START { u8::MAX } else { bitmap.turns(cell, arrival) };
            for heading in ones(headings.into()) {
                bitmap.jump_points(cell, Heading::COMPASS[heading], &mut add)?;
            }
        }
        let range = self.kept..self.edges.len();
        // An edge for every four cells, so that they take four bytes a cell.
        let has_room = range.end <= 16 * bitmap.words() + (1 << 16);
        if node != START && has_room && range.len() < Node::UNSCANNED.into() {
            let node = &mut self.nodes[node];
            (node.firsts[side], node.counts[side]) = (range.start as u32, range.len() as u8);
            self.kept = range.end;
        }
        meter.tick(20).map(|()| range)
    }
}
