//! The ways from the cells reached to some targets that cross the fewest obstacles.
//!
//! They go through rock, against one-way cells and links, and by links with blocked ends, so their edges are
//! not the map's.

use super::links;
use crate::collections::{BitSet, RadixHeap, Ties};
use crate::graph::{Distances, Fate, Grid, OpenList, Space, Step, Weight, best_first};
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
    /// Whether a cell that is not plain is an obstacle if a hop leads to it from those reached.
    edge_bars: bool,
    /// The positions reached, and the cells that the body covers in them.
    reached: BitSet,
    covered: BitSet,
    /// The least sum of tolls from each cell, its own included, to a target.
    sums: Distances,
    /// The cells reached that are nearest to the targets, as far as the search has come.
    arrivals: Vec<Cell>,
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
        let mut covered = BitSet::new(meter, grid.nodes())?;
        for &cell in cells {
            reached.insert(grid.index(cell));
        }
        for cell in grid.world.cells_under(cells) {
            covered.insert(grid.index(cell));
        }
        Ok(Self {
            grid,
            tolls,
            short,
            edge_bars,
            reached,
            covered,
            sums: Distances::default(),
            arrivals: Vec::new(),
        })
    }

    /// The obstacles on the cheapest ways to any of the targets.
    pub fn obstacles(&mut self, meter: &mut Meter, targets: &[Cell]) -> Result<Vec<Cell>, Stop> {
        let mut open = RadixHeap::default();
        open.reset(Ties::Oldest);
        self.sums.reset(meter, self.grid.nodes())?;
        targets.iter().try_for_each(|&cell| self.offer(meter, cell, Weight::ZERO, &mut open))?;
        best_first(meter, self, &mut open)?;
        let arrivals = std::mem::take(&mut self.arrivals);
        meter.scoped(|meter| self.retrace(meter, arrivals))
    }

    fn sum(&self, cell: Cell) -> Weight {
        self.sums.get(self.grid.index(cell))
    }

    /// Whether the body lies wholly on a floor or the ring in a position.
    fn is_on_map(&self, position: Cell) -> bool {
        let is_shown = |cell| self.grid.holds(cell) && !self.grid.world.is_hidden(cell);
        self.grid.body.covered(position).all(is_shown)
    }

    fn tolls_under(&self, position: Cell) -> Weight {
        Weight::whole(self.grid.body.covered(position).map(|cell| self.toll(cell) as u64).sum())
    }

    /// Queues a cell from which a way goes on for the tolls `beyond`, if that is its best so far.
    fn offer(
        &mut self,
        meter: &mut Meter,
        cell: Cell,
        beyond: Weight,
        open: &mut impl OpenList<Weight, Cell>,
    ) -> Result<(), Stop> {
        if beyond >= self.sum(cell) || self.grid.holds(cell) && !self.is_on_map(cell) {
            return Ok(());
        }
        let sum = beyond + self.tolls_under(cell);
        if self.sums.lower(self.grid.index(cell), sum) {
            open.push(meter, sum, cell)
        } else {
            Ok(())
        }
    }

    /// The cells and hubs that follow one, or if `backward` come before it, whatever their terrain.
    /// Each comes with what forbids the hop, if anything does: a one-way cell, the hub of a one-way
    /// link, or the cell that it is too steep to enter.
    fn hops(
        &self,
        cell: Cell,
        backward: bool,
    ) -> impl Iterator<Item = (Cell, Option<Cell>)> + use<'a> {
        let grid = self.grid;
        let hub = grid.link_of_hub(cell);
        let neighbours = hub.is_none().then(|| grid.neighbours(cell)).into_iter().flatten();
        let neighbours = neighbours
            .filter(move |&(heading, _)| !grid.body.is_large() || grid.has_room(cell, heading));
        let steps = neighbours.map(move |(heading, next)| {
            let step = Step { near: grid.node(cell), far: grid.node(next), heading, backward };
            let cliff = grid.is_too_steep(cell, heading).then_some(step.entered().cell);
            (next, step.one_way_barrier().or(cliff))
        });
        let ends = hub.map_or(&[][..], |link| if backward { link.from } else { link.to });
        let hubs = grid.links_at(cell, backward).map(move |link| grid.hub(&link));
        let wrong_way = links::against(grid, cell, backward).map(|(end, hub)| (end, Some(hub)));
        steps.chain(ends.iter().copied().chain(hubs).map(|next| (next, None))).chain(wrong_way)
    }

    /// Follows every cheapest way back from the arrivals, and collects the cells with a toll.
    fn retrace(&self, meter: &mut Meter, mut pending: Vec<Cell>) -> Result<Vec<Cell>, Stop> {
        let (grid, mut obstacles) = (self.grid, Vec::new());
        let mut seen = BitSet::new(meter, grid.nodes())?;
        while let Some(cell) = pending.pop() {
            meter.tick(8)?;
            for covered in grid.body.covered(cell).filter(|&cell| self.toll(cell) != Toll::Free) {
                meter.push(&mut obstacles, covered)?;
            }
            let toll = self.tolls_under(cell);
            for (next, against) in self.hops(cell, false) {
                if self.sum(next) + toll + one_way_toll(against) == self.sum(cell) {
                    if let Some(one_way) = against {
                        meter.push(&mut obstacles, one_way)?;
                    }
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
            return if grid.items_for_link(&link) & self.short == 0 {
                Toll::Free
            } else {
                Toll::Barred
            };
        }
        let reached = |cell| self.covered.contains(grid.index(cell));
        let is_open = |next| match grid.link_of_hub(next) {
            Some(link) => {
                self.toll(next) == Toll::Free && link.from.iter().any(|&end| reached(end))
            }
            None => reached(next),
        };
        let on_edge = || {
            self.edge_bars
                && !grid.terrain(cell).plain
                && self.hops(cell, true).any(|(next, against)| against.is_none() && is_open(next))
        };
        match self.tolls[usize::from(grid.terrain_id(cell))] {
            _ if reached(cell) => Toll::Free,
            Toll::Free if on_edge() => Toll::Barred,
            toll => toll,
        }
    }
}

/// The search runs from the targets, and ends once it has all the nearest of the cells reached.
impl Space for Ways<'_> {
    type Key = Weight;
    type State = Cell;
    type Error = Stop;

    fn settle(&mut self, meter: &mut Meter, sum: Weight, &cell: &Cell) -> Result<Fate, Stop> {
        if self.arrivals.first().is_some_and(|&nearest| sum > self.sum(nearest)) {
            return Ok(Fate::Found);
        }
        if sum != self.sum(cell) {
            return Ok(Fate::Dropped);
        }
        meter.tick(8)?;
        if self.reached.contains(self.grid.index(cell)) {
            meter.push(&mut self.arrivals, cell)?;
            return Ok(Fate::Dropped);
        }
        Ok(Fate::Expanded)
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &cell: &Cell,
        open: &mut impl OpenList<Weight, Cell>,
    ) -> Result<(), Stop> {
        for (next, against) in self.hops(cell, true) {
            self.offer(meter, next, self.sum(cell) + one_way_toll(against), open)?;
        }
        Ok(())
    }
}

fn one_way_toll(against: Option<Cell>) -> Weight {
    Weight::whole(if against.is_some() { Toll::Barred } else { Toll::Free } as u64)
}
