//! The edges of the map: its steps and its links, as one kind of thing.
//!
//! A link from many cells to many is not expanded into pairs. Each direction of it is one more
//! node, its [hub](Grid::hub), which is boarded from an end for the link's time and left for any
//! end on the other side for nothing. So a search pays the sum of the ends, and not their product.
//!
//! A link never leads back to the cell that it was taken from. Its hub would allow that, but to stay
//! is as good as to come back, unless the cell has a schedule: only a search that takes
//! `ScheduledLinks` must remember where the link was taken.

use super::{Grid, Node, Score, Step, Weight, item_bit};
use crate::model::{Cell, Heading, Measure, Stop};

/// An edge from a cell or a hub, in the direction of the search.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Edge<'g> {
    /// To a neighbour that is walkable, or can be made so.
    Step(Step<'g>),
    /// From an end of a link to its hub.
    Board { hub: Cell, time: Weight, needs: Option<u8> },
    /// From a hub to an end of its link.
    Land(Node<'g>),
}

impl Edge<'_> {
    /// The cell or hub that the search comes to.
    #[inline(always)]
    pub fn end(&self) -> Cell {
        match *self {
            Self::Step(Step { far: end, .. }) | Self::Land(end) => end.cell,
            Self::Board { hub, .. } => hub,
        }
    }

    /// A bit for the item that its end needs, if any.
    #[inline(always)]
    pub fn needs(&self) -> u64 {
        item_bit(match *self {
            Self::Step(Step { far: end, .. }) | Self::Land(end) => end.terrain.needs,
            Self::Board { needs, .. } => needs,
        })
    }
}

impl Grid<'_> {
    /// Calls `visit` with each edge out of a node, or if `backward` into it. The node may be that of
    /// a hub.
    #[inline(always)]
    pub fn for_each_edge<'g, E>(
        &'g self,
        near: Node<'g>,
        backward: bool,
        mut visit: impl FnMut(Edge<'g>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.links.is_some() && self.for_each_link_edge(near.cell, backward, &mut visit)? {
            return Ok(());
        }
        for &heading in self.headings() {
            if let Some(step) = self.step(near, heading, backward) {
                visit(Edge::Step(step))?;
            }
        }
        Ok(())
    }

    /// The same for the edges of links alone. Returns whether the cell is a hub, which has no others.
    #[inline]
    pub fn for_each_link_edge<'g, E>(
        &'g self,
        cell: Cell,
        backward: bool,
        mut visit: impl FnMut(Edge<'g>) -> Result<(), E>,
    ) -> Result<bool, E> {
        if let Some(link) = self.link_of_hub(cell) {
            return self
                .landings(&link, backward)
                .try_for_each(|end| visit(Edge::Land(end)))
                .map(|()| true);
        }
        for link in self.links_at(cell, backward) {
            visit(Edge::Board { hub: self.hub(&link), time: link.time, needs: link.needs })?;
        }
        Ok(false)
    }

    /// Calls `visit` with each of the grid's headings, the last first. Each call has code of its own,
    /// so that its branches are predicted on their own: this is for the few hottest loops.
    #[inline(always)]
    pub fn for_each_heading_unrolled(
        &self,
        mut visit: impl FnMut(Heading) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.neighbourhood.has_slants() {
            for &heading in self.neighbourhood.knights().iter().rev() {
                visit(heading)?;
            }
            visit(Heading::NorthEast)?;
            visit(Heading::NorthWest)?;
            visit(Heading::SouthWest)?;
            visit(Heading::SouthEast)?;
        }
        visit(Heading::North)?;
        visit(Heading::West)?;
        visit(Heading::South)?;
        visit(Heading::East)
    }

    /// The time of an edge alone, without a use or a wait before it.
    #[inline(always)]
    pub fn edge_time(&self, edge: &Edge) -> Weight {
        match edge {
            Edge::Step(step) => self.step_time(step),
            Edge::Board { time, .. } => *time,
            Edge::Land(_) => Weight::ZERO,
        }
    }

    /// The least in one measure that an edge takes, with the use that clears its way if it needs one.
    #[inline(always)]
    pub fn edge_cost(&self, edge: &Edge, measure: Measure) -> Weight {
        match edge {
            Edge::Step(step) => self.step_cost(step, measure),
            _ => Score { effort: 0, time: self.edge_time(edge) }.get(measure),
        }
    }
}
