//! A plan that is written one action at a time.

use rustc_hash::FxHashMap;

use crate::graph::{Edge, Grid, Node, Region, Score, Weight};
use crate::model::{Action, Cell, Heading, Plan, PlanWriter, Use};

/// One step, or one use of a link.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hop {
    pub to: Cell,
    /// The number of the link's direction.
    pub link: Option<u32>,
}

/// Keeps the measures and the changes of a plan. Whoever writes it sees that it keeps the rules.
#[derive(Debug)]
pub(crate) struct Walk<'g> {
    grid: &'g Grid<'g>,
    plan: PlanWriter,
    score: Score,
    /// The tool that changed each cell.
    changes: FxHashMap<Cell, usize>,
    region: Region,
}

impl<'g> Walk<'g> {
    pub fn new(grid: &'g Grid, start: Cell) -> Self {
        let (score, changes, region) = Default::default();
        Self { grid, plan: PlanWriter::new(start, 0), score, changes, region }
    }

    pub fn here(&self) -> Cell {
        self.plan.here()
    }

    /// A cell as it is now.
    pub fn node(&self, cell: Cell) -> Node<'g> {
        let changeable = self.grid.terrain(cell).tools != 0;
        self.grid.node_after(cell, changeable.then(|| self.changes.get(&cell).copied()).flatten())
    }

    /// The tick at which a hop would arrive if it were made now, in a world with schedules.
    pub fn arrival(&self, hop: Hop) -> u64 {
        (self.score.time + self.resolve(hop).1).as_whole().unwrap_or_default()
    }

    pub fn wait(&mut self, ticks: u64) {
        if ticks > 0 {
            self.score = self.score.delayed(Weight::whole(ticks));
            self.plan.push(Action::Wait(ticks));
        }
    }

    /// Makes a hop. First it clears a blocked cell with `opener`, and waits for a closed one.
    pub fn hop(&mut self, hop: Hop, opener: Option<usize>) {
        if let Some(tool) = opener.filter(|_| !self.node(hop.to).terrain.walkable) {
            self.use_tool(tool, hop.to, hop.to);
        }
        if let Some(timetable) = self.node(hop.to).terrain.timetable {
            self.wait(timetable.wait(self.arrival(hop)));
        }
        let (action, time) = self.resolve(hop);
        self.score = self.score.delayed(time);
        self.plan.push(action);
    }

    /// Returns whether the use changed anything, as it must.
    pub fn use_tool(&mut self, tool: usize, at: Cell, aim: Cell) -> bool {
        let (grid, before) = (self.grid, self.changes.len());
        self.region.spread(grid, tool, at, aim);
        for cell in self.region.cells().filter(|&cell| grid.terrain(cell).changed_by(tool)) {
            self.changes.entry(cell).or_insert(tool);
        }
        self.score = self.score + grid.tools[tool].cost();
        self.plan.push(Action::Use(Use::new(grid.tools[tool].id, at, aim)));
        self.changes.len() > before
    }

    pub fn finish(self) -> Plan {
        self.plan.finish(self.score.effort, self.score.time.cost())
    }

    /// The action that makes a hop, and its time.
    fn resolve(&self, Hop { to, link }: Hop) -> (Action, Weight) {
        if let Some(link) = link.and_then(|id| self.grid.link(id)) {
            return (link.action(to), link.time);
        }
        let heading = Heading::between(self.here(), to).expect("a step leads to a neighbour");
        let edge = Edge::forward(self.node(self.here()), heading, self.node(to));
        (Action::Move(to), self.grid.step_time(&edge))
    }
}
