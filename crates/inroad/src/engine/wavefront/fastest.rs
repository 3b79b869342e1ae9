//! The fastest of the routes that take the least effort.
//!
//! **Why it is exact.** Such a route reaches each of its cells with the least effort, or else its
//! first part could be replaced by a cheaper one. So it takes only *tight* moves, whose effort is
//! the difference between the levels of their ends, and any route of tight moves takes the least
//! effort. A* from the goal follows those alone, and so sees no cell that is off every such route.
//! Holes are priced as in the label search: no higher than any real walk across them.

use rustc_hash::FxHashMap;

use super::record::Record;
use crate::collections::{RadixHeap, Scratch, Ties};
use crate::engine::labels::{Crossings, Move};
use crate::graph::{Node, Step, Targets, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Task};

/// The marks of settled cells from which a walk does not go on. Others are one more than a heading.
const USES_A_TOOL: u8 = 9;
const GOAL: u8 = 10;

/// A way from a cell to the goal.
#[derive(Debug, Clone, Copy)]
struct Way {
    cell: Cell,
    level: u32,
    time: Weight,
    first: Option<Move>,
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(super) struct Fastest {
    /// How each settled cell is left, and zero for the others.
    marks: Scratch<u8>,
    /// The moves of the cells that are marked [`USES_A_TOOL`].
    uses: FxHashMap<Cell, Move>,
    queue: RadixHeap<Weight, Way>,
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
        self.marks.reset(meter, grid.area())?;
        self.uses = FxHashMap::default();
        self.queue.reset(Ties::Newest);
        let mut crossings = Crossings::backward(task);
        let mut search = Search { memory: self, meter, task, levels, starts: &starts };
        // A walkable goal of a higher level does no harm: no tight move leads out of its region.
        for &cell in task.targets[0].cells() {
            if grid.terrain(cell).walkable || levels.has_level(cell, level) {
                search.offer(Way { cell, level, time: Weight::ZERO, first: None })?;
            }
        }
        while let Some(way) = search.settle()? {
            if way.level == 0 && starts.contains(way.cell) {
                return Ok(Some((way.time, self.outline(meter, task, way.cell)?)));
            }
            let node = grid.node(way.cell);
            if node.terrain.walkable {
                search.walks_into(node, &way)?;
            } else {
                search.uses_into(&mut crossings, &way)?;
            }
        }
        Ok(None)
    }

    fn outline(&self, meter: &mut Meter, task: &Task, start: Cell) -> Result<Outline, Stop> {
        let (mut outline, mut cell) = (Outline { start, segments: Vec::new() }, start);
        loop {
            let next = match self.marks[task.grid.index(cell)] {
                GOAL => return Ok(outline),
                USES_A_TOOL => self.uses[&cell],
                mark => Move::Walk(Heading::ALL[usize::from(mark - 1)]),
            };
            cell = next.end_from(cell);
            meter.reserve(&mut outline.segments, 1)?;
            outline.push(next.segment_to(cell));
        }
    }
}

struct Search<'s> {
    memory: &'s mut Fastest,
    meter: &'s mut Meter,
    task: &'s Task<'s>,
    levels: &'s Record,
    starts: &'s Targets,
}

impl Search<'_> {
    #[inline(always)]
    fn is_settled(&self, cell: Cell) -> bool {
        self.memory.marks[self.task.grid.index(cell)] != 0
    }

    #[inline(always)]
    fn offer(&mut self, way: Way) -> Result<(), Stop> {
        let least = way.time + self.starts.time_from(&self.task.grid, way.cell);
        self.memory.queue.push(self.meter, least, way)
    }

    #[inline(always)]
    fn settle(&mut self) -> Result<Option<Way>, Stop> {
        while let Some((_, way)) = self.memory.queue.pop(self.meter)? {
            if self.is_settled(way.cell) {
                continue;
            }
            *self.memory.marks.get_mut(self.task.grid.index(way.cell)) = match way.first {
                None => GOAL,
                Some(Move::Walk(heading)) => heading as u8 + 1,
                Some(used) => {
                    self.meter.reserve_entry(&mut self.memory.uses)?;
                    self.memory.uses.insert(way.cell, used);
                    USES_A_TOOL
                }
            };
            return self.meter.tick(3).map(|()| Some(way));
        }
        Ok(None)
    }

    /// Offers the tight steps into a walkable cell.
    #[inline(always)]
    fn walks_into(&mut self, node: Node, way: &Way) -> Result<(), Stop> {
        // Each heading has code of its own, so that its branches are predicted on their own. The
        // last is tried first.
        if self.task.grid.neighbourhood.has_diagonals() {
            self.walk_into(node, way, Heading::SouthWest)?;
            self.walk_into(node, way, Heading::SouthEast)?;
            self.walk_into(node, way, Heading::NorthEast)?;
            self.walk_into(node, way, Heading::NorthWest)?;
        }
        self.walk_into(node, way, Heading::East)?;
        self.walk_into(node, way, Heading::West)?;
        self.walk_into(node, way, Heading::South)?;
        self.walk_into(node, way, Heading::North)
    }

    #[inline(always)]
    fn walk_into(&mut self, node: Node, way: &Way, side: Heading) -> Result<(), Stop> {
        let grid = &self.task.grid;
        let Some(edge) = grid.step(node, side, true) else { return Ok(()) };
        let Node { cell, terrain, .. } = edge.far;
        // Walkable neighbours always share their level.
        if self.is_settled(cell) || !(terrain.walkable || self.levels.has_level(cell, way.level)) {
            return Ok(());
        }
        let first = Some(Move::Walk(side.reversed()));
        self.offer(Way { cell, time: way.time + grid.step_time(&edge), first, ..*way })
    }

    /// Offers the tight uses that end on a wall.
    #[inline(never)]
    fn uses_into(&mut self, crossings: &mut Crossings, way: &Way) -> Result<(), Stop> {
        let grid = &self.task.grid;
        for tool in grid.terrain(way.cell).tools() {
            self.uses_aimed_at(way.cell, tool, way.time, way)?;

            // A blast is the same from each of its cells, so the aims are those that it reaches.
            let aims = crossings.from(self.meter, tool, way.cell)?;
            self.meter.tick(aims.len() as u64)?;
            for aim in aims {
                let cell = way.cell.offset(aim.dx.into(), aim.dy.into());
                if grid.terrain(cell).changed_by(tool) {
                    self.uses_aimed_at(cell, tool, way.time + aim.time, way)?;
                }
            }
        }
        Ok(())
    }

    /// The same for one aim, from which the goal is `time` away.
    #[inline]
    fn uses_aimed_at(
        &mut self,
        aim: Cell,
        tool: usize,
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
                self.offer(Way { cell, level, time, first })?;
            }
        }
        Ok(())
    }
}
