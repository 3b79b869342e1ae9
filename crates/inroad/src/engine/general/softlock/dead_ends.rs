//! The quick proofs that the goal is out of reach from a state.

use rustc_hash::FxHashMap;

use crate::engine::general::actions::{Actions, State};
use crate::engine::general::outlook::Outlook;
use crate::engine::general::overview::{Overview, Purpose, Sites};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::state::TravellerState;

pub(super) struct DeadEnds<'s> {
    overview: Option<Overview<'s>>,
    /// An outlook takes a flood of the map, so it is tested only for what is new.
    tested: FxHashMap<Trial, ()>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Trial {
    /// With how many blocks it has, and how many it could bring to plates.
    Traveller(TravellerState, [u32; 2]),
    /// A block that can be pushed no farther, with the cell of whoever pushed it and the blocks beside it.
    Wedged { block: Cell, pusher: Cell, neighbours: usize },
}

impl<'s> DeadEnds<'s> {
    pub fn new(sites: Option<&'s Sites>) -> Self {
        let overview = sites.map(|sites| Overview::new(sites, Purpose::Time));
        Self { overview, tested: FxHashMap::default() }
    }

    /// If this is false, the state may be one all the same.
    pub fn contains(
        &mut self,
        meter: &mut Meter,
        actions: &mut Actions,
        state: &State,
    ) -> Result<bool, Stop> {
        if state.is_clearing() {
            return Ok(false);
        }
        if actions.blocks.pushes_left(state.blocks).is_none() {
            return Ok(true);
        }
        if let Some(overview) = &mut self.overview
            && overview.ahead(meter, actions, state)?.is_none()
        {
            return Ok(true);
        }
        if !state.is_free() || !self.is_new(meter, actions, state)? {
            return Ok(false);
        }
        meter.scoped(|meter| {
            let now = (state.traveller, state.blocks);
            Ok(!Outlook::new(meter, actions, now, &[state.position])?.may_finish())
        })
    }

    fn is_new(
        &mut self,
        meter: &mut Meter,
        actions: &Actions,
        state: &State,
    ) -> Result<bool, Stop> {
        let (grid, blocks, pusher) = (&actions.task.grid, &actions.blocks, state.position);
        let mut traveller = state.traveller;
        if actions.policy.merges {
            traveller.changes = 0;
        }
        let live =
            [blocks.cells(state.blocks).len() as u32, blocks.may_press(state.blocks, |_| true)];
        let holds = |cell| blocks.holds(state.blocks, cell);
        let wedged = grid.push_bearings().filter_map(|bearing| {
            let block = Some(grid.beyond(pusher, bearing)).filter(|&cell| holds(cell))?;
            let ahead = actions.states.node(state.traveller, grid.beyond(block, bearing));
            let neighbours = grid.neighbours(block).filter(|&(_, cell)| holds(cell)).count();
            (!grid.takes_block(ahead) || holds(ahead.cell)).then_some(Trial::Wedged {
                block,
                pusher,
                neighbours,
            })
        });
        let mut is_new = false;
        for trial in wedged.chain([Trial::Traveller(traveller, live)]) {
            meter.reserve_entry(&mut self.tested)?;
            is_new |= self.tested.insert(trial, ()).is_none();
        }
        Ok(is_new)
    }
}
