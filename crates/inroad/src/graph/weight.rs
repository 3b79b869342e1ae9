//! Amounts of time and effort, as the searches add and compare them.

use std::cmp::Ordering;
use std::ops::Add;

use crate::collections::Key;
use crate::model::{Cost, Measure, TOLERANCE};

/// An amount that is not negative: a whole number, whose sums are exact, or else an `f64`.
///
/// It fills one word, of which the top bit tells which of the two it is. So no code can read one
/// as the other, any two add up rightly, and each search is compiled once for both. All the times
/// of one query come from one [`Clock`], and then they sort as their words do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Weight(u64);

impl Weight {
    /// It stands in the sign bit, which an amount has no use for.
    const REAL: u64 = 1 << 63;
    /// Whole under either clock.
    pub const ZERO: Self = Self(0);
    pub const INFINITE: Self = Self(Self::REAL | f64::INFINITY.to_bits());

    /// A number that is too large to stay whole becomes real, and so still sorts last.
    #[inline]
    pub fn whole(number: u64) -> Self {
        if number < Self::REAL { Self(number) } else { Self::beyond_whole(number) }
    }

    #[cold]
    #[inline(never)]
    fn beyond_whole(number: u64) -> Self {
        Self::real(number as f64)
    }

    #[inline]
    pub fn real(number: f64) -> Self {
        if number == 0.0 { Self::ZERO } else { Self(number.to_bits() | Self::REAL) }
    }

    #[inline]
    pub fn as_whole(self) -> Option<u64> {
        (self.0 < Self::REAL).then_some(self.0)
    }

    #[inline]
    pub fn as_f64(self) -> f64 {
        self.as_whole().map_or(f64::from_bits(self.0 ^ Self::REAL), |whole| whole as i64 as f64)
    }

    pub fn cost(self) -> Cost {
        self.as_whole().map_or_else(|| self.as_f64().into(), Cost::from)
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self != Self::INFINITE
    }

    /// The same amount as an `f64`, to be compared with others that are.
    #[inline]
    pub fn to_real(self) -> Self {
        Self::real(self.as_f64())
    }

    /// The sum of so many of it.
    #[inline(always)]
    pub fn times(self, count: u32) -> Self {
        match self.as_whole().and_then(|whole| whole.checked_mul(count.into())) {
            Some(product) => Self::whole(product),
            None => self.scaled(count.into()),
        }
    }

    /// Its product with a length, which is always real.
    #[inline]
    pub fn scaled(self, length: f64) -> Self {
        Self::real(self.as_f64() * length)
    }

    /// Whether it is less than `other`, and not so near that the two count as equal. Two whole times
    /// never do, under either clock, nor does a bound on the lesser of them.
    #[inline]
    pub fn is_less(self, other: Self) -> bool {
        self < other && (other.0 < Self::REAL || are_apart(self.as_f64(), other.as_f64()))
    }

    /// Whether a plan of this time makes one that takes `other` needless. Half a tick always parts them: a
    /// time may yet become whole, when the plan is straightened or a corridor adds another to it.
    #[inline]
    pub fn is_as_good_as(self, other: Self) -> bool {
        !other.is_less(self) && self.as_f64() - other.as_f64() < 0.5
    }

    /// Like [`is_less`](Self::is_less), but allowing only for rounding: a search that compares at
    /// every step must not let the tolerance add up along the way.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        let most = if self.0 < Self::REAL { self } else { Self::real(blurred(self.as_f64())) };
        most.0 < other.0
    }
}

/// The greatest real that may differ from this one by rounding alone. However large the two are, the
/// margin stays far below a tick, since whole times are compared exactly.
#[inline(always)]
pub(crate) fn blurred(real: f64) -> f64 {
    const SHARE: f64 = 1e-13;
    const MOST: f64 = 1.0 / 1024.0;
    real + if real < MOST / SHARE { real * SHARE } else { MOST }
}

/// Whether a lower real time counts as less than a higher one.
#[inline]
fn are_apart(low: f64, high: f64) -> bool {
    // A cast tells a whole number without the call that `fract` makes on many processors.
    low * (1.0 + TOLERANCE) < high || high - low > 0.5 && high as i64 as f64 == high
}

impl Add for Weight {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let sum = self.0.wrapping_add(other.0);
        if self.0 | other.0 | sum < Self::REAL {
            return Self(sum);
        }
        if self.0 as i64 > 0 || other.0 as i64 > 0 {
            return self.add_as_reals(other);
        }
        // The mark of a real is the sign of a float, which the sum keeps.
        Self((f64::from_bits(self.0) + f64::from_bits(other.0)).to_bits())
    }
}

impl Weight {
    /// The sum of two of which one is whole and not zero, where that is not whole.
    #[cold]
    fn add_as_reals(self, other: Self) -> Self {
        Self::real(self.as_f64() + other.as_f64())
    }
}

impl Ord for Weight {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (low, high) = (Self(self.0.min(other.0)), Self(self.0.max(other.0)));
        debug_assert!(low.0 >= Self::REAL || low.as_f64() <= high.as_f64(), "two clocks are mixed");
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Weight {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Key for Weight {
    #[inline]
    fn to_bits(self) -> u128 {
        self.0.into()
    }

    #[inline]
    fn from_bits(bits: u128) -> Self {
        Self(bits as u64)
    }
}

/// Which kind of [`Weight`] the times of a query are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clock {
    Whole,
    Real,
}

impl Clock {
    /// A whole clock rounds down.
    #[inline]
    pub fn weight(self, time: f64) -> Weight {
        let fits = self == Self::Whole && time < Weight::REAL as f64;
        if fits { Weight(time as i64 as u64) } else { Weight::real(time) }
    }

    /// The same for an amount that may be too large for an `f64` to hold exactly.
    pub fn exact(self, time: Cost) -> Weight {
        let whole = time.as_whole().filter(|_| self == Self::Whole);
        whole.map_or_else(|| self.weight(time.as_f64()), Weight::whole)
    }

    /// The greatest time that does not count as more than `most`.
    pub fn budget(self, most: Cost) -> Weight {
        match (self, most.as_whole()) {
            (Self::Whole, Some(whole)) => Weight::whole(whole),
            _ => self.weight(most.ceiling()),
        }
    }
}

/// The two measures of a plan, or of a part of one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub effort: u64,
    pub time: Weight,
}

impl Score {
    #[inline]
    pub fn get(self, measure: Measure) -> Weight {
        match measure {
            Measure::Effort => Weight::whole(self.effort),
            Measure::Time => self.time,
        }
    }

    /// The same effort, and so much more time.
    #[inline]
    pub fn delayed(self, time: Weight) -> Self {
        Self { time: self.time + time, ..self }
    }
}

impl Add for Score {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { effort: self.effort.saturating_add(other.effort), time: self.time + other.time }
    }
}
