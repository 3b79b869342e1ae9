//! The edges of a node, with the nodes at their other ends.
//!
//! Most steps can be ruled out by the distances at their ends alone, which is far less work than a
//! look at the map. So the caller says which neighbours it `minds`, and is shown only those steps.

use super::Frame;
use crate::graph::{Edge, Grid};
use crate::model::{Cell, Heading};
use crate::platform::ones;
use crate::task::Task;

/// Those of a cell or a hub.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edges<'g> {
    grid: &'g Grid<'g>,
    backward: bool,
    frame: &'g Frame,
    cell: Cell,
    /// A bit for each heading in which a step may matter.
    headings: u16,
}

impl<'g> Edges<'g> {
    #[inline(always)]
    pub fn of(task: &'g Task, frame: &'g Frame, cell: Cell, minds: impl Fn(usize) -> bool) -> Self {
        let (grid, mut headings) = (&task.grid, 0);
        // Beyond the ring and around a hub, there are no nodes to ask about.
        if grid.topography.is_some() && grid.holds(cell) {
            headings = Self::overland(grid, frame, cell, &minds);
        } else if grid.world.index(cell).is_some() {
            let _ = grid.for_each_heading_unrolled(
                #[inline(always)]
                |heading| {
                    headings |= u16::from(minds(frame.node(cell.step(heading)))) << heading as u8;
                    Ok(())
                },
            );
        } else if grid.holds(cell) {
            headings = grid.headings().iter().map(|&heading| 1 << heading as u8).sum();
        }
        Self { grid, backward: task.backward, frame, cell, headings }
    }

    /// The headings that matter where a move may lead beyond the margin of the frame.
    #[inline(never)]
    fn overland(grid: &Grid, frame: &Frame, cell: Cell, minds: &impl Fn(usize) -> bool) -> u16 {
        let bit = |&heading: &Heading| {
            let next = grid.beside(cell, heading);
            u16::from(frame.holds(next) && minds(frame.node(next))) << heading as u8
        };
        grid.headings().iter().map(bit).sum()
    }

    /// Calls `visit` with each edge by which the search can leave, and the node that it leads to.
    #[inline(always)]
    pub fn outward<E>(
        self,
        mut visit: impl FnMut(Edge<'g>, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { grid, frame, cell, backward, .. } = self;
        if grid.links.is_some() {
            grid.for_each_link_edge(cell, backward, |edge| visit(edge, frame.node(edge.end())))?;
        }
        self.steps(backward, &mut visit)
    }

    /// The same for each edge by which it can come, and the node that it comes from: the steps in the
    /// order of the headings, and then the links.
    #[inline(always)]
    pub fn inward<E>(
        self,
        mut visit: impl FnMut(Edge<'g>, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { grid, frame, cell, backward, .. } = self;
        if let Some(link) = grid.link_of_hub(cell) {
            let edge = Edge::Board { hub: cell, time: link.time, needs: link.needs };
            let mut ends = grid.landings(&link, !backward);
            return ends.try_for_each(|end| visit(edge, frame.node(end.cell)));
        }
        if self.headings != 0 && grid.terrain(cell).passable() {
            self.steps(!backward, &mut visit)?;
        }
        if grid.links.is_some() && grid.terrain(cell).walkable {
            for link in grid.links_at(cell, !backward) {
                visit(Edge::Land(grid.node(cell)), frame.node(grid.hub(&link)))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn steps<E>(
        self,
        backward: bool,
        visit: &mut impl FnMut(Edge<'g>, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.headings == 0 {
            return Ok(());
        }
        let near = self.grid.node(self.cell);
        for heading in ones(self.headings.into()) {
            if let Some(step) = self.grid.step(near, Heading::ALL[heading], backward) {
                visit(Edge::Step(step), self.frame.node(step.far.cell))?;
            }
        }
        Ok(())
    }
}
