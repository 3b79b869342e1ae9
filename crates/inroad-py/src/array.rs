//! Arrays as NumPy has them.

use inroad::{Cell, World};
use inroad_binding::{Array, Values, coordinates};
use numpy::ndarray::ArrayD;
use numpy::{
    Element, IntoPyArray, PyArrayDescr, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyBytes;

/// The same numbers, which are not copied unless they are cells.
pub fn to_numpy(py: Python<'_>, Array { shape, values }: Array) -> PyResult<Bound<'_, PyAny>> {
    fn shaped<T: Element>(
        py: Python<'_>,
        shape: Vec<usize>,
        values: Vec<T>,
    ) -> PyResult<Bound<'_, PyAny>> {
        Ok(ArrayD::from_shape_vec(shape, values).map_err(misshapen)?.into_pyarray(py).into_any())
    }
    match values {
        Values::Bytes(values) => shaped(py, shape, values),
        Values::Steps(values) => shaped(py, shape, values),
        Values::Positions(values) => shaped(py, shape, values),
        Values::Numbers(values) => shaped(py, shape, values),
        Values::Cells(values) => shaped(py, shape, values.into_iter().map(i64::from).collect()),
    }
}

/// A read-only row for each cell.
pub fn of_cells<'py>(
    py: Python<'py>,
    world: &World,
    cells: impl IntoIterator<Item = Cell>,
) -> PyResult<Bound<'py, PyAny>> {
    static INT64: PyOnceLock<Py<PyArrayDescr>> = PyOnceLock::new();
    let (flat, each) = coordinates::<i64>(world, cells);
    // An array over bytes is read-only as it is, and far quicker to make than one that owns a vector.
    let bytes = PyBytes::new_with(py, size_of_val(&flat[..]), |bytes| {
        let slots = bytes.as_chunks_mut().0.iter_mut();
        slots.zip(&flat).for_each(|(slot, number)| *slot = number.to_ne_bytes());
        Ok(())
    })?;
    let int64 = INT64.get_or_init(py, || numpy::dtype::<i64>(py).unbind());
    py.get_type::<PyUntypedArray>().call1(((flat.len() / each, each), int64, bytes))
}

/// A copy of a grid of booleans or floats. Other arrays are read as lists.
pub fn from_numpy(value: &Bound<'_, PyAny>) -> PyResult<Option<Array>> {
    fn copy<T: Element + Copy, U>(
        array: &Bound<'_, PyArrayDyn<T>>,
        convert: fn(T) -> U,
        kind: fn(Vec<U>) -> Values,
    ) -> PyResult<Option<Array>> {
        let values = kind(array.try_readonly()?.as_array().iter().copied().map(convert).collect());
        Ok(Some(Array { shape: array.shape().into(), values }))
    }
    if value.cast::<PyArrayDyn<bool>>().is_ok_and(|mask| mask.ndim() >= 2) {
        // A cell that a masked array hides is not set, whatever lies under its mask.
        let filled = value.py().import("numpy.ma")?.call_method1("filled", (value, false))?;
        return copy(filled.cast::<PyArrayDyn<bool>>()?, u8::from, Values::Bytes);
    }
    match value.cast::<PyArrayDyn<f64>>() {
        Ok(grid) if grid.ndim() >= 2 => copy(grid, |number| number, Values::Numbers),
        _ => Ok(None),
    }
}

fn misshapen(cause: numpy::ndarray::ShapeError) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
