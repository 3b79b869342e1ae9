//! The ways from the cells reached to some targets that cross the fewest obstacles.

use crate::collections::BitSet;
use crate::graph::{Dijkstra, Grid, Weight};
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
    /// Whether any cell that is not plain is an obstacle if it is next to those reached.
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
        tolls: &'a [Toll],
        edge_bars: bool,
    ) -> Result<Self, Stop> {
        let mut reached = BitSet::new(meter, grid.area())?;
        for &cell in cells {
            reached.insert(grid.index(cell));
        }
        Ok(Self { grid, tolls, edge_bars, reached, search: Dijkstra::default() })
    }

    /// The obstacles on the cheapest ways to any of the targets.
    pub fn obstacles(&mut self, meter: &mut Meter, targets: &[Cell]) -> Result<Vec<Cell>, Stop> {
        let arrivals = self.spread(meter, targets)?;
        meter.scoped(|meter| self.retrace(meter, arrivals))
    }

    /// Searches from the targets, and returns the cells reached that are nearest to them.
    fn spread(&mut self, meter: &mut Meter, targets: &[Cell]) -> Result<Vec<Cell>, Stop> {
        let grid = self.grid;
        self.search.reset(meter, grid.area())?;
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
                grid.neighbours(cell).try_for_each(|(_, next)| self.offer(meter, next, sum))?;
            }
        }
        Ok(arrivals)
    }

    fn offer(&mut self, meter: &mut Meter, cell: Cell, beyond: Weight) -> Result<(), Stop> {
        let index = self.grid.index(cell);
        // A cell's toll is the same from every side, so its first offer is its best.
        if !self.search.distance(index).is_finite() {
            self.search.relax(
                meter,
                index,
                beyond + Weight::whole(self.toll(cell) as u64),
                cell,
            )?;
        }
        Ok(())
    }

    /// Follows every cheapest way back from the arrivals, and collects the cells with a toll.
    fn retrace(&self, meter: &mut Meter, mut pending: Vec<Cell>) -> Result<Vec<Cell>, Stop> {
        let (grid, mut obstacles) = (self.grid, Vec::new());
        let sum = |cell| self.search.distance(grid.index(cell));
        let mut seen = BitSet::new(meter, grid.area())?;
        while let Some(cell) = pending.pop() {
            meter.tick(8)?;
            let toll = self.toll(cell);
            if toll != Toll::Free {
                meter.push(&mut obstacles, cell)?;
            }
            for (_, next) in grid.neighbours(cell) {
                if sum(next) + Weight::whole(toll as u64) == sum(cell)
                    && seen.insert(grid.index(next))
                {
                    meter.push(&mut pending, next)?;
                }
            }
        }
        Ok(obstacles)
    }

    fn toll(&self, cell: Cell) -> Toll {
        let grid = self.grid;
        let reached = |cell| self.reached.contains(grid.index(cell));
        let on_edge = || {
            self.edge_bars
                && !grid.terrain(cell).plain
                && grid.neighbours(cell).any(|(_, next)| reached(next))
        };
        match self.tolls[usize::from(grid.terrain_id(cell))] {
            _ if reached(cell) => Toll::Free,
            Toll::Free if on_edge() => Toll::Barred,
            toll => toll,
        }
    }
}
