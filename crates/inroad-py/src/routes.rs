//! The handles of a batch of routes and of a route in slices.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

use inroad::Question;
use inroad_binding::Job;
use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyIndexError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::array::to_numpy;
use crate::call::with_options;
use crate::handles::{Answer, World};
use crate::planners;

#[derive(Debug)]
#[pyclass(frozen, module = "inroad._native")]
pub struct Routes(inroad_binding::Routes);

#[pymethods]
impl Routes {
    #[new]
    fn new(
        world: &World,
        starts: PyReadonlyArray1<i64>,
        goals: PyReadonlyArray1<i64>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        // Another thread may write to the arrays during the search.
        let (starts, goals) = (starts.as_slice()?.to_vec(), goals.as_slice()?.to_vec());
        let py = options.py();
        with_options(options, |options, request| {
            let job = Job::new(Question::Route, world.0.clone(), options, request)?;
            planners::search(py, |planner| {
                inroad_binding::Routes::find(job, planner, &starts, &goals)
            })
            .map(Self)
        })
    }

    fn __len__(&self) -> usize {
        self.0.statuses().len()
    }

    fn statuses(&self) -> Vec<&'static str> {
        self.0.statuses().map(|status| status.name()).collect()
    }

    fn times<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_numpy(py, self.0.times())
    }

    fn efforts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_numpy(py, self.0.efforts())
    }

    fn next<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_numpy(py, self.0.next())
    }

    fn route(&self, position: usize) -> PyResult<Answer> {
        let route = self.0.route(position).ok_or_else(|| PyIndexError::new_err(position))?;
        Ok(Answer(Arc::new(route)))
    }
}

#[derive(Debug)]
#[pyclass(frozen, module = "inroad._native")]
pub struct RouteSearch(Mutex<inroad_binding::RouteSearch>);

impl RouteSearch {
    /// To wait for another thread here, with the GIL, could deadlock.
    fn lock(&self) -> PyResult<MutexGuard<'_, inroad_binding::RouteSearch>> {
        match self.0.try_lock() {
            Ok(search) => Ok(search),
            Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(PyRuntimeError::new_err("another thread is advancing this search"))
            }
        }
    }
}

#[pymethods]
impl RouteSearch {
    #[new]
    fn new(world: &World, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        with_options(options, |options, request| {
            let job = Job::new(Question::Route, world.0.clone(), options, request)?;
            Ok(Self(Mutex::new(inroad_binding::RouteSearch::new(job))))
        })
    }

    fn advance(&self, py: Python<'_>, steps: u64) -> PyResult<Answer> {
        let search = &mut *self.lock()?;
        with_options(&PyDict::new(py), |_, request| {
            let host = request.host;
            let answer = planners::search(py, |planner| search.advance(host, planner, steps))?;
            Ok(Answer(Arc::new(answer)))
        })
    }

    fn is_done(&self) -> PyResult<bool> {
        Ok(self.lock()?.is_done())
    }

    fn partial<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_numpy(py, self.lock()?.partial())
    }
}
