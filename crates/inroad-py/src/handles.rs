//! The classes of the module: its error, and the handles of a world and of an answer.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array;

pyo3::create_exception!(
    inroad,
    Error,
    PyValueError,
    "The rules, the map, a file or the query cannot be used as they stand."
);

#[derive(Debug)]
#[pyclass(frozen, module = "inroad._native")]
pub struct World(pub Arc<inroad_binding::World>);

#[pymethods]
impl World {
    fn has_floors(&self) -> bool {
        !self.0.snapshot().floors().is_empty()
    }
}

#[derive(Debug)]
#[pyclass(frozen, module = "inroad._native")]
pub struct Answer(pub Arc<inroad_binding::Answer>);

#[pymethods]
impl Answer {
    /// The cells of a route, which a game asks for too often to go through `call`.
    fn route_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array::of_cells(py, &self.0.world, self.0.plan().into_iter().flat_map(inroad::Plan::cells))
    }

    /// The same for the cells of a field that have a value.
    fn field_cells<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let inroad::Answer::Field(field) = &self.0.found else { return Ok(None) };
        array::of_cells(py, &self.0.world, field.cells().map(|(cell, _)| cell)).map(Some)
    }

    fn is_sparse(&self) -> bool {
        self.0.query.sparse
    }

    /// The height and the width of its map.
    fn shape(&self) -> (usize, usize) {
        (self.0.world.height(), self.0.world.width())
    }
}
