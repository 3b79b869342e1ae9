//! Picks, among plans that are as good, one that a person would walk. It serves every engine.
//!
//! Cutting [`corners`] takes time about linear in the plan, and is always done. A [`search`] for
//! the fewest moves and turns between the [`events`] of the plan costs as much as a plain A*, so it
//! runs only where that is little, or where the engine's own order says nothing about moves.

mod corners;
mod events;
mod search;

use super::{Task, features};
use crate::graph::{MoveKinds, Weight};
use crate::model::{Moves, Plan};
use crate::runtime::Meter;
pub(crate) use search::WalkSearch;

const MOVES: MoveKinds = MoveKinds { four: true, eight: true, octile: true };
/// On a map of up to so many cells, every plan is searched.
const SMALL_MAP: usize = 256;
/// So is a plan of up to so many moves, unless it is sure to have the fewest.
const SHORT_PLAN: usize = 48;

/// What is known of a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quality {
    Valid,
    Best,
    /// It is best, no corner of it can be cut, and it turns once at most if it can.
    Straight,
}

/// A plan that takes no more effort and no more time, and no more moves or turns where it ties.
pub(super) fn straighten(
    (search, meter): (&mut WalkSearch, &mut Meter),
    task: &Task,
    plan: Plan,
    quality: Quality,
) -> Plan {
    let grid = &task.grid;
    if !MOVES.has(grid.moves) {
        return plan;
    }
    let has_free_steps = grid.least_time == Weight::ZERO;
    let featureless = task.only_length_matters()
        && !task.features().has_any(features! { CornerCutting, Ring })
        && !grid.view.moves_ids();
    let fastest = quality >= Quality::Best && !task.order.ignores_time() && !has_free_steps;
    let takes_longer_to_swerve = match grid.moves {
        Moves::Four | Moves::Octile => true,
        Moves::Eight => false,
    };
    let taut = fastest && featureless && takes_longer_to_swerve;
    let ground = corners::Ground { featureless, taut };
    let plan = if quality == Quality::Straight { plan } else { corners::cut(task, plan, ground) };

    let is_small = grid.world.terrain_ids().len() <= SMALL_MAP;
    let is_short = || !taut && plan.actions().nth(SHORT_PLAN).is_none();
    if has_free_steps || task.has_errands() || is_small || is_short() {
        // A limit that is met here costs only the looks of the plan.
        return events::rewalk(search, meter, task, &plan).unwrap_or(plan);
    }
    plan
}
