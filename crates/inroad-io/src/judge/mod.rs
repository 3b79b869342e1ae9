//! The input formats of three programming contests. Each case becomes a world and a query.
//!
//! ```
//! use inroad_io::judge::{Cases, Contest};
//!
//! let input = "2 4\n.##.\n.##.\n".as_bytes();
//! for case in Cases::new(Contest::Abc213e, "sample.in", input) {
//!     assert_eq!(case?.world.width(), 4);
//! }
//! # Ok::<(), inroad_io::Error>(())
//! ```

mod abc213e;
mod boj16137;
mod boj9376;
mod tokens;

use std::fmt;
use std::io::Read;
use std::path::PathBuf;
use std::str::FromStr;

use inroad::{Measure, Question};

use self::tokens::Tokens;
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

/// The cases of one input, each read when it is asked for, in one byte a cell.
///
/// An error is the last item. Input that goes on after the last case is an error in its place.
pub struct Cases<'a> {
    contest: Contest,
    name: PathBuf,
    tokens: Tokens<'a>,
    crossings_are_cliffs: bool,
    /// How many cases are to come, once the input has been begun.
    left: Option<usize>,
}

impl<'a> Cases<'a> {
    /// Reads from `input`, which needs no buffer of its own. Errors call it `name`.
    pub fn new(contest: Contest, name: impl Into<PathBuf>, input: impl Read + 'a) -> Self {
        let tokens = Tokens::new(Box::new(input));
        Self { contest, name: name.into(), tokens, crossings_are_cliffs: false, left: None }
    }

    /// Sets whether, in [`Contest::Boj16137`], crossings count as cliffs in the test for where a
    /// new one may not be built. By default they do not.
    #[must_use]
    pub fn crossings_are_cliffs(mut self, are_cliffs: bool) -> Self {
        self.crossings_are_cliffs = are_cliffs;
        self
    }

    fn begin(&mut self) -> Result<usize, Error> {
        self.tokens.begin()?;
        match self.contest {
            Contest::Boj9376 => self.tokens.number("the number of cases"),
            Contest::Boj16137 | Contest::Abc213e => Ok(1),
        }
    }

    fn read(&mut self) -> Result<Option<Scenario>, Error> {
        let left = match self.left.replace(0) {
            Some(0) => return Ok(None),
            Some(left) => left,
            None => self.begin()?,
        };
        let tokens = &mut self.tokens;
        let case = match self.contest {
            _ if left == 0 => None,
            Contest::Boj9376 => Some(boj9376::read(tokens)?),
            Contest::Boj16137 => Some(boj16137::read(tokens, self.crossings_are_cliffs)?),
            Contest::Abc213e => Some(abc213e::read(tokens)?),
        };
        if left <= 1 {
            tokens.end()?;
        }
        self.left = Some(left.saturating_sub(1));
        Ok(case)
    }
}

impl Iterator for Cases<'_> {
    type Item = Result<Scenario, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().map_err(|error| error.in_file(&self.name)).transpose()
    }
}

impl fmt::Debug for Cases<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("contest", &self.contest).finish_non_exhaustive()
    }
}

/// From the top left to the bottom right, by the contest's measure.
fn corner_to_corner(world: inroad::World, contest: Contest) -> Scenario {
    let goal = (world.width() as i32 - 1, world.height() as i32 - 1);
    Scenario::new(world, inroad::Query::new().start((0, 0)).goal(goal).minimize(contest.measure()))
}
