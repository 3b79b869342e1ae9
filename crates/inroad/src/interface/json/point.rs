//! A cell in JSON: `[x, y]`, or in a world with floors `[x, y, floor]`.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::{Cell, Cost, World};

/// A cell, counted on its floor, and that floor's position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point(pub Cell, pub Option<usize>);

impl Point {
    /// A cell of the map.
    #[inline]
    pub fn new(world: &World, cell: Cell) -> Self {
        Self::beside(world, cell, cell)
    }

    /// A cell as it is counted on the floor of another.
    #[inline]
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

    /// Its two or three numbers.
    #[inline]
    pub fn coordinates(self) -> impl Iterator<Item = i32> + Clone {
        [self.0.x, self.0.y].into_iter().chain(self.1.map(|floor| floor as i32))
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

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a cell, as [x, y]")]
        struct Numbers(Whole<i32>, Whole<i32>, #[serde(default)] Option<Whole<usize>>);
        let Numbers(Whole(x), Whole(y), floor) = Numbers::deserialize(deserializer)?;
        Ok(Self(Cell::new(x, y), floor.map(|Whole(floor)| floor)))
    }
}

/// A whole number, which languages without integers may write as `3.0`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "Cost", bound = "T: TryFrom<i128>")]
pub struct Whole<T>(pub T);

impl<T: TryFrom<i128>> TryFrom<Cost> for Whole<T> {
    type Error = String;

    fn try_from(cost: Cost) -> Result<Self, String> {
        if cost.as_f64().fract() != 0.0 {
            return Err(format!("{cost} is not a whole number"));
        }
        let whole = cost.as_whole().map_or(cost.as_f64() as i128, i128::from);
        T::try_from(whole).map(Self).map_err(|_| format!("{cost} is out of range"))
    }
}
