//! Sets of small numbers.

use crate::model::Stop;
use crate::platform::ones;
use crate::runtime::Meter;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitSet(pub Vec<u64>);

impl BitSet {
    pub fn new(meter: &mut Meter, bound: usize) -> Result<Self, Stop> {
        meter.zeroed(bound.div_ceil(64)).map(Self)
    }

    /// The numbers below `bound` that pass a test.
    pub fn from_fn(
        meter: &mut Meter,
        bound: usize,
        test: impl Fn(usize) -> bool,
    ) -> Result<Self, Stop> {
        let mut set = Self::new(meter, bound)?;
        (0..bound)
            .for_each(|number| set.0[number / 64] |= u64::from(test(number)) << (number % 64));
        Ok(set)
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    /// Returns whether the number is new.
    #[inline]
    pub fn insert(&mut self, number: usize) -> bool {
        let new = !self.contains(number);
        self.0[number / 64] |= 1 << (number % 64);
        new
    }

    /// Returns whether the number was there.
    #[inline]
    pub fn remove(&mut self, number: usize) -> bool {
        let was = self.contains(number);
        self.0[number / 64] &= !(1 << (number % 64));
        was
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let numbers = |(word, &bits): (usize, &u64)| ones(bits).map(move |bit| word * 64 + bit);
        self.0.iter().enumerate().flat_map(numbers)
    }

    pub fn union_with(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }
}
