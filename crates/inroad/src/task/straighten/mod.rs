//! Picks, among plans that are as good, one that a person would walk: the shortest line on the
//! ground, and then the fewest turns. It serves every engine that does not do so itself.
//!
//! Cutting [`corners`] takes time about linear in the plan, and so do the [`windows`] that follow on
//! uniform ground. A [`search`] for the best walks between the [`events`] of the plan costs as much
//! as a plain A*, so it runs only where that is little, or where an engine's order allows detours.

mod corners;
mod events;
mod ground;
mod search;
mod windows;

use super::{Features, Task, features};
use crate::graph::{MoveKinds, Weight};
use crate::model::{Moves, Plan};
use crate::runtime::Meter;

const MOVES: MoveKinds = MoveKinds { four: true, eight: true, octile: true, hex: true };
/// On a map of up to so many cells, every plan is searched.
const SMALL_MAP: usize = 256;
/// So is a plan of up to so many moves, unless it is sure to be the shortest.
const SHORT_PLAN: usize = 48;

/// The memory that is kept between plans.
#[derive(Debug, Default)]
pub(crate) struct WalkSearch {
    labels: search::Labels,
    windows: windows::Windows,
}

/// What is known of a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quality {
    Valid,
    Best,
    /// It is best, and no walk that is as short has fewer turns.
    Straight,
}

/// A plan that takes no more effort and no more time, and is no longer or more winding where it ties.
pub(super) fn straighten(
    (search, meter): (&mut WalkSearch, &mut Meter),
    task: &Task,
    mut plan: Plan,
    quality: Quality,
) -> Plan {
    let grid = &task.grid;
    let has_free_steps = grid.least_time == Weight::ZERO;
    let is_known =
        MOVES.has(grid.moves) && !task.features().has_any(Features::MODAL.and(Features::OVERLAND));
    if !is_known || quality == Quality::Straight && !has_free_steps {
        return plan;
    }
    let featureless = task.only_length_matters()
        && !task.features().has_any(features! { CornerCutting, Ring })
        && !grid.view.moves_ids();
    let fastest = quality >= Quality::Best && !task.order.ignores_time() && !has_free_steps;
    let takes_longer_to_swerve = match grid.moves {
        Moves::Four | Moves::Octile | Moves::Sixteen => true,
        Moves::Eight | Moves::Hex => false,
    };
    let taut = fastest && featureless && takes_longer_to_swerve;
    if taut && task.query.smooth {
        // It will be walked again along its line.
        return plan;
    }
    // These two passes draw lines over squares.
    if grid.hexagons.is_none() {
        plan = corners::cut(task, plan, corners::Ground { featureless, best: fastest, taut });
        if featureless {
            plan = search.windows.straighten(grid, plan);
        }
    }

    let is_small = grid.world.terrain_ids().len() <= SMALL_MAP;
    let is_short = || !taut && plan.actions().nth(SHORT_PLAN).is_none();
    let in_full = has_free_steps || task.has_errands() || is_small || is_short();
    if in_full || !takes_longer_to_swerve {
        // A limit that is met here costs only the looks of the plan.
        let keeps_uses = !in_full && plan.effort() > 0;
        return events::rewalk(&mut search.labels, meter, task, &plan, keeps_uses).unwrap_or(plan);
    }
    plan
}
