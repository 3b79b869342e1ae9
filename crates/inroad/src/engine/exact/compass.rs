//! A lower bound on the time still to come.

use crate::collections::RadixHeap;
use crate::graph::{NEVER, Ticks};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Task;

#[derive(Debug)]
pub(super) struct Compass<'t> {
    task: &'t Task<'t>,
    /// For each target, the time on an empty map from there past all later ones.
    onward: Vec<Ticks>,
    /// Once surveyed: for each target and cell, the time from that cell past this target and all
    /// later ones, if every lock, schedule and cell that can be changed were open.
    times: Vec<Vec<Ticks>>,
}

impl<'t> Compass<'t> {
    const MOST_SURVEYED: usize = 1 << 23;

    pub fn new(task: &'t Task) -> Self {
        let mut onward = vec![0; task.targets.len()];
        for (target, pair) in task.targets.windows(2).enumerate().rev() {
            let leg = pair[0].time_to(&task.grid, &pair[1], task.least_time);
            onward[target] = task.grid.clock.add(onward[target + 1], leg);
        }
        Self { task, onward, times: Vec::new() }
    }

    /// The bound for whoever stands on a cell having made some stops, or [`NEVER`].
    #[inline]
    pub fn time_from(&self, cell: Cell, stops: usize) -> Ticks {
        let grid = &self.task.grid;
        match (self.times.get(stops), self.task.targets.get(stops)) {
            (Some(times), _) => times[grid.index(cell)],
            (_, Some(next)) => {
                grid.clock.add(next.time_from(grid, cell, self.task.least_time), self.onward[stops])
            }
            _ => 0,
        }
    }

    /// Sharpens the bounds by a search backward from each target, if the map is small enough.
    pub fn survey(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let grid = &self.task.grid;
        if grid.area().saturating_mul(self.task.targets.len()) > Self::MOST_SURVEYED {
            return Ok(());
        }
        let mut layers: Vec<Vec<Ticks>> = Vec::new();
        let mut queue = RadixHeap::<u64, Cell>::default();
        for target in self.task.targets.iter().rev() {
            let mut times = meter.filled(grid.area(), NEVER)?;
            queue.clear();
            for &cell in target.cells().iter().filter(|&&cell| grid.terrain(cell).passable()) {
                let index = grid.index(cell);
                times[index] = layers.last().map_or(0, |later| later[index]);
                if times[index] != NEVER {
                    queue.push(meter, times[index], cell)?;
                }
            }
            while let Some((time, cell)) = queue.pop(meter)? {
                meter.tick(4)?;
                if time > times[grid.index(cell)] {
                    continue;
                }
                let terrain = grid.terrain(cell);
                let entering =
                    grid.cleared_time(terrain).unwrap_or_else(|| grid.time(cell, terrain));
                for (heading, before, _) in grid.neighbours(cell) {
                    let time = grid.clock.add(time, grid.step_time(entering, heading));
                    if time < times[grid.index(before)] {
                        times[grid.index(before)] = time;
                        queue.push(meter, time, before)?;
                    }
                }
            }
            layers.push(times);
        }
        layers.reverse();
        self.times = layers;
        Ok(())
    }
}
