//! Which states are *novel*, as in width-based planning: they are the first to bring some fact to a
//! position. Few are, and yet those few lead to most of a level. So a search for any plan takes them first.

use rustc_hash::FxHashMap;

use super::actions::{Actions, State};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// It takes a walk this far from a block to get to its other sides.
const NEAR: u32 = 2;

/// A search gives each state a *phase*, and only states of one phase are compared.
#[derive(Debug, Default)]
pub(super) struct Novelty {
    travellers: FxHashMap<(u64, Cell), Seen>,
    /// With the cell of a block that was near.
    blocks: FxHashMap<(u64, Cell, Cell), ()>,
}

/// What has been so at one position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Seen {
    /// A bit for each item that was held, and for each that was not.
    held: u64,
    lacked: u64,
    most_done: u32,
}

impl Novelty {
    /// Notes the facts of a state, and returns whether any is new.
    pub fn add(
        &mut self,
        meter: &mut Meter,
        actions: &Actions,
        (phase, state): (u64, &State),
    ) -> Result<bool, Stop> {
        let (items, position) = (actions.states.stock(state.traveller).items(), state.position);
        meter.tick(8)?;
        meter.reserve_entry(&mut self.travellers)?;
        let seen = self.travellers.entry((phase, position)).or_default();
        let now = Seen {
            held: seen.held | items,
            lacked: seen.lacked | !items,
            most_done: seen.most_done.max(actions.errands_done(state)),
        };
        // A slide or a use must be seen through.
        let mut is_novel = std::mem::replace(seen, now) != now || !state.is_free();
        for &block in actions.blocks.cells(state.blocks) {
            if block.x.abs_diff(position.x) + block.y.abs_diff(position.y) <= NEAR {
                meter.reserve_entry(&mut self.blocks)?;
                is_novel |= self.blocks.insert((phase, position, block), ()).is_none();
            }
        }
        Ok(is_novel)
    }
}
