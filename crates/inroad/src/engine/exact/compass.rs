//! A lower bound on the time still to come.

use crate::search::{Meter, NEVER, Task, Ticks};
use crate::store::RadixQueue;
use crate::{Cell, Stop};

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
            let leg = pair[0].time_to(&task.board, &pair[1], task.pace);
            onward[target] = task.board.clock.add(onward[target + 1], leg);
        }
        Self { task, onward, times: Vec::new() }
    }

    /// The bound for whoever stands on a cell having made some stops, or [`NEVER`].
    #[inline]
    pub fn time_from(&self, cell: Cell, stops: usize) -> Ticks {
        let board = &self.task.board;
        match (self.times.get(stops), self.task.targets.get(stops)) {
            (Some(times), _) => times[board.index(cell)],
            (_, Some(next)) => {
                board.clock.add(next.time_from(board, cell, self.task.pace), self.onward[stops])
            }
            _ => 0,
        }
    }

    /// Sharpens the bounds by a search backward from each target, if the map is small enough.
    pub fn survey(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let board = &self.task.board;
        if board.area().saturating_mul(self.task.targets.len()) > Self::MOST_SURVEYED {
            return Ok(());
        }
        let mut layers: Vec<Vec<Ticks>> = Vec::new();
        let mut queue = RadixQueue::<u64, Cell>::default();
        for target in self.task.targets.iter().rev() {
            let mut times = meter.filled(board.area(), NEVER)?;
            queue.clear();
            for &cell in target.cells().iter().filter(|&&cell| board.kind(cell).passable()) {
                let index = board.index(cell);
                times[index] = layers.last().map_or(0, |later| later[index]);
                if times[index] != NEVER {
                    queue.push(meter, times[index], cell)?;
                }
            }
            while let Some((time, cell)) = queue.pop(meter)? {
                meter.tick(4)?;
                if time > times[board.index(cell)] {
                    continue;
                }
                let kind = board.kind(cell);
                let entering = board.cleared_time(kind).unwrap_or_else(|| board.time(cell, kind));
                for (heading, before, _) in board.neighbours(cell) {
                    let time = board.clock.add(time, board.step_time(entering, heading));
                    if time < times[board.index(before)] {
                        times[board.index(before)] = time;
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
