//! The source of every choice in a trial.

use std::ops::RangeInclusive;

/// Random choices, from a seed or from a fuzzer's bytes.
#[derive(Debug, Clone)]
pub struct Random<'a> {
    script: &'a [u8],
    state: u64,
}

impl<'a> Random<'a> {
    /// The same choices on every run and processor.
    pub fn seeded(seed: u64) -> Self {
        Self { script: &[], state: seed }
    }

    /// One choice for each byte, and seeded ones once they run out.
    pub fn scripted(script: &'a [u8]) -> Self {
        Self { script, state: 0 }
    }

    fn next(&mut self) -> u64 {
        if let Some(&byte) = self.script.split_off_first() {
            return byte.into();
        }
        // SplitMix64.
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// One of some numbers.
    pub fn range(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + (self.next() % u64::from(range.end() - range.start() + 1)) as u32
    }

    /// True in so many of a hundred cases.
    pub fn chance(&mut self, percent: u32) -> bool {
        percent > 0 && self.range(0..=99) < percent
    }

    /// One of some values.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.next() as usize % choices.len()].clone()
    }

    /// Makes a value this many times in a hundred.
    pub fn maybe<T>(&mut self, percent: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }
}
