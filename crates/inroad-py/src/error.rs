//! Errors as Python's exceptions.

use std::ffi::CString;
use std::io;

use inroad::Stop;
use inroad::interface::Data;
use inroad_binding::describe;
use inroad_io::{Dialect, ErrorKind};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyTypeError, PyUserWarning};
use pyo3::prelude::*;

use crate::handles::Error;
use crate::value::to_python;

/// Raises a `UserWarning` for each note, at the line that called the package's public method.
pub fn warn(py: Python<'_>, notes: Vec<String>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 2)
    })
}

/// The exception for an error, with all that the error knows as its attributes. Its message begins
/// with `context`.
pub fn exception(py: Python<'_>, context: &str, error: &inroad_io::Error) -> PyErr {
    let message = context.to_owned() + &error.text_in(Dialect::Python);
    let raised = match (error.kind(), error.stopped(), error.io_error().map(io::Error::kind)) {
        (ErrorKind::WrongType, ..) => PyTypeError::new_err(message),
        (ErrorKind::Content(inroad::ErrorKind::OutOfMemory), ..) | (_, Some(Stop::Memory), _) => {
            PyMemoryError::new_err(message)
        }
        (_, Some(_), _) => PyTimeoutError::new_err(message),
        (.., Some(io::ErrorKind::Other)) => PyOSError::new_err(message),
        // The kind picks the subclass, such as `FileNotFoundError`.
        (.., Some(kind)) => io::Error::new(kind, message).into(),
        (.., None) => Error::new_err(message),
    };
    let set = |(name, value): (String, Data)| {
        raised.value(py).setattr(name, to_python(py, value, &mut [])?)
    };
    let attributes = describe(error, Dialect::Python).split_off(|name| name != "text");
    attributes.0.into_iter().try_for_each(set).err().unwrap_or(raised)
}
