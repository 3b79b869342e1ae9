//! The ways in from Python.

use std::ffi::OsString;
use std::sync::Arc;

use inroad::interface::{Data, Table};
use inroad_binding::{Job, Part, Request, Result, is_quick, serve};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{exception, warn};
use crate::handles::{Answer, World};
use crate::interrupt::Watch;
use crate::planners;
use crate::value::{Packer, pair, to_python};

/// Makes a request of some arguments, and a value or an exception of what `serve` replies to it.
pub fn with_request<'py>(
    py: Python<'py>,
    arguments: Option<&Bound<'py, PyDict>>,
    serve: impl FnOnce(&mut Request) -> Result<Data>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut packer = Packer::default();
    let arguments = packer.arguments(arguments)?;
    reply(py, arguments, packer, serve)
}

fn reply(
    py: Python<'_>,
    arguments: Table,
    packer: Packer,
    serve: impl FnOnce(&mut Request) -> Result<Data>,
) -> PyResult<Bound<'_, PyAny>> {
    let (data, mut parts) = watched(py, arguments, packer, serve)?;
    to_python(py, data, &mut parts)
}

/// Makes a request of some options for a typed call, and a value or an exception of what `serve` returns.
pub fn with_options<T>(
    options: &Bound<'_, PyDict>,
    serve: impl FnOnce(Table, &mut Request) -> Result<T>,
) -> PyResult<T> {
    let (py, mut packer) = (options.py(), Packer::default());
    let options = packer.arguments(Some(options))?;
    Ok(watched(py, Table::default(), packer, |request| serve(options, request))?.0)
}

/// Serves a request that Ctrl-C can stop, and gives its warnings. Returns its parts too.
fn watched<T>(
    py: Python<'_>,
    arguments: Table,
    packer: Packer,
    serve: impl FnOnce(&mut Request) -> Result<T>,
) -> PyResult<(T, Vec<Part>)> {
    let watch = Watch::new();
    let mut request = Request::new(&watch, arguments, packer.parts);
    let outcome = serve(&mut request);
    watch.finish(py)?;
    let value = outcome.map_err(|error| exception(py, "", &error))?;
    warn(py, request.warnings)?;
    Ok((value, request.parts))
}

/// Carries out any operation of `inroad_binding::serve`.
#[pyfunction]
#[pyo3(signature = (operation, /, **arguments))]
pub fn call<'py>(
    py: Python<'py>,
    operation: &str,
    arguments: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    with_request(py, arguments, |request| {
        if !is_quick(operation) {
            return planners::search(py, |planner| serve(operation, request, planner));
        }
        let mut planner = planners::borrow(py);
        let served = serve(operation, request, &mut planner);
        planners::give_back(py, planner);
        served
    })
}

/// Asks a question, with less to convert than through [`call`].
#[pyfunction]
pub fn ask<'py>(
    question: &str,
    world: &World,
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, mut packer) = (options.py(), Packer::default());
    let mut options = packer.arguments(Some(options))?;
    if let ("route", Some(start), Some(goal)) = (question, pair(start), pair(goal)) {
        let watch = Watch::new();
        if let Some(job) = Job::between(&world.0, (start.into(), goal.into()), &options, &watch) {
            let answer = planners::search(py, |planner| job.run(planner).map(Arc::new));
            watch.finish(py)?;
            return Answer(answer.map_err(|error| exception(py, "", &error))?)
                .into_bound_py_any(py);
        }
    }
    for (key, place) in [("start", start), ("goal", goal)] {
        if !place.is_none() {
            options.push(key, packer.data(place)?);
        }
    }
    reply(py, Table::default(), packer, |request| {
        let job = Job::new(question.parse()?, world.0.clone(), options, request)?;
        Ok(request.give(planners::search(py, |planner| job.run(planner))?))
    })
}

/// Runs the command.
#[pyfunction]
pub fn run(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| inroad_cli::run(args))
}
