//! Worlds from arrays of costs, which are read in place, in any type, order or stride.

use inroad::{ErrorKind, Origin, Rules, World};
use inroad_binding::{Numbers, Result, invalid, make, wrong_type};
use numpy::ndarray::{ArrayView2, Axis};
use numpy::{Element, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::with_request;

/// How many rows of an array in another order are gathered at once, to read whole cache lines.
const BAND: usize = 16;

/// A world from aligned arrays in native byte order: one, or one for each of its floors.
#[pyfunction]
#[pyo3(signature = (grids, has_floors, **arguments))]
pub fn from_costs<'py>(
    py: Python<'py>,
    grids: Vec<Bound<'py, PyAny>>,
    has_floors: bool,
    arguments: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    with_request(py, arguments, |request| {
        let floors = has_floors.then_some(grids.len());
        let made =
            make(request, floors, |floor, rules, numbers| world_of(&grids[floor], rules, numbers))?;
        Ok(request.give(made))
    })
}

/// In a mask, true is walkable.
fn world_of(costs: &Bound<'_, PyAny>, rules: Rules, numbers: Numbers) -> Result<World> {
    macro_rules! try_types {
        ($($number:ty),*) => {$(
            if let Ok(array) = costs.cast::<PyArray2<$number>>() {
                return build(array, rules, numbers, |cost| cost as f64);
            }
        )*};
    }
    try_types!(f64, f32, i64, i32, i16, i8, u64, u32, u16, u8);
    match costs.cast::<PyArray2<bool>>() {
        Ok(mask) => {
            build(mask, rules, Numbers::Costs, |walkable| if walkable { 1.0 } else { -1.0 })
        }
        Err(_) => Err(wrong_type("`costs` must be an array of numbers")),
    }
}

fn build<T: Element + Copy>(
    array: &Bound<'_, PyArray2<T>>,
    rules: Rules,
    numbers: Numbers,
    cost: impl Fn(T) -> f64 + Copy,
) -> Result<World> {
    let array = array.try_readonly().map_err(|cause| invalid(cause.to_string()))?;
    let view = array.as_array();
    let (height, width) = view.dim();
    let world = match view.as_slice() {
        Some(all) => numbers.world((width, height), all.iter().map(|&cell| cost(cell)), rules),
        None => {
            let bands = view.axis_chunks_iter(Axis(0), BAND);
            numbers.world((width, height), bands.flat_map(|band| gather(band, cost)), rules)
        }
    };
    match world {
        Err(error) if error.kind() == ErrorKind::TooLarge && *error.origin() != Origin::Map => {
            Err(inroad_io::Error::from(error).advising(
                "it looks like a no-data value: to block such cells, mask them, as with \
                 np.ma.masked_greater_equal(costs, 2**32)",
            ))
        }
        world => Ok(world?),
    }
}

/// Some rows in reading order, read column by column.
fn gather<T: Copy>(band: ArrayView2<'_, T>, cost: impl Fn(T) -> f64) -> Vec<f64> {
    let mut rows = vec![0.0; band.len()];
    for (x, column) in band.columns().into_iter().enumerate() {
        for y in 0..column.len() {
            rows[y * band.ncols() + x] = cost(column[y]);
        }
    }
    rows
}
