//! The fastest route, by A*, with at most one tool.
//!
//! Cells are settled in order of time, so one is worth settling again only with fewer uses. Every
//! scheduled cell is fragile: one can wait before each, and the earliest arrival is the best.

use crate::collections::{RadixHeap, Scratch, Ties};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Node, Weight};
use crate::model::{Cell, Heading, Moves, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Outline, Segment, Task, features};

/// The most uses that can be counted.
const MOST_USES: u64 = u16::MAX as u64 - 1;

#[derive(Debug, Clone, Copy)]
struct Arrival {
    time: Weight,
    cell: Cell,
    /// A position in `settled`.
    parent: u32,
    /// One more than the uses that are left.
    credit: u16,
    heading: Option<Heading>,
}

#[derive(Debug, Default)]
pub(crate) struct AStar {
    /// The most credit with which each cell has been settled.
    credits: Scratch<u16>,
    /// The parent of each settled arrival, and the step from there.
    settled: Vec<(u32, Option<Heading>)>,
    queue: RadixHeap<Weight, Arrival>,
}

impl Strategy for AStar {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Weighted,
            reason: "only time counts, and one can wait before each scheduled cell",
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, VariedTimes,
                CellSize, MeanTimes,
                NotPlain, Fragile, Schedules, Tools, ToolTimes, VariedEfforts, UseLimits,
                SeveralStarts, SeveralGoals, LeastTime, EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if task.uses_race_the_clock() || task.most_uses() > Some(MOST_USES) {
            return Ok(Outcome::Declined);
        }
        Ok(Outcome::of_best(self.search(&mut context.meter, task)?, task, incumbent))
    }
}

impl AStar {
    fn search(&mut self, meter: &mut Meter, task: &Task) -> Result<Option<Outline>, Stop> {
        let (grid, goal, most_uses) = (&task.grid, &task.targets[0], task.most_uses());
        let (credit, toll) = (most_uses.unwrap_or(0) as u16 + 1, u16::from(most_uses.is_some()));
        self.credits.reset(meter, grid.area())?;
        self.settled.clear();
        self.queue.reset(Ties::Newest);
        for &cell in &task.sources {
            let start = Arrival { time: Weight::ZERO, cell, parent: 0, credit, heading: None };
            self.queue.push(meter, goal.time_from(grid, cell), start)?;
        }
        while let Some((least, here)) = self.queue.pop(meter)? {
            let index = grid.index(here.cell);
            if self.credits[index] >= here.credit {
                continue;
            }
            *self.credits.get_mut(index) = here.credit;
            meter.push(&mut self.settled, (here.parent, here.heading))?;
            meter.tick(3)?;
            if least > task.order.max_time {
                break;
            }
            if goal.contains(here.cell) {
                return self.trace(meter, task, here.cell).map(Some);
            }
            let node = grid.node(here.cell);
            let from = (
                &here,
                if node.terrain.walkable { node } else { grid.node_after(here.cell, Some(0)) },
            );
            // Each heading has code of its own, so that its branches are predicted on their own.
            // The last is tried first.
            if grid.moves != Moves::Four {
                self.step(meter, task, from, Heading::NorthEast, toll)?;
                self.step(meter, task, from, Heading::NorthWest, toll)?;
                self.step(meter, task, from, Heading::SouthWest, toll)?;
                self.step(meter, task, from, Heading::SouthEast, toll)?;
            }
            self.step(meter, task, from, Heading::North, toll)?;
            self.step(meter, task, from, Heading::West, toll)?;
            self.step(meter, task, from, Heading::South, toll)?;
            self.step(meter, task, from, Heading::East, toll)?;
        }
        Ok(None)
    }

    /// Queues a step from the arrival that was settled last. A use takes `toll` from its credit.
    #[inline(always)]
    fn step(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        (from, node): (&Arrival, Node),
        heading: Heading,
        toll: u16,
    ) -> Result<(), Stop> {
        let grid = &task.grid;
        let Some(edge) = grid.edge(node, heading, false) else { return Ok(()) };
        let cell = edge.far.cell;
        let (edge, ready, credit) = if edge.far.terrain.walkable {
            (Some(edge), from.time, from.credit)
        } else {
            let cleared = edge.ending_on(grid.node_after(cell, Some(0)));
            (cleared, from.time + grid.tools[0].time, from.credit - toll)
        };
        let Some(edge) = edge.filter(|_| self.credits[grid.index(cell)] < credit) else {
            return Ok(());
        };
        let (time, parent) = (grid.arrival(&edge, ready), self.settled.len() as u32 - 1);
        let least = time + task.targets[0].time_from(grid, cell);
        self.queue.push(
            meter,
            least,
            Arrival { time, cell, parent, credit, heading: Some(heading) },
        )
    }

    /// The way to the cell that was settled last.
    fn trace(&self, meter: &mut Meter, task: &Task, end: Cell) -> Result<Outline, Stop> {
        let mut outline = Outline { start: end, segments: Vec::new() };
        let mut position = self.settled.len() - 1;
        while let (parent, Some(heading)) = self.settled[position] {
            let (to, walkable) = (outline.start, task.grid.terrain(outline.start).walkable);
            meter.reserve(&mut outline.segments, 1)?;
            outline.push(Segment::step(heading, to, !walkable));
            (outline.start, position) = (to.step(heading.reversed()), parent as usize);
        }
        outline.segments.reverse();
        Ok(outline)
    }
}
