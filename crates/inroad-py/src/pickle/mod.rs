//! Worlds and answers as plain Python values, which `pickle` can carry and `==` can compare.

mod allocation;
pub mod answer;
mod own_times;
pub mod why_not;
pub mod world;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::error::Error;

/// Raise it whenever a state changes its form, and keep reading the older ones.
const VERSION: u32 = 1;

fn versioned<'py>(py: Python<'py>, state: impl IntoPyObject<'py>) -> PyResult<Bound<'py, PyAny>> {
    (VERSION, state).into_bound_py_any(py)
}

fn unversioned<'py>(state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    match state.extract::<(u32, Bound<PyAny>)>()? {
        (VERSION, state) => Ok(state),
        (version, _) => Err(Error::new_err(format!(
            "the pickle has version {version}, and this inroad reads version {VERSION}: upgrade it"
        ))),
    }
}

/// For a variant that the library has gained and this crate has not.
pub fn unknown(variant: impl std::fmt::Debug) -> PyErr {
    pyo3::exceptions::PyNotImplementedError::new_err(format!("{variant:?} has no Python form"))
}

/// Eight bytes for each number.
fn pack(words: impl Iterator<Item = u64>) -> Vec<u8> {
    words.flat_map(u64::to_le_bytes).collect()
}

fn unpack(bytes: &[u8]) -> impl ExactSizeIterator<Item = u64> + Clone {
    bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes)
}
