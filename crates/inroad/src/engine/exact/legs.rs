//! The shortest walks between points of interest, which no item or change can alter.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::model::Heading;
use crate::search::{Kind, Meter, Task, Ticks};
use crate::store::{RadixQueue, Scratch};
use crate::{Cell, Moves, Stop};

/// A walk over one or more idle cells, up to the step into a point of interest.
#[derive(Debug, Clone, Copy)]
pub(super) struct Leg {
    pub to: Cell,
    pub heading: Heading,
    /// The time without that last step.
    pub time: Ticks,
}

/// The legs from one cell.
#[derive(Debug, Default)]
pub(super) struct Fan {
    pub to_walkable: Vec<Leg>,
    /// In the order of their ends.
    pub to_blocked: Vec<Leg>,
}

/// Whether nothing ever happens on a cell: it is no point of interest.
#[inline]
pub(super) fn is_idle(task: &Task, cell: Cell, kind: &Kind) -> bool {
    let ordinary = kind.walkable && !kind.fragile && kind.needs.is_none() && kind.gives.is_none();
    ordinary && !task.targets.iter().any(|target| target.contains(cell))
}

#[derive(Debug)]
pub(super) struct Legs<'t> {
    task: &'t Task<'t>,
    fans: FxHashMap<Cell, Rc<Fan>>,
    /// For an idle cell, one more than the heading that reached it. For any other, a bit for
    /// each sort of last step that has reached it.
    marks: Scratch<u8>,
    queue: RadixQueue<u64, (Cell, Heading)>,
}

impl<'t> Legs<'t> {
    pub fn new(task: &'t Task) -> Self {
        Self {
            task,
            fans: FxHashMap::default(),
            marks: Scratch::default(),
            queue: RadixQueue::default(),
        }
    }

    pub fn from(&mut self, meter: &mut Meter, source: Cell) -> Result<Rc<Fan>, Stop> {
        if let Some(fan) = self.fans.get(&source) {
            return Ok(Rc::clone(fan));
        }
        let mut fan = self.explore(meter, source)?;
        fan.to_blocked.sort_by_key(|leg| leg.to);
        let fan = Rc::new(fan);
        meter.charge_small(128)?;
        meter.reserve_entry(&mut self.fans)?;
        self.fans.insert(source, Rc::clone(&fan));
        Ok(fan)
    }

    /// The steps of the shortest walk over idle cells from `source` to the idle cell `end`.
    pub fn steps(
        &mut self,
        meter: &mut Meter,
        source: Cell,
        mut end: Cell,
    ) -> Result<Vec<Heading>, Stop> {
        self.explore(meter, source)?;
        let mut steps = Vec::new();
        while end != source {
            let heading = Heading::ALL[usize::from(self.marks[self.task.board.index(end)]) - 1];
            meter.push(&mut steps, heading)?;
            end = end.step(heading.reversed());
        }
        steps.reverse();
        Ok(steps)
    }

    fn explore(&mut self, meter: &mut Meter, source: Cell) -> Result<Fan, Stop> {
        let (task, board) = (self.task, &self.task.board);
        // Only an octile step can be overtaken by a later one into the same cell.
        let first_is_best = board.moves != Moves::Octile;
        let mut fan = Fan::default();
        self.marks.reset(meter, board.area())?;
        self.queue.clear();
        self.queue.push(meter, 0, (source, Heading::East))?;
        while let Some((time, (cell, arrival))) = self.queue.pop(meter)? {
            let mark = self.marks.get_mut(board.index(cell));
            if !first_is_best && *mark != 0 {
                continue;
            }
            *mark = arrival as u8 + 1;
            meter.tick(4)?;
            for (heading, to, kind) in board.neighbours(cell).filter(|&(_, to, _)| to != source) {
                let mark = self.marks.get_mut(board.index(to));
                if is_idle(task, to, kind) {
                    if *mark == 0 {
                        *mark = u8::from(first_is_best);
                        let step = board.step_time(board.time(to, kind), heading);
                        self.queue.push(meter, board.clock.add(time, step), (to, heading))?;
                    }
                    continue;
                }
                let sort = 1 << u8::from(!first_is_best && heading.is_diagonal());
                if cell != source && *mark & sort == 0 {
                    *mark |= sort;
                    let legs =
                        if kind.walkable { &mut fan.to_walkable } else { &mut fan.to_blocked };
                    meter.push(legs, Leg { to, heading, time })?;
                }
            }
        }
        Ok(fan)
    }
}
