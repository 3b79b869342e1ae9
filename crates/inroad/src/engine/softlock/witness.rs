//! Makes a path through the states into a plan, by filling in the walks.

use super::pathfinder::{Pathfinder, Visit};
use super::placements::Placement;
use super::progress::Progress;
use super::regions::Region;
use super::transitions::{Space, State, Transition};
use crate::graph;
use crate::model::{Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Hop, Traveller};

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
    let (traveller, pathfinder) = (Traveller::new(task, start, 0), Pathfinder::default());
    let mut writer = Writer { space, traveller, progress, pathfinder };
    meter.scoped(|meter| {
        for (&(before, _), &(after, transition)) in path.iter().zip(&path[1..]) {
            let is_done = match transition {
                // Items are fetched only when a use needs them, which keeps the plan short.
                Transition::Start(_) | Transition::Settle => true,
                Transition::Wait => writer.traveller.wait(1).is_some(),
                Transition::Hop(hop) => writer.cross(meter, before, hop, after)?,
                Transition::Use(number) => writer.use_tool(meter, space.placements.get(number))?,
            };
            if !is_done {
                return Ok(None);
            }
        }
        Ok(Some(writer.traveller.finish()))
    })
}

struct Writer<'s> {
    space: &'s Space<'s>,
    traveller: Traveller<'s>,
    progress: Progress,
    pathfinder: Pathfinder,
}

impl<'s> Writer<'s> {
    /// Goes from the region of one state to that of the next, and arrives at its tick.
    fn cross(&mut self, meter: &mut Meter, from: State, hop: Hop, to: State) -> Result<bool, Stop> {
        if from.tick.is_some() {
            return Ok(self.follow([hop]));
        }
        let space = self.space;
        let is_end = |cell| space.regions.of(&space.task.grid, cell) == to.region;
        let Some(mut hops) = self.find(meter, is_end)? else { return Ok(false) };
        let Some(last) = hops.pop() else { return Ok(false) };
        Ok(self.follow(hops)
            && to.tick.is_none_or(|tick| self.wait_to_arrive(last, tick.into()).is_some())
            && self.follow([last]))
    }

    /// Waits until a hop would arrive at a tick of the cycle.
    fn wait_to_arrive(&mut self, hop: Hop, tick: u64) -> Option<()> {
        let cycle = self.space.cycle;
        self.traveller.wait((tick + cycle - self.traveller.arrival(hop)? % cycle) % cycle)
    }

    /// Walks to where a use can be made, by way of the items that it takes, and makes it.
    fn use_tool(&mut self, meter: &mut Meter, placement: &Placement) -> Result<bool, Stop> {
        let (task, &Placement { tool, at, aim, ref cells }) = (self.space.task, placement);
        let (grid, mut spread) = (&task.grid, graph::Blast::default());
        spread.spread(grid, tool, at, aim);
        let aim_from = |cell| grid.neighbours(cell).map(|it| it.1).find(|&it| spread.contains(it));
        let (space, home) = (self.space, self.region(self.traveller.here()));
        let is_stance = |cell| {
            let is_near = home.is_reversible || home.cells.binary_search(&cell).is_ok();
            is_near && aim_from(cell).is_some()
        };
        loop {
            let can_use = self.progress.can_use(task, tool);
            if can_use && let Some(hops) = self.find(meter, is_stance)? {
                if !self.follow(hops) {
                    return Ok(false);
                }
                self.progress.use_tool(task, tool, cells);
                let aim = aim_from(self.traveller.here()).unwrap_or(aim);
                return Ok(self.traveller.use_tool(tool, at, aim).is_some());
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
            if !hops.is_some_and(|hops| self.follow(hops)) {
                return Ok(false);
            }
        }
    }

    /// The shortest walk to an end. Unless it can be taken back, it keeps to the region until then.
    fn find(
        &mut self,
        meter: &mut Meter,
        is_end: impl Fn(Cell) -> bool,
    ) -> Result<Option<Vec<Hop>>, Stop> {
        let (Space { task, openers, regions, .. }, traveller) = (self.space, &self.traveller);
        let (grid, here) = (&task.grid, traveller.here());
        let home = regions.of(grid, here);
        let visit = |cell| match cell {
            _ if is_end(cell) => Visit::End,
            _ if regions.get(home).is_reversible || regions.of(grid, cell) == home => Visit::Pass,
            _ => Visit::Avoid,
        };
        let node = |cell| match openers.of(cell) {
            None => traveller.look(cell),
            opener => grid.node_after(cell, opener),
        };
        let held = self.progress.held(task);
        Ok(self.pathfinder.find(meter, grid, &[here], (node, held), visit)?.map(|(_, hops)| hops))
    }

    /// Returns whether it could.
    fn follow(&mut self, hops: impl IntoIterator<Item = Hop>) -> bool {
        hops.into_iter().all(|hop| {
            self.progress.arrive(self.space.task, self.region(hop.to));
            self.traveller.hop(hop, self.space.openers.of(hop.to)).is_some()
        })
    }

    fn region(&self, cell: Cell) -> &'s Region {
        let Space { task, regions, .. } = self.space;
        regions.get(regions.of(&task.grid, cell))
    }
}
