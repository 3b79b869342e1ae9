//! What is wrong with a world or a query, and where.

use std::fmt;

use super::Cell;

/// Bad input: the rules, the map or the query cannot be used as they stand.
///
/// A question without an answer is no error; see [`Status`](crate::Status).
///
/// ```
/// let error = inroad::World::from_text("S?G", inroad::Rules::default()).unwrap_err();
/// assert_eq!(error.kind(), inroad::ErrorKind::Unknown);
/// assert_eq!(error.to_string(), "cell (1, 0): no terrain has the symbol '?'");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    origin: Origin,
    message: String,
    /// What people call the cell that is its origin, if that is on a floor.
    label: Option<String>,
}

/// The cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is out of range, or breaks a rule.
    Invalid,
    /// A name or symbol stands for nothing.
    Unknown,
    /// A name or symbol is defined twice.
    Duplicate,
    /// The input is past one of the fixed limits, such as [`MAX_CELLS`](crate::MAX_CELLS).
    TooLarge,
    /// The question is not defined for these rules.
    Refused,
    /// There is not enough memory to hold the input.
    OutOfMemory,
}

impl ErrorKind {
    /// Its spelling in other languages, such as `"too_large"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unknown => "unknown",
            Self::Duplicate => "duplicate",
            Self::TooLarge => "too_large",
            Self::Refused => "refused",
            Self::OutOfMemory => "out_of_memory",
        }
    }
}

/// The part of the input that an [`Error`] is about. Keys are spelt as in a scenario file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The rules as a whole.
    Rules,
    /// A terrain's name, and one of its keys.
    Terrain(String, &'static str),
    /// A tool's name, and one of its keys.
    Tool(String, &'static str),
    /// The map as a whole.
    Map,
    /// One cell of the map.
    Cell(Cell),
    /// A key of the query.
    Query(&'static str),
    /// A link's name, and one of its keys.
    Link(String, &'static str),
    /// A unit's name, and one of its keys.
    Unit(String, &'static str),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, origin: Origin, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, origin, message, label: None }))
    }

    pub(super) fn calling_it(mut self, label: Option<String>) -> Self {
        self.0.label = label;
        self
    }

    pub(crate) fn query(kind: ErrorKind, key: &'static str, message: impl Into<String>) -> Self {
        Self::new(kind, Origin::Query(key), message)
    }

    pub(crate) fn out_of_memory(cells: usize) -> Self {
        let message = format!("there is not enough memory for {cells} cells");
        Self::new(ErrorKind::OutOfMemory, Origin::Map, message)
    }

    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The place, so that a reader of files can point at a line.
    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// The cell at fault, unless it is on a floor. The error's text then names it, with that floor.
    pub fn cell(&self) -> Option<Cell> {
        let (Origin::Cell(cell), None) = (&self.0.origin, &self.0.label) else { return None };
        Some(*cell)
    }

    /// The cause in words, without the place. Each key that it names stands in backticks.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin() {
            Origin::Rules | Origin::Map => {}
            Origin::Terrain(name, key) => write!(f, "terrain {name:?}, `{key}`: ")?,
            Origin::Tool(name, key) => write!(f, "tool {name:?}, `{key}`: ")?,
            Origin::Link(name, key) => write!(f, "link {name:?}, `{key}`: ")?,
            Origin::Unit(name, key) => write!(f, "unit {name:?}, `{key}`: ")?,
            Origin::Cell(cell) => match &self.0.label {
                Some(label) => write!(f, "cell {label}: ")?,
                None => write!(f, "cell {cell}: ")?,
            },
            Origin::Query(key) => write!(f, "`{key}`: ")?,
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}
