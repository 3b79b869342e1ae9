//! The map in one word a cell: its terrain in the high byte, and its state in the low one.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

use crate::graph::Grid;
use crate::model::Stop;
use crate::runtime::Meter;

/// The low six bits: the most credit with which a step has entered the cell, or the uses that
/// entering takes. A step with no more credit than that is dominated, or cannot pay.
///
/// A breadth-first search has no credit to count, and keeps here the side of the step that entered.
pub(super) const THRESHOLD: u16 = 0x3f;
/// Set on a goal, and on the end of a link.
pub(super) const EVENTFUL: u16 = 0x40;
pub(super) const FRAGILE: u16 = 0x80;

#[inline(always)]
pub(super) fn terrain_of(word: u16) -> usize {
    usize::from(word >> 8)
}

/// Gives each cell, by [`Grid::index`], the state of its terrain. Nothing enters those around the map.
#[inline(always)]
pub(super) fn load<S: Simd>(
    simd: S,
    meter: &mut Meter,
    grid: &Grid,
    states: &[u8; 256],
    words: &mut Vec<u16>,
) -> Result<(), Stop> {
    let (width, stride) = (grid.world.width(), grid.stride());
    if words.capacity() < grid.area() {
        *words = meter.zeroed(grid.area())?;
    }
    words.resize(grid.area(), THRESHOLD);
    words[..stride].fill(THRESHOLD);
    words[grid.area() - stride..].fill(THRESHOLD);
    // One instruction looks up the states of 16 terrains, and most maps have no more.
    let few_states = u8x64::block_splat(u8x16::from_slice(simd, &states[..16]));
    let blocks = if grid.present.iter().all(|&id| id < 16) { width / 64 } else { 0 };
    for (row, ids) in words.chunks_mut(stride).skip(1).zip(grid.view.bytes().chunks(width)) {
        meter.tick(1 + width as u64 / 16)?;
        (row[0], row[stride - 1]) = (THRESHOLD, THRESHOLD);
        let ((head, tail), (first_ids, last_ids)) =
            (row[1..].split_at_mut(64 * blocks), ids.split_at(64 * blocks));
        for (words, ids) in head.as_chunks_mut::<64>().0.iter_mut().zip(first_ids.as_chunks().0) {
            let states =
                few_states.swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, ids)).to_array();
            for ((word, &id), &state) in words.iter_mut().zip(ids).zip(&states) {
                *word = u16::from(id) << 8 | u16::from(state);
            }
        }
        for (word, &id) in tail.iter_mut().zip(last_ids) {
            *word = u16::from_le_bytes([states[usize::from(id)], id]);
        }
    }
    Ok(())
}
