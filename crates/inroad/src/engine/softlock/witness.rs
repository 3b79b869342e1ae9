//! Makes a path through the states into a plan, by filling in the walks.

use super::transitions::{Game, State, Transition};
use crate::graph::{Blast, Fate, Hop, Placement};
use crate::model::{Cell, Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Inventory, Navigator};

/// There is none if a use was to be wasted on a cell that had to be cleared on the way.
pub(super) fn write(
    meter: &mut Meter,
    game: &Game,
    path: &[(State, Transition)],
) -> Result<Option<Plan>, Stop> {
    let Some(&(_, Transition::Start(start))) = path.first() else { return Ok(None) };
    let navigator = Navigator::new(game.task, start, |cell| game.openers.of(cell), 1);
    let mut writer = Writer { game, navigator };
    meter.scoped(|meter| {
        for (&(before, _), &(after, transition)) in path.iter().zip(&path[1..]) {
            let is_done = match transition {
                // Items are fetched only when a use needs them, which keeps the plan short.
                Transition::Start(_) | Transition::Settle => true,
                Transition::Wait => writer.navigator.traveller.wait(1).is_some(),
                Transition::Hop(hop) => writer.cross(meter, before, hop, after)?,
                Transition::Use(number) => writer.use_tool(meter, game.placements.get(number))?,
            };
            if !is_done {
                return Ok(None);
            }
        }
        Ok(Some(writer.navigator.traveller.finish()))
    })
}

struct Writer<'g, O> {
    game: &'g Game<'g>,
    navigator: Navigator<'g, O>,
}

impl<'g, O: Fn(Cell) -> Option<usize>> Writer<'g, O> {
    /// Goes from the room of one state to that of the next, and arrives at its tick.
    fn cross(&mut self, meter: &mut Meter, from: State, hop: Hop, to: State) -> Result<bool, Stop> {
        if from.tick.is_some() {
            return Ok(self.navigator.follow([hop]));
        }
        let (rooms, may_pass) = (self.game.rooms, self.free_range());
        let fate = |_: &Inventory, cell| Fate::of(rooms.of(cell) == to.room, may_pass(cell));
        let Some(mut hops) = self.navigator.find(meter, fate)? else { return Ok(false) };
        let Some(last) = hops.pop() else { return Ok(false) };
        Ok(self.navigator.follow(hops)
            && to.tick.is_none_or(|tick| self.wait_to_arrive(last, tick.into()).is_some())
            && self.navigator.follow([last]))
    }

    /// Waits until a hop would arrive at a tick of the cycle.
    fn wait_to_arrive(&mut self, hop: Hop, tick: u64) -> Option<()> {
        let (cycle, traveller) = (self.game.cycle, &mut self.navigator.traveller);
        traveller.wait((tick + cycle - traveller.arrival(hop)? % cycle) % cycle)
    }

    /// Walks to where a use can be made, by way of the items that it takes, and makes it.
    fn use_tool(&mut self, meter: &mut Meter, placement: Placement) -> Result<bool, Stop> {
        let (grid, Placement { tool, at, aim }) = (&self.game.task.grid, placement);
        let mut blast = Blast::default();
        blast.spread(grid, tool, at, aim);
        // The blast is the same from whichever of its cells it is aimed at.
        let aim_from =
            |cell| grid.neighbours(cell).map(|(_, next)| next).find(|&next| blast.contains(next));
        let may_pass = self.free_range();
        let is_stance = |cell| may_pass(cell) && aim_from(cell).is_some();
        if !self.navigator.fetch_and_walk(meter, Some(tool), &may_pass, is_stance)? {
            return Ok(false);
        }
        let Navigator { traveller, inventory, .. } = &mut self.navigator;
        inventory.pay_for(tool);
        Ok(traveller.use_tool(tool, at, aim_from(traveller.here()).unwrap_or(aim)).is_some())
    }

    /// The cells that a walk from here may pass: those of the room, unless it can be taken back.
    fn free_range(&self) -> impl Fn(Cell) -> bool + use<'g, O> {
        let rooms = self.game.rooms;
        let home = rooms.of(self.navigator.traveller.here());
        let is_reversible = rooms.traits(home).is_reversible;
        move |cell| is_reversible || rooms.of(cell) == home
    }
}
