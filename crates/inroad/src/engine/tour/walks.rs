//! The fastest walks between cells, by Dijkstra's search.

use rustc_hash::FxHashSet;

use crate::collections::Scratch;
use crate::graph::{Dijkstra, Grid, Node, Weight, item_bit};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Order, Outline, Segment};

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
    /// The blocked cells that a walk may cross for nothing, unless that is all that a tool clears.
    cleared: Option<&'t FxHashSet<Cell>>,
    /// A bit for each item whose locks are open. At first that is all.
    pub keys: u64,
    backward: bool,
    search: Dijkstra<(Cell, Arrival)>,
    /// For each settled cell, by index.
    arrivals: Vec<Arrival>,
    /// For each link, one more than the index of the cell that it was taken from.
    taken_from: Scratch<u32>,
}

impl<'t> Walks<'t> {
    pub fn new(
        meter: &mut Meter,
        grid: &'t Grid,
        cleared: Option<&'t FxHashSet<Cell>>,
    ) -> Result<Self, Stop> {
        let arrivals = meter.filled(grid.area(), Arrival::Start)?;
        let (search, taken_from) = Default::default();
        Ok(Self { grid, cleared, keys: u64::MAX, backward: false, search, arrivals, taken_from })
    }

    /// Begins a search from some cells, or if `backward` to them.
    pub fn start(&mut self, meter: &mut Meter, cells: &[Cell], backward: bool) -> Result<(), Stop> {
        self.backward = backward;
        self.search.reset(meter, self.grid.area())?;
        self.taken_from.reset(meter, self.grid.link_count())?;
        for &cell in cells {
            if self.can_stand_on(self.grid.node(cell)) {
                let (index, start) = (self.grid.index(cell), (cell, Arrival::Start));
                self.search.relax(meter, index, Weight::ZERO, start)?;
            }
        }
        Ok(())
    }

    /// Whether a cell is walkable, or counts as cleared.
    #[inline(always)]
    pub fn can_stand_on(&self, Node { cell, terrain, .. }: Node) -> bool {
        terrain.walkable || terrain.passable() && self.cleared.is_none_or(|it| it.contains(&cell))
    }

    pub fn has_reached(&self, cell: Cell) -> bool {
        self.search.distance(self.grid.index(cell)).is_finite()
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
        for edge in grid.steps(grid.node(cell), backward) {
            let arrival = Arrival::Step(edge.heading);
            self.offer(meter, edge.far, time + grid.step_time(&edge), arrival)?;
        }
        for link in grid.links_at(cell, backward) {
            if self.taken_from[link.id as usize] == 0 {
                *self.taken_from.get_mut(link.id as usize) = index as u32 + 1;
                for end in grid.landings(&link, backward) {
                    self.offer(meter, end, time + link.time, Arrival::Link(link.id))?;
                }
            }
        }
        Ok(Some((cell, time)))
    }

    #[inline(always)]
    fn offer(
        &mut self,
        meter: &mut Meter,
        to: Node,
        time: Weight,
        by: Arrival,
    ) -> Result<(), Stop> {
        if self.can_stand_on(to) && item_bit(to.terrain.needs) & !self.keys == 0 {
            self.search.relax(meter, self.grid.index(to.cell), time, (to.cell, by))?;
        }
        Ok(())
    }

    /// The walk that a forward search found to a settled cell, with the cheapest tool for each
    /// blocked cell on it.
    pub fn outline(&self, end: Cell, order: &Order) -> Outline {
        let mut outline = Outline { start: end, segments: Vec::new() };
        loop {
            let to = outline.start;
            match self.arrivals[self.grid.index(to)] {
                Arrival::Start => break,
                Arrival::Step(heading) => {
                    let tools = self.grid.terrain(to).tools();
                    let tool = tools.min_by_key(|&it| order.priority(self.grid.tools[it].cost()));
                    let cross = |tool| Segment::Cross { tool: tool as u8, heading, to };
                    outline.push(tool.map_or(Segment::Walk(heading, 1), cross));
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
