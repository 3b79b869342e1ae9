//! Amounts of time or effort.

use std::cmp::Ordering;
use std::fmt;

/// Times that are not whole count as equal within this share of their size.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// An amount of time or effort. Whole amounts are exact, even beyond what an `f64` can hold.
///
/// It compares exactly with a `u64` or an `f64`; [`equals`](Self::equals) allows for rounding.
///
/// ```
/// use inroad::Cost;
///
/// assert!(Cost::from(4.0) == 4 && Cost::from(4) < 4.5);
/// assert_eq!(Cost::from(2.5).as_whole(), None);
/// assert_eq!(Cost::from((1 << 53) + 1).to_string(), "9007199254740993");
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cost(Amount);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Amount {
    Whole(u64),
    /// Never a number that `Whole` can hold.
    Real(f64),
}

impl Cost {
    /// The sum, which is exact if both are whole.
    pub(crate) fn plus(self, other: Self) -> Self {
        let whole = self.as_whole().zip(other.as_whole()).and_then(|(a, b)| a.checked_add(b));
        whole.map_or_else(|| (self.as_f64() + other.as_f64()).into(), Self::from)
    }

    /// What is left after `other`, which is exact if both are whole.
    pub(crate) fn less(self, other: Self) -> Self {
        let whole = self.as_whole().zip(other.as_whole()).map(|(a, b)| a.saturating_sub(b));
        whole.map_or_else(|| (self.as_f64() - other.as_f64()).max(0.0).into(), Self::from)
    }

    /// The greatest time that keeps a budget of this amount. The tolerance never lets a whole budget
    /// take in the next whole time.
    pub(crate) fn ceiling(self) -> f64 {
        // Sums of round times would often end on a round limit, and then rounding would decide.
        const SLACK: f64 = TOLERANCE * (1.0 + 1.0 / 8192.0);
        const ALMOST_ONE: f64 = 1.0 - 1.0 / 128.0;
        let most = self.as_f64();
        let ceiling = most * (1.0 + SLACK);
        if self.as_whole().is_none() {
            return ceiling;
        }
        ceiling.min(most + ALMOST_ONE).min((most + 1.0).next_down()).max(most)
    }

    /// The nearest `f64`.
    #[inline]
    pub fn as_f64(self) -> f64 {
        match self.0 {
            Amount::Whole(whole) => whole as f64,
            Amount::Real(real) => real,
        }
    }

    /// The exact amount, if it is a whole number.
    #[inline]
    pub fn as_whole(self) -> Option<u64> {
        match self.0 {
            Amount::Whole(whole) => Some(whole),
            Amount::Real(_) => None,
        }
    }

    /// Whether it [matches](Self::matches) a number.
    ///
    /// ```
    /// let time = inroad::Cost::from(0.1 + 0.2);
    /// assert!(time.equals(0.3) && time.at_most(0.3) && !time.at_least(1));
    /// ```
    pub fn equals(self, number: impl Into<Self>) -> bool {
        let other = number.into();
        self == other || self.matches(other)
    }

    /// Whether it is below a number, or [equals](Self::equals) it.
    pub fn at_most(self, number: impl Into<Self>) -> bool {
        let other = number.into();
        self < other || self.equals(other)
    }

    /// Whether it is above a number, or [equals](Self::equals) it.
    pub fn at_least(self, number: impl Into<Self>) -> bool {
        number.into().at_most(self)
    }

    /// Whether two amounts count as equal: whole ones exactly, others within one part in 10⁹.
    pub fn matches(self, other: Self) -> bool {
        if let (Amount::Whole(a), Amount::Whole(b)) = (self.0, other.0) {
            return a == b;
        }
        let (a, b) = (self.as_f64(), other.as_f64());
        (a - b).is_finite() && (a - b).abs() <= TOLERANCE * a.abs().max(b.abs())
    }
}

impl Default for Cost {
    fn default() -> Self {
        Self(Amount::Whole(0))
    }
}

impl From<u64> for Cost {
    #[inline]
    fn from(whole: u64) -> Self {
        Self(Amount::Whole(whole))
    }
}

impl From<f64> for Cost {
    #[inline]
    fn from(real: f64) -> Self {
        let whole = real as u64;
        if whole as f64 == real && whole < u64::MAX {
            Self(Amount::Whole(whole))
        } else {
            Self(Amount::Real(real))
        }
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.0, other.0) {
            (Amount::Whole(a), Amount::Whole(b)) => Some(a.cmp(&b)),
            _ => self.as_f64().partial_cmp(&other.as_f64()),
        }
    }
}

macro_rules! compare_with {
    ($($number:ty),+) => {$(
        impl PartialEq<$number> for Cost {
            fn eq(&self, number: &$number) -> bool {
                *self == Self::from(*number)
            }
        }

        impl PartialOrd<$number> for Cost {
            fn partial_cmp(&self, number: &$number) -> Option<Ordering> {
                self.partial_cmp(&Self::from(*number))
            }
        }
    )+};
}

// With only one integer type, a literal such as `1 << 40` is inferred to be of that type.
compare_with!(u64, f64);

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Amount::Whole(whole) => whole.fmt(f),
            Amount::Real(real) => real.fmt(f),
        }
    }
}
