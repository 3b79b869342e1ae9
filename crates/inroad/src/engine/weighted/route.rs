//! The fastest route, by A*, with at most one tool.
//!
//! Cells are settled in order of time, so one is worth settling again only with fewer uses. Every
//! scheduled cell is fragile: one can wait before each, and the earliest arrival is the best.

use crate::collections::{RadixHeap, Scratch};
use crate::graph::Ticks;
use crate::model::{Cell, Heading, Moves, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Segment, Task};

#[derive(Debug, Clone, Copy)]
struct Arrival {
    time: Ticks,
    cell: Cell,
    /// A position in `settled`.
    parent: u32,
    /// One more than the uses that are left.
    credit: u16,
    heading: Option<Heading>,
    fragile: bool,
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Weighted {
    /// The most credit with which each cell has been settled.
    credits: Scratch<u16>,
    /// The parent of each settled arrival, and the step from there.
    settled: Vec<(u32, Option<Heading>)>,
    queue: RadixHeap<u64, Arrival>,
}

impl Weighted {
    /// The most uses that can be counted.
    pub const MOST_USES: u64 = u16::MAX as u64 - 1;

    pub fn route(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        most_uses: Option<u64>,
    ) -> Result<Option<Outline>, Stop> {
        let (grid, goal) = (&task.grid, &task.targets[0]);
        let (credit, toll) = (most_uses.unwrap_or(0) as u16 + 1, u16::from(most_uses.is_some()));
        self.credits.reset(meter, grid.area())?;
        self.settled.clear();
        self.queue.clear();
        for &cell in &task.sources {
            let fragile = grid.terrain(cell).fragile;
            let start = Arrival { time: 0, cell, parent: 0, credit, heading: None, fragile };
            self.queue.push(meter, goal.time_from(grid, cell, task.least_time), start)?;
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
            // Each heading has code of its own, so that its branches are foreseen on their own.
            // The last is tried first.
            if grid.moves != Moves::Four {
                self.step(meter, task, &here, Heading::NorthEast, toll)?;
                self.step(meter, task, &here, Heading::NorthWest, toll)?;
                self.step(meter, task, &here, Heading::SouthWest, toll)?;
                self.step(meter, task, &here, Heading::SouthEast, toll)?;
            }
            self.step(meter, task, &here, Heading::North, toll)?;
            self.step(meter, task, &here, Heading::West, toll)?;
            self.step(meter, task, &here, Heading::South, toll)?;
            self.step(meter, task, &here, Heading::East, toll)?;
        }
        Ok(None)
    }

    /// Queues a step from the arrival that was settled last. A use takes `toll` from its credit.
    #[inline(always)]
    fn step(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        from: &Arrival,
        heading: Heading,
        toll: u16,
    ) -> Result<(), Stop> {
        let (grid, clock, cell) = (&task.grid, task.grid.clock, from.cell.step(heading));
        let (terrain, time, entering, credit) = match grid.terrain(cell) {
            terrain if terrain.walkable => {
                (terrain, from.time, grid.time(cell, terrain), from.credit)
            }
            terrain if terrain.tools == 0 => return Ok(()),
            _ => {
                let product = grid.product(0);
                (
                    product,
                    clock.add(from.time, grid.tools[0].time),
                    product.time,
                    from.credit - toll,
                )
            }
        };
        let needless =
            (self.credits[grid.index(cell)] >= credit) | (from.fragile & terrain.fragile);
        if needless || !grid.allows(from.cell, heading) {
            return Ok(());
        }
        let soonest = clock.add(time, grid.step_time(entering, heading));
        let time = terrain.timetable.map_or(soonest, |timetable| timetable.next_open(soonest));
        let least = clock.add(time, task.targets[0].time_from(grid, cell, task.least_time));
        let (parent, heading) = (self.settled.len() as u32 - 1, Some(heading));
        self.queue.push(
            meter,
            least,
            Arrival { time, cell, parent, credit, heading, fragile: terrain.fragile },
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
