//! The shortest walks over the map, links included, under any costs of its edges.

use super::dijkstra::Distances;
use super::{Edge, Fate, Grid, OpenList, Space, Weight, best_first};
use crate::collections::{RadixHeap, Scratch, Ties};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// One step, or one use of a link.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hop {
    pub to: Cell,
    /// The number of the link's direction.
    pub link: Option<u32>,
}

/// Which way a search runs, and what it keeps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Sense {
    /// From its sources, keeping each walk so that it can be [traced](Walks::last_hop).
    #[default]
    Traced,
    /// From its sources, keeping only the distances.
    Forward,
    /// To its sources, keeping only the distances.
    Backward,
}

/// Dijkstra's search over cells and hubs, with the memory that it reuses: each search costs only
/// what it visits.
///
/// Equally near cells are settled in the order in which they were reached, so across ground that
/// costs nothing the search is breadth-first, and its walks do not wander.
#[derive(Debug, Default)]
pub(crate) struct Walks {
    tree: Tree,
    open: RadixHeap<Weight, Arrival>,
    /// The arrival that the search paused at, which has yet to be expanded.
    paused: Option<(Weight, Arrival)>,
}

#[derive(Debug, Default)]
struct Tree {
    sense: Sense,
    distances: Distances,
    /// For each settled node, the index of the one before it. A source has its own.
    parents: Scratch<u32>,
}

#[derive(Debug, Clone, Copy)]
struct Arrival {
    cell: Cell,
    parent: u32,
}

impl Walks {
    /// What the meter counts for each cell that is settled.
    pub const STEPS_PER_CELL: u64 = 3;

    /// Begins a search, as yet with no source.
    pub fn reset(&mut self, meter: &mut Meter, grid: &Grid, sense: Sense) -> Result<(), Stop> {
        (self.tree.sense, self.paused) = (sense, None);
        self.open.reset(Ties::Oldest);
        self.tree.parents.reset(meter, if sense == Sense::Traced { grid.nodes() } else { 0 })?;
        self.tree.distances.reset(meter, grid.nodes())
    }

    /// Adds a source, from which walks begin with this distance.
    pub fn add_source(
        &mut self,
        meter: &mut Meter,
        grid: &Grid,
        cell: Cell,
        distance: Weight,
    ) -> Result<(), Stop> {
        let index = grid.index(cell);
        if self.tree.distances.lower(index, distance) {
            self.open.push(meter, distance, Arrival { cell, parent: index as u32 })?;
        }
        Ok(())
    }

    /// Settles cells, the nearest first, until `fate` finds one. A later call goes on from there.
    ///
    /// `extend` is given an edge and the distance before it, and returns the distance after it, or
    /// `None` if the walk may not take it. It is not asked about an edge that could shorten nothing.
    #[inline(always)]
    pub fn find<'g>(
        &mut self,
        meter: &mut Meter,
        grid: &'g Grid,
        extend: impl FnMut(&Edge<'g>, Weight) -> Option<Weight>,
        fate: impl FnMut(Cell, Weight) -> Fate,
    ) -> Result<Option<(Cell, Weight)>, Stop> {
        let mut space = Map { grid, tree: &mut self.tree, extend, fate, distance: Weight::ZERO };
        if let Some((distance, arrival)) = self.paused.take() {
            space.distance = distance;
            space.expand(meter, &arrival, &mut self.open)?;
        }
        self.paused = best_first(meter, &mut space, &mut self.open)?;
        Ok(self.paused.map(|(distance, arrival)| (arrival.cell, distance)))
    }

    /// The same, until every cell is settled.
    #[inline(always)]
    pub fn fill<'g>(
        &mut self,
        meter: &mut Meter,
        grid: &'g Grid,
        extend: impl FnMut(&Edge<'g>, Weight) -> Option<Weight>,
    ) -> Result<(), Stop> {
        self.find(meter, grid, extend, |_, _| Fate::Expanded).map(drop)
    }

    /// The length of the shortest walk so far, which is final once the cell is settled.
    #[inline]
    pub fn distance(&self, grid: &Grid, cell: Cell) -> Weight {
        self.tree.distances.get(grid.index(cell))
    }

    /// The distances by the grid's indices, in the same memory.
    pub fn into_distances(self, grid: &Grid) -> Vec<Weight> {
        self.tree.distances.into_vec(grid.area())
    }

    /// The last hop of the walk to a settled cell, and the cell that it leaves. A source has none.
    pub fn last_hop(&self, grid: &Grid, to: Cell) -> Option<(Hop, Cell)> {
        let parent = |cell| grid.cell_at(self.tree.parents[grid.index(cell)] as usize);
        let from = Some(parent(to)).filter(|&from| from != to)?;
        Some(match grid.link_of_hub(from) {
            Some(link) => (Hop { to, link: Some(link.id) }, parent(from)),
            None => (Hop { to, link: None }, from),
        })
    }
}

/// The space of one call: a state is a cell or a hub.
struct Map<'s, 'g, X, F> {
    grid: &'g Grid<'g>,
    tree: &'s mut Tree,
    extend: X,
    fate: F,
    /// That of the node that was settled last.
    distance: Weight,
}

impl<'g, X, F> Space for Map<'_, 'g, X, F>
where
    X: FnMut(&Edge<'g>, Weight) -> Option<Weight>,
    F: FnMut(Cell, Weight) -> Fate,
{
    type Key = Weight;
    type State = Arrival;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, meter: &mut Meter, key: Weight, arrival: &Arrival) -> Result<Fate, Stop> {
        let index = self.grid.index(arrival.cell);
        // A node is queued again each time that it improves, which leaves the old entry stale.
        if key != self.tree.distances.get(index) {
            return Ok(Fate::Dropped);
        }
        meter.tick(Walks::STEPS_PER_CELL)?;
        self.distance = key;
        if self.tree.sense == Sense::Traced {
            *self.tree.parents.get_mut(index) = arrival.parent;
        }
        let is_hub = index >= self.grid.area();
        Ok(if is_hub { Fate::Expanded } else { (self.fate)(arrival.cell, key) })
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        from: &Arrival,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<(), Stop> {
        let Self { grid, tree, extend, distance, .. } = self;
        let parent = grid.index(from.cell) as u32;
        grid.for_each_edge(
            grid.node(from.cell),
            tree.sense == Sense::Backward,
            #[inline(always)]
            |edge| {
                let (cell, index) = (edge.end(), grid.index(edge.end()));
                if tree.distances.get(index) > *distance
                    && let Some(farther) = extend(&edge, *distance)
                    && tree.distances.lower(index, farther)
                {
                    open.push(meter, farther, Arrival { cell, parent })?;
                }
                Ok(())
            },
        )
    }
}
