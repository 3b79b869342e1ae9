//! Where each cell lies in rows of bits.

use crate::model::{Cell, Heading};

/// Rows of equally many words, with an empty row above and below them. In a row of several words
/// the last bit is empty too, so that no step leads from one row's end to the next one's start.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    /// The words of a row.
    pub stride: usize,
    pub rows: usize,
}

impl Layout {
    #[inline(always)]
    pub const fn new(columns: usize, rows: usize) -> Self {
        Self { stride: if columns <= 64 { 1 } else { columns / 64 + 1 }, rows }
    }

    #[inline(always)]
    pub const fn words(self) -> usize {
        (self.rows + 2) * self.stride
    }

    /// The first word of a row.
    #[inline(always)]
    pub fn row(self, y: i32) -> usize {
        (y + 1) as usize * self.stride
    }

    /// The word of a cell, and its bit there.
    #[inline(always)]
    pub fn locate(self, cell: Cell) -> (usize, u64) {
        (self.row(cell.y) + cell.x as usize / 64, 1 << (cell.x as usize % 64))
    }

    /// The word in the same columns, one step on.
    #[inline(always)]
    pub fn word_toward(self, word: usize, heading: Heading) -> usize {
        word.wrapping_add_signed(heading.dy() as isize * self.stride as isize)
    }

    /// For each cell of a word, the bit of the cell `dx` columns on, which is one at most.
    #[inline(always)]
    pub fn beside(self, bits: &[u64], word: usize, dx: i32) -> u64 {
        let other = |word: usize| bits.get(word).copied().filter(|_| self.stride > 1).unwrap_or(0);
        match dx {
            0 => bits[word],
            1.. => bits[word] >> 1 | other(word + 1) << 63,
            _ => bits[word] << 1 | other(word.wrapping_sub(1)) >> 63,
        }
    }
}
