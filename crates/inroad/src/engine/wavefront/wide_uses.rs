//! One more use of any tool, from many aims at once, with shields.
//!
//! Each bit of a vector stands for one corner of the footprint, and there is a vector for each cell
//! of the footprint. So the regions of 512 placements, two tiles of them, spread side by side.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::{Simd, prelude::*, u16x32};

use super::tile::{self, Columns, SIDE};
use crate::graph::{Grid, Selector};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// Two tiles side by side, and their size.
type Pair = [Columns; 2];
const WIDTH: usize = 2 * SIDE;
const HEIGHT: usize = SIDE;

/// The bands of columns under all placements whose corners lie in one pair.
type Patch = [[u16; 3 * WIDTH]; 5];
/// A bit for each of those placements.
type Placements = [u16; WIDTH];

#[derive(Debug, Default)]
pub(super) struct WideUses {
    /// For each cell of the footprint, the placements in which it carries the use.
    carriers: Vec<Placements>,
    /// And those in whose region it is.
    regions: Vec<Placements>,
}

impl WideUses {
    /// The cells that uses aimed at the `fronts` change. Tiles and pairs go by their top left cells.
    #[inline(never)]
    pub fn cleared<S: Simd>(
        &mut self,
        simd: S,
        meter: &mut Meter,
        grid: &Grid,
        fronts: &[(Cell, Columns)],
    ) -> Result<BTreeMap<Cell, Pair>, Stop> {
        let (mut pairs, mut cleared) = (BTreeMap::<Cell, Pair>::new(), BTreeMap::new());
        for &(corner, front) in fronts {
            let offset = corner.x.rem_euclid(WIDTH as i32);
            pairs.entry(corner.offset(-offset, 0)).or_default()[offset as usize / SIDE] = front;
        }
        for tool in 0..grid.tools.len() {
            simd.vectorize(
                #[inline(always)]
                || self.clear_with(simd, meter, (grid, tool), &pairs, &mut cleared),
            )?;
        }
        Ok(cleared)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn clear_with<S: Simd>(
        &mut self,
        simd: S,
        meter: &mut Meter,
        (grid, tool): (&Grid, usize),
        fronts: &BTreeMap<Cell, Pair>,
        cleared: &mut BTreeMap<Cell, Pair>,
    ) -> Result<(), Stop> {
        let changes = Selector::new(grid, |terrain| terrain.changed_by(tool));
        let carries = Selector::new(grid, |terrain| terrain.carries(tool));
        let (width, height) = (grid.tools[tool].width as usize, grid.tools[tool].height as usize);
        let (pairs, bands) = ((width - 1).div_ceil(WIDTH), (height - 1).div_ceil(HEIGHT));
        let span =
            || (0..=bands).flat_map(|band| (0..=pairs).map(move |pair| (band, pair * WIDTH)));

        let (mut aims, mut origins) = (BTreeMap::new(), BTreeSet::new());
        for (&corner, front) in fronts {
            let [changed] = tile::pack(simd, grid, corner, [&changes]);
            let aimed = load(simd, front) & window(simd, changed.as_flattened(), 0);
            if any(aimed) {
                aims.insert(corner, aimed.to_array());
                origins.extend(
                    span().map(|(band, x)| corner.offset(-(x as i32), -((band * HEIGHT) as i32))),
                );
            }
        }
        for origin in origins {
            meter.tick(20 + 2 * (width * height) as u64)?;
            let corner = |band: usize, x: usize| origin.offset(x as i32, (band * HEIGHT) as i32);
            let [mut aimed, mut carried, mut changed]: [Patch; 3] = [[[0; _]; _]; 3];
            for (band, x) in span() {
                let groups = tile::pack(simd, grid, corner(band, x), [&carries, &changes]);
                for (patch, group) in [&mut carried, &mut changed].into_iter().zip(&groups) {
                    patch[band][x..][..WIDTH].copy_from_slice(group[..2].as_flattened());
                }
                let aims = aims.get(&corner(band, x)).unwrap_or(&[0; _]);
                aimed[band][x..][..WIDTH].copy_from_slice(aims);
            }
            unfold(simd, &carried, (width, height), &mut self.carriers);
            unfold(simd, &aimed, (width, height), &mut self.regions);
            self.spread(simd, width);
            let reached = fold(simd, &self.regions, width);
            for (band, x) in span() {
                let hit = window(simd, &reached[band], x) & window(simd, &changed[band], x);
                if any(hit) {
                    let pair = cleared.entry(corner(band, x)).or_default();
                    (load(simd, pair) | hit).store_slice(pair.as_flattened_mut());
                }
            }
        }
        Ok(())
    }

    /// Sweeps the footprint back and forth until no region grows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spread<S: Simd>(&mut self, simd: S, width: usize) {
        let cells = self.regions.len();
        loop {
            let mut grown = u16x32::splat(simd, 0);
            for cell in (0..cells).chain((0..cells).rev()) {
                let left = (cell % width > 0).then(|| cell - 1);
                let right = (cell % width + 1 < width).then(|| cell + 1);
                let below = (cell + width < cells).then(|| cell + width);
                let mut near = u16x32::splat(simd, 0);
                for beside in [left, right, cell.checked_sub(width), below].into_iter().flatten() {
                    near |= window(simd, &self.regions[beside], 0);
                }
                let region = window(simd, &self.regions[cell], 0);
                let new = near & window(simd, &self.carriers[cell], 0) & !region;
                (region | new).store_array(&mut self.regions[cell]);
                grown |= new;
            }
            if !any(grown) {
                return;
            }
        }
    }
}

#[inline(always)]
fn window<S: Simd>(simd: S, band: &[u16], x: usize) -> u16x32<S> {
    u16x32::from_slice(simd, &band[x..][..WIDTH])
}

#[inline(always)]
fn load<S: Simd>(simd: S, pair: &Pair) -> u16x32<S> {
    window(simd, pair.as_flattened(), 0)
}

#[inline(always)]
fn any<S: Simd>(bits: u16x32<S>) -> bool {
    bits.simd_eq(0).any_false()
}

/// For each cell of a footprint, the placements that put it on a cell of the patch.
#[cfg_attr(not(debug_assertions), inline(always))]
fn unfold<S: Simd>(simd: S, patch: &Patch, size: (usize, usize), out: &mut Vec<Placements>) {
    out.clear();
    for dy in 0..size.1 {
        let (band, shift) = (dy / HEIGHT, (dy % HEIGHT) as u32);
        for dx in 0..size.0 {
            let (upper, lower) =
                (window(simd, &patch[band], dx), window(simd, &patch[band + 1], dx));
            out.push((upper >> shift | lower << (15 - shift) << 1).to_array());
        }
    }
}

/// The cells of the patch that lie in the region of some placement.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fold<S: Simd>(simd: S, regions: &[Placements], width: usize) -> Patch {
    let mut patch: Patch = [[0; _]; _];
    for dx in 0..width {
        let mut bands = [u16x32::splat(simd, 0); 5];
        for (dy, placements) in regions[dx..].iter().step_by(width).enumerate() {
            let (band, shift) = (dy / HEIGHT, (dy % HEIGHT) as u32);
            bands[band] |= window(simd, placements, 0) << shift;
            bands[band + 1] |= window(simd, placements, 0) >> (15 - shift) >> 1;
        }
        for (band, bits) in patch.iter_mut().zip(bands) {
            (window(simd, band, dx) | bits).store_slice(&mut band[dx..][..WIDTH]);
        }
    }
    patch
}
