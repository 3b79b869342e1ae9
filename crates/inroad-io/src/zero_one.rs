//! Grids whose numbers say only which cells are walls.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::words::{setting, words};

/// What the numbers stand for in a grid of only 0 and 1, which programs write in all three ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ZeroOne {
    /// 0 is a wall, and 1 is floor.
    WallFloor,
    /// 0 is floor, and 1 is a wall.
    FloorWall,
    /// Both are times, as in any other grid of numbers.
    Times,
}

impl ZeroOne {
    /// Every value.
    pub const ALL: &'static [Self] = &[Self::WallFloor, Self::FloorWall, Self::Times];

    /// Its spelling in flags and files, which [`str::parse`] reads back.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WallFloor => "wall,floor",
            Self::FloorWall => "floor,wall",
            Self::Times => "times",
        }
    }

    /// The error for a map that needs this setting.
    pub(crate) fn missing() -> Error {
        Error::new("the map holds only 0 and 1, and either may be the walls")
            .with_hint(words![
                "give ",
                setting("zero_one", "floor,wall"),
                " if 1 is a wall, ",
                setting("zero_one", "wall,floor"),
                " if 0 is, or ",
                setting("zero_one", "times"),
                " if both are times"
            ])
            .with_choices("zero_one", &[Self::WallFloor, Self::FloorWall, Self::Times])
    }
}

impl fmt::Display for ZeroOne {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for ZeroOne {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::choose("meaning of 0 and 1", text, Self::ALL, Self::name)
    }
}

/// What a grid's numbers stand for where no rule selects them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    /// Times, unless the grid looks like a mask.
    Unstated,
    Times,
    Mask {
        floor: f64,
        wall: f64,
    },
}

impl From<ZeroOne> for Meaning {
    fn from(zero_one: ZeroOne) -> Self {
        match zero_one {
            ZeroOne::WallFloor => Self::Mask { floor: 1.0, wall: 0.0 },
            ZeroOne::FloorWall => Self::Mask { floor: 0.0, wall: 1.0 },
            ZeroOne::Times => Self::Times,
        }
    }
}
