//! The move model of a grid that has a topography.

use super::topography::{Topography, knight_time};
use super::{Grid, Weight};
use crate::model::{Cell, Heading};

impl Grid<'_> {
    #[inline(always)]
    pub fn wraps(&self) -> bool {
        self.topography.as_ref().is_some_and(|topography| topography.wraps)
    }

    /// Whether moves with the same heading over the same cells' times may differ in time.
    #[inline]
    pub fn has_relief(&self) -> bool {
        self.topography.is_some()
            && (self.world.rules().walk().is_some() || self.world.globe().is_some())
    }

    /// The cell so many columns and rows from another, which may be across joined edges.
    #[inline(always)]
    pub fn shifted(&self, cell: Cell, dx: i32, dy: i32) -> Cell {
        let next = cell.offset(dx, dy);
        if self.wraps() { self.wrapped(next) } else { next }
    }

    #[inline(never)]
    fn wrapped(&self, cell: Cell) -> Cell {
        cell.wrapped(self.world.width())
    }

    /// The cell that a heading leads to.
    #[inline(always)]
    pub fn beside(&self, cell: Cell, heading: Heading) -> Cell {
        self.shifted(cell, heading.dx(), heading.dy())
    }

    /// The heading of a move of this grid.
    #[inline]
    pub fn heading_of(&self, from: Cell, to: Cell) -> Option<Heading> {
        match self.topography {
            Some(_) => Heading::of_move(from, to, self.world.width()),
            None => Heading::between(from, to),
        }
    }

    /// Whether the move with a heading is steeper than the rules allow. Then so is the one back.
    #[inline]
    pub fn is_too_steep(&self, from: Cell, heading: Heading) -> bool {
        self.topography.as_ref().is_some_and(|topography| {
            topography.slopes.most < f64::INFINITY && {
                let climb = topography.climb(self.world, from, self.beside(from, heading));
                topography.slopes.is_too_steep(topography.length(from, heading), climb)
            }
        })
    }

    /// [`has_way`](Self::has_way), for a grid with a topography.
    #[inline(never)]
    pub(super) fn has_way_overland(&self, from: Cell, heading: Heading) -> bool {
        let was_plain = |(dx, dy)| self.terrain(self.shifted(from, dx, dy)).plain;
        let is_clear = if heading.is_knight() {
            let ends = [(0, 0), (heading.dx(), heading.dy())];
            heading.crossed().into_iter().chain(ends).all(was_plain)
        } else {
            self.has_neighbour(from, heading)
        };
        is_clear && !self.is_too_steep(from, heading)
    }

    /// The time of a move, given what it pays for each unit of length unless it is a knight's.
    #[inline(never)]
    pub(super) fn time_overland(
        &self,
        topography: &Topography,
        (from, heading): (Cell, Heading),
        mut time: f64,
    ) -> Weight {
        if topography.counts_moves {
            return Weight::whole(1);
        }
        let (to, length) = (self.beside(from, heading), topography.length(from, heading));
        if heading.is_knight() {
            let time_of = |cell| self.node(cell).time.as_f64();
            let crossed = heading.crossed().map(|(dx, dy)| time_of(self.shifted(from, dx, dy)));
            time = knight_time([time_of(from), time_of(to)], crossed);
        }
        let climb = topography.climb(self.world, from, to);
        self.clock.weight(topography.slopes.time(time * length, length, climb))
    }
}
