//! Rust errors as Python exceptions.

use std::ffi::CString;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyUserWarning, PyValueError};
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
        self.map_err(|error| match error.io_error() {
            // The kind picks the subclass, such as `FileNotFoundError`.
            Some(cause) if cause.kind() != std::io::ErrorKind::Other => {
                std::io::Error::new(cause.kind(), error.to_string()).into()
            }
            Some(_) => PyOSError::new_err(error.to_string()),
            None => Error::new_err(error.to_string()),
        })
    }
}

/// The same kind of exception, with the position of the query that caused it.
pub fn in_query(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    if !error.is_instance_of::<pyo3::exceptions::PyException>(py) {
        return error;
    }
    PyErr::from_type(error.get_type(py), format!("query {index}: {}", error.value(py)))
}
