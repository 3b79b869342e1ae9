//! The lines of JSON for a file that never came to a search.

use std::io::{self, Write};

use inroad::{Question, Status, Stop};
use serde::Serialize;

use super::version::FORMAT;
use super::write::write_line;

/// Stands for the answer to a file that is bad, or that a limit kept from being read.
#[doc(hidden)] // For the command alone.
#[derive(Debug, Default, Serialize)]
pub struct Unanswered<'a> {
    format: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<&'a str>,
    /// Every answer to `tradeoffs` has this list, and every matrix the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    plans: Option<[(); 0]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<[(); 0]>,
}

impl<'a> Unanswered<'a> {
    pub fn error(message: &'a str) -> Self {
        Self { format: FORMAT, status: "error", error: Some(message), ..Self::default() }
    }

    pub fn stopped(question: Question, stop: Stop) -> Self {
        Self {
            format: FORMAT,
            status: Status::Unknown.name(),
            stopped: Some(stop.name()),
            plans: (question == Question::Tradeoffs).then_some([]),
            points: (question == Question::Matrix).then_some([]),
            ..Self::default()
        }
    }

    /// Names the file, as one of many, and its level.
    #[must_use]
    pub fn file(self, name: &'a str, level: Option<&'a str>) -> Self {
        Self { file: Some(name), level, ..self }
    }

    /// Writes one JSON object and a line break.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_line(self, out)
    }
}
