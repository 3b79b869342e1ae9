//! Sums of times, and which of them count as equal.

use std::ops::{Add, Sub};

/// A time in fixed point, whose sums are exact. In an `f64`, billions would swallow billionths.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u128);

impl Time {
    const UNIT: f64 = (1_u128 << 80) as f64;

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / Self::UNIT
    }
}

impl From<f64> for Time {
    fn from(time: f64) -> Self {
        Self((time * Self::UNIT) as u128)
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// One part in 10⁹, and a little for the rounding of an answer that is just that far off.
pub const TOLERANCE: f64 = 1.001e-9;

/// Whether two amounts count as equal: whole ones exactly, and others within the tolerance.
pub fn same(a: f64, b: f64) -> bool {
    let has_fraction = a.fract() != 0.0 || b.fract() != 0.0;
    a == b || has_fraction && (a - b).abs() <= TOLERANCE * a.min(b)
}

/// Whether a time is past a budget and its tolerance, which never reaches the next whole number.
/// The limits are a little off round numbers, which sums would often meet exactly.
pub fn is_late(time: f64, most: f64) -> bool {
    let excess = time - most;
    excess > most * 1e-9 * (8193.0 / 8192.0) || most.fract() == 0.0 && excess > 127.0 / 128.0
}
