//! A lower bound on the time still to come, from the waypoints that are left, in their order.

use super::relaxed_times::RelaxedTimes;
use crate::graph::Weight;
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Task;

#[derive(Debug)]
pub(super) struct TimeHeuristic<'t> {
    task: &'t Task<'t>,
    /// For each target, the time on an empty map from there past all later ones.
    onward: Vec<Weight>,
    /// Once precomputed: for each target, the times past it and all later ones.
    times: Vec<RelaxedTimes>,
}

impl<'t> TimeHeuristic<'t> {
    const MOST_TIMES: usize = 1 << 23;

    pub fn new(task: &'t Task) -> Self {
        let mut onward = vec![Weight::ZERO; task.targets.len()];
        for (target, pair) in task.targets.windows(2).enumerate().rev() {
            onward[target] = onward[target + 1] + pair[0].time_to(&task.grid, &pair[1]);
        }
        Self { task, onward, times: Vec::new() }
    }

    /// The bound for whoever stands on a cell having passed some waypoints, or
    /// [`Weight::INFINITE`].
    #[inline]
    pub fn time_from(&self, cell: Cell, passed: usize) -> Weight {
        let grid = &self.task.grid;
        match (self.times.get(passed), self.task.targets.get(passed)) {
            (Some(times), _) => times.get(grid.index(cell), 0),
            (_, Some(next)) => next.time_from(grid, cell) + self.onward[passed],
            _ => Weight::ZERO,
        }
    }

    /// Sharpens the bounds by a search backward from each target, if the map is small enough.
    pub fn precompute(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let grid = &self.task.grid;
        if grid.area().saturating_mul(self.task.targets.len()) > Self::MOST_TIMES {
            return Ok(());
        }
        let mut times: Vec<RelaxedTimes> = Vec::new();
        for target in self.task.targets.iter().rev() {
            let onward =
                |cell| times.last().map_or(Weight::ZERO, |next| next.get(grid.index(cell), 0));
            let ends = target.cells().iter().map(|&cell| (cell, onward(cell)));
            times.push(RelaxedTimes::new(meter, grid, ends, None, None)?);
        }
        times.reverse();
        self.times = times;
        Ok(())
    }
}
