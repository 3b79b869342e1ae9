//! The directions in which a one-way terrain may be left or entered.

use std::fmt;

use super::named_enum;

named_enum! {
    /// The direction of a step across one side of a cell. North is up.
    pub enum Side("exits") {
        /// Up.
        North = "north",
        /// Right.
        East = "east",
        /// Down.
        South = "south",
        /// Left.
        West = "west",
    }
}

impl Side {
    /// The directions of a step by so many columns and rows: two, if it is diagonal.
    pub(crate) fn of_step(dx: i32, dy: i32) -> impl Iterator<Item = Self> {
        [(dy < 0, Self::North), (dx > 0, Self::East), (dy > 0, Self::South), (dx < 0, Self::West)]
            .into_iter()
            .filter_map(|(goes, side)| goes.then_some(side))
    }
}

/// A set of directions. The default has all four.
///
/// ```
/// use inroad::{Side, Terrain};
///
/// let ledge = Terrain::new("ledge").entries([Side::South]);
/// assert!(ledge.entries.contains(Side::South) && ledge.entries.iter().count() == 1);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    /// North, east, south and west.
    pub const ALL: Self = Self(0b1111);

    /// Whether it has this direction.
    pub const fn contains(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// Its directions, clockwise from north.
    pub fn iter(self) -> impl Iterator<Item = Side> {
        Side::ALL.iter().copied().filter(move |&side| self.contains(side))
    }
}

impl Default for Sides {
    fn default() -> Self {
        Self::ALL
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | 1 << side as u8))
    }
}

impl fmt::Debug for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
