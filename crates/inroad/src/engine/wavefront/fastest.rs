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
use crate::graph::{Fate, Node, OpenList, Space, Step, Targets, Weight, best_first};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Task};

/// The marks of settled cells from which a walk does not go on. Others are one more than a heading.
const USES_A_TOOL: u8 = u8::MAX - 1;
const GOAL: u8 = u8::MAX;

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
    closed: Closed,
    open: RadixHeap<Weight, Way>,
}

#[derive(Debug, Default)]
struct Closed {
    /// How each settled cell is left, and zero for the others.
    marks: Scratch<u8>,
    /// The moves of the cells that are marked [`USES_A_TOOL`].
    uses: FxHashMap<Cell, Move>,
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
        let Self { closed, open } = self;
        closed.marks.reset(meter, grid.area())?;
        closed.uses = FxHashMap::default();
        open.reset(Ties::Newest);
        let tight = Tight { closed, task, levels, starts: &starts };
        // A walkable goal of a higher level does no harm: no tight move leads out of its room.
        for &cell in task.targets[0].cells() {
            if grid.terrain(cell).walkable || levels.has_level(cell, level) {
                tight.offer(meter, open, Way { cell, level, time: Weight::ZERO, first: None })?;
            }
        }
        let mut space = WaysToGoal { tight, crossings: Crossings::backward(task) };
        let Some((_, way)) = best_first(meter, &mut space, open)? else { return Ok(None) };
        Ok(Some((way.time, self.closed.outline(meter, task, way.cell)?)))
    }
}

impl Closed {
    /// The search ran from the goal, so its parents lead the way forward.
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

/// The space: a state is a cell, and its edges are the tight moves into it.
struct WaysToGoal<'s> {
    tight: Tight<'s>,
    crossings: Crossings<'s>,
}

struct Tight<'s> {
    closed: &'s mut Closed,
    task: &'s Task<'s>,
    levels: &'s Record,
    starts: &'s Targets,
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
        let Tight { closed, task, starts, .. } = &mut self.tight;
        *closed.marks.get_mut(task.grid.index(way.cell)) = match way.first {
            None => GOAL,
            Some(Move::Walk(heading)) => heading as u8 + 1,
            Some(used) => {
                meter.reserve_entry(&mut closed.uses)?;
                closed.uses.insert(way.cell, used);
                USES_A_TOOL
            }
        };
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
            return tight.uses_into(meter, open, &mut self.crossings, way);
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
        self.closed.marks[self.task.grid.index(cell)] != 0
    }

    #[inline(always)]
    fn offer(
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
    fn uses_into(
        &self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Way>,
        crossings: &mut Crossings,
        way: &Way,
    ) -> Result<(), Stop> {
        let grid = &self.task.grid;
        for tool in grid.terrain(way.cell).tools() {
            self.uses_aimed_at(meter, open, (way.cell, tool), way.time, way)?;

            // A blast is the same from each of its cells, so the aims are those that it reaches.
            let aims = crossings.from(meter, tool, way.cell)?;
            meter.tick(aims.len() as u64)?;
            for aim in aims {
                let cell = way.cell.offset(aim.dx.into(), aim.dy.into());
                if grid.terrain(cell).changed_by(tool) {
                    self.uses_aimed_at(meter, open, (cell, tool), way.time + aim.time, way)?;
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
        open: &mut impl OpenList<Weight, Way>,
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
                self.offer(meter, open, Way { cell, level, time, first })?;
            }
        }
        Ok(())
    }
}
