//! The states of allocations and matrices.

use inroad::{Field, Matrix};
use pyo3::prelude::*;

use super::{pack, unpack};
use crate::array::reading_order;
use crate::convert::{Amount, Pair, cells, named, pairs};
use crate::error::OrRaise;

/// The sources, and for each cell one more than the position of its nearest, or 0.
pub type AllocationState = (Vec<Pair>, Vec<u8>);
/// The status, the limit that stopped the search, the measure, the points and the rows.
pub type MatrixState = (String, Option<String>, String, Vec<Pair>, Vec<Vec<Option<Amount>>>);

pub fn dump_allocation(field: &Field) -> AllocationState {
    let all = reading_order(field.width(), field.height());
    let numbers = all.map(|cell| field.nearest_source(cell).map_or(0, |it| it as u64 + 1));
    (pairs(field.sources()), pack(numbers))
}

pub fn load_allocation(field: Field, (sources, numbers): AllocationState) -> PyResult<Field> {
    let nearest = unpack(&numbers).map(|number| (number as usize).checked_sub(1));
    field.with_allocation(cells(sources), nearest).or_raise()
}

pub fn dump_matrix(matrix: &Matrix) -> MatrixState {
    let rows = matrix.rows.iter().map(|row| row.iter().map(|it| it.map(Amount::from)).collect());
    let (status, stopped) = (matrix.status.to_string(), matrix.stopped.map(|it| it.to_string()));
    (status, stopped, matrix.measure.to_string(), pairs(&matrix.points), rows.collect())
}

pub fn load_matrix((status, stopped, measure, points, rows): MatrixState) -> PyResult<Matrix> {
    let mut matrix = Matrix::new(named(&status)?, named(&measure)?);
    (matrix.stopped, matrix.points) = (stopped.map(|it| named(&it)).transpose()?, cells(points));
    matrix.rows =
        rows.iter().map(|row| row.iter().map(|it| it.map(Into::into)).collect()).collect();
    Ok(matrix)
}
