//! The transitions in which a tool is used.

use super::{Actions, Mode, Moment, State};
use crate::engine::general::locks::opens_tool;
use crate::model::{Cell, Heading, Stop, Use};
use crate::platform::ones;
use crate::runtime::Meter;

impl Actions<'_> {
    /// Adds the uses that clear the first blocked cell of the position that lies one way.
    pub(super) fn clear_way(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        to: Cell,
        bearing: Heading,
    ) -> Result<(), Stop> {
        let (grid, traveller) = (self.grid, now.state.traveller);
        let is_blocked = |&cell: &Cell| !self.states.node(traveller, cell).terrain.walkable;
        let can_aim = !(grid.body.is_large() && bearing.is_diagonal());
        if let Some(aim) = grid.body.covered(to).find(is_blocked).filter(|_| can_aim) {
            for tool in ones((grid.terrain(aim).tools & self.policy.on_demand).into()) {
                self.use_tool(meter, now, tool, (bearing, aim), Mode::Clearing)?;
            }
        }
        Ok(())
    }

    /// Adds the uses that cannot be put off.
    pub(super) fn use_anywhere(&mut self, meter: &mut Meter, now: &Moment) -> Result<(), Stop> {
        let tools = self.policy.anywhere | self.policy.on_corners;
        let tools = tools & self.states.usable_tools(now.state.traveller);
        if tools == 0 {
            return Ok(());
        }
        let mut aims = std::mem::take(&mut self.aims);
        self.grid.list_aims(now.state.position, &mut aims);
        for tool in ones(tools.into()) {
            let is_wide = self.grid.tools[tool].is_wide();
            for &(bearing, aim) in &aims {
                let terrain = self.grid.terrain(aim);
                if terrain.changed_by(tool) || is_wide && terrain.carries(tool) {
                    self.use_tool(meter, now, tool, (bearing, aim), Mode::Free)?;
                }
            }
        }
        self.aims = aims;
        meter.tick(self.aims.len() as u64)
    }

    /// Adds each use of a tool with one aim, which leaves the traveller in a mode.
    fn use_tool(
        &mut self,
        meter: &mut Meter,
        now: &Moment,
        tool: usize,
        (bearing, aim): (Heading, Cell),
        mode: Mode,
    ) -> Result<(), Stop> {
        let (grid, compiled, traveller) = (self.grid, &self.grid.tools[tool], now.state.traveller);
        let cost = compiled.cost().delayed(self.turns.toward(now.state.facing, bearing));
        if self.states.usable_tools(traveller) >> tool & 1 == 0
            || !opens_tool(grid, tool, |item| self.count(&now.state, item))
            || !now.can_stay(cost.time)
        {
            return Ok(());
        }
        let needs_corner = mode == Mode::Free && self.policy.anywhere >> tool & 1 == 0;
        let is_corner = |&index: &u32| grid.is_corner(grid.cell_at(index as usize));
        for (at, indices) in self.effects.of(meter, grid, tool, aim)?.iter() {
            meter.tick(4)?;
            if self.states.changes_any(traveller, indices)
                && (!needs_corner || indices.iter().any(is_corner))
            {
                let traveller = self.states.after_use(meter, traveller, tool, indices)?;
                let state = State { traveller, facing: Some(bearing), mode, ..now.state };
                self.add(meter, now, Use::new(compiled.id, *at, aim).into(), cost, state)?;
            }
        }
        Ok(())
    }
}
