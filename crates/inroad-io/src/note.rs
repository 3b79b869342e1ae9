//! What a reader left out of a map.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::Dialect;
use crate::error::printable;
use crate::words::Words;

/// Something that a reader left out because it is no part of the map, such as a title. A clean file
/// has none, and one whose reading is in doubt is refused.
///
/// It displays as `file:line: message`, as far as those are known.
///
/// ```
/// let scenario = inroad_io::Reader::new().read_bytes("costs.csv", b",1,5\n,1,1\n")?;
/// assert_eq!(scenario.world.width(), 2);
/// assert!(scenario.notes[0].message().starts_with("column 1 is empty"));
/// # Ok::<(), inroad_io::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    message: Words,
    file: Option<PathBuf>,
    line: Option<usize>,
}

// No note shows a number that is not equal to itself.
impl Eq for Note {}

impl Note {
    /// What was done, and how to have it otherwise. The wording may change in any release.
    pub fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The file that it is about, which may be one that another refers to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What it displays, with each key as a dialect names it.
    #[doc(hidden)] // For the bindings alone.
    pub fn text_in(&self, dialect: Dialect) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let place = self.file().map(|file| format!("{}{line}: ", file.display()));
        printable(&(place.unwrap_or_default() + &self.message.text_in(dialect)))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_in(Dialect::Command))
    }
}

/// The notes of one reading.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notes {
    /// The file that is being read.
    pub file: Option<PathBuf>,
    pub all: Vec<Note>,
}

impl Notes {
    pub fn add(&mut self, message: impl Into<Words>) {
        self.add_at(None, message);
    }

    pub fn add_at(&mut self, line: impl Into<Option<usize>>, message: impl Into<Words>) {
        const MOST: usize = 32;
        let (line, message) = match self.all.len() {
            ..MOST => (line.into(), message.into()),
            MOST => (None, "there are more notes than are shown".into()),
            _ => return,
        };
        self.all.push(Note { message, file: self.file.clone(), line });
    }
}

/// Names a run of lines or columns, as the subject of a sentence: "line 2 is", "lines 2 to 4 are".
pub(crate) fn run_of(noun: &str, first: usize, last: usize) -> String {
    if first == last {
        format!("{noun} {first} is")
    } else {
        format!("{noun}s {first} to {last} are")
    }
}
