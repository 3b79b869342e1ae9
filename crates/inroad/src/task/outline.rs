//! Plan reconstruction: follows the outline that a search found, and fills in what it left out.

use super::{Task, Traveller};
use crate::graph::{Node, Weight, Window};
use crate::model::{Cell, Heading, Plan, Stop};
use crate::runtime::Meter;

/// One part of an [`Outline`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Segment {
    /// So many steps through cells that were walkable at the start.
    Walk(Heading, u32),
    /// A use aimed one step away, that step, and a walk through what was cleared to a cell.
    Cross { tool: u8, heading: Heading, to: Cell },
    /// The direction of a link with this number, to one of its ends.
    Link { id: u32, to: Cell },
}

impl Segment {
    /// One step into a cell, which the task's first tool may have to clear.
    pub fn step(heading: Heading, to: Cell, clears: bool) -> Self {
        Self::entering(heading, to, clears.then_some(0))
    }

    /// The way to a cell that begins with one step, after a use of `tool` if there is one.
    #[inline]
    pub fn entering(heading: Heading, to: Cell, tool: Option<u8>) -> Self {
        tool.map_or(Self::Walk(heading, 1), |tool| Self::Cross { tool, heading, to })
    }
}

/// The way that a search found, without its waits, footprints and walks across holes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outline {
    pub start: Cell,
    pub segments: Vec<Segment>,
}

impl Outline {
    /// The one trace-back. `last` gives the last segment of the way to a cell and the cell where that
    /// begins, or `None` at the start. It is asked from the `end` backward, and may keep its place.
    #[inline]
    pub fn trace_back(
        meter: &mut Meter,
        end: Cell,
        mut last: impl FnMut(Cell) -> Option<(Segment, Cell)>,
    ) -> Result<Self, Stop> {
        let mut outline = Self { start: end, segments: Vec::with_capacity(32) };
        while let Some((segment, from)) = last(outline.start) {
            meter.reserve(&mut outline.segments, 1)?;
            outline.push(segment);
            outline.start = from;
        }
        outline.segments.reverse();
        Ok(outline)
    }

    /// Adds a segment at the end of a list, or at the start of one that is built backward.
    #[inline]
    pub fn push(&mut self, segment: Segment) {
        match (self.segments.last_mut(), segment) {
            (Some(Segment::Walk(last, steps)), Segment::Walk(heading, more))
                if *last == heading =>
            {
                *steps += more
            }
            _ => self.segments.push(segment),
        }
    }

    /// The plan that follows it as early as it can, with its true measures. There is none if the
    /// search forgot something that matters: a cell that closes, or one changed twice.
    pub fn realize(&self, task: &Task) -> Option<Plan> {
        let mut traveller = Traveller::new(task, self.start, self.segments.len());
        let (unhindered, mut hole) = (task.only_length_matters(), Hole::default());
        for &segment in &self.segments {
            match segment {
                Segment::Walk(heading, steps) if unhindered => traveller.run(heading, steps),
                Segment::Walk(heading, steps) => {
                    (0..steps).try_for_each(|_| traveller.step(heading))?
                }
                Segment::Link { id, to } => traveller.take_link(id, to)?,
                Segment::Cross { tool, heading, to } => {
                    hole.cross(&mut traveller, tool.into(), heading, to)?
                }
            }
        }
        Some(traveller.finish())
    }
}

/// Finds the footprint of a use, and the walk through what it clears.
#[derive(Default)]
struct Hole {
    window: Option<Box<Window>>,
    /// The walk, from its last step to its first.
    steps: Vec<Heading>,
}

impl Hole {
    fn cross(
        &mut self,
        traveller: &mut Traveller,
        tool: usize,
        heading: Heading,
        to: Cell,
    ) -> Option<()> {
        let grid = &traveller.task.grid;
        let aim = grid.beside(traveller.here(), heading);
        self.steps.clear();
        let at = (self.straight_crossing(traveller, tool, aim, to))
            .or_else(|| self.best_crossing(traveller, tool, aim, to))?;
        self.steps.push(heading);
        let mut unused = true;
        while let Some(heading) = self.steps.pop() {
            // An earlier use may have cleared the first cells, or all of them.
            let next = grid.beside(traveller.here(), heading);
            if unused && !traveller.look(next).terrain.walkable {
                traveller.use_tool(tool, at, next)?;
                unused = false;
            }
            traveller.step(heading)?;
        }
        Some(())
    }

    /// A footprint in which a walk with one turn is as fast as on an empty map.
    fn straight_crossing(
        &mut self,
        traveller: &Traveller,
        tool: usize,
        aim: Cell,
        to: Cell,
    ) -> Option<Cell> {
        let grid = &traveller.task.grid;
        let (dx, dy) = (to.x - aim.x, to.y - aim.y);
        if grid.neighbourhood.has_diagonals() && (dx, dy) != (0, 0) {
            return None;
        }
        let legs = [(Heading::toward(0, dy), dy.abs()), (Heading::toward(dx, 0), dx.abs())];
        let mut cell = to;
        for heading in
            legs.into_iter().flat_map(|(heading, steps)| (0..steps).filter_map(move |_| heading))
        {
            let fast = grid.uniform
                || once_cleared(traveller, tool, cell).time + grid.penalty(cell) == grid.least_time;
            let is_steep = grid.is_too_steep(cell, heading.reversed());
            if !(fast && grid.terrain(cell).carries(tool)) || is_steep {
                self.steps.clear();
                return None;
            }
            self.steps.push(heading);
            cell = cell.step(heading.reversed());
        }
        Some(Cell::new(aim.x.min(to.x), aim.y.min(to.y)))
    }

    fn best_crossing(
        &mut self,
        traveller: &Traveller,
        tool: usize,
        aim: Cell,
        to: Cell,
    ) -> Option<Cell> {
        /// A large footprint has thousands of placements, most of them alike.
        const MOST_TRIED: usize = 64;
        let (grid, meter) = (&traveller.task.grid, &mut Meter::unlimited());
        let window = self.window.get_or_insert_default();
        window.load(grid, tool, aim);
        let (mut best, mut best_time, mut tried) = (None, Weight::INFINITE, 0);
        for at in window.placements_over(to) {
            let blast = window.blast(at);
            if !window.has(&blast, to) {
                continue;
            }
            let node_of = |window: &Window, cell| {
                let open = window.has(&blast, cell) || traveller.look(cell).terrain.plain;
                (open && window.covers(cell)).then(|| once_cleared(traveller, tool, cell))
            };
            window.walk(meter, grid, false, node_of).ok()?;
            if window.time_to(to) < best_time {
                (best, best_time) = (Some(at), window.time_to(to));
                self.steps = window.steps_to(to).collect();
            }
            tried += 1;
            if tried == MOST_TRIED {
                break;
            }
        }
        best
    }
}

fn once_cleared<'t>(traveller: &Traveller<'t>, tool: usize, cell: Cell) -> Node<'t> {
    let node = traveller.look(cell);
    if node.terrain.walkable { node } else { traveller.task.grid.node_after(cell, Some(tool)) }
}
