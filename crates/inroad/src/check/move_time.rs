//! What one move takes.

use super::sight::Sight;
use crate::model::{Cell, Moves, StepTime};

/// The time of a move between two neighbours, each given with its own time.
pub(super) fn move_time(
    sight: &Sight,
    (from, left): (Cell, f64),
    (to, entered): (Cell, f64),
) -> f64 {
    let rules = sight.world.rules();
    let (width, height) = rules.cell_size();
    let length = match (from.x != to.x, from.y != to.y, sight.moves) {
        (true, true, Moves::Octile) => width.hypot(height),
        (true, true, Moves::Four | Moves::Eight | Moves::Hex) | (true, false, _) => width,
        (false, ..) => height,
    };
    match rules.step_time() {
        StepTime::Entered => entered * length,
        StepTime::Mean => (left + entered) / 2.0 * length,
    }
}
