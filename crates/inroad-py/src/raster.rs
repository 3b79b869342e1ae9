//! Worlds from the windows of georeferenced rasters.

use inroad_binding::{Request, Result, World, invalid, wrong_type};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::with_request;

/// A world from an array of floats in reading order, which is read in place.
#[pyfunction]
#[pyo3(signature = (grid, **arguments))]
pub fn from_raster<'py>(
    grid: &Bound<'py, PyAny>,
    arguments: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    with_request(grid.py(), arguments, |request| {
        let world = match (grid.cast::<PyArray2<f32>>(), grid.cast::<PyArray2<f64>>()) {
            (Ok(narrow), _) => world_of(narrow, request),
            (_, Ok(wide)) => world_of(wide, request),
            _ => Err(wrong_type("a raster must be a grid of floats")),
        }?;
        Ok(request.give(world))
    })
}

fn world_of<T: Element + Copy + Into<f64>>(
    grid: &Bound<'_, PyArray2<T>>,
    request: &mut Request,
) -> Result<World> {
    let size = (grid.shape()[1], grid.shape()[0]);
    let grid = grid.try_readonly().map_err(|cause| invalid(cause.to_string()))?;
    let numbers = grid.as_array().to_slice();
    let numbers = numbers.ok_or_else(|| invalid("a raster must be in reading order"))?;
    inroad_binding::from_raster(request, size, |index| numbers[index].into())
}
