//! What one move takes.

use super::fault::{Fault, require};
use super::map_state::MapState;
use super::sight::Sight;
use crate::model::{Cell, Moves, StepTime, Walk};

/// The time of a move between two cells, each given with its own time, unless it is too steep.
pub(super) fn move_time(
    map: &MapState,
    (from, left): (Cell, f64),
    (to, entered): (Cell, f64),
) -> Result<f64, Fault> {
    let (sight, rules) = (map.sight, map.world.rules());
    let time = match (sight.crossed(from, to), rules.step_time()) {
        (Some([a, b]), _) => (left + entered + map.walkable(a)?.1 + map.walkable(b)?.1) / 4.0,
        (None, StepTime::Entered) => entered,
        (None, StepTime::Mean) => (left + entered) / 2.0,
    };
    let (length, climb) = (length(sight, from, to), climb(sight, from, to));
    let slope = climb / length;
    if let Some(most) = rules.max_slope() {
        require!(
            climb.abs() <= most * length,
            TooSteep,
            to,
            "the slope from {from} to {to} is {slope}, and `max_slope` is {most}",
            from = map.world.label(from),
            to = map.world.label(to)
        );
    }
    Ok(match rules.walk() {
        None => time * length,
        Some(Walk::Naismith) if climb >= 0.0 => (time + 0.72) * length + 6.0 * climb,
        Some(Walk::Naismith) if slope >= -0.2125 => (time + 0.72) * length + 1.9998 * climb,
        Some(Walk::Naismith) => (time + 0.72) * length - 1.9998 * climb,
        Some(Walk::Tobler) => time * length * 0.6 * (3.5 * (slope + 0.05).abs()).min(600.0).exp(),
    })
}

fn length(sight: &Sight, from: Cell, to: Cell) -> f64 {
    let ((east, south), (width, height)) =
        (sight.offset(from, to), sight.world.rules().cell_size());
    let on_globe = sight.world.globe().and_then(|globe| globe.length(from.y as usize, east, south));
    on_globe.unwrap_or_else(|| match sight.moves {
        Moves::Eight | Moves::Hex => width,
        // A slope that is just at its limit must be so on every system.
        Moves::Four | Moves::Octile | Moves::Sixteen => {
            libm::hypot(f64::from(east) * width, f64::from(south) * height)
        }
    })
}

/// The height that a move gains. From a blocked start that has none, it is level.
fn climb(sight: &Sight, from: Cell, to: Cell) -> f64 {
    let height = |cell| Some(sight.world.elevation()?[sight.world.index(cell)?]);
    match (height(from), height(to)) {
        (Some(from), Some(to)) if !from.is_nan() => to - from,
        _ => 0.0,
    }
}
