//! The fastest of the routes that take the least effort.
//!
//! **Why it is exact.** Such a route reaches each of its cells with the least effort, or else its
//! first part could be replaced by a cheaper one. So it takes only *tight* moves, whose effort is
//! the difference between the levels of their ends, and any route of tight moves takes the least
//! effort. A* from the goal follows those alone, and so sees no cell that is off every such route.
//! Holes are priced as in the label search: no higher than any real walk across them.

mod closed;
mod even;
mod tight;

use closed::Closed;
use even::Detours;
use tight::{Tight, Way, WaysToGoal};

use super::record::Record;
use crate::collections::{RadixHeap, Ties};
use crate::engine::labels::Crossings;
use crate::graph::{Targets, Weight, best_first};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Outline, Task};

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(super) struct Fastest {
    closed: Closed,
    open: RadixHeap<Weight, Way>,
    detours: Detours,
}

impl Fastest {
    /// The way, and a time that no plan of its effort beats. `levels` must hold every cell below
    /// the goal's `level`, and the walls of that level.
    pub fn search(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        levels: &Record,
        level: u32,
    ) -> Result<Option<(Weight, Outline)>, Stop> {
        let (grid, starts) = (&task.grid, Targets::new(task.sources.clone()));
        let Self { closed, open, detours } = self;
        closed.reset(meter, grid, levels.layout)?;
        let tight = Tight { closed, task, levels, starts: &starts };
        let mut space = WaysToGoal { tight, crossings: Crossings::backward(task) };
        let found = if even::takes(task) {
            detours.search(meter, &mut space, level)?
        } else {
            open.reset(Ties::Newest);
            // A walkable goal of a higher level does no harm: no tight move leads out of its room.
            for &cell in task.targets[0].cells() {
                if grid.terrain(cell).walkable || levels.has_level(cell, level) {
                    let way = Way { cell, level, time: Weight::ZERO, first: None };
                    space.tight.offer(meter, open, way)?;
                }
            }
            best_first(meter, &mut space, open)?.map(|(_, way)| way)
        };
        let Some(way) = found else { return Ok(None) };
        Ok(Some((way.time, self.closed.outline(meter, way.cell)?)))
    }
}
