//! Writes a plan one action at a time.

use rustc_hash::FxHashMap;

use super::Task;
use crate::graph::{Blast, Hop, LinkEdge, Node, Score, Step, Weight};
use crate::model::{Action, Cell, Heading, Plan, PlanWriter, Use};

/// Keeps track of the measures of a plan, and of what it changes. An action that the terrain or a
/// schedule forbids gives `None`. Items and limits are left to the caller.
#[derive(Debug)]
pub(crate) struct Traveller<'t> {
    pub task: &'t Task<'t>,
    plan: PlanWriter,
    footing: Node<'t>,
    score: Score,
    /// The tool that changed each cell, by its index.
    changes: FxHashMap<u32, u8>,
    blast: Blast,
}

impl<'t> Traveller<'t> {
    /// One who has done nothing yet, with room for so many straight runs and other actions.
    pub fn new(task: &'t Task<'t>, start: Cell, capacity: usize) -> Self {
        Self {
            task,
            plan: PlanWriter::new(start, capacity),
            footing: task.grid.node(start),
            score: Score::default(),
            changes: FxHashMap::default(),
            blast: Blast::default(),
        }
    }

    pub fn finish(self) -> Plan {
        self.plan.finish(self.score.effort, self.score.time.cost())
    }

    #[inline]
    pub fn here(&self) -> Cell {
        self.plan.here()
    }

    /// A cell as it is now.
    #[inline]
    pub fn look(&self, cell: Cell) -> Node<'t> {
        let grid = &self.task.grid;
        let node = grid.node(cell);
        // Only a cell that a tool can change is sure to have an index.
        if node.terrain.tools == 0 {
            return node;
        }
        let tool = self.changes.get(&(grid.index(cell) as u32));
        grid.node_after(cell, tool.map(|&tool| tool.into()))
    }

    #[cfg(feature = "softlocks")]
    pub fn changed_cells(&self) -> rustc_hash::FxHashSet<Cell> {
        self.changes.keys().map(|&index| self.task.grid.cell_at(index as usize)).collect()
    }

    pub fn wait(&mut self, ticks: u64) -> Option<()> {
        if ticks > 0 {
            self.stay(Score { effort: 0, time: Weight::whole(ticks) })?;
            self.plan.push(Action::Wait(ticks));
        }
        Some(())
    }

    /// Takes some steps without a look at their cells, which suits a task in which
    /// [only length matters](Task::only_length_matters).
    #[inline]
    pub fn run(&mut self, heading: Heading, steps: u32) {
        self.score = self.score.delayed(self.task.grid.run_time(heading, steps));
        self.plan.run(heading, steps);
    }

    /// The same for the steps that keep nearest to the straight line to a cell, over the fastest ground.
    pub fn run_straight(&mut self, to: Cell) {
        let (grid, from) = (&self.task.grid, self.here());
        let (columns, rows) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        self.score = self.score.delayed(grid.walk_time(columns, rows));
        // Each of the fewer kind of step stands in the middle of an equal share of the others.
        let mut runs = grid.neighbourhood.direct_runs(from, to);
        runs.sort_by_key(|&(_, steps)| steps);
        let [(rare, few), (usual, many)] = runs;
        let (share, rest) = (many / few.max(1), many % few.max(1));
        let (mut steps, mut owed, mut left) = (share / 2, few / 2, many);
        for _ in 0..few {
            self.plan.run(usual, steps);
            self.plan.run(rare, 1);
            (left, owed) = (left - steps, owed + rest);
            let is_longer = owed >= few;
            (steps, owed) = (share + u32::from(is_longer), owed - u32::from(is_longer) * few);
        }
        self.plan.run(usual, left);
    }

    /// Takes a step, after a wait if the cell would be closed.
    #[inline]
    pub fn step(&mut self, heading: Heading) -> Option<()> {
        let edge = self.edge(heading)?;
        self.arrive(edge.far, self.task.grid.step_time(&edge))?;
        match self.task.grid.topography {
            None => self.plan.run(heading, 1),
            Some(_) => self.plan.push(Action::Move(edge.far.cell)),
        }
        Some(())
    }

    /// Takes some steps in one heading, in a task with no schedules and before any use.
    #[inline]
    pub fn walk(&mut self, heading: Heading, steps: u32) -> Option<()> {
        let (grid, mut here, mut score) = (&self.task.grid, self.footing, self.score);
        for _ in 0..steps {
            let step = grid.step(here, heading, false).filter(|step| step.far.terrain.walkable)?;
            (here, score) = (step.far, score.delayed(grid.step_time(&step)));
        }
        (self.footing, self.score) = (here, score);
        self.plan.run(heading, steps);
        Some(())
    }

    /// Like [`step`](Self::step), for a link.
    pub fn take_link(&mut self, id: u32, to: Cell) -> Option<()> {
        if to == self.here() {
            return None;
        }
        let link = self.task.grid.link(id)?;
        self.arrive(self.look(to), link.time)?;
        self.plan.push(link.action(to));
        Some(())
    }

    /// The same for either. If the cell is blocked, `opener` clears it first.
    pub fn hop(&mut self, Hop { to, link }: Hop, opener: Option<usize>) -> Option<()> {
        if let Some(tool) = opener
            && !self.look(to).terrain.walkable
        {
            self.use_tool(tool, to, to)?;
        }
        match link {
            Some(id) => self.take_link(id, to),
            None => self.step(self.heading_to(to)?),
        }
    }

    /// Takes an action as another plan has it.
    pub fn repeat(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Use(used) => self.use_tool(self.task.tool_of(used)?, used.at, used.aim),
            Action::Link { link, to } => {
                self.take_link(self.task.link_of(link, self.here(), to)?.id, to)
            }
            Action::Wait(ticks) => self.wait(ticks),
            Action::Move(to) => self.step(self.heading_to(to)?),
        }
    }

    /// The time that an action would take, without any wait before it.
    pub fn time_of(&self, action: Action) -> Option<Weight> {
        let (task, here) = (self.task, self.here());
        Some(match action {
            Action::Move(to) => task.grid.step_time(&self.edge(self.heading_to(to)?)?),
            Action::Use(used) => task.grid.tools[task.tool_of(used)?].time,
            Action::Link { link, to } => task.link_of(link, here, to)?.time,
            Action::Wait(ticks) => Weight::whole(ticks),
        })
    }

    /// The tick at which a hop would arrive if it were made now, in a world with schedules.
    pub fn arrival(&self, Hop { to, link }: Hop) -> Option<u64> {
        let grid = &self.task.grid;
        let time = match link {
            Some(id) => grid.link(id)?.time,
            None => grid.step_time(&self.edge(self.heading_to(to)?)?),
        };
        (self.score.time + time).as_whole()
    }

    /// Makes a use, if that changes a cell.
    pub fn use_tool(&mut self, tool: usize, at: Cell, aim: Cell) -> Option<()> {
        let (grid, before) = (&self.task.grid, self.changes.len());
        let compiled = &grid.tools[tool];
        let mut change = |cell| {
            if grid.terrain(cell).changed_by(tool) {
                self.changes.entry(grid.index(cell) as u32).or_insert(tool as u8);
            }
        };
        if compiled.is_wide() {
            self.blast.spread(grid, tool, at, aim);
            self.blast.cells().for_each(change);
        } else {
            change(aim);
        }
        if self.changes.len() == before {
            return None;
        }
        self.stay(compiled.cost())?;
        self.plan.push(Action::Use(Use::new(compiled.id, at, aim)));
        Some(())
    }

    #[inline]
    fn heading_to(&self, to: Cell) -> Option<Heading> {
        self.task.grid.heading_of(self.here(), to)
    }

    #[inline]
    fn edge(&self, heading: Heading) -> Option<Step<'t>> {
        let (grid, here) = (&self.task.grid, self.here());
        let edge = Step::forward(self.footing, heading, self.look(grid.beside(here, heading)));
        (edge.far.terrain.walkable && edge.is_allowed() && !grid.is_too_steep(here, heading))
            .then_some(edge)
    }

    /// Spends some time where it stands, if that stays open.
    fn stay(&mut self, cost: Score) -> Option<()> {
        let timetable = self.footing.terrain.timetable;
        let stays_open =
            timetable.is_none_or(|timetable| timetable.stays_open(self.score.time, cost.time));
        stays_open.then(|| self.score = self.score + cost)
    }

    /// Books a way of so much time to a node, after a wait if that would not be open.
    #[inline]
    fn arrive(&mut self, node: Node<'t>, time: Weight) -> Option<()> {
        if let Some(timetable) = node.terrain.timetable {
            self.wait(timetable.wait((self.score.time + time).as_whole()?))?;
        }
        (self.score, self.footing) = (self.score.delayed(time), node);
        Some(())
    }
}

impl Task<'_> {
    /// The position among the grid's tools of the one that a use names.
    pub(super) fn tool_of(&self, used: Use) -> Option<usize> {
        self.grid.tools.iter().position(|tool| tool.id == used.tool)
    }

    /// The direction of a link that leads from one cell to another.
    pub(super) fn link_of(&self, link: usize, from: Cell, to: Cell) -> Option<LinkEdge<'_>> {
        let leads_there = |edge: &LinkEdge| edge.link == link && edge.to.binary_search(&to).is_ok();
        self.grid.links_at(from, false).find(leads_there)
    }
}
