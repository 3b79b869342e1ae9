//! Makes a path through the states into a plan, by filling in the walks.

use super::pathfinder::{Pathfinder, Visit};
use super::placements::Placement;
use super::progress::Progress;
use super::regions::Region;
use super::transitions::{Space, State, Transition};
use crate::graph;
use crate::model::{Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Hop, Walk};

/// There is none if a use was to be wasted on a cell that had to be cleared on the way.
pub(super) fn write(
    meter: &mut Meter,
    space: &Space,
    path: &[(State, Transition)],
) -> Result<Option<Plan>, Stop> {
    let Some(&(first, Transition::Start(start))) = path.first() else { return Ok(None) };
    let (task, regions) = (space.task, space.regions);
    let mut progress = Progress::new(task, regions.errand_count);
    progress.arrive(task, regions.get(first.region));
    let (walk, pathfinder) = (Walk::new(&task.grid, start), Pathfinder::default());
    let mut writer = Writer { space, walk, progress, pathfinder };
    meter.scoped(|meter| {
        for (&(before, _), &(after, transition)) in path.iter().zip(&path[1..]) {
            let is_done = match transition {
                // Items are fetched only when a use needs them, which keeps the plan short.
                Transition::Start(_) | Transition::Settle => true,
                Transition::Wait => {
                    writer.walk.wait(1);
                    true
                }
                Transition::Hop(hop) => writer.cross(meter, before, hop, after)?,
                Transition::Use(number) => writer.use_tool(meter, space.placements.get(number))?,
            };
            if !is_done {
                return Ok(None);
            }
        }
        Ok(Some(writer.walk.finish()))
    })
}

struct Writer<'s> {
    space: &'s Space<'s>,
    walk: Walk<'s>,
    progress: Progress,
    pathfinder: Pathfinder,
}

impl<'s> Writer<'s> {
    /// Goes from the region of one state to that of the next, and arrives at its tick.
    fn cross(&mut self, meter: &mut Meter, from: State, hop: Hop, to: State) -> Result<bool, Stop> {
        if from.tick.is_some() {
            self.hop(hop);
            return Ok(true);
        }
        let space = self.space;
        let is_end = |cell| space.regions.of(&space.task.grid, cell) == to.region;
        let Some(mut hops) = self.find(meter, is_end)? else { return Ok(false) };
        let Some(last) = hops.pop() else { return Ok(false) };
        hops.into_iter().for_each(|hop| self.hop(hop));
        if let Some(tick) = to.tick {
            let arrival = self.walk.arrival(last) % space.cycle;
            self.walk.wait((u64::from(tick) + space.cycle - arrival) % space.cycle);
        }
        self.hop(last);
        Ok(true)
    }

    /// Walks to where a use can be made, by way of the items that it takes, and makes it.
    fn use_tool(&mut self, meter: &mut Meter, placement: &Placement) -> Result<bool, Stop> {
        let (task, &Placement { tool, at, aim, ref cells }) = (self.space.task, placement);
        let (grid, mut spread) = (&task.grid, graph::Region::default());
        spread.spread(grid, tool, at, aim);
        let aim_from = |cell| grid.neighbours(cell).map(|it| it.1).find(|&it| spread.contains(it));
        let (space, home) = (self.space, self.region(self.walk.here()));
        let is_stance = |cell| {
            let is_near = home.is_reversible || home.cells.binary_search(&cell).is_ok();
            is_near && aim_from(cell).is_some()
        };
        loop {
            let can_use = self.progress.can_use(task, tool);
            if can_use && let Some(hops) = self.find(meter, is_stance)? {
                hops.into_iter().for_each(|hop| self.hop(hop));
                self.progress.use_tool(task, tool, cells);
                let aim = aim_from(self.walk.here()).unwrap_or(aim);
                return Ok(self.walk.use_tool(tool, at, aim));
            }
            let progress = self.progress.clone();
            let gift = |cell| {
                let region = || space.regions.get(space.regions.of(grid, cell));
                grid.terrain(cell).gives.filter(|_| progress.is_pending(region()))
            };
            let lacking = grid.tools[tool].spends.filter(|_| !can_use);
            let mut hops = None;
            if lacking.is_some() {
                hops = self.find(meter, |cell| gift(cell) == lacking)?;
            }
            if hops.is_none() {
                hops = self.find(meter, |cell| gift(cell).is_some())?;
            }
            let Some(hops) = hops else { return Ok(false) };
            hops.into_iter().for_each(|hop| self.hop(hop));
        }
    }

    /// The shortest walk to an end. Unless it can be taken back, it keeps to the region until then.
    fn find(
        &mut self,
        meter: &mut Meter,
        is_end: impl Fn(Cell) -> bool,
    ) -> Result<Option<Vec<Hop>>, Stop> {
        let (Space { task, openers, regions, .. }, walk) = (self.space, &self.walk);
        let (grid, here) = (&task.grid, walk.here());
        let home = regions.of(grid, here);
        let visit = |cell| match cell {
            _ if is_end(cell) => Visit::End,
            _ if regions.get(home).is_reversible || regions.of(grid, cell) == home => Visit::Pass,
            _ => Visit::Avoid,
        };
        let node = |cell| match openers.of(cell) {
            None => walk.node(cell),
            opener => grid.node_after(cell, opener),
        };
        let held = self.progress.held(task);
        Ok(self.pathfinder.find(meter, grid, &[here], (node, held), visit)?.map(|(_, hops)| hops))
    }

    fn hop(&mut self, hop: Hop) {
        self.walk.hop(hop, self.space.openers.of(hop.to));
        self.progress.arrive(self.space.task, self.region(hop.to));
    }

    fn region(&self, cell: Cell) -> &'s Region {
        let Space { task, regions, .. } = self.space;
        regions.get(regions.of(&task.grid, cell))
    }
}
