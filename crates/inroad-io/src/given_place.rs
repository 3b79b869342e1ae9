//! Places that a caller gives, in a flag or a keyword.

use inroad::query_keys::Value;
use inroad::{Cell, Place, World};

/// A cell of `place` that names no floor, in a world that has several. Only files may leave the
/// floor out, since stored ones count their rows through all floors.
pub fn floorless(world: &World, place: &Place) -> Option<Cell> {
    let mut pending = Vec::from_iter((world.floors().len() > 1).then_some(place));
    while let Some(place) = pending.pop() {
        match place {
            Place::Cell(cell) => return Some(*cell),
            Place::Any(parts) => pending.extend(parts.iter().rev()),
            _ => {}
        }
    }
    None
}

/// Like [`floorless`], for all the places in the value of a query's key.
pub fn floorless_in(world: &World, value: Value<'_>) -> Option<Cell> {
    match value {
        Value::Place(place) | Value::OptionalPlace(Some(place)) => floorless(world, place),
        Value::Stops(stops) => stops.iter().find_map(|stop| floorless(world, stop)),
        Value::Sources(sources) => sources.iter().find_map(|(place, _)| floorless(world, place)),
        _ => None,
    }
}

/// What to say of such a cell.
pub fn needs_floor(world: &World, cell: Cell) -> String {
    format!("{cell} names no floor, and the floors are {}", world.floors().join(", "))
}
