//! The cells of a tile that one use reaches from those seen around it, by binary dilation.

use fearless_simd::{Simd, prelude::*};

use super::tile::{Bits, Block, Columns, SIDE, load};

/// The cells that are one step from a seen one.
#[inline(always)]
pub(super) fn by_one_cell<S: Simd>(simd: S, [above, middle, below]: Block) -> Bits<S> {
    let [here, near, _] = widened(simd, middle);
    near | from_rows_away(1, [load(simd, &above[1]), here, load(simd, &below[1])])
}

/// The cells in the 5×5 square around a seen one, but for its corners.
#[inline(always)]
pub(super) fn by_two_by_two<S: Simd>(simd: S, [above, middle, below]: Block) -> Bits<S> {
    let [_, near_above, far_above] = widened(simd, above);
    let [_, near, far] = widened(simd, middle);
    let [_, near_below, far_below] = widened(simd, below);
    far | from_rows_away(1, [far_above, far, far_below])
        | from_rows_away(2, [near_above, near, near_below])
}

/// The cells in the square around a seen one that reaches one cell every way, or if `WIDE` two.
#[inline(always)]
pub(super) fn by_square<S: Simd, const WIDE: bool>(
    simd: S,
    [above, middle, below]: Block,
) -> Bits<S> {
    let reach = 1 + usize::from(WIDE);
    let rows =
        [widened(simd, above)[reach], widened(simd, middle)[reach], widened(simd, below)[reach]];
    rows[1] | from_rows_away(1, rows) | from_rows_away(reach as u32, rows)
}

/// The cells of the middle tile that are at most 0, 1 and 2 columns from a seen one.
#[inline(always)]
fn widened<S: Simd>(simd: S, band: &[Columns; 3]) -> [Bits<S>; 3] {
    let band = band.as_flattened();
    let here = window(simd, band, SIDE);
    let near = here | window(simd, band, SIDE - 1) | window(simd, band, SIDE + 1);
    [here, near, near | window(simd, band, SIDE - 2) | window(simd, band, SIDE + 2)]
}

#[inline(always)]
fn window<S: Simd>(simd: S, band: &[u16], column: usize) -> Bits<S> {
    Bits::from_slice(simd, &band[column..][..SIDE])
}

/// The cells of the middle one of three tiles that have a cell so many rows above or below.
#[inline(always)]
fn from_rows_away<S: Simd>(rows: u32, [above, here, below]: [Bits<S>; 3]) -> Bits<S> {
    let rest = SIDE as u32 - rows;
    here << rows | here >> rows | above >> rest | below << rest
}
