//! The shortest walks between points of interest, which no item or change can alter.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::collections::Scratch;
use crate::graph::{CompiledTerrain, Edge, Fate, Sense, Step, Walks, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::state::RoomGraph;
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
    walks: Walks,
    /// For a point of interest, a bit for each length of last step that has reached it.
    last_steps: Scratch<u8>,
}

impl<'t> Shortcuts<'t> {
    pub fn new(task: &'t Task) -> Self {
        let (outgoing, walks, last_steps) = Default::default();
        Self { task, outgoing, walks, last_steps }
    }

    /// Whether the points of interest are few enough to measure the walks between them all.
    pub fn are_few(meter: &mut Meter, task: &Task, rooms: &RoomGraph) -> Result<bool, Stop> {
        const FEW_EXITS: u64 = 256;
        const MOST_STEPS: u64 = 1 << 24;
        let grid = &task.grid;
        // For each room, its uneventful cells, and the steps from them to a point of interest.
        let mut counts = meter.filled(rooms.rooms.len(), (0, 0))?;
        for cell in grid.cells() {
            let (Some(room), node) = (rooms.of(cell), grid.node(cell)) else { continue };
            if is_uneventful(task, cell, node.terrain) {
                meter.tick(1)?;
                let leaves = |step: &Step| !is_uneventful(task, step.far.cell, step.far.terrain);
                let (cells, exits) = &mut counts[room as usize];
                *cells += 1;
                *exits += grid.steps_from(node).filter(leaves).count() as u64;
            }
        }
        let crowded = counts.into_iter().filter(|&(_, exits)| exits > FEW_EXITS);
        Ok(crowded.map(|(cells, exits)| cells * exits).sum::<u64>() <= MOST_STEPS)
    }

    pub fn from(&mut self, meter: &mut Meter, source: Cell) -> Result<Rc<Outgoing>, Stop> {
        if let Some(outgoing) = self.outgoing.get(&source) {
            return Ok(Rc::clone(outgoing));
        }
        let mut outgoing = self.explore(meter, source)?;
        outgoing.to_blocked.sort_by_key(|shortcut| shortcut.to);
        let outgoing = Rc::new(outgoing);
        meter.reserve_entry(&mut self.outgoing)?;
        self.outgoing.insert(source, Rc::clone(&outgoing));
        Ok(outgoing)
    }

    /// The steps of the shortest walk over uneventful cells from `source` to the uneventful cell
    /// `end`.
    pub fn steps(
        &mut self,
        meter: &mut Meter,
        source: Cell,
        mut end: Cell,
    ) -> Result<Vec<Heading>, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        let extend = |edge: &Edge, time: Weight| match edge {
            Edge::Step(step) if is_uneventful(task, step.far.cell, step.far.terrain) => {
                Some(time + grid.step_time(step))
            }
            _ => None,
        };
        self.walks.reset(meter, grid, Sense::Traced)?;
        self.walks.add_source(meter, grid, source, Weight::ZERO)?;
        self.walks.find(meter, grid, extend, |cell, _| Fate::of(cell == end, true))?;
        let mut steps = Vec::new();
        while let Some((_, from)) = self.walks.last_hop(grid, end) {
            meter.reserve(&mut steps, 1)?;
            steps.extend(Heading::between(from, end));
            end = from;
        }
        steps.reverse();
        Ok(steps)
    }

    fn explore(&mut self, meter: &mut Meter, source: Cell) -> Result<Outgoing, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        let mut outgoing = Outgoing::default();
        self.last_steps.reset(meter, grid.area())?;
        // No walk enters a point of interest, so this is asked about each step into one.
        let extend = |edge: &Edge, time: Weight| {
            let Edge::Step(step @ Step { near, far, heading, .. }) = edge else { return None };
            if is_uneventful(task, far.cell, far.terrain) {
                return Some(time + grid.step_time(step));
            }
            // The last step's time depends on what the cell is by then, so a later arrival by a
            // shorter step may still be the faster.
            let length = match grid.metric {
                Some(_) => 1 << *heading as u8,
                None => 1 << u8::from(task.has(Feature::UnequalSteps) && heading.is_diagonal()),
            };
            let lengths = self.last_steps.get_mut(grid.index(far.cell));
            if near.cell != source && *lengths & length == 0 {
                *lengths |= length;
                let list = match far.terrain.walkable {
                    true => &mut outgoing.to_walkable,
                    false => &mut outgoing.to_blocked,
                };
                list.push(Shortcut { to: far.cell, heading: *heading, time });
            }
            None
        };
        self.walks.reset(meter, grid, Sense::Forward)?;
        self.walks.add_source(meter, grid, source, Weight::ZERO)?;
        self.walks.fill(meter, grid, extend)?;
        let kept = outgoing.to_walkable.capacity() + outgoing.to_blocked.capacity();
        meter.charge_small(kept * size_of::<Shortcut>() + 128)?;
        Ok(outgoing)
    }
}
