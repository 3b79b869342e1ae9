//! The shortest walks between points of interest, which no item or change can alter.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::collections::Scratch;
use crate::graph::{CompiledTerrain, Dijkstra, Node, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task};

/// A walk over one or more uneventful cells, up to the step into a point of interest.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shortcut {
    pub to: Cell,
    pub heading: Heading,
    /// The time without that last step.
    pub time: Weight,
}

/// The shortcuts from one cell.
#[derive(Debug, Default)]
pub(super) struct Outgoing {
    pub to_walkable: Vec<Shortcut>,
    /// In the order of their ends.
    pub to_blocked: Vec<Shortcut>,
}

/// Whether nothing ever happens on a cell: it is no point of interest.
#[inline]
pub(super) fn is_uneventful(task: &Task, cell: Cell, terrain: &CompiledTerrain) -> bool {
    let ordinary =
        terrain.walkable && !terrain.fragile && terrain.needs.is_none() && terrain.gives.is_none();
    ordinary
        && !task.targets.iter().any(|target| target.contains(cell))
        && task.visits.binary_search(&cell).is_err()
        && !task.grid.is_link_end(cell)
}

#[derive(Debug)]
pub(super) struct Shortcuts<'t> {
    task: &'t Task<'t>,
    outgoing: FxHashMap<Cell, Rc<Outgoing>>,
    search: Dijkstra<Cell>,
    /// For an uneventful cell, the heading that reached it. For any other, a bit for each length of
    /// last step that has reached it.
    marks: Scratch<u8>,
}

impl<'t> Shortcuts<'t> {
    pub fn new(task: &'t Task) -> Self {
        Self {
            task,
            outgoing: FxHashMap::default(),
            marks: Scratch::default(),
            search: Dijkstra::default(),
        }
    }

    pub fn from(&mut self, meter: &mut Meter, source: Cell) -> Result<Rc<Outgoing>, Stop> {
        if let Some(outgoing) = self.outgoing.get(&source) {
            return Ok(Rc::clone(outgoing));
        }
        let mut outgoing = self.explore(meter, source)?;
        outgoing.to_blocked.sort_by_key(|shortcut| shortcut.to);
        let outgoing = Rc::new(outgoing);
        meter.charge_small(128)?;
        meter.reserve_entry(&mut self.outgoing)?;
        self.outgoing.insert(source, Rc::clone(&outgoing));
        Ok(outgoing)
    }

    /// The steps of the shortest walk over uneventful cells from `source` to the uneventful cell `end`.
    pub fn steps(
        &mut self,
        meter: &mut Meter,
        source: Cell,
        mut end: Cell,
    ) -> Result<Vec<Heading>, Stop> {
        self.explore(meter, source)?;
        let mut steps = Vec::new();
        while end != source {
            let heading = Heading::ALL[usize::from(self.marks[self.task.grid.index(end)])];
            meter.push(&mut steps, heading)?;
            end = end.step(heading.reversed());
        }
        steps.reverse();
        Ok(steps)
    }

    fn explore(&mut self, meter: &mut Meter, source: Cell) -> Result<Outgoing, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        let mut outgoing = Outgoing::default();
        self.marks.reset(meter, grid.area())?;
        self.search.reset(meter, grid.area())?;
        self.search.relax(meter, grid.index(source), Weight::ZERO, source)?;
        while let Some((_, time, cell)) = self.search.settle(meter)? {
            meter.tick(4)?;
            for edge in grid.steps_from(grid.node(cell)).filter(|edge| edge.far.cell != source) {
                let (Node { cell: to, terrain, .. }, heading) = (edge.far, edge.heading);
                let mark = self.marks.get_mut(grid.index(to));
                if is_uneventful(task, to, terrain) {
                    if self.search.relax(meter, grid.index(to), time + grid.step_time(&edge), to)? {
                        *mark = heading as u8;
                    }
                    continue;
                }
                // The last step's time depends on what the cell is by then, so a later arrival by
                // a shorter step may still be the faster.
                let length = match grid.metric {
                    Some(_) => 1 << heading as u8,
                    None => 1 << u8::from(task.has(Feature::UnequalSteps) && heading.is_diagonal()),
                };
                if cell != source && *mark & length == 0 {
                    *mark |= length;
                    let list = if terrain.walkable {
                        &mut outgoing.to_walkable
                    } else {
                        &mut outgoing.to_blocked
                    };
                    meter.push(list, Shortcut { to, heading, time })?;
                }
            }
        }
        Ok(outgoing)
    }
}
