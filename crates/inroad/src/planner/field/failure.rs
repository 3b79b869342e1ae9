//! Why a part of an answer was not found.

use crate::model::{Error, Stop};

#[derive(Debug)]
pub(in crate::planner) enum Failure {
    /// The caller gets an error.
    Refused(Error),
    /// The caller gets an answer that is unknown.
    Stopped(Stop),
}

impl Failure {
    /// The limit, or else the error.
    pub fn stop(self) -> Result<Stop, Error> {
        match self {
            Self::Refused(error) => Err(error),
            Self::Stopped(stop) => Ok(stop),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
