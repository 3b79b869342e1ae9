//! Room for a map, asked for in a way that can be refused.

use inroad::MAX_CELLS;

use crate::Error;

/// The number of cells in a map of a size that is allowed.
pub(crate) fn area(width: usize, height: usize) -> Result<usize, Error> {
    match width.checked_mul(height) {
        Some(0) => Err(Error::new("the map has no cells")),
        Some(area @ ..=MAX_CELLS) => Ok(area),
        _ => Err(Error::new(format!("a {width}x{height} map is past the limit of 2^30 cells"))),
    }
}

pub(crate) fn with_capacity<T>(length: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    Ok(items)
}

pub(crate) fn filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>, Error> {
    // Asking first makes a refusal an error, and `vec!` leaves pages of zeros untouched.
    drop(std::hint::black_box(with_capacity::<T>(length)?));
    Ok(vec![item; length])
}

pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
