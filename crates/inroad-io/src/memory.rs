//! Room for a map, asked for in a way that the system or the [`meter`] can refuse.

use inroad::MAX_CELLS;

use crate::{Error, meter};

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
    reserve(&mut items, length)?;
    Ok(items)
}

/// Makes room for `more` items. The room at least doubles, so that growing takes linear time.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    let needed = items.len().saturating_add(more);
    if needed > items.capacity() {
        let capacity = needed.max(items.capacity().saturating_mul(2));
        meter::claim((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(capacity - items.len())?;
    }
    Ok(())
}

pub(crate) fn filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>, Error> {
    // Asking first makes a refusal an error, and `vec!` leaves pages of zeros untouched.
    drop(std::hint::black_box(with_capacity::<T>(length)?));
    Ok(vec![item; length])
}

pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    meter::tick(items.len())?;
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}
