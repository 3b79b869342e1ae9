//! NumPy arrays in and out.

use inroad::{Cell, Cost, ErrorKind, Field, Matrix, Origin, Rules, World};
use numpy::ndarray::{ArrayView2, Axis};
use numpy::{Element, PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::convert::Argument;
use crate::error::{Error, OrRaise};

/// How many rows of an array in another order are gathered at once, to read whole cache lines.
const BAND: usize = 16;

/// A world from an aligned array of costs in native byte order. In a mask, true is walkable.
pub fn world_of_costs(costs: &Bound<'_, PyAny>, rules: Rules) -> PyResult<World> {
    macro_rules! try_types {
        ($($number:ty),*) => {$(
            if let Ok(array) = costs.cast::<PyArray2<$number>>() {
                return build(array, rules, |cost| cost as f64);
            }
        )*};
    }
    try_types!(f64, f32, i64, i32, i16, i8, u64, u32, u16, u8);
    match costs.cast::<PyArray2<bool>>() {
        Ok(mask) => build(mask, rules, |walkable| if walkable { 1.0 } else { -1.0 }),
        Err(_) => Err(Argument::new("costs", costs).wrong_type("a 2-D array of numbers")),
    }
}

fn build<T: Element + Copy>(
    array: &Bound<'_, PyArray2<T>>,
    rules: Rules,
    cost: impl Fn(T) -> f64 + Copy,
) -> PyResult<World> {
    let array = array.try_readonly()?;
    let view = array.as_array();
    let (height, width) = view.dim();
    let world = match view.as_slice() {
        Some(all) => World::from_costs(width, height, all.iter().map(|&cell| cost(cell)), rules),
        None => {
            let bands = view.axis_chunks_iter(Axis(0), BAND);
            World::from_costs(width, height, bands.flat_map(|band| gather(band, cost)), rules)
        }
    };
    match world {
        Err(error) if error.kind() == ErrorKind::TooLarge && *error.origin() != Origin::Map => {
            Err(Error::new_err(format!(
                "{error}. It looks like a no-data value: to block such cells, mask them, as with \
                 np.ma.masked_greater_equal(costs, 2**32)"
            )))
        }
        world => world.or_raise(),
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

/// An array of this shape that NumPy allocates, so that a lack of memory is an exception.
fn zeros<'py, A: pyo3::PyTypeCheck>(
    py: Python<'py>,
    shape: &[usize],
    dtype: &str,
) -> PyResult<Bound<'py, A>> {
    Ok(py.import("numpy")?.call_method1("zeros", (shape, dtype))?.cast_into()?)
}

/// A new array of the map's shape, which `fill` writes in reading order without the GIL.
pub fn grid<'py>(
    py: Python<'py>,
    world: &World,
    fill: impl FnOnce(&mut [f64]) + Send,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let array: Bound<PyArray2<f64>> = zeros(py, &[world.height(), world.width()], "float64")?;
    let mut writer = array.try_readwrite()?;
    let values = writer.as_slice_mut()?;
    py.detach(|| fill(values));
    Ok(array)
}

/// The step `(dx, dy)` from each cell of a field.
pub fn flow<'py>(py: Python<'py>, field: &Field) -> PyResult<Bound<'py, PyArray3<i8>>> {
    let array: Bound<PyArray3<i8>> = zeros(py, &[field.height(), field.width(), 2], "int8")?;
    let mut writer = array.try_readwrite()?;
    field.write_flow(writer.as_slice_mut()?.as_chunks_mut().0);
    Ok(array)
}

/// The position of each cell's nearest source, or -1.
pub fn allocation<'py>(py: Python<'py>, field: &Field) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let array: Bound<PyArray2<i32>> = zeros(py, &[field.height(), field.width()], "int32")?;
    let mut writer = array.try_readwrite()?;
    for (slot, cell) in
        writer.as_slice_mut()?.iter_mut().zip(reading_order(field.width(), field.height()))
    {
        *slot = field.nearest_source(cell).map_or(-1, |position| position as i32);
    }
    Ok(array)
}

/// The values of a matrix, with infinity where there is none, or NaN if they are not known.
pub fn matrix<'py>(py: Python<'py>, matrix: &Matrix) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let side = matrix.points.len();
    let values =
        matrix.rows.iter().flatten().map(|value| value.map_or(f64::INFINITY, Cost::as_f64));
    PyArray1::from_iter(py, values.chain(std::iter::repeat(f64::NAN)).take(side * side))
        .reshape([side, side])
}

/// A row `(x, y)` for each cell.
pub fn of_cells(
    py: Python<'_>,
    cells: impl IntoIterator<Item = Cell>,
) -> PyResult<Bound<'_, PyArray2<i64>>> {
    let flat: Vec<i64> =
        cells.into_iter().flat_map(|cell| [cell.x, cell.y].map(i64::from)).collect();
    let rows = flat.len() / 2;
    PyArray1::from_vec(py, flat).reshape([rows, 2])
}

pub fn reading_order(width: usize, height: usize) -> impl ExactSizeIterator<Item = Cell> + Clone {
    let width = width as u32;
    (0..width * height as u32).map(move |at| Cell::new((at % width) as i32, (at / width) as i32))
}
