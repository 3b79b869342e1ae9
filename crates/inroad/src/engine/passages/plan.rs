//! From the tunnels to dig to a plan, which fetches the nearest item whenever it cannot go on.

use super::graph::{Dig, PassageGraph};
use crate::graph::{Dijkstra, Step, Weight};
use crate::model::{Cell, Heading, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Hop, Inventory, Task, Traveller};

/// A walk goes this many steps round to spare a use that is free.
const DETOUR: u64 = 1 << 10;

pub(super) fn follow(
    meter: &mut Meter,
    task: &Task,
    graph: &PassageGraph,
    (start, digs): (Cell, Vec<usize>),
) -> Result<Option<Plan>, Stop> {
    let mut walker = Walker {
        graph,
        traveller: Traveller::new(task, start, 0),
        inventory: Inventory::new(task, start),
        search: Dijkstra::default(),
        arrivals: meter.filled(task.grid.area(), Heading::East)?,
    };
    for &Dig { tool, from, at, aim, .. } in digs.iter().map(|&dig| &graph.digs[dig]) {
        if !walker.reach(meter, task.grid.tools[tool].spends, |cell| cell == from)? {
            return Ok(None);
        }
        // Earlier uses may have changed all that this one would.
        if walker.traveller.use_tool(tool, at, aim).is_some() {
            walker.inventory.pay_for(tool);
        }
    }
    for &visit in &task.visits {
        if !walker.reach(meter, None, |cell| cell == visit)? {
            return Ok(None);
        }
    }
    for target in &task.targets {
        if !walker.reach(meter, None, |cell| target.contains(cell))? {
            return Ok(None);
        }
    }
    Ok(Some(walker.traveller.finish()))
}

struct Walker<'t> {
    graph: &'t PassageGraph<'t>,
    traveller: Traveller<'t>,
    inventory: Inventory<'t>,
    search: Dijkstra<Cell>,
    arrivals: Vec<Heading>,
}

impl<'t> Walker<'t> {
    /// Goes to one of some cells with an item in hand. Returns whether it could.
    fn reach(
        &mut self,
        meter: &mut Meter,
        item: Option<u8>,
        is_end: impl Fn(Cell) -> bool,
    ) -> Result<bool, Stop> {
        while !(self.inventory.holds(item) && self.walk(meter, |_, cell| is_end(cell))?) {
            if !self.walk(meter, Inventory::can_pick_up)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Goes to the nearest of some cells, with no tool that can run out. Returns whether it could.
    fn walk(
        &mut self,
        meter: &mut Meter,
        is_end: impl Fn(&Inventory<'t>, Cell) -> bool,
    ) -> Result<bool, Stop> {
        let (grid, here) = (&self.traveller.task.grid, self.traveller.here());
        self.search.reset(meter, grid.area())?;
        self.search.relax(meter, grid.index(here), Weight::ZERO, here)?;
        let mut cell = loop {
            let Some((_, steps, cell)) = self.search.settle(meter)? else { return Ok(false) };
            if is_end(&self.inventory, cell) {
                break cell;
            }
            meter.tick(2)?;
            for Step { far, heading, .. } in grid.steps_from(grid.node(cell)) {
                let is_clear = self.traveller.look(far.cell).terrain.walkable;
                let is_open = is_clear || self.graph.free_tool(far.terrain).is_some();
                let steps = steps + Weight::whole(if is_clear { 1 } else { DETOUR });
                let index = grid.index(far.cell);
                if is_open
                    && self.inventory.holds(far.terrain.needs)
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
        Ok(steps.into_iter().rev().try_for_each(|heading| self.step(heading)).is_some())
    }

    fn step(&mut self, heading: Heading) -> Option<()> {
        let to = self.traveller.here().step(heading);
        let opener = self.graph.free_tool(self.traveller.look(to).terrain);
        self.traveller.hop(Hop { to, link: None }, opener)?;
        self.inventory.pick_up(to);
        Some(())
    }
}
