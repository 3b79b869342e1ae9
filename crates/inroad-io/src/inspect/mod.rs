//! What a map file holds, and rules to start from.

use std::fmt;
use std::path::Path;

use inroad::Cell;

use crate::{Error, Format, Reader, input};

/// What a map file holds.
///
/// It displays as a rules file with the findings as comments on top.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Inspection {
    /// The format of the map.
    pub format: Format,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The things that rules can refer to.
    pub findings: Vec<Finding>,
    /// The text of a rules file for this map, with a guess at its terrains and a query.
    pub rules: String,
}

/// Something in a map file that rules can refer to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The key that refers to it, such as `"tiles"`, `"layers"` or `"colors"`.
    pub key: &'static str,
    /// Its name, number or colour.
    pub name: String,
    /// How often it occurs.
    pub count: usize,
    /// Where it first occurs.
    pub first: Option<Cell>,
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules)
    }
}

impl Reader {
    /// Finds out what a map file holds.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), except that the rules need not cover the map.
    pub fn inspect(&self, path: impl AsRef<Path>) -> Result<Inspection, Error> {
        self.inspect_bytes(&path, &input::load(path.as_ref())?)
    }

    /// Like [`inspect`](Self::inspect), for a file that is in memory.
    ///
    /// # Errors
    ///
    /// As for [`inspect`](Self::inspect).
    pub fn inspect_bytes(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Inspection, Error> {
        self.open(name.as_ref(), bytes, |_| Err(Error::new("maps cannot be inspected yet")))
    }
}
