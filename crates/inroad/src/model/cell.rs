//! Positions.

use std::fmt;

/// A position: column, then row, from 0 at the top left. The ring `outside` lies at -1, and at
/// the map's width and height.
///
/// Cells sort in reading order. Wherever a cell or a place is wanted, `(x, y)` or `[x, y]` of any
/// integer type will do.
///
/// ```
/// let (x, y): (usize, usize) = (3, 4);
/// let cell = inroad::Cell::from((x, y));
/// assert_eq!(cell, (3, 4).into());
/// assert_eq!(cell.try_into(), Ok([x, y]));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell at a position in reading order, on a map of this width.
    #[inline]
    pub(crate) const fn from_index(index: usize, width: usize) -> Self {
        // A map's indices fit in 32 bits, which divide faster.
        let (index, width) = (index as u32, width as u32);
        Self::new((index % width) as i32, (index / width) as i32)
    }

    /// Its position in reading order on a map of this size, or `None` off the map.
    #[inline]
    pub(crate) fn index(self, width: usize, height: usize) -> Option<usize> {
        // A negative coordinate becomes one that is too large.
        let (x, y) = (self.x as u32 as usize, self.y as u32 as usize);
        (x < width && y < height).then(|| y * width + x)
    }

    #[inline]
    pub(crate) const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
