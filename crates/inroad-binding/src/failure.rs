//! Why a request was refused.

use inroad::interface::{Data, Form, Table};
use inroad_io::{Dialect, Error, ErrorKind};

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

/// All that an error knows, as the attributes of an exception. `text` is its whole message.
pub fn describe(error: &Error, dialect: Dialect) -> Table {
    Table::from_iter([
        ("text", error.text_in(dialect).into()),
        ("kind", error.kind().name().into()),
        ("key", Data::list(error.key().iter().map(String::as_str))),
        ("hint", error.hint_in(dialect).write()),
        ("file", error.file().map(|file| file.display().to_string()).write()),
        ("line", error.line().write()),
        ("column", error.column().write()),
        ("cell", error.cell().write()),
        ("stopped", error.stopped().write()),
    ])
}
