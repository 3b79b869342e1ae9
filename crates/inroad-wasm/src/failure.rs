//! Why a request was refused. JavaScript throws it.

use std::fmt::Display;

use inroad::Stop;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    /// Whether it is a `TypeError`.
    is_type: bool,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// The limit that ended the reading of a file.
    stopped: Option<&'static str>,
}

impl Failure {
    pub fn value(message: impl Display) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    pub fn of_type(message: impl Display) -> Self {
        Self { is_type: true, ..Self::value(message) }
    }

    /// Says what it is about.
    pub fn about(self, subject: impl Display) -> Self {
        Self { message: format!("{subject}, {}", self.message), ..self }
    }

    /// An error of a planner or a check, with the line of the scenario that caused it, if one did.
    pub fn located(error: inroad::Error, scenario: &inroad_io::Scenario) -> Self {
        let message = error.to_string();
        let place = cfg!(feature = "files").then(|| scenario.locate(error).into());
        Self { message, ..place.unwrap_or_default() }
    }
}

impl From<inroad::Error> for Failure {
    fn from(error: inroad::Error) -> Self {
        Self::value(error)
    }
}

impl From<inroad_io::Error> for Failure {
    fn from(error: inroad_io::Error) -> Self {
        let file = error.file().map(|file| file.display().to_string());
        let (line, column) = (error.line(), error.column());
        // Only a timeout cancels anything here.
        let is_timeout = error.stopped() == Some(Stop::Cancelled);
        let error = if is_timeout { Stop::Timeout.into() } else { error };
        Self { file, line, column, stopped: error.stopped().map(Stop::name), ..Self::value(error) }
    }
}

impl From<postcard::Error> for Failure {
    fn from(error: postcard::Error) -> Self {
        Self::value(error)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::value(error)
    }
}
