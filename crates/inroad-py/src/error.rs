//! Rust errors as Python exceptions.

use std::ffi::CString;
use std::io;

use inroad::Stop;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    inroad,
    Error,
    PyValueError,
    "The rules, the map, a file or the query cannot be used as they stand."
);

/// Raises a `UserWarning` for each note, at the line that called the package's public method.
pub fn warn(py: Python<'_>, notes: Vec<String>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 2)
    })
}

/// Gives `?` something that it can convert.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, inroad::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            inroad::ErrorKind::OutOfMemory => PyMemoryError::new_err(error.to_string()),
            _ => Error::new_err(error.to_string()),
        })
    }
}

impl<T> OrRaise<T> for Result<T, inroad_io::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let message = with_keywords(&error.to_string());
            match (error.stopped(), error.io_error().map(io::Error::kind)) {
                (Some(Stop::Memory), _) => PyMemoryError::new_err(message),
                (Some(_), _) => PyTimeoutError::new_err(message),
                (None, Some(io::ErrorKind::Other)) => PyOSError::new_err(message),
                // The kind picks the subclass, such as `FileNotFoundError`.
                (None, Some(kind)) => io::Error::new(kind, message).into(),
                (None, None) => Error::new_err(message),
            }
        })
    }
}

/// Names the keywords of Python where a message names the command's flags. A command to try, which
/// ends the message, stays as it is.
pub fn with_keywords(message: &str) -> String {
    let (advice, command) = message.split_at(message.find(": inroad ").unwrap_or(message.len()));
    let words: Vec<_> =
        advice.split(' ').map(|word| keyword_for(word).unwrap_or_else(|| word.into())).collect();
    words.join(" ") + command
}

/// What stands for a word that is a flag, with any punctuation after it.
fn keyword_for(word: &str) -> Option<String> {
    let word = word.strip_prefix("--")?;
    let end = word.find(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
    let (flag, rest) = word.split_at(end.unwrap_or(word.len()));
    let keyword = match flag {
        "" => return None,
        "break" => "breaking",
        "bridge" => "bridging",
        "floor" => "floors",
        flag => flag,
    };
    Some(format!("`{}`{rest}", keyword.replace('-', "_")))
}

/// The same kind of exception, with the position of the query that caused it.
pub fn in_query(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    if !error.is_instance_of::<pyo3::exceptions::PyException>(py) {
        return error;
    }
    PyErr::from_type(error.get_type(py), format!("query {index}: {}", error.value(py)))
}
