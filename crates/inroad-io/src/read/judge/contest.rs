//! The contests, and what each asks.

use std::fmt;
use std::str::FromStr;

use inroad::{Measure, Question};

use crate::{Error, Scenario};

/// A contest problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contest {
    /// Baekjoon 9376, Jailbreak: the fewest doors that free the prisoners.
    Boj9376,
    /// Baekjoon 16137: the earliest arrival over periodic crossings, with one more to build.
    Boj16137,
    /// AtCoder ABC213 E: the fewest 2×2 punches from corner to corner.
    Abc213e,
}

impl Contest {
    /// Every value.
    pub const ALL: &'static [Self] = &[Self::Boj9376, Self::Boj16137, Self::Abc213e];

    /// Its spelling on the command line, which [`str::parse`] reads back.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Boj9376 => "boj9376",
            Self::Boj16137 => "boj16137",
            Self::Abc213e => "abc213e",
        }
    }

    /// What to ask of each case.
    pub const fn question(self) -> Question {
        match self {
            Self::Boj9376 => Question::Connect,
            Self::Boj16137 | Self::Abc213e => Question::Route,
        }
    }

    /// The measure of the answer that the contest wants.
    pub const fn measure(self) -> Measure {
        match self {
            Self::Boj16137 => Measure::Time,
            Self::Boj9376 | Self::Abc213e => Measure::Effort,
        }
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Contest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::choose("contest", text, Self::ALL, Self::name)
    }
}

/// From the top left to the bottom right, by the contest's measure.
pub(super) fn corner_to_corner(world: inroad::World, contest: Contest) -> Scenario {
    let goal = (world.width() as i32 - 1, world.height() as i32 - 1);
    Scenario::new(world, inroad::Query::new().start((0, 0)).goal(goal).minimize(contest.measure()))
}
