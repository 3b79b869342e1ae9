//! The shortest walks between points of interest, which no item or change can alter.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::collections::{RadixHeap, Scratch};
use crate::graph::{CompiledTerrain, Ticks};
use crate::model::{Cell, Heading, Moves, Stop};
use crate::runtime::Meter;
use crate::task::Task;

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
pub(super) fn is_idle(task: &Task, cell: Cell, terrain: &CompiledTerrain) -> bool {
    let ordinary =
        terrain.walkable && !terrain.fragile && terrain.needs.is_none() && terrain.gives.is_none();
    ordinary && !task.targets.iter().any(|target| target.contains(cell))
}

#[derive(Debug)]
pub(super) struct Legs<'t> {
    task: &'t Task<'t>,
    fans: FxHashMap<Cell, Rc<Fan>>,
    /// For an idle cell, one more than the heading that reached it. For any other, a bit for
    /// each sort of last step that has reached it.
    marks: Scratch<u8>,
    queue: RadixHeap<u64, (Cell, Heading)>,
}

impl<'t> Legs<'t> {
    pub fn new(task: &'t Task) -> Self {
        Self {
            task,
            fans: FxHashMap::default(),
            marks: Scratch::default(),
            queue: RadixHeap::default(),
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
            let heading = Heading::ALL[usize::from(self.marks[self.task.grid.index(end)]) - 1];
            meter.push(&mut steps, heading)?;
            end = end.step(heading.reversed());
        }
        steps.reverse();
        Ok(steps)
    }

    fn explore(&mut self, meter: &mut Meter, source: Cell) -> Result<Fan, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        // Only an octile step can be overtaken by a later one into the same cell.
        let first_is_best = grid.moves != Moves::Octile;
        let mut fan = Fan::default();
        self.marks.reset(meter, grid.area())?;
        self.queue.clear();
        self.queue.push(meter, 0, (source, Heading::East))?;
        while let Some((time, (cell, arrival))) = self.queue.pop(meter)? {
            let mark = self.marks.get_mut(grid.index(cell));
            if !first_is_best && *mark != 0 {
                continue;
            }
            *mark = arrival as u8 + 1;
            meter.tick(4)?;
            for (heading, to, terrain) in grid.neighbours(cell).filter(|&(_, to, _)| to != source) {
                let mark = self.marks.get_mut(grid.index(to));
                if is_idle(task, to, terrain) {
                    if *mark == 0 {
                        *mark = u8::from(first_is_best);
                        let step = grid.step_time(grid.time(to, terrain), heading);
                        self.queue.push(meter, grid.clock.add(time, step), (to, heading))?;
                    }
                    continue;
                }
                let sort = 1 << u8::from(!first_is_best && heading.is_diagonal());
                if cell != source && *mark & sort == 0 {
                    *mark |= sort;
                    let legs =
                        if terrain.walkable { &mut fan.to_walkable } else { &mut fan.to_blocked };
                    meter.push(legs, Leg { to, heading, time })?;
                }
            }
        }
        Ok(fan)
    }
}
