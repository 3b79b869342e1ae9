//! How the command ends.

use std::{fmt, io};

use inroad::{Status, Stop};

use crate::budget;
use crate::input::{self, Input};

/// What an exit code says, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// A limit stopped the search before it had an answer.
    Unknown,
    /// No plan or seal exists, a plan is invalid, or a length does not match.
    Negative,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::Unknown => 3,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal | Status::Feasible | Status::Safe => Self::Success,
            Status::Unreachable | Status::Stuck | Status::Impossible => Self::Negative,
            _ => Self::Unknown,
        }
    }
}

/// Why the command cannot do its job.
#[derive(Debug)]
pub struct Failure {
    pub cause: String,
    pub hint: Option<String>,
    /// The limit that ended reading or writing, if it was no fault.
    pub stopped: Option<Stop>,
}

impl Failure {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: None, stopped: None }
    }

    pub fn exit(&self) -> Exit {
        if self.stopped.is_some() { Exit::Unknown } else { Exit::BadInput }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Makes sure that it names `file`, even if another file or a flag is at fault.
    pub fn about(self, file: &str) -> Self {
        match self.cause.strip_prefix(file) {
            Some(rest) if rest.starts_with(':') => self,
            _ => Self { cause: format!("{file}: {}", self.cause), ..self },
        }
    }

    /// Like [`about`](Self::about), and it names the input's level too.
    pub fn about_input(self, input: &Input) -> Self {
        let file = input::name(&input.path);
        let failure = self.about(&file);
        Self { cause: format!("{input}{}", &failure.cause[file.len()..]), ..failure }
    }

    /// The system could not read or write what `name` stands for.
    pub fn io(name: impl fmt::Display, cause: &io::Error) -> Self {
        Self { stopped: budget::stop_of(cause), ..Self::new(format!("{name}: {cause}")) }
    }
}

impl From<inroad_io::Error> for Failure {
    fn from(error: inroad_io::Error) -> Self {
        let text = error.to_string();
        let (cause, hint) = text.split_once("\nhint: ").unzip();
        let stopped = error.stopped().or_else(|| budget::stop_of(error.io_error()?));
        Self { cause: cause.unwrap_or(&text).into(), hint: hint.map(Into::into), stopped }
    }
}
