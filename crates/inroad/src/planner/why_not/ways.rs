//! The ways from the cells reached to some targets that cross the fewest obstacles.

use crate::collections::BitSet;
use crate::graph::{Dijkstra, Grid, Step, Weight, item_bit};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// What it takes to cross a kind of cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Toll {
    Free = 0,
    /// An item, or a use more than there is.
    Barred = 1,
    /// Another map. A way through many locks is more likely the one that was meant.
    Solid = 1024,
}

pub(super) struct Ways<'a> {
    grid: &'a Grid<'a>,
    /// By kind.
    tolls: &'a [Toll],
    /// A bit for each item that cannot be had.
    short: u64,
    /// Whether any cell that is not plain is an obstacle if a step or link leads to it from those reached.
    edge_bars: bool,
    reached: BitSet,
    /// The least sum of tolls from each cell, its own included, to a target.
    search: Dijkstra<Cell>,
}

impl<'a> Ways<'a> {
    pub fn new(
        meter: &mut Meter,
        grid: &'a Grid,
        cells: &[Cell],
        (tolls, short): (&'a [Toll], u64),
        edge_bars: bool,
    ) -> Result<Self, Stop> {
        let mut reached = BitSet::new(meter, grid.nodes())?;
        for &cell in cells {
            reached.insert(grid.index(cell));
        }
        Ok(Self { grid, tolls, short, edge_bars, reached, search: Dijkstra::default() })
    }

    /// The obstacles on the cheapest ways to any of the targets.
    pub fn obstacles(&mut self, meter: &mut Meter, targets: &[Cell]) -> Result<Vec<Cell>, Stop> {
        let arrivals = self.spread(meter, targets)?;
        meter.scoped(|meter| self.retrace(meter, arrivals))
    }

    /// Searches from the targets, and returns the cells reached that are nearest to them.
    fn spread(&mut self, meter: &mut Meter, targets: &[Cell]) -> Result<Vec<Cell>, Stop> {
        let grid = self.grid;
        self.search.reset(meter, grid.nodes())?;
        targets.iter().try_for_each(|&cell| self.offer(meter, cell, Weight::ZERO))?;
        let (mut arrivals, mut least) = (Vec::new(), Weight::INFINITE);
        while let Some((index, sum, cell)) =
            self.search.settle(meter)?.filter(|next| next.1 <= least)
        {
            meter.tick(8)?;
            if self.reached.contains(index) {
                least = sum;
                meter.push(&mut arrivals, cell)?;
            } else {
                for (next, against) in self.passages(cell, true) {
                    self.offer(meter, next, sum + one_way_toll(against))?;
                }
            }
        }
        Ok(arrivals)
    }

    fn offer(&mut self, meter: &mut Meter, cell: Cell, beyond: Weight) -> Result<(), Stop> {
        let index = self.grid.index(cell);
        if beyond < self.search.distance(index)
            && !(self.grid.holds(cell) && self.grid.world.is_hidden(cell))
        {
            self.search.relax(
                meter,
                index,
                beyond + Weight::whole(self.toll(cell) as u64),
                cell,
            )?;
        }
        Ok(())
    }

    /// The cells and hubs that follow one, or if `backward` come before it, whatever their terrain.
    /// Each comes with the one-way cell that forbids the step, if one does.
    fn passages(
        &self,
        cell: Cell,
        backward: bool,
    ) -> impl Iterator<Item = (Cell, Option<Cell>)> + use<'a> {
        let grid = self.grid;
        let hub = grid.link_of_hub(cell);
        let steps =
            grid.neighbours(cell).filter(move |_| hub.is_none()).map(move |(heading, next)| {
                let edge = Step { near: grid.node(cell), far: grid.node(next), heading, backward };
                (next, edge.one_way_barrier())
            });
        let ends = hub.map_or(&[][..], |link| if backward { link.from } else { link.to });
        let hubs = grid.links_at(cell, backward).map(move |link| grid.hub(&link));
        steps.chain(ends.iter().copied().chain(hubs).map(|next| (next, None)))
    }

    /// Follows every cheapest way back from the arrivals, and collects the cells with a toll.
    fn retrace(&self, meter: &mut Meter, mut pending: Vec<Cell>) -> Result<Vec<Cell>, Stop> {
        let (grid, mut obstacles) = (self.grid, Vec::new());
        let sum = |cell| self.search.distance(grid.index(cell));
        let mut seen = BitSet::new(meter, grid.nodes())?;
        while let Some(cell) = pending.pop() {
            meter.tick(8)?;
            let toll = self.toll(cell);
            if toll != Toll::Free {
                meter.push(&mut obstacles, cell)?;
            }
            for (next, against) in self.passages(cell, false) {
                if sum(next) + Weight::whole(toll as u64) + one_way_toll(against) == sum(cell) {
                    against.map_or(Ok(()), |cell| meter.push(&mut obstacles, cell))?;
                    if seen.insert(grid.index(next)) {
                        meter.push(&mut pending, next)?;
                    }
                }
            }
        }
        Ok(obstacles)
    }

    fn toll(&self, cell: Cell) -> Toll {
        let grid = self.grid;
        if let Some(link) = grid.link_of_hub(cell) {
            return if item_bit(link.needs) & self.short == 0 { Toll::Free } else { Toll::Barred };
        }
        let reached = |cell| self.reached.contains(grid.index(cell));
        let is_open = |next| match grid.link_of_hub(next) {
            Some(link) => {
                self.toll(next) == Toll::Free && link.from.iter().any(|&end| reached(end))
            }
            None => reached(next),
        };
        let on_edge = || {
            self.edge_bars
                && !grid.terrain(cell).plain
                && self
                    .passages(cell, true)
                    .any(|(next, against)| against.is_none() && is_open(next))
        };
        match self.tolls[usize::from(grid.terrain_id(cell))] {
            _ if reached(cell) => Toll::Free,
            Toll::Free if on_edge() => Toll::Barred,
            toll => toll,
        }
    }
}

fn one_way_toll(against: Option<Cell>) -> Weight {
    Weight::whole(if against.is_some() { Toll::Barred } else { Toll::Free } as u64)
}
