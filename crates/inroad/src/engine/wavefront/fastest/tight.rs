//! The tight moves, as a space to search from the goal.

use super::closed::Closed;
use crate::engine::labels::{Crossings, Move};
use crate::engine::wavefront::record::Record;
use crate::graph::{Fate, Node, OpenList, Space, Step, Targets, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// A way from a cell to the goal.
#[derive(Debug, Clone, Copy)]
pub(super) struct Way {
    pub cell: Cell,
    pub level: u32,
    pub time: Weight,
    pub first: Option<Move>,
}

/// The space: a state is a cell, and its edges are the tight moves into it.
pub(super) struct WaysToGoal<'s> {
    pub tight: Tight<'s>,
    pub crossings: Crossings<'s>,
}

pub(super) struct Tight<'s> {
    pub closed: &'s mut Closed,
    pub task: &'s Task<'s>,
    pub levels: &'s Record,
    pub starts: &'s Targets,
}

impl Space for WaysToGoal<'_> {
    type Key = Weight;
    type State = Way;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, meter: &mut Meter, _: Weight, way: &Way) -> Result<Fate, Stop> {
        if self.tight.is_settled(way.cell) {
            return Ok(Fate::Dropped);
        }
        let Tight { closed, starts, .. } = &mut self.tight;
        closed.insert(meter, way.cell, way.first)?;
        meter.tick(3)?;
        Ok(if way.level == 0 && starts.contains(way.cell) { Fate::Found } else { Fate::Expanded })
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        way: &Way,
        open: &mut impl OpenList<Weight, Way>,
    ) -> Result<(), Stop> {
        let (tight, grid) = (&self.tight, &self.tight.task.grid);
        let node = grid.node(way.cell);
        if !node.terrain.walkable {
            let offer = |meter: &mut Meter, before| tight.offer(meter, open, before);
            return tight.uses_into(meter, &mut self.crossings, way, offer);
        }
        grid.for_each_heading_unrolled(
            #[inline(always)]
            |heading| match tight.walk_into(node, way, heading.reversed()) {
                Some(before) => tight.offer(meter, open, before),
                None => Ok(()),
            },
        )
    }
}

impl Tight<'_> {
    #[inline(always)]
    fn is_settled(&self, cell: Cell) -> bool {
        self.closed.has(cell)
    }

    #[inline(always)]
    pub fn offer(
        &self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Way>,
        way: Way,
    ) -> Result<(), Stop> {
        open.push(meter, way.time + self.starts.time_from(&self.task.grid, way.cell), way)
    }

    /// The way from the neighbour on one side of a walkable cell, if that step is tight.
    #[inline(always)]
    fn walk_into(&self, node: Node, way: &Way, side: Heading) -> Option<Way> {
        let grid = &self.task.grid;
        let step = grid.step(node, side, true)?;
        let Node { cell, terrain, .. } = step.far;
        // Walkable neighbours always share their level.
        if self.is_settled(cell) || !(terrain.walkable || self.levels.has_level(cell, way.level)) {
            return None;
        }
        let first = Some(Move::Walk(side.reversed()));
        Some(Way { cell, time: way.time + grid.step_time(&step), first, ..*way })
    }

    /// Offers the tight uses that end on a wall.
    #[inline(never)]
    pub fn uses_into(
        &self,
        meter: &mut Meter,
        crossings: &mut Crossings,
        way: &Way,
        mut offer: impl FnMut(&mut Meter, Way) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let grid = &self.task.grid;
        for tool in grid.terrain(way.cell).tools() {
            self.uses_aimed_at(meter, &mut offer, (way.cell, tool), way.time, way)?;

            // A blast is the same from each of its cells, so the aims are those that it reaches.
            let aims = crossings.from(meter, tool, way.cell)?;
            meter.tick(aims.len() as u64)?;
            for aim in aims {
                let cell = way.cell.offset(aim.dx.into(), aim.dy.into());
                if grid.terrain(cell).changed_by(tool) {
                    self.uses_aimed_at(meter, &mut offer, (cell, tool), way.time + aim.time, way)?;
                }
            }
        }
        Ok(())
    }

    /// The same for one aim, from which the goal is `time` away.
    #[inline]
    fn uses_aimed_at(
        &self,
        meter: &mut Meter,
        offer: &mut impl FnMut(&mut Meter, Way) -> Result<(), Stop>,
        (aim, tool): (Cell, usize),
        time: Weight,
        way: &Way,
    ) -> Result<(), Stop> {
        let (grid, level) = (&self.task.grid, way.level - 1);
        let near = grid.node_after(aim, Some(tool));
        let (dx, dy) = ((way.cell.x - aim.x) as i8, (way.cell.y - aim.y) as i8);
        for &side in grid.headings().iter().rev() {
            let cell = aim.step(side);
            if self.levels.has_level(cell, level)
                && grid.has_neighbour(aim, side)
                && !self.is_settled(cell)
            {
                let edge = Step { near, far: grid.node(cell), heading: side, backward: true };
                let time = time + grid.tools[tool].time + grid.step_time(&edge);
                let first =
                    Some(Move::Cross { tool: tool as u8, heading: side.reversed(), dx, dy });
                offer(meter, Way { cell, level, time, first })?;
            }
        }
        Ok(())
    }
}
