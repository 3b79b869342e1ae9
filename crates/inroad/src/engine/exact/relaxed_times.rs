//! The least times to some cells if every lock, schedule and cell that can be changed were open.

use crate::graph::{CompiledTerrain, Dijkstra, Grid, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// A limit on how many cells that only one tool can clear a walk may enter.
#[derive(Debug, Clone, Copy)]
pub(super) struct Crossings {
    pub tool: usize,
    pub most: usize,
}

impl Crossings {
    fn counts(self, terrain: &CompiledTerrain) -> bool {
        terrain.tools == 1 << self.tool
    }
}

/// For each number of crossings allowed and each cell, the time from there.
#[derive(Debug)]
pub(super) struct RelaxedTimes {
    /// The cells of a layer, and then its links.
    layer: usize,
    times: Vec<Weight>,
}

impl RelaxedTimes {
    /// Searches backward from the ends, each of which comes with the time that follows it. Locks
    /// and links that need the item `lacking` stay closed.
    pub fn new(
        meter: &mut Meter,
        grid: &Grid,
        ends: impl IntoIterator<Item = (Cell, Weight)>,
        crossings: Option<Crossings>,
        lacking: Option<u8>,
    ) -> Result<Self, Stop> {
        let (area, layer) = (grid.area(), grid.area() + grid.link_count());
        let nodes = layer * (crossings.map_or(0, |crossings| crossings.most) + 1);
        let is_open = |needs: Option<u8>| needs.is_none() || needs != lacking;
        let mut search = Dijkstra::default();
        search.reset(meter, nodes)?;
        for (cell, time) in ends.into_iter().filter(|end| grid.terrain(end.0).passable()) {
            search.relax(meter, grid.index(cell), time, cell)?;
        }
        while let Some((number, time, cell)) = search.settle(meter)? {
            meter.tick(4)?;
            let (offset, node) = (number % layer, grid.node(cell));
            let first = number - offset;
            if let Some(link) = offset.checked_sub(area).and_then(|id| grid.link(id as u32)) {
                for from in grid.landings(&link, true) {
                    search.relax(meter, first + grid.index(from.cell), time, from.cell)?;
                }
                continue;
            }
            let crosses = crossings.is_some_and(|crossings| crossings.counts(node.terrain));
            let first = if crosses { first + layer } else { first };
            if first == nodes || !is_open(node.terrain.needs) {
                continue;
            }
            for edge in grid.steps_into(node) {
                let (from, time) = (edge.far.cell, time + grid.step_time(&edge));
                search.relax(meter, first + grid.index(from), time, from)?;
            }
            for link in grid.links_at(cell, true).filter(|link| is_open(link.needs)) {
                search.relax(meter, first + area + link.id as usize, time + link.time, cell)?;
            }
        }
        let mut times = search.into_distances(nodes);
        // The search counted exactly so many crossings, but fewer will do too.
        (layer..nodes).for_each(|number| times[number] = times[number].min(times[number - layer]));
        Ok(Self { layer, times })
    }

    #[inline]
    pub fn get(&self, index: usize, crossings: usize) -> Weight {
        self.times[crossings * self.layer + index]
    }

    /// The least from any of some cells.
    pub fn least(&self, grid: &Grid, cells: &[Cell], crossings: usize) -> Weight {
        let times = cells.iter().map(|&cell| self.get(grid.index(cell), crossings));
        times.min().unwrap_or(Weight::INFINITE)
    }
}
