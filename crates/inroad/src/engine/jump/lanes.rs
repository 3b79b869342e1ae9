//! The map as lines of bits, with a mark wherever a straight walk must stop.

use fearless_simd::Simd;

use crate::search::{Board, Meter, Selector};
use crate::{Cell, Stop};

/// The rows of the map, or its columns, inside a border of blocked cells.
#[derive(Debug, Default)]
pub(super) struct Lanes {
    /// The words of each lane.
    stride: usize,
    open: Vec<u64>,
    /// For walks up the bits and down them: blocked cells, and those just past a corner.
    stops: [Vec<u64>; 2],
}

/// The words that a line of so many cells takes, with its border.
pub(super) fn words(cells: usize) -> usize {
    (cells + 2).div_ceil(64)
}

impl Lanes {
    /// The rows and the columns.
    #[inline(always)]
    pub fn pack<S: Simd>(
        simd: S,
        meter: &mut Meter,
        board: &Board,
        open: &Selector,
    ) -> Result<[Self; 2], Stop> {
        let (across, down) = (words(board.world.width()), words(board.world.height()));
        let mut blank = |stride| -> Result<Self, Stop> {
            let mut plane = || meter.zeroed(64 * across * down);
            Ok(Self { stride, open: plane()?, stops: [plane()?, plane()?] })
        };
        let (mut rows, mut columns) = (blank(across)?, blank(down)?);
        for block_y in 0..down {
            meter.tick(64 * across as u64)?;
            for block_x in 0..across {
                let mut block = [0; 64];
                for (dy, word) in block.iter_mut().enumerate() {
                    let y = 64 * block_y + dy;
                    *word = open.row(simd, board, Cell::new(64 * block_x as i32 - 1, y as i32 - 1));
                    rows.open[y * across + block_x] = *word;
                }
                for (dx, word) in transposed(block).into_iter().enumerate() {
                    columns.open[(64 * block_x + dx) * down + block_y] = word;
                }
            }
        }
        for lanes in [&mut rows, &mut columns] {
            (lanes.stride..lanes.open.len() - lanes.stride).for_each(|word| lanes.mark_stops(word));
        }
        Ok([rows, columns])
    }

    /// The position of a cell, by its lane and its place along it.
    #[inline(always)]
    pub fn bit(&self, lane: i32, along: i32) -> usize {
        (lane + 1) as usize * self.stride * 64 + (along + 1) as usize
    }

    /// What the position of a cell grows by from one lane to the next.
    #[inline(always)]
    pub fn pitch(&self) -> isize {
        self.stride as isize * 64
    }

    #[inline(always)]
    pub fn is_open(&self, bit: usize) -> bool {
        self.open[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn set(&mut self, bit: usize, open: bool) {
        let word = bit / 64;
        self.open[word] = self.open[word] & !(1 << (bit % 64)) | u64::from(open) << (bit % 64);
        let inner = self.stride..self.open.len() - self.stride;
        for lane in [word - self.stride, word, word + self.stride] {
            let near = lane.saturating_sub(1)..=lane + 1;
            near.filter(|word| inner.contains(word)).for_each(|word| self.mark_stops(word));
        }
    }

    #[inline(always)]
    fn mark_stops(&mut self, word: usize) {
        let mut stops = [!self.open[word]; 2];
        for beside in [word - self.stride, word + self.stride] {
            let open = |word: usize| self.open.get(word).copied().unwrap_or(0);
            let here = self.open[beside];
            stops[0] |= here & !(here << 1 | open(beside.wrapping_sub(1)) >> 63);
            stops[1] |= here & !(here >> 1 | open(beside + 1) << 63);
        }
        (self.stops[0][word], self.stops[1][word]) = (stops[0], stops[1]);
    }

    /// The steps from an open cell to the next stop, up the bits or down them.
    #[inline(always)]
    pub fn scan(&self, from: usize, upward: bool) -> usize {
        let first = if upward { from + 1 } else { from - 1 };
        let (mut word, stops) = (first / 64, &self.stops[usize::from(!upward)]);
        if upward {
            let mut found = stops[word] & u64::MAX << (first % 64);
            while found == 0 {
                word += 1;
                found = stops[word];
            }
            word * 64 + found.trailing_zeros() as usize - from
        } else {
            let mut found = stops[word] & u64::MAX >> (63 - first % 64);
            while found == 0 {
                word -= 1;
                found = stops[word];
            }
            from - (word * 64 + found.ilog2() as usize)
        }
    }
}

/// Swaps the quarters of ever smaller squares.
#[inline(always)]
fn transposed(mut block: [u64; 64]) -> [u64; 64] {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for pair in block.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> size ^ *lower) & low_halves;
                *upper ^= differ << size;
                *lower ^= differ;
            }
        }
    }
    block
}
