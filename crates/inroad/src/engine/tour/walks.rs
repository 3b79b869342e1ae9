//! The fastest walks between cells, by Dijkstra's search.

use crate::collections::Scratch;
use crate::graph::{Dijkstra, Grid, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Segment};

/// How a cell was reached.
#[derive(Debug, Clone, Copy)]
enum Arrival {
    Start,
    Step(Heading),
    Link(u32),
}

/// One search after another, each of which costs only what it visits.
#[derive(Debug)]
pub(super) struct Walks<'t> {
    grid: &'t Grid<'t>,
    backward: bool,
    search: Dijkstra<(Cell, Arrival)>,
    /// For each settled cell, by index.
    arrivals: Vec<Arrival>,
    /// For each link, one more than the index of the cell that it was taken from.
    taken_from: Scratch<u32>,
}

impl<'t> Walks<'t> {
    pub fn new(meter: &mut Meter, grid: &'t Grid) -> Result<Self, Stop> {
        let arrivals = meter.filled(grid.area(), Arrival::Start)?;
        let (search, taken_from) = Default::default();
        Ok(Self { grid, backward: false, search, arrivals, taken_from })
    }

    /// Begins a search from some cells, or if `backward` to them.
    pub fn start(&mut self, meter: &mut Meter, cells: &[Cell], backward: bool) -> Result<(), Stop> {
        self.backward = backward;
        self.search.reset(meter, self.grid.area())?;
        self.taken_from.reset(meter, self.grid.link_count())?;
        let mut cells = cells.iter().filter(|&&cell| self.grid.terrain(cell).walkable);
        cells.try_for_each(|&cell| self.offer(meter, cell, Weight::ZERO, Arrival::Start))
    }

    /// The nearest cell that has not been given yet, with its time.
    #[inline]
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<(Cell, Weight)>, Stop> {
        let Some((index, time, (cell, arrival))) = self.search.settle(meter)? else {
            return Ok(None);
        };
        meter.tick(3)?;
        self.arrivals[index] = arrival;
        let (grid, backward) = (self.grid, self.backward);
        for edge in grid.edges(grid.node(cell), backward) {
            let arrival = Arrival::Step(edge.heading);
            self.offer(meter, edge.far.cell, time + grid.step_time(&edge), arrival)?;
        }
        for link in grid.links_at(cell, backward) {
            if self.taken_from[link.id as usize] == 0 {
                *self.taken_from.get_mut(link.id as usize) = index as u32 + 1;
                for end in grid.landings(&link, backward) {
                    self.offer(meter, end.cell, time + link.time, Arrival::Link(link.id))?;
                }
            }
        }
        Ok(Some((cell, time)))
    }

    #[inline(always)]
    fn offer(
        &mut self,
        meter: &mut Meter,
        to: Cell,
        time: Weight,
        by: Arrival,
    ) -> Result<(), Stop> {
        self.search.relax(meter, self.grid.index(to), time, (to, by)).map(drop)
    }

    /// The walk that a forward search found to a settled cell.
    pub fn outline(&self, end: Cell) -> Outline {
        let mut outline = Outline { start: end, segments: Vec::new() };
        loop {
            let to = outline.start;
            match self.arrivals[self.grid.index(to)] {
                Arrival::Start => break,
                Arrival::Step(heading) => {
                    outline.push(Segment::Walk(heading, 1));
                    outline.start = to.step(heading.reversed());
                }
                Arrival::Link(id) => {
                    outline.push(Segment::Link { id, to });
                    outline.start = self.grid.cell_at(self.taken_from[id as usize] as usize - 1);
                }
            }
        }
        outline.segments.reverse();
        outline
    }
}
