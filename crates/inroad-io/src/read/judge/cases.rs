//! The cases of one input, read one at a time.

use std::fmt;
use std::io::Read;
use std::path::PathBuf;

use super::contest::Contest;
use super::tokens::Tokens;
use super::{abc213e, boj9376, boj16137};
use crate::{Error, Scenario};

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
