//! The least times to some cells if every lock, schedule and cell that can be changed were open.

use crate::graph::{Edge, Fate, Grid, Sense, Walks, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// A limit on how many cells that only one tool can clear a walk may enter.
#[derive(Debug, Clone, Copy)]
pub(super) struct Crossings {
    pub tool: usize,
    pub most: usize,
}

/// For each number of crossings allowed and each cell, the time from there.
#[derive(Debug)]
pub(super) struct RelaxedTimes {
    /// The cells of one layer, which is for one number of crossings.
    area: usize,
    times: Vec<Weight>,
}

impl RelaxedTimes {
    /// Searches backward from the ends, each of which comes with the time that follows it. Locks
    /// and links that need the item `lacking` stay closed.
    pub fn new(
        meter: &mut Meter,
        grid: &Grid,
        ends: impl Iterator<Item = (Cell, Weight)> + Clone,
        crossings: Option<Crossings>,
        lacking: Option<u8>,
    ) -> Result<Self, Stop> {
        let is_open = |needs: Option<u8>| needs.is_none() || needs != lacking;
        let fate = |cell, _| match lacking {
            Some(_) if !is_open(grid.terrain(cell).needs) => Fate::Dropped,
            _ => Fate::Expanded,
        };
        // The tools of a terrain whose cells count as crossings.
        let counted = crossings.map(|crossings| 1 << crossings.tool);
        let (area, mut times) = (grid.area(), Vec::<Weight>::new());
        for layer in 0..=crossings.map_or(0, |crossings| crossings.most) {
            let mut walks = Walks::default();
            walks.reset(meter, grid, Sense::Backward)?;
            for (cell, time) in ends.clone().filter(|&(cell, _)| grid.terrain(cell).passable()) {
                walks.add_source(meter, grid, cell, time)?;
            }
            let with_one_fewer = &times[layer.saturating_sub(1) * area..];
            walks.find(
                meter,
                grid,
                #[inline(always)]
                |edge, onward| match edge {
                    // Whoever makes a crossing goes on as in the layer before, if there is one.
                    Edge::Step(step) if Some(step.near.terrain.tools) == counted => {
                        let onward = *with_one_fewer.get(grid.index(step.near.cell))?;
                        onward.is_finite().then(|| onward + grid.step_time(step))
                    }
                    Edge::Board { needs, .. } if !is_open(*needs) => None,
                    _ => Some(onward + grid.edge_time(edge)),
                },
                fate,
            )?;
            match layer {
                0 => times = walks.into_distances(grid),
                _ => times.extend(walks.into_distances(grid)),
            }
        }
        Ok(Self { area, times })
    }

    #[inline]
    pub fn get(&self, index: usize, crossings: usize) -> Weight {
        self.times[crossings * self.area + index]
    }

    /// The least from any of some cells.
    pub fn least(&self, grid: &Grid, cells: &[Cell], crossings: usize) -> Weight {
        let times = cells.iter().map(|&cell| self.get(grid.index(cell), crossings));
        times.min().unwrap_or(Weight::INFINITE)
    }
}
