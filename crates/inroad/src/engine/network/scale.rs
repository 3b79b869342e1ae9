//! Prices as large whole numbers.

use crate::graph::{Clock, Ticks};
use crate::model::Cost;

/// The first network weighs about two to this power. That leaves room above it for sums, and
/// enough bits below for fractions of a price.
const FIRST_BITS: i32 = 57;

/// Turns prices into weights, by a power of two that suits the cost of a known network. Whole
/// prices stay exact. Others are rounded down, by far less than the tolerance for times.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    clock: Clock,
    exponent: i32,
    /// The cost of the known network.
    pub known: Ticks,
}

impl Scale {
    /// The scale for a known network, unless that costs nothing.
    pub fn new(clock: Clock, cost: Cost) -> Option<Self> {
        let whole = cost.as_whole().filter(|_| clock == Clock::Whole);
        let known = whole.unwrap_or_else(|| clock.ticks(cost.as_f64()));
        let bits = known.checked_ilog2()? as i32;
        let exponent = match clock {
            Clock::Whole => (FIRST_BITS - bits).max(0),
            Clock::Real => FIRST_BITS - ((known >> 52) as i32 - 1023),
        };
        Some(Self { clock, exponent, known })
    }

    /// The weight of a price, unless that is too high for a cheaper network to pay.
    pub fn weight(&self, price: Ticks) -> Option<u64> {
        (price < self.known).then(|| self.scaled(price))
    }

    pub fn scaled(&self, price: Ticks) -> u64 {
        match self.clock {
            Clock::Whole => price << self.exponent,
            Clock::Real => shifted(self.clock.real(price), self.exponent) as u64,
        }
    }

    pub fn cost(&self, weight: u64) -> Cost {
        match self.clock {
            Clock::Whole => (weight >> self.exponent).into(),
            Clock::Real => shifted(weight as f64, -self.exponent).into(),
        }
    }

    /// The difference in weight that counts as none, for networks that weigh at least `bound`.
    pub fn tolerance(&self, bound: Ticks) -> u64 {
        match self.clock {
            Clock::Whole => 0,
            Clock::Real => self.scaled(bound) >> 32,
        }
    }
}

/// `value` times two to the `exponent`, in two halves, since the whole power may not fit an `f64`.
fn shifted(value: f64, exponent: i32) -> f64 {
    let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    value * power(exponent / 2) * power(exponent - exponent / 2)
}
