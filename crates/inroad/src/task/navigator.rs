//! Fills in the walks of a plan of which a search has found only the milestones.

use super::{Inventory, Task, Traveller};
use crate::graph::{Edge, Fate, Hop, Node, Sense, Step, Walks, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// A traveller who finds the walks of the fewest hops over the map as it is now, with the items
/// now held. They pay no heed to time or schedules.
#[derive(Debug)]
pub(crate) struct Navigator<'t, O> {
    pub traveller: Traveller<'t>,
    pub inventory: Inventory<'t>,
    /// Gives the tool with which a blocked cell may be cleared in passing. It must never run out.
    opener: O,
    /// How many hops a step counts as if it takes such a use.
    detour: u64,
    walks: Walks,
}

impl<'t, O: Fn(Cell) -> Option<usize>> Navigator<'t, O> {
    pub fn new(task: &'t Task, start: Cell, opener: O, detour: u64) -> Self {
        let (traveller, inventory) = (Traveller::new(task, start, 0), Inventory::new(task, start));
        Self { traveller, inventory, opener, detour, walks: Walks::default() }
    }

    /// The walk from any of some cells to the nearest that `fate` finds: its start, and its hops.
    pub fn find_from(
        &mut self,
        meter: &mut Meter,
        starts: &[Cell],
        fate: impl Fn(&Inventory, Cell) -> Fate,
    ) -> Result<Option<(Cell, Vec<Hop>)>, Stop> {
        let Self { traveller, inventory, opener, detour, walks } = self;
        let (grid, held) = (&traveller.task.grid, inventory.items());
        // A cell that was blocked at the start as it would be stood on, and the hops to enter it.
        let opened = |cell: Cell| match traveller.look(cell) {
            cleared if cleared.terrain.walkable => Some((cleared, 1)),
            _ => Some((grid.node_after(cell, Some(opener(cell)?)), *detour)),
        };
        let underfoot = |node: Node<'t>| match node.terrain.walkable {
            true => Some((node, 1)),
            false => opened(node.cell),
        };
        let extend = |edge: &Edge<'t>, so_far: Weight| {
            let (edge, hops) = match *edge {
                Edge::Step(step) if !(step.near.terrain.walkable && step.far.terrain.walkable) => {
                    let ((near, _), (far, hops)) = (underfoot(step.near)?, underfoot(step.far)?);
                    (Edge::Step(Step { near, ..step }.ending_on(far)?), hops)
                }
                Edge::Step(_) | Edge::Board { .. } => (*edge, 1),
                Edge::Land(_) => (*edge, 0),
            };
            (edge.needs() & !held == 0).then(|| so_far + Weight::whole(hops))
        };

        walks.reset(meter, grid, Sense::Traced)?;
        for &start in starts {
            walks.add_source(meter, grid, start, Weight::ZERO)?;
        }
        let found = walks.find(meter, grid, extend, |cell, _| fate(inventory, cell))?;
        let Some((mut cell, _)) = found else { return Ok(None) };
        let mut hops = Vec::new();
        while let Some((hop, from)) = walks.last_hop(grid, cell) {
            hops.push(hop);
            cell = from;
        }
        hops.reverse();
        Ok(Some((cell, hops)))
    }

    /// The hops of the same from where it stands.
    pub fn find(
        &mut self,
        meter: &mut Meter,
        fate: impl Fn(&Inventory, Cell) -> Fate,
    ) -> Result<Option<Vec<Hop>>, Stop> {
        Ok(self.find_from(meter, &[self.traveller.here()], fate)?.map(|(_, hops)| hops))
    }

    /// Makes some hops, and picks up what lies on the way. Returns whether it could.
    pub fn follow(&mut self, hops: impl IntoIterator<Item = Hop>) -> bool {
        hops.into_iter().all(|hop| {
            let has_arrived = self.traveller.hop(hop, (self.opener)(hop.to)).is_some();
            self.inventory.pick_up(self.traveller.here());
            has_arrived
        })
    }

    /// Goes to the nearest end, over cells that it may pass. Returns whether it could.
    pub fn walk(
        &mut self,
        meter: &mut Meter,
        may_pass: impl Fn(Cell) -> bool,
        is_end: impl Fn(&Inventory, Cell) -> bool,
    ) -> Result<bool, Stop> {
        let fate = |inventory: &Inventory, cell| Fate::of(is_end(inventory, cell), may_pass(cell));
        Ok(self.find(meter, fate)?.is_some_and(|hops| self.follow(hops)))
    }

    /// The same, but it fetches items until the way is open and it can use `tool` there.
    pub fn fetch_and_walk(
        &mut self,
        meter: &mut Meter,
        tool: Option<usize>,
        may_pass: impl Fn(Cell) -> bool,
        is_end: impl Fn(Cell) -> bool,
    ) -> Result<bool, Stop> {
        let tools = &self.traveller.task.grid.tools;
        loop {
            // Each round takes an item off the map, so they come to an end.
            let lacking = tool.filter(|&tool| !self.inventory.can_use(tool));
            let is_wanted = |inventory: &Inventory, cell| match lacking {
                Some(tool) => {
                    inventory.item_at(cell).is_some_and(|item| Some(item) == tools[tool].spends)
                }
                None => is_end(cell),
            };
            if self.walk(meter, &may_pass, is_wanted)? {
                if lacking.is_none() {
                    return Ok(true);
                }
            } else if !self
                .walk(meter, &may_pass, |inventory, cell| inventory.item_at(cell).is_some())?
            {
                return Ok(false);
            }
        }
    }
}
