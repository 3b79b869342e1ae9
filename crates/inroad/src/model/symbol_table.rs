//! Translates ASCII symbols to terrain ids, 64 at a time.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

/// The symbols that a map has shown so far, and that need no more bookkeeping.
#[derive(Debug)]
pub(super) struct SymbolTable {
    /// For each symbol, its terrain id plus one; else zero.
    all: [[u8; 64]; 2],
    /// For each value of the low four bits, the first such symbol, and its terrain id. A table
    /// this small takes one instruction to look up, and most maps need no more.
    firsts: [u8; 16],
    first_ids: [u8; 16],
}

impl SymbolTable {
    pub fn new() -> Self {
        // No byte equals one whose low bits differ from its own.
        let firsts = std::array::from_fn(|low| !(low as u8));
        Self { all: [[0; 64]; 2], firsts, first_ids: [0; 16] }
    }

    /// Adds a symbol, if it is ASCII.
    pub fn insert(&mut self, symbol: char, id: u8) {
        let Some(slot) = self.all.as_flattened_mut().get_mut(symbol as usize) else { return };
        *slot = id.wrapping_add(1);
        let low = symbol as usize % 16;
        if !self.firsts[low].is_ascii() {
            (self.firsts[low], self.first_ids[low]) = (symbol as u8, id);
        }
    }

    #[inline]
    pub fn id(&self, symbol: char) -> Option<u8> {
        self.all.as_flattened().get(symbol as usize)?.checked_sub(1)
    }

    /// The ids of some symbols, and a bit for each that is not in the table.
    #[inline(always)]
    pub fn translate<S: Simd>(&self, simd: S, symbols: &[u8; 64]) -> (u8x64<S>, u64) {
        let [low, high] = &self.all;
        let (low, high) = (u8x64::load_array_ref(simd, low), u8x64::load_array_ref(simd, high));
        let found = low.concat_swizzle_dyn_precise(high, u8x64::load_array_ref(simd, symbols));
        (found - 1, found.simd_eq(0).to_bitmask())
    }

    /// Appends the ids of a row of at least 64 symbols, if the small table has them all.
    #[inline(always)]
    pub fn translate_common<S: Simd>(&self, simd: S, row: &[u8], ids: &mut Vec<u8>) -> bool {
        let Some(last) = row.last_chunk() else { return false };
        let firsts = u8x64::block_splat(u8x16::load_array_ref(simd, &self.firsts));
        let first_ids = u8x64::block_splat(u8x16::load_array_ref(simd, &self.first_ids));
        let (before, mut mismatches) = (ids.len(), u8x64::splat(simd, 0));
        for symbols in row.as_chunks().0 {
            let symbols = u8x64::load_array_ref(simd, symbols);
            mismatches |= firsts.swizzle_dyn_within_blocks(symbols & 15) ^ symbols;
            ids.extend_from_slice(&first_ids.swizzle_dyn_within_blocks(symbols & 15).to_array());
        }
        // In place of a short chunk, the last one overlaps those before it.
        let symbols = u8x64::load_array_ref(simd, last);
        mismatches |= firsts.swizzle_dyn_within_blocks(symbols & 15) ^ symbols;
        ids.truncate(before + row.len() - 64);
        ids.extend_from_slice(&first_ids.swizzle_dyn_within_blocks(symbols & 15).to_array());
        let found = mismatches.simd_eq(0).all_true();
        ids.truncate(if found { ids.len() } else { before });
        found
    }
}
