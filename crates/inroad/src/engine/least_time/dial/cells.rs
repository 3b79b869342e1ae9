//! The map in one word a cell: its terrain in the high byte, and its state in the low one.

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
pub(super) fn load(
    meter: &mut Meter,
    grid: &Grid,
    states: &[u8; 256],
    words: &mut Vec<u16>,
) -> Result<(), Stop> {
    /// Up to this many terrains get a pass each over a row, which compiles to vector instructions.
    const FEW_TERRAINS: usize = 4;
    let ids = grid.byte_terrains().map(|(id, _)| id);
    let with_state: Vec<u8> = ids.filter(|&id| states[usize::from(id)] != 0).collect();
    let (width, stride) = (grid.world.width(), grid.stride());
    words.truncate(grid.area());
    meter.reserve(words, grid.area() - words.len())?;
    words.resize(grid.area(), THRESHOLD);
    words[..stride].fill(THRESHOLD);
    words[grid.area() - stride..].fill(THRESHOLD);
    for (row, ids) in words.chunks_mut(stride).skip(1).zip(grid.view.bytes().chunks(width)) {
        meter.tick(1 + width as u64 / 16)?;
        (row[0], row[stride - 1]) = (THRESHOLD, THRESHOLD);
        let row = &mut row[1..=width];
        if with_state.len() > FEW_TERRAINS {
            for (word, &id) in row.iter_mut().zip(ids) {
                *word = u16::from_le_bytes([states[usize::from(id)], id]);
            }
            continue;
        }
        for (word, &id) in row.iter_mut().zip(ids) {
            *word = u16::from(id) << 8;
        }
        for &id in &with_state {
            let (bare, state) = (u16::from(id) << 8, u16::from(states[usize::from(id)]));
            for word in &mut *row {
                *word |= if *word == bare { state } else { 0 };
            }
        }
    }
    Ok(())
}
