//! The handle of a field that is kept.

use std::sync::{Mutex, PoisonError};

use inroad::interface::Data;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::with_request;
use crate::planners;

/// It is locked only without the GIL, since a search takes that to look for signals.
#[derive(Debug)]
#[pyclass(frozen, module = "inroad._native")]
pub struct FieldSearch(Mutex<inroad_binding::FieldSearch>);

#[pymethods]
impl FieldSearch {
    #[new]
    #[pyo3(signature = (**arguments))]
    fn new(py: Python<'_>, arguments: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut made = None;
        with_request(py, arguments, |request| {
            made = Some(inroad_binding::FieldSearch::new(request)?);
            Ok(Data::Null)
        })?;
        Ok(Self(Mutex::new(made.expect("a request that makes none has raised"))))
    }

    /// Returns whether it is done, and the reply of the slice.
    fn advance<'py>(&self, py: Python<'py>, steps: u64) -> PyResult<Bound<'py, PyAny>> {
        with_request(py, None, |request| {
            planners::search(py, |planner| {
                let mut search = self.0.lock().unwrap_or_else(PoisonError::into_inner);
                let reply = search.advance(request, planner, steps)?;
                Ok(Data::list([Data::Flag(search.is_done()), reply]))
            })
        })
    }
}
