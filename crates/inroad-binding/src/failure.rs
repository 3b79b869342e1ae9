//! Why a request was refused.

use inroad_io::{Error, ErrorKind};

/// The outcome of a request.
pub type Result<T> = std::result::Result<T, Error>;

/// The error for a bad value.
pub fn invalid(message: impl Into<String>) -> Error {
    Error::custom(ErrorKind::default(), message)
}

/// The error for a value of the wrong type.
pub fn wrong_type(message: impl Into<String>) -> Error {
    Error::custom(ErrorKind::WrongType, message)
}
