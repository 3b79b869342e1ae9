//! The walks of which a witness is made.

use crate::collections::Scratch;
use crate::graph::{Grid, Node, Step, item_bit};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Hop;

/// What a cell is to a walk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    Pass,
    Avoid,
    End,
}

/// A breadth-first search, with the memory that it reuses.
#[derive(Debug, Default)]
pub(super) struct Pathfinder {
    /// For each cell's index, and then for each direction of a link, one more than the number from
    /// which it was reached. A start is reached from itself.
    parents: Scratch<u32>,
}

impl Pathfinder {
    /// The walk of the fewest hops from a start to an end, given what each cell is now and the
    /// items that are held. It pays no heed to schedules.
    pub fn find<'g>(
        &mut self,
        meter: &mut Meter,
        grid: &'g Grid,
        starts: &[Cell],
        (node, held): (impl Fn(Cell) -> Node<'g>, u64),
        visit: impl Fn(Cell) -> Visit,
    ) -> Result<Option<(Cell, Vec<Hop>)>, Stop> {
        self.parents.reset(meter, grid.area() + grid.link_count())?;
        let holds = |item| item_bit(item) & !held == 0;
        let (mut level, mut next) = (starts.to_vec(), Vec::new());
        starts.iter().for_each(|&start| _ = self.reach(grid.index(start), grid.index(start)));
        while !level.is_empty() {
            for cell in level.drain(..) {
                meter.tick(3)?;
                match visit(cell) {
                    Visit::Pass => {}
                    Visit::Avoid => continue,
                    Visit::End => return Ok(Some(self.trace(grid, cell))),
                }
                let (near, index) = (node(cell), grid.index(cell));
                for (heading, to) in grid.neighbours(cell) {
                    if self.parents[grid.index(to)] == 0
                        && let edge = Step::forward(near, heading, node(to))
                        && edge.far.terrain.walkable
                        && edge.is_allowed()
                        && holds(edge.far.terrain.needs)
                    {
                        self.reach(grid.index(to), index);
                        meter.push(&mut next, to)?;
                    }
                }
                for link in grid.links_at(cell, false).filter(|link| holds(link.needs)) {
                    let hub = grid.area() + link.id as usize;
                    if !self.reach(hub, index) {
                        continue;
                    }
                    for end in grid.landings(&link, false).filter(|it| holds(it.terrain.needs)) {
                        if self.reach(grid.index(end.cell), hub) {
                            meter.push(&mut next, end.cell)?;
                        }
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(None)
    }

    /// Returns whether the number is new.
    #[inline]
    fn reach(&mut self, number: usize, parent: usize) -> bool {
        let is_new = self.parents[number] == 0;
        if is_new {
            *self.parents.get_mut(number) = parent as u32 + 1;
        }
        is_new
    }

    fn trace(&self, grid: &Grid, mut to: Cell) -> (Cell, Vec<Hop>) {
        let (parent, mut hops) = (|number: usize| self.parents[number] as usize - 1, Vec::new());
        while let from = parent(grid.index(to))
            && from != grid.index(to)
        {
            let link = from.checked_sub(grid.area());
            hops.push(Hop { to, link: link.map(|id| id as u32) });
            to = grid.cell_at(if link.is_some() { parent(from) } else { from });
        }
        hops.reverse();
        (to, hops)
    }
}
