//! A lower bound on the time still to come.

use crate::graph::{Dijkstra, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Task;

#[derive(Debug)]
pub(super) struct TimeHeuristic<'t> {
    task: &'t Task<'t>,
    /// For each target, the time on an empty map from there past all later ones.
    onward: Vec<Weight>,
    /// Once surveyed: for each target and cell, the time from that cell past this target and all
    /// later ones, if every lock, schedule and cell that can be changed were open.
    times: Vec<Vec<Weight>>,
}

impl<'t> TimeHeuristic<'t> {
    const MOST_SURVEYED: usize = 1 << 23;

    pub fn new(task: &'t Task) -> Self {
        let mut onward = vec![Weight::ZERO; task.targets.len()];
        for (target, pair) in task.targets.windows(2).enumerate().rev() {
            let shortcut = pair[0].time_to(&task.grid, &pair[1]);
            onward[target] = onward[target + 1] + shortcut;
        }
        Self { task, onward, times: Vec::new() }
    }

    /// The bound for whoever stands on a cell having made some stops, or [`Weight::INFINITE`].
    #[inline]
    pub fn time_from(&self, cell: Cell, stops: usize) -> Weight {
        let grid = &self.task.grid;
        match (self.times.get(stops), self.task.targets.get(stops)) {
            (Some(times), _) => times[grid.index(cell)],
            (_, Some(next)) => next.time_from(grid, cell) + self.onward[stops],
            _ => Weight::ZERO,
        }
    }

    /// Sharpens the bounds by a search backward from each target, if the map is small enough.
    pub fn precompute(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let grid = &self.task.grid;
        if grid.area().saturating_mul(self.task.targets.len()) > Self::MOST_SURVEYED {
            return Ok(());
        }
        let mut layers: Vec<Vec<Weight>> = Vec::new();
        for target in self.task.targets.iter().rev() {
            let mut search = Dijkstra::default();
            search.reset(meter, grid.area())?;
            for &cell in target.cells().iter().filter(|&&cell| grid.terrain(cell).passable()) {
                let onward = layers.last().map_or(Weight::ZERO, |later| later[grid.index(cell)]);
                search.relax(meter, grid.index(cell), onward, cell)?;
            }
            while let Some((_, time, cell)) = search.settle(meter)? {
                meter.tick(4)?;
                for edge in grid.predecessors(grid.node(cell)) {
                    let before = edge.far.cell;
                    search.relax(
                        meter,
                        grid.index(before),
                        time + grid.step_time(&edge),
                        before,
                    )?;
                }
            }
            layers.push(search.into_distances(grid.area()));
        }
        layers.reverse();
        self.times = layers;
        Ok(())
    }
}
