//! The move model for a traveller of any size. With one cell, it is that of [`moves`](super::moves).

use super::{Edge, Grid, Node, Step};
use crate::model::{Cell, CutCorners, Heading, Stop};
use crate::runtime::Meter;

impl Grid<'_> {
    /// A position as a node, given how each cell looks. It has the terrain of the covered cell that
    /// is hardest to enter, and the greatest of their times.
    #[inline(always)]
    pub fn stance<'g>(&self, position: Cell, look: impl Fn(Cell) -> Node<'g>) -> Node<'g> {
        let mut stance = look(position);
        if self.body.is_large() {
            for node in self.body.covered(position).skip(1).map(look) {
                if !stance.terrain.passable() {
                    break;
                }
                stance.time = stance.time.max(node.time);
                if !node.terrain.walkable {
                    stance.terrain = node.terrain;
                }
            }
        }
        stance
    }

    /// The same on the map as it was at the start.
    #[inline(always)]
    pub fn first_stance(&self, position: Cell) -> Node<'_> {
        self.stance(
            position,
            #[inline(always)]
            |cell| self.node(cell),
        )
    }

    /// Whether the body fits in a position on the map as it was at the start.
    pub fn fits(&self, position: Cell) -> bool {
        self.first_stance(position).terrain.walkable
    }

    /// Whether the body fits in a position, or can be made to.
    #[inline]
    pub fn may_fit(&self, position: Cell) -> bool {
        self.first_stance(position).terrain.passable()
    }

    /// Whether the position that way, for one of the [headings](Self::headings), is a neighbour.
    #[inline(always)]
    pub fn has_room(&self, position: Cell, heading: Heading) -> bool {
        if !self.body.is_large() || !heading.is_diagonal() {
            return self.has_way(position, heading);
        }
        let plain = |dx, dy| {
            self.body.covered(position.offset(dx, dy)).all(|cell| self.terrain(cell).plain)
        };
        match self.corners {
            CutCorners::Never => plain(heading.dx(), 0) && plain(0, heading.dy()),
            CutCorners::One => plain(heading.dx(), 0) || plain(0, heading.dy()),
            CutCorners::Always => true,
        }
    }

    /// The step from a position with one of the headings, if the body fits there or can be made to.
    #[inline(always)]
    pub fn step_of_body<'g>(
        &'g self,
        near: Node<'g>,
        heading: Heading,
        backward: bool,
    ) -> Option<Step<'g>> {
        let far = self.first_stance(self.beside(near.cell, heading));
        let step = Step { near, far, heading, backward };
        (far.terrain.passable() && step.is_allowed() && self.has_room(near.cell, heading))
            .then_some(step)
    }

    /// Calls `visit` with each edge out of a position or a hub, or if `backward` into it.
    pub fn for_each_edge_of_body<'g, E>(
        &'g self,
        position: Cell,
        backward: bool,
        mut visit: impl FnMut(Edge<'g>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.links.is_some() && self.for_each_link_edge(position, backward, &mut visit)? {
            return Ok(());
        }
        let near = self.first_stance(position);
        let steps =
            self.headings().iter().map(|&heading| self.step_of_body(near, heading, backward));
        steps.flatten().try_for_each(|step| visit(Edge::Step(step)))
    }

    /// Whether a large body may come to cover a blocked cell by a diagonal move. It aims only
    /// sideways, so the cell may have to be cleared from elsewhere.
    pub fn is_corner(&self, cell: Cell) -> bool {
        let leads_here = |&heading: &Heading| {
            let behind = |step: i32, side: u32| if step > 0 { -(side as i32) } else { 1 };
            let (dx, dy) = (behind(heading.dx(), self.body.0), behind(heading.dy(), self.body.1));
            heading.is_diagonal() && self.has_room(cell.offset(dx, dy), heading)
        };
        self.corners != CutCorners::Never || self.headings().iter().any(leads_here)
    }

    /// Whether a tool works on any such cell.
    pub fn has_corners(&self, meter: &mut Meter) -> Result<bool, Stop> {
        if !self.body.is_large() || !self.neighbourhood.has_diagonals() || self.tools.is_empty() {
            return Ok(false);
        }
        meter.tick(self.area() as u64)?;
        Ok(self.cells().any(|cell| self.terrain(cell).tools != 0 && self.is_corner(cell)))
    }

    /// Puts the cells that a tool may be aimed at from a position into a list, each with its bearing.
    pub fn list_aims(&self, position: Cell, aims: &mut Vec<(Heading, Cell)>) {
        aims.clear();
        if !self.body.is_large() {
            let aim = |(heading, cell)| (self.bearing(position, heading), cell);
            return aims.extend(self.neighbours(position).map(aim));
        }
        let (width, height) = (self.body.0 as i32, self.body.1 as i32);
        for dx in 0..width {
            aims.push((Heading::North, position.offset(dx, -1)));
            aims.push((Heading::South, position.offset(dx, height)));
        }
        for dy in 0..height {
            aims.push((Heading::West, position.offset(-1, dy)));
            aims.push((Heading::East, position.offset(width, dy)));
        }
        aims.retain(|&(_, cell)| self.holds(cell));
    }
}
