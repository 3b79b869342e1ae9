//! The map as lines of bits, with a mark wherever a straight walk must stop.

use fearless_simd::Simd;

use crate::graph::{Grid, Selector};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// The rows of the map, or its columns, inside a border of blocked cells.
#[derive(Debug, Default)]
pub(super) struct Lanes {
    /// The words of each lane.
    stride: usize,
    open: Vec<u64>,
    /// For walks up the bits and down them: blocked cells, and those just past a corner.
    halts: [Vec<u64>; 2],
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
        grid: &Grid,
        open: &Selector,
    ) -> Result<[Self; 2], Stop> {
        let (across, down) = (words(grid.world.width()), words(grid.world.height()));
        let mut blank = |stride| -> Result<Self, Stop> {
            let mut plane = || meter.zeroed(64 * across * down);
            Ok(Self { stride, open: plane()?, halts: [plane()?, plane()?] })
        };
        let (mut rows, mut columns) = (blank(across)?, blank(down)?);
        for block_y in 0..down {
            meter.tick(64 * across as u64)?;
            for block_x in 0..across {
                let mut block = [0; 64];
                for (dy, word) in block.iter_mut().enumerate() {
                    let y = 64 * block_y + dy;
                    *word = open.row(simd, grid, Cell::new(64 * block_x as i32 - 1, y as i32 - 1));
                    rows.open[y * across + block_x] = *word;
                }
                for (dx, word) in transposed(block).into_iter().enumerate() {
                    columns.open[(64 * block_x + dx) * down + block_y] = word;
                }
            }
        }
        for lanes in [&mut rows, &mut columns] {
            (lanes.stride..lanes.open.len() - lanes.stride).for_each(|word| lanes.mark_halts(word));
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
            near.filter(|word| inner.contains(word)).for_each(|word| self.mark_halts(word));
        }
    }

    #[inline(always)]
    fn mark_halts(&mut self, word: usize) {
        // For each way of walking, whether the cell before each cell of a word is open.
        let behind = |word: usize| {
            let open = |word: usize| self.open.get(word).copied().unwrap_or(0);
            let here = self.open[word];
            [here << 1 | open(word.wrapping_sub(1)) >> 63, here >> 1 | open(word + 1) << 63]
        };
        let (mut halts, entered) = ([!self.open[word]; 2], behind(word));
        for beside in [word - self.stride, word + self.stride] {
            for (way, before) in behind(beside).into_iter().enumerate() {
                halts[way] |= entered[way] & self.open[beside] & !before;
            }
        }
        (self.halts[0][word], self.halts[1][word]) = (halts[0], halts[1]);
    }

    /// The blocked cells and the corners of a word.
    #[inline(always)]
    fn any_halts(&self, word: usize) -> u64 {
        self.halts[0][word] | self.halts[1][word]
    }

    #[inline(always)]
    pub fn corners_of(&self, word: usize) -> u64 {
        self.any_halts(word) & self.open[word]
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        self.open.len()
    }

    /// The lane and the place of a word's first bit.
    pub fn first_of(&self, word: usize) -> (i32, i32) {
        ((word / self.stride) as i32 - 1, (word % self.stride * 64) as i32 - 1)
    }

    /// The steps from an open cell to the next blocked cell or cell just past a corner.
    #[inline(always)]
    pub fn scan(&self, from: usize, upward: bool) -> usize {
        let halts = &self.halts[usize::from(!upward)];
        steps_to_one(from, upward, |word| halts[word])
    }

    /// The steps from an open cell to the next blocked cell or corner, whichever way it faces.
    #[inline(always)]
    pub fn scan_to_any(&self, from: usize, upward: bool) -> usize {
        steps_to_one(from, upward, |word| self.any_halts(word))
    }
}

#[inline(always)]
fn steps_to_one(from: usize, upward: bool, bits: impl Fn(usize) -> u64) -> usize {
    let first = if upward { from + 1 } else { from - 1 };
    let mut word = first / 64;
    if upward {
        let mut found = bits(word) & u64::MAX << (first % 64);
        while found == 0 {
            word += 1;
            found = bits(word);
        }
        word * 64 + found.trailing_zeros() as usize - from
    } else {
        let mut found = bits(word) & u64::MAX >> (63 - first % 64);
        while found == 0 {
            word -= 1;
            found = bits(word);
        }
        from - (word * 64 + found.ilog2() as usize)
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
