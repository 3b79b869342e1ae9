//! A cell in JSON: `[x, y]`, or in a world with floors `[x, y, floor]`.

use inroad::{Cell, World};
use serde::{Serialize, Serializer};

/// A cell, counted on its floor, and that floor's position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point(pub Cell, pub Option<usize>);

impl Point {
    pub fn new(world: &World, cell: Cell) -> Self {
        Self::beside(world, cell, cell)
    }

    /// A cell as it is counted on the floor of another.
    pub fn beside(world: &World, other: Cell, cell: Cell) -> Self {
        if world.floors().is_empty() {
            return Self(cell, None);
        }
        let (floor, on_floor) = world.locate(other);
        Self(Cell::new(cell.x, cell.y.saturating_sub(other.y - on_floor.y)), Some(floor))
    }

    /// The cell of the map. It may be off it.
    pub fn cell(self, world: &World) -> Cell {
        let top = self.1.unwrap_or(0).saturating_mul(world.floor_height() + 1);
        Cell::new(self.0.x, self.0.y.saturating_add(top.try_into().unwrap_or(i32::MAX)))
    }
}

impl Serialize for Point {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(cell, None) => (cell.x, cell.y).serialize(serializer),
            Self(cell, Some(floor)) => (cell.x, cell.y, floor).serialize(serializer),
        }
    }
}
