//! The fastest route, by A*, with at most one tool.
//!
//! Cells are settled in order of time, so one is worth settling again only with fewer uses. Every
//! scheduled cell is fragile: one can wait before each, and the earliest arrival is the best.

use crate::model::Heading;
use crate::search::{Hop, Meter, Sketch, Task, Ticks};
use crate::store::{RadixQueue, Scratch};
use crate::{Cell, Moves, Stop};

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
    queue: RadixQueue<u64, Arrival>,
}

impl Weighted {
    /// The most uses that can be counted.
    pub const MOST_USES: u64 = u16::MAX as u64 - 1;

    pub fn route(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        most_uses: Option<u64>,
    ) -> Result<Option<Sketch>, Stop> {
        let (board, goal) = (&task.board, &task.targets[0]);
        let (credit, toll) = (most_uses.unwrap_or(0) as u16 + 1, u16::from(most_uses.is_some()));
        self.credits.reset(meter, board.area())?;
        self.settled.clear();
        self.queue.clear();
        for &cell in &task.sources {
            let fragile = board.kind(cell).fragile;
            let start = Arrival { time: 0, cell, parent: 0, credit, heading: None, fragile };
            self.queue.push(meter, goal.time_from(board, cell, task.pace), start)?;
        }
        while let Some((least, here)) = self.queue.pop(meter)? {
            let index = board.index(here.cell);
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
            if board.moves != Moves::Four {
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
        let (board, clock, cell) = (&task.board, task.board.clock, from.cell.step(heading));
        let (kind, time, entering, credit) = match board.kind(cell) {
            kind if kind.walkable => (kind, from.time, board.time(cell, kind), from.credit),
            kind if kind.tools == 0 => return Ok(()),
            _ => {
                let product = board.product(0);
                (
                    product,
                    clock.add(from.time, board.tools[0].time),
                    product.time,
                    from.credit - toll,
                )
            }
        };
        let needless = (self.credits[board.index(cell)] >= credit) | (from.fragile & kind.fragile);
        if needless || !board.allows(from.cell, heading) {
            return Ok(());
        }
        let soonest = clock.add(time, board.step_time(entering, heading));
        let time = kind.timetable.map_or(soonest, |timetable| timetable.next_open(soonest));
        let least = clock.add(time, task.targets[0].time_from(board, cell, task.pace));
        let (parent, heading) = (self.settled.len() as u32 - 1, Some(heading));
        self.queue.push(
            meter,
            least,
            Arrival { time, cell, parent, credit, heading, fragile: kind.fragile },
        )
    }

    /// The way to the cell that was settled last.
    fn trace(&self, meter: &mut Meter, task: &Task, end: Cell) -> Result<Sketch, Stop> {
        let mut sketch = Sketch { start: end, hops: Vec::new() };
        let mut position = self.settled.len() - 1;
        while let (parent, Some(heading)) = self.settled[position] {
            let (to, walkable) = (sketch.start, task.board.kind(sketch.start).walkable);
            meter.reserve(&mut sketch.hops, 1)?;
            sketch.push(Hop::step(heading, to, !walkable));
            (sketch.start, position) = (to.step(heading.reversed()), parent as usize);
        }
        sketch.hops.reverse();
        Ok(sketch)
    }
}
