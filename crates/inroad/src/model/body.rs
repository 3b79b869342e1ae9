//! A traveller that covers more than one cell. Its *position* is the top left of them.

use super::{Cell, ErrorKind, MAX_FOOTPRINT};

/// The width and height of the traveller, in cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Body(pub u32, pub u32);

impl Default for Body {
    fn default() -> Self {
        Self::ONE_CELL
    }
}

impl Body {
    pub const ONE_CELL: Self = Self(1, 1);

    /// Whether it covers more than one cell.
    #[inline]
    pub fn is_large(self) -> bool {
        self != Self::ONE_CELL
    }

    #[inline]
    pub fn area(self) -> u32 {
        self.0 * self.1
    }

    /// The cells that it covers in a position, in reading order.
    #[inline]
    pub fn covered(self, position: Cell) -> impl Iterator<Item = Cell> + Clone {
        let row = move |dy| (0..self.0 as i32).map(move |dx| position.offset(dx, dy));
        (0..self.1 as i32).flat_map(row)
    }

    /// The positions in which it covers a cell, on the map or not.
    pub fn positions_over(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.covered(cell.offset(1 - self.0 as i32, 1 - self.1 as i32))
    }

    pub(super) fn validate(self) -> Result<(), (ErrorKind, String)> {
        let (Self(width, height), most) = (self, MAX_FOOTPRINT);
        if width.min(height) == 0 {
            Err((ErrorKind::Invalid, format!("{width}x{height} covers no cell")))
        } else if width.max(height) > most {
            let message = format!("{width}x{height} is past the limit of {most}x{most} for a body");
            Err((ErrorKind::TooLarge, message))
        } else {
            Ok(())
        }
    }
}
