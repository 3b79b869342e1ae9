//! Where three waves meet most cheaply.

use fearless_simd::{Simd, prelude::*};

use super::record::Record;
use super::source::TileSource;
use super::tile::{self, Bits, any, load};
use crate::model::Cell;

/// Levels are below 2³⁰, so three of them add up within this many binary digits.
const SUM_DIGITS: usize = 32;

/// The cell that all three waves saw with the least sum of levels, and that sum. A wall that they
/// meet on counts once, not three times.
#[inline(always)]
pub(super) fn cheapest<S: Simd>(
    simd: S,
    map: &TileSource,
    records: &[Record; 3],
) -> Option<(Cell, u32)> {
    let nothing = Bits::splat(simd, 0);
    let digits = records.iter().map(|record| record.digits.planes().len()).max()? + 2;
    let mut best: Option<(Cell, u32)> = None;
    let mut sum = [nothing; SUM_DIGITS];
    for tile in records[0].tiles() {
        let mut common = !nothing;
        for record in records {
            common &= load(simd, &record.seen.plane()[tile]);
        }
        if !any(common) {
            continue;
        }
        // A ripple-carry adder, for all cells of the tile at once.
        let sum = &mut sum[..digits];
        sum.fill(nothing);
        for record in records {
            let mut carry = nothing;
            for (place, total) in sum.iter_mut().enumerate() {
                let mut digit = nothing;
                if let Some(plane) = record.digits.planes().get(place) {
                    digit = load(simd, &plane.plane()[tile]);
                }
                (*total, carry) =
                    (*total ^ digit ^ carry, *total & digit | carry & (*total ^ digit));
            }
        }
        let to_beat = best.map_or(u32::MAX, |(_, cost)| cost);
        if least(sum, common).1.saturating_sub(2) >= to_beat {
            continue;
        }
        let corner = records[0].layout.corner(tile);
        let [[walls, ..]] = tile::pack(simd, map.grid, corner, [&map.walls]);
        for (among, shared) in [(common & !load(simd, &walls), 0), (common & load(simd, &walls), 2)]
        {
            let (cells, total) = least(sum, among);
            if let Some(cell) = tile::first_cell(corner, cells.to_array())
                && best.is_none_or(|(_, cost)| total - shared < cost)
            {
                best = Some((cell, total - shared));
            }
        }
    }
    best
}

/// Those of some cells with the least number, given as binary digits, and that number.
#[inline(always)]
fn least<S: Simd>(digits: &[Bits<S>], mut cells: Bits<S>) -> (Bits<S>, u32) {
    let mut number = 0;
    for &digit in digits.iter().rev() {
        let zeros = cells & !digit;
        number = number << 1 | u32::from(!any(zeros));
        cells = if any(zeros) { zeros } else { cells };
    }
    (cells, number)
}
