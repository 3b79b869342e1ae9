//! From the tunnels to dig to a plan, which fetches the nearest item whenever it cannot go on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Dig, PassageGraph};
use crate::graph::{Dijkstra, Edge, Node, Region, Score, Weight};
use crate::model::{Action, Cell, Heading, Plan, PlanWriter, Stop, Use};
use crate::runtime::Meter;
use crate::task::Task;

/// A walk goes this many steps round to spare a use that is free.
const DETOUR: u64 = 1 << 10;

pub(super) fn follow(
    meter: &mut Meter,
    task: &Task,
    graph: &PassageGraph,
    (start, digs): (Cell, Vec<usize>),
) -> Result<Option<Plan>, Stop> {
    let mut traveller = Traveller {
        task,
        graph,
        plan: PlanWriter::new(start, 0),
        score: Score::default(),
        held: task.holding.iter().map(|&count| count.into()).collect(),
        emptied: FxHashSet::default(),
        changes: FxHashMap::default(),
        search: Dijkstra::default(),
        arrivals: meter.filled(task.grid.area(), Heading::East)?,
    };
    traveller.pick_up();
    for &Dig { tool, from, at, aim, .. } in digs.iter().map(|&dig| &graph.digs[dig]) {
        if !traveller.reach(meter, task.grid.tools[tool].spends, |cell| cell == from)? {
            return Ok(None);
        }
        traveller.apply(tool, at, aim);
    }
    for &visit in &task.visits {
        if !traveller.reach(meter, None, |cell| cell == visit)? {
            return Ok(None);
        }
    }
    for target in &task.targets {
        if !traveller.reach(meter, None, |cell| target.contains(cell))? {
            return Ok(None);
        }
    }
    Ok(Some(traveller.plan.finish(traveller.score.effort, traveller.score.time.cost())))
}

struct Traveller<'t> {
    task: &'t Task<'t>,
    graph: &'t PassageGraph<'t>,
    plan: PlanWriter,
    score: Score,
    held: Vec<u64>,
    emptied: FxHashSet<Cell>,
    /// The tool that changed each cell.
    changes: FxHashMap<Cell, usize>,
    search: Dijkstra<Cell>,
    arrivals: Vec<Heading>,
}

impl<'t> Traveller<'t> {
    /// Goes to one of some cells with an item in hand. Returns whether it could.
    fn reach(
        &mut self,
        meter: &mut Meter,
        item: Option<u8>,
        is_end: impl Fn(Cell) -> bool,
    ) -> Result<bool, Stop> {
        let grid = &self.task.grid;
        while !(self.holds(item) && self.walk(meter, |_, cell| is_end(cell))?) {
            let gives = |this: &Self, cell| {
                grid.terrain(cell).gives.is_some() && !this.emptied.contains(&cell)
            };
            if !self.walk(meter, gives)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn holds(&self, item: Option<u8>) -> bool {
        item.is_none_or(|item| self.held[usize::from(item)] > 0)
    }

    /// A cell as it is now.
    fn look(&self, cell: Cell) -> Node<'t> {
        self.task.grid.node_after(cell, self.changes.get(&cell).copied())
    }

    /// Goes to the nearest of some cells, with no tool that can run out. Returns whether it could.
    fn walk(
        &mut self,
        meter: &mut Meter,
        is_end: impl Fn(&Self, Cell) -> bool,
    ) -> Result<bool, Stop> {
        let (grid, here) = (&self.task.grid, self.plan.here());
        self.search.reset(meter, grid.area())?;
        self.search.relax(meter, grid.index(here), Weight::ZERO, here)?;
        let mut cell = loop {
            let Some((_, steps, cell)) = self.search.settle(meter)? else { return Ok(false) };
            if is_end(self, cell) {
                break cell;
            }
            meter.tick(2)?;
            for Edge { far, heading, .. } in grid.successors(grid.node(cell)) {
                let is_clear = far.terrain.walkable || self.changes.contains_key(&far.cell);
                let is_open = is_clear || self.graph.free_tool(far.terrain).is_some();
                let steps = steps + Weight::whole(if is_clear { 1 } else { DETOUR });
                let index = grid.index(far.cell);
                if is_open
                    && self.holds(far.terrain.needs)
                    && self.search.relax(meter, index, steps, far.cell)?
                {
                    self.arrivals[index] = heading;
                }
            }
        };
        let mut steps = Vec::new();
        while cell != here {
            steps.push(self.arrivals[grid.index(cell)]);
            cell = cell.step(steps[steps.len() - 1].reversed());
        }
        steps.into_iter().rev().for_each(|heading| self.step(heading));
        Ok(true)
    }

    fn step(&mut self, heading: Heading) {
        let (here, next) = (self.plan.here(), self.plan.here().step(heading));
        if let Some(tool) = self.graph.free_tool(self.look(next).terrain) {
            self.apply(tool, next, next);
        }
        let edge = Edge::forward(self.look(here), heading, self.look(next));
        self.score = self.score.delayed(self.task.grid.step_time(&edge));
        self.plan.run(heading, 1);
        self.pick_up();
    }

    fn pick_up(&mut self) {
        let here = self.plan.here();
        if let Some(item) = self.task.grid.terrain(here).gives.filter(|_| self.emptied.insert(here))
        {
            self.held[usize::from(item)] += 1;
        }
    }

    /// Makes a use, unless earlier ones have changed all that it would.
    fn apply(&mut self, tool: usize, at: Cell, aim: Cell) {
        let (grid, mut region, before) = (&self.task.grid, Region::default(), self.changes.len());
        region.spread(grid, tool, at, aim);
        for cell in region.cells().filter(|&cell| grid.terrain(cell).changed_by(tool)) {
            self.changes.entry(cell).or_insert(tool);
        }
        if self.changes.len() > before {
            let compiled = &grid.tools[tool];
            compiled.spends.into_iter().for_each(|item| self.held[usize::from(item)] -= 1);
            self.score = self.score + compiled.cost();
            self.plan.push(Action::Use(Use::new(compiled.id, at, aim)));
        }
    }
}
