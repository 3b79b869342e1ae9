//! The directions that a traveller may face.

use super::{Error, ErrorKind, Heading, Hexagons, Moves, World, named_enum};

named_enum! {
    /// A direction to face. North is up.
    pub enum Compass("facing") {
        /// Up.
        North = "north",
        /// Up and right.
        Northeast = "northeast",
        /// Right.
        East = "east",
        /// Down and right.
        Southeast = "southeast",
        /// Down.
        South = "south",
        /// Down and left.
        Southwest = "southwest",
        /// Left.
        West = "west",
        /// Up and left.
        Northwest = "northwest",
    }
}

impl Compass {
    /// It must be the direction of some step.
    pub(super) fn validate(self, world: &World) -> Result<(), Error> {
        let bearings = world.bearings();
        if bearings.contains(&self.bearing()) {
            return Ok(());
        }
        let names: Vec<_> =
            bearings.iter().map(|bearing| format!("{:?}", bearing.name())).collect();
        let message = format!(
            "no step goes {self} with {:?} `moves`: use one of {}",
            world.rules().moves().name(),
            names.join(", ")
        );
        Err(Error::query(ErrorKind::Invalid, "facing", message))
    }

    pub(crate) const fn bearing(self) -> Heading {
        match self {
            Self::North => Heading::North,
            Self::Northeast => Heading::NorthEast,
            Self::East => Heading::East,
            Self::Southeast => Heading::SouthEast,
            Self::South => Heading::South,
            Self::Southwest => Heading::SouthWest,
            Self::West => Heading::West,
            Self::Northwest => Heading::NorthWest,
        }
    }
}

impl World {
    /// The directions of its steps on the ground, clockwise. A turn by one *notch* leads to the next.
    #[inline]
    pub(crate) fn bearings(&self) -> &'static [Heading] {
        use Heading::*;
        match Hexagons::of(self) {
            Some(hexagons) => hexagons.bearings(),
            None if self.rules().moves() == Moves::Four => &Heading::SIDES,
            None => &[East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast],
        }
    }
}
