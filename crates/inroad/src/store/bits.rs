//! Sets of small numbers.

/// The positions of the bits that are set, from the lowest.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

/// A set of the numbers below some bound.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitSet(pub Vec<u64>);

impl BitSet {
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
