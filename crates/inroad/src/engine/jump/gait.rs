//! What differs between octile moves and four: the shortest walks on an empty map.

use crate::model::Cell;

/// Lengths are whole numbers, so that equal walks tie exactly. These are 1 and √2 to 18 digits:
/// a convergent of the continued fraction.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    Octile,
    Four,
}

impl Gait {
    /// The diagonal steps and the straight ones of a shortest walk.
    #[inline(always)]
    pub fn steps_between(self, a: Cell, b: Cell) -> (u32, u32) {
        let (columns, rows) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        let diagonals = if self == Self::Octile { columns.min(rows) } else { 0 };
        (diagonals, columns + rows - 2 * diagonals)
    }

    /// Its length.
    #[inline(always)]
    pub fn distance(self, a: Cell, b: Cell) -> u64 {
        let (diagonals, straights) = self.steps_between(a, b);
        u64::from(diagonals) * DIAGONAL + u64::from(straights) * STRAIGHT
    }

    /// Where it turns, if it goes diagonally first, or with four moves along the row.
    #[inline(always)]
    pub fn turning_point(self, from: Cell, to: Cell) -> Cell {
        let steps = self.steps_between(from, to).0 as i32;
        match self {
            Self::Octile => {
                from.offset(steps * (to.x - from.x).signum(), steps * (to.y - from.y).signum())
            }
            Self::Four => Cell::new(to.x, from.y),
        }
    }
}
