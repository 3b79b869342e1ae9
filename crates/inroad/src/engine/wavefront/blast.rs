//! One more use of any tool, from many aims at once, with shields.
//!
//! Each bit of a vector stands for one corner of the footprint, and there is a vector for each cell
//! of the footprint. So the regions of 512 placements spread side by side.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::{Simd, prelude::*};

use super::tile::{self, Bits, HEIGHT, Rows, WIDTH, any, include, load};
use crate::search::{Board, Meter, Selector};
use crate::{Cell, Stop};

/// The tiles under all placements whose corners lie in one tile, by column.
const SPAN: (usize, usize) = (3, 5);
type Patch = [[u32; SPAN.1 * HEIGHT as usize]; SPAN.0];

#[derive(Debug, Default)]
pub(super) struct Blast {
    /// For each cell of the footprint, the placements in which it carries the use.
    carriers: Vec<Rows>,
    /// And those in whose region it is.
    regions: Vec<Rows>,
}

impl Blast {
    /// The cells that uses aimed at the `fronts` change. Tiles go by their top left cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cleared<S: Simd>(
        &mut self,
        simd: S,
        meter: &mut Meter,
        board: &Board,
        fronts: &[(Cell, Rows)],
    ) -> Result<BTreeMap<Cell, Rows>, Stop> {
        let mut cleared = BTreeMap::<Cell, Rows>::new();
        for (tool, gear) in board.tools.iter().enumerate() {
            let changes = Selector::new(board, |kind| kind.changed_by(tool));
            let carries = Selector::new(board, |kind| kind.carries(tool));
            let (width, height) = (gear.width as usize, gear.height as usize);
            let (columns, rows) =
                ((gear.width - 2 + WIDTH) / WIDTH, (gear.height - 2 + HEIGHT) / HEIGHT);
            let span = || (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));

            let (mut aims, mut origins) = (BTreeMap::new(), BTreeSet::new());
            for (corner, front) in fronts {
                let [changed] = tile::pack(simd, board, *corner, [&changes]);
                let aimed = load(simd, front) & load(simd, &changed);
                if any(aimed) {
                    aims.insert(*corner, aimed.to_array());
                    origins.extend(
                        span().map(|(column, row)| corner.offset(-column * WIDTH, -row * HEIGHT)),
                    );
                }
            }
            for origin in origins {
                meter.tick(20 + 2 * (width * height) as u64)?;
                let tiles = || {
                    span().map(|(column, row)| {
                        let corner = origin.offset(column * WIDTH, row * HEIGHT);
                        (
                            corner,
                            column as usize,
                            (row * HEIGHT) as usize..((row + 1) * HEIGHT) as usize,
                        )
                    })
                };
                let [mut aimed, mut carried, mut changed]: [Patch; 3] = [[[0; _]; _]; 3];
                for (corner, column, rows) in tiles() {
                    let [carriers, walls] = tile::pack(simd, board, corner, [&carries, &changes]);
                    carried[column][rows.clone()].copy_from_slice(&carriers);
                    changed[column][rows.clone()].copy_from_slice(&walls);
                    aimed[column][rows].copy_from_slice(aims.get(&corner).unwrap_or(&[0; _]));
                }
                unfold(simd, &carried, (width, height), &mut self.carriers);
                unfold(simd, &aimed, (width, height), &mut self.regions);
                self.spread(simd, width);
                let reached = fold(simd, &self.regions, width);
                for (corner, column, rows) in tiles() {
                    let walls = Bits::from_slice(simd, &changed[column][rows.clone()]);
                    let hit = Bits::from_slice(simd, &reached[column][rows]) & walls;
                    if any(hit) {
                        include(cleared.entry(corner).or_default(), hit);
                    }
                }
            }
        }
        Ok(cleared)
    }

    /// Sweeps the footprint back and forth until no region grows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spread<S: Simd>(&mut self, simd: S, width: usize) {
        let cells = self.regions.len();
        loop {
            let mut grown = Bits::splat(simd, 0);
            for cell in (0..cells).chain((0..cells).rev()) {
                let left = (cell % width > 0).then(|| cell - 1);
                let right = (cell % width + 1 < width).then(|| cell + 1);
                let below = (cell + width < cells).then(|| cell + width);
                let mut near = Bits::splat(simd, 0);
                for beside in [left, right, cell.checked_sub(width), below].into_iter().flatten() {
                    near |= load(simd, &self.regions[beside]);
                }
                let new =
                    near & load(simd, &self.carriers[cell]) & !load(simd, &self.regions[cell]);
                include(&mut self.regions[cell], new);
                grown |= new;
            }
            if !any(grown) {
                return;
            }
        }
    }
}

/// For each cell of a footprint, the placements that put it on a cell of the patch.
#[cfg_attr(not(debug_assertions), inline(always))]
fn unfold<S: Simd>(simd: S, patch: &Patch, (width, height): (usize, usize), out: &mut Vec<Rows>) {
    out.clear();
    for dy in 0..height {
        for dx in 0..width {
            let (column, shift) = (dx / WIDTH as usize, dx as u32 % WIDTH as u32);
            let left = Bits::from_slice(simd, &patch[column][dy..][..HEIGHT as usize]);
            let right = Bits::from_slice(simd, &patch[column + 1][dy..][..HEIGHT as usize]);
            out.push((left >> shift | right << (31 - shift) << 1).to_array());
        }
    }
}

/// The cells of the patch that lie in the region of some placement.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fold<S: Simd>(simd: S, regions: &[Rows], width: usize) -> Patch {
    let mut patch: Patch = [[0; _]; _];
    for (dy, row) in regions.chunks(width).enumerate() {
        let mut columns = [Bits::splat(simd, 0); SPAN.0];
        for (dx, placements) in row.iter().enumerate() {
            let (column, shift) = (dx / WIDTH as usize, dx as u32 % WIDTH as u32);
            columns[column] |= load(simd, placements) << shift;
            columns[column + 1] |= load(simd, placements) >> (31 - shift) >> 1;
        }
        for (rows, bits) in patch.iter_mut().zip(columns) {
            let rows = &mut rows[dy..][..HEIGHT as usize];
            (Bits::from_slice(simd, rows) | bits).store_slice(rows);
        }
    }
    patch
}
