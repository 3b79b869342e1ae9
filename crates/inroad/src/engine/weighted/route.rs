//! The fastest route, by A*, with at most one tool.
//!
//! Cells are settled in order of time, so one is worth settling again only with fewer uses. Every
//! scheduled cell is fragile: one can wait before each, and the earliest arrival is the best.

use crate::model::Heading;
use crate::search::{Hop, Kind, Meter, Sketch, Task, Ticks};
use crate::store::{RadixQueue, Scratch};
use crate::{Cell, Stop};

#[derive(Debug, Clone, Copy)]
struct Arrival {
    time: Ticks,
    cell: Cell,
    /// A position in `settled`.
    parent: u32,
    /// One more than the uses that are left.
    credit: u16,
    heading: Option<Heading>,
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
        let (board, clock, goal) = (&task.board, task.board.clock, &task.targets[0]);
        let product = board.tools.first().map(|tool| (board.product(0), tool.time));
        let toll = u16::from(most_uses.is_some());
        self.credits.reset(meter, board.area())?;
        self.settled.clear();
        self.queue.clear();
        for &cell in &task.sources {
            let start = Arrival {
                time: 0,
                cell,
                parent: 0,
                credit: most_uses.unwrap_or(0) as u16 + 1,
                heading: None,
            };
            self.queue.push(meter, goal.time_from(board, cell, task.pace), start)?;
        }
        while let Some((least, here)) = self.queue.pop(meter)? {
            let credit = self.credits.get_mut(board.index(here.cell));
            if *credit >= here.credit {
                continue;
            }
            *credit = here.credit;
            let parent = self.settled.len() as u32;
            meter.push(&mut self.settled, (here.parent, here.heading))?;
            meter.tick(3)?;
            if least > task.order.max_time {
                break;
            }
            if goal.contains(here.cell) {
                return self.trace(meter, task, here.cell).map(Some);
            }
            let footing = |kind: &Kind| {
                if kind.walkable {
                    kind.fragile
                } else {
                    product.is_some_and(|(kind, _)| kind.fragile)
                }
            };
            let fragile = task.has_fragile && footing(board.kind(here.cell));
            for &heading in board.headings().iter().rev() {
                let cell = here.cell.step(heading);
                let kind = board.kind(cell);
                if !kind.passable()
                    || self.credits[board.index(cell)] >= here.credit
                    || !board.allows(here.cell, heading)
                {
                    continue;
                }
                let (kind, time, entering, credit) = match product.filter(|_| !kind.walkable) {
                    Some((kind, using)) => {
                        (kind, clock.add(here.time, using), kind.time, here.credit - toll)
                    }
                    None => (kind, here.time, board.time(cell, kind), here.credit),
                };
                if self.credits[board.index(cell)] >= credit || fragile && kind.fragile {
                    continue;
                }
                let soonest = clock.add(time, board.step_time(entering, heading));
                let time = kind.timetable.map_or(soonest, |timetable| timetable.next_open(soonest));
                let least = clock.add(time, goal.time_from(board, cell, task.pace));
                self.queue.push(
                    meter,
                    least,
                    Arrival { time, cell, parent, credit, heading: Some(heading) },
                )?;
            }
        }
        Ok(None)
    }

    /// The way to the cell that was settled last.
    fn trace(&self, meter: &mut Meter, task: &Task, end: Cell) -> Result<Sketch, Stop> {
        let mut sketch = Sketch { start: end, hops: Vec::new() };
        let mut position = self.settled.len() - 1;
        while let (parent, Some(heading)) = self.settled[position] {
            let (to, walkable) = (sketch.start, task.board.kind(sketch.start).walkable);
            meter.reserve(&mut sketch.hops, 1)?;
            sketch.push(if walkable {
                Hop::Walk(heading, 1)
            } else {
                Hop::Cross { tool: 0, heading, to }
            });
            (sketch.start, position) = (to.step(heading.reversed()), parent as usize);
        }
        sketch.hops.reverse();
        Ok(sketch)
    }
}
