//! Plan reconstruction: follows the outline that a search found, and fills in what it left out.

use rustc_hash::FxHashMap;

use super::Task;
use crate::graph::{Edge, Node, Region, Score, Targets, Weight, Window};
use crate::model::{Action, Cell, Heading, Moves, Plan, PlanWriter, Use};
use crate::runtime::Meter;

/// One part of a [`Outline`].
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
        if clears { Self::Cross { tool: 0, heading, to } } else { Self::Walk(heading, 1) }
    }
}

/// The way that a search found, without its waits, footprints and walks across holes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outline {
    pub start: Cell,
    pub segments: Vec<Segment>,
}

impl Outline {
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

    /// Drops what follows the first cell of the goal that it stands on.
    pub fn end_at_first(&mut self, goal: &Targets) {
        let mut cell = self.start;
        for position in (0..self.segments.len()).take_while(|_| goal.single().is_none()) {
            match &mut self.segments[position] {
                Segment::Cross { to, .. } | Segment::Link { to, .. } => cell = *to,
                Segment::Walk(heading, steps) => {
                    let mut arrives = |_: &u32| {
                        cell = cell.step(*heading);
                        goal.contains(cell)
                    };
                    *steps = (1..=*steps).find(&mut arrives).unwrap_or(*steps);
                }
            }
            if goal.contains(cell) {
                return self.segments.truncate(position + 1);
            }
        }
    }

    /// The plan that follows it as early as it can, with its true measures. There is none if the
    /// search forgot something that matters: a cell that closes, or one changed twice.
    pub fn realize(&self, task: &Task) -> Option<Plan> {
        let mut traveller = Traveller::new(task, self.start, self.segments.len());
        let unhindered = task.only_length_matters();
        for &segment in &self.segments {
            match segment {
                Segment::Walk(heading, steps) if unhindered => traveller.run(heading, steps),
                Segment::Walk(heading, steps) => {
                    (0..steps).try_for_each(|_| traveller.step(heading))?
                }
                Segment::Link { id, to } => traveller.take_link(id, to)?,
                Segment::Cross { tool, heading, to } => {
                    traveller.cross(tool.into(), heading, to)?
                }
            }
        }
        Some(traveller.finish())
    }
}

/// Writes a plan, and keeps track of its measures and of what it changes.
pub(super) struct Traveller<'t> {
    pub task: &'t Task<'t>,
    plan: PlanWriter,
    footing: Node<'t>,
    score: Score,
    /// The tool that changed each cell, by its index.
    changes: FxHashMap<u32, u8>,
    region: Region,
    window: Option<Box<Window>>,
    /// The walk across the current hole, from its last step to its first.
    steps: Vec<Heading>,
}

impl<'t> Traveller<'t> {
    /// One who has done nothing yet, with room for so many segments.
    pub fn new(task: &'t Task<'t>, start: Cell, segments: usize) -> Self {
        Self {
            task,
            plan: PlanWriter::new(start, segments),
            footing: task.grid.node(start),
            score: Score::default(),
            changes: FxHashMap::default(),
            region: Region::default(),
            window: None,
            steps: Vec::new(),
        }
    }

    pub fn finish(self) -> Plan {
        self.plan.finish(self.score.effort, self.score.time.cost())
    }

    pub fn here(&self) -> Cell {
        self.plan.here()
    }

    pub fn wait(&mut self, ticks: u64) -> Option<()> {
        self.stay(Score { effort: 0, time: Weight::whole(ticks) })?;
        self.plan.push(Action::Wait(ticks));
        Some(())
    }

    /// A cell as it is now.
    pub fn look(&self, cell: Cell) -> Node<'t> {
        let grid = &self.task.grid;
        // Only a cell that a tool can change is sure to have an index.
        let changeable = grid.terrain(cell).tools != 0;
        let tool = changeable.then(|| self.changes.get(&(grid.index(cell) as u32))).flatten();
        grid.node_after(cell, tool.map(|&tool| tool.into()))
    }

    fn run(&mut self, heading: Heading, steps: u32) {
        self.score = self.score.delayed(self.task.grid.run_time(heading, steps));
        self.plan.run(heading, steps);
    }

    /// Spends some time where it stands, if that stays open.
    fn stay(&mut self, cost: Score) -> Option<()> {
        let timetable = self.footing.terrain.timetable;
        let stays_open = timetable.is_none_or(|it| it.stays_open(self.score.time, cost.time));
        stays_open.then(|| self.score = self.score + cost)
    }

    pub fn step(&mut self, heading: Heading) -> Option<()> {
        let edge = Edge::forward(self.footing, heading, self.look(self.plan.here().step(heading)));
        if !(edge.far.terrain.walkable && edge.is_allowed()) {
            return None;
        }
        self.arrive(edge.far, self.task.grid.step_time(&edge))?;
        self.plan.run(heading, 1);
        Some(())
    }

    pub fn take_link(&mut self, id: u32, to: Cell) -> Option<()> {
        let link = self.task.grid.link(id).filter(|_| to != self.plan.here())?;
        self.arrive(self.task.grid.node(to), link.time)?;
        self.plan.push(link.action(to));
        Some(())
    }

    /// Books a way of so much time to a node, after a wait if that would not be open.
    #[inline]
    fn arrive(&mut self, node: Node<'t>, time: Weight) -> Option<()> {
        if let Some(timetable) = node.terrain.timetable
            && let wait @ 1.. = timetable.wait((self.score.time + time).as_whole()?)
        {
            self.wait(wait)?;
        }
        (self.score, self.footing) = (self.score.delayed(time), node);
        Some(())
    }

    fn cross(&mut self, tool: usize, heading: Heading, to: Cell) -> Option<()> {
        let aim = self.plan.here().step(heading);
        self.steps.clear();
        let at =
            self.straight_crossing(tool, aim, to).or_else(|| self.best_crossing(tool, aim, to))?;
        self.steps.push(heading);
        let mut unused = true;
        while let Some(heading) = self.steps.pop() {
            // An earlier use may have cleared the first cells, or all of them.
            let next = self.plan.here().step(heading);
            if unused && !self.look(next).terrain.walkable {
                self.apply(tool, at, next)?;
                unused = false;
            }
            self.step(heading)?;
        }
        Some(())
    }

    /// A footprint in which a walk with one turn is as fast as on an empty map.
    fn straight_crossing(&mut self, tool: usize, aim: Cell, to: Cell) -> Option<Cell> {
        let grid = &self.task.grid;
        let (dx, dy) = (to.x - aim.x, to.y - aim.y);
        if grid.moves != Moves::Four && (dx, dy) != (0, 0) {
            return None;
        }
        let legs = [(Heading::toward(0, dy), dy.abs()), (Heading::toward(dx, 0), dx.abs())];
        let mut cell = to;
        for heading in
            legs.into_iter().flat_map(|(heading, steps)| (0..steps).filter_map(move |_| heading))
        {
            let fast = grid.uniform || self.once_cleared(tool, cell).time == grid.least_time;
            if !(fast && grid.terrain(cell).carries(tool)) {
                self.steps.clear();
                return None;
            }
            self.steps.push(heading);
            cell = cell.step(heading.reversed());
        }
        Some(Cell::new(aim.x.min(to.x), aim.y.min(to.y)))
    }

    fn best_crossing(&mut self, tool: usize, aim: Cell, to: Cell) -> Option<Cell> {
        /// A large footprint has thousands of placements, most of them alike.
        const MOST_TRIED: usize = 64;
        let (grid, meter) = (&self.task.grid, &mut Meter::unlimited());
        let mut window = self.window.take().unwrap_or_default();
        window.load(grid, tool, aim);
        let (mut best, mut best_time, mut tried) = (None, Weight::INFINITE, 0);
        for at in window.placements_over(to) {
            let region = window.region(at);
            if !window.has(&region, to) {
                continue;
            }
            let node_of = |window: &Window, cell| {
                let open = window.has(&region, cell) || self.look(cell).terrain.plain;
                (open && window.covers(cell)).then(|| self.once_cleared(tool, cell))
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
        self.window = Some(window);
        best
    }

    fn once_cleared(&self, tool: usize, cell: Cell) -> Node<'t> {
        let node = self.look(cell);
        if node.terrain.walkable { node } else { self.task.grid.node_after(cell, Some(tool)) }
    }

    pub fn apply(&mut self, tool: usize, at: Cell, aim: Cell) -> Option<()> {
        let grid = &self.task.grid;
        let compiled = &grid.tools[tool];
        self.stay(compiled.cost())?;
        self.plan.push(Action::Use(Use::new(compiled.id, at, aim)));
        let mut change = |cell| {
            self.changes.entry(grid.index(cell) as u32).or_insert(tool as u8);
        };
        if compiled.is_wide() {
            self.region.spread(grid, tool, at, aim);
            self.region
                .cells()
                .filter(|&cell| grid.terrain(cell).changed_by(tool))
                .for_each(change);
        } else {
            change(aim);
        }
        Some(())
    }
}
