//! The ways from the cells reached to some targets that cross the fewest obstacles.

use std::collections::BTreeMap;

use crate::graph::Grid;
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
    reached: Vec<bool>,
    /// For each cell, one more than the least sum of tolls from it to a target, or zero if unseen.
    sums: Vec<u32>,
}

impl<'a> Ways<'a> {
    pub fn new(
        meter: &mut Meter,
        grid: &'a Grid,
        cells: &[Cell],
        tolls: &'a [Toll],
        edge_bars: bool,
    ) -> Result<Self, Stop> {
        let mut reached = meter.filled(grid.area(), false)?;
        cells.iter().for_each(|&cell| reached[grid.index(cell)] = true);
        Ok(Self { grid, tolls, edge_bars, reached, sums: Vec::new() })
    }

    /// The obstacles on the cheapest ways to any of the targets.
    pub fn obstacles(&mut self, meter: &mut Meter, targets: &[Cell]) -> Result<Vec<Cell>, Stop> {
        meter.scoped(|meter| {
            self.sums = meter.zeroed(self.grid.area())?;
            let arrivals = self.spread(meter, targets)?;
            self.retrace(meter, arrivals)
        })
    }

    /// Searches from the targets by rising sums, and returns the cells reached that it meets first.
    fn spread(&mut self, meter: &mut Meter, targets: &[Cell]) -> Result<Vec<Cell>, Stop> {
        let mut levels: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        for &cell in targets {
            if let Some(sum) = self.see(cell, 1) {
                meter.push(levels.entry(sum).or_default(), cell)?;
            }
        }
        let mut arrivals = Vec::new();
        while let Some((sum, mut level)) = levels.pop_first().filter(|_| arrivals.is_empty()) {
            while let Some(cell) = level.pop() {
                meter.tick(8)?;
                if self.reached[self.grid.index(cell)] {
                    meter.push(&mut arrivals, cell)?;
                    continue;
                }
                for next in around(self.grid, cell) {
                    match self.see(next, sum) {
                        Some(total) if total == sum => meter.push(&mut level, next)?,
                        Some(total) => meter.push(levels.entry(total).or_default(), next)?,
                        None => {}
                    }
                }
            }
        }
        Ok(arrivals)
    }

    /// Follows every cheapest way back from the arrivals, and collects the cells with a toll.
    fn retrace(&mut self, meter: &mut Meter, arrivals: Vec<Cell>) -> Result<Vec<Cell>, Stop> {
        let grid = self.grid;
        let mut pending = Vec::new();
        for cell in arrivals {
            meter.push(&mut pending, (cell, std::mem::take(&mut self.sums[grid.index(cell)])))?;
        }
        let mut obstacles = Vec::new();
        while let Some((cell, sum)) = pending.pop() {
            meter.tick(8)?;
            let toll = self.toll(cell) as u32;
            if toll > 0 {
                meter.push(&mut obstacles, cell)?;
            }
            for next in around(grid, cell) {
                if self.sums[grid.index(next)] == sum - toll {
                    self.sums[grid.index(next)] = 0;
                    meter.push(&mut pending, (next, sum - toll))?;
                }
            }
        }
        Ok(obstacles)
    }

    /// Gives a cell that is unseen its sum, after the sum of what lies beyond it.
    fn see(&mut self, cell: Cell, beyond: u32) -> Option<u32> {
        let index = self.grid.index(cell);
        (self.sums[index] == 0).then(|| {
            self.sums[index] = beyond.saturating_add(self.toll(cell) as u32);
            self.sums[index]
        })
    }

    fn toll(&self, cell: Cell) -> Toll {
        let grid = self.grid;
        let reached = |cell| self.reached[grid.index(cell)];
        let on_edge =
            || self.edge_bars && !grid.terrain(cell).plain && around(grid, cell).any(reached);
        match self.tolls[usize::from(grid.terrain_id(cell))] {
            _ if reached(cell) => Toll::Free,
            Toll::Free if on_edge() => Toll::Barred,
            toll => toll,
        }
    }
}

/// The neighbours of a cell, whatever their terrain.
fn around<'a>(grid: &'a Grid, cell: Cell) -> impl Iterator<Item = Cell> + 'a {
    let headings = grid.headings().iter().filter(move |&&heading| grid.allows(cell, heading));
    headings
        .map(move |&heading| cell.step(heading))
        .filter(|&next| grid.world.holds(next, grid.ring))
}
