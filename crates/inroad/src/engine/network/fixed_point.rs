//! Costs in fixed point, in which the bounds of the Steiner solver are exact.

use crate::graph::{Clock, Weight};
use crate::model::Cost;

/// The first network weighs about two to this power. That leaves room above it for sums, and
/// enough bits below for fractions of a cost.
const FIRST_BITS: i32 = 57;

/// Turns costs into weights, by a power of two that suits the cost of a known network. Whole
/// costs stay exact. Others are rounded down, by far less than the tolerance for times.
#[derive(Debug, Clone, Copy)]
pub(super) struct FixedPoint {
    clock: Clock,
    exponent: i32,
    /// The cost of the known network.
    pub known: Weight,
}

impl FixedPoint {
    /// The scale for a known network, unless that costs nothing.
    pub fn new(clock: Clock, cost: Cost) -> Option<Self> {
        let known = Some(clock.exact(cost)).filter(|&known| known > Weight::ZERO)?;
        let exponent = match known.as_whole() {
            Some(whole) => (FIRST_BITS - whole.ilog2() as i32).max(0),
            None => FIRST_BITS - ((known.as_f64().to_bits() >> 52) as i32 - 1023),
        };
        Some(Self { clock, exponent, known })
    }

    /// The weight of a cost, unless that is too high for a cheaper network to pay.
    pub fn weight(&self, cost: Weight) -> Option<u64> {
        (cost < self.known).then(|| self.scaled(cost))
    }

    pub fn scaled(&self, cost: Weight) -> u64 {
        let real = || shifted(cost.as_f64(), self.exponent) as u64;
        cost.as_whole()
            .filter(|_| self.clock == Clock::Whole)
            .map_or_else(real, |whole| whole << self.exponent)
    }

    pub fn cost(&self, weight: u64) -> Cost {
        match self.clock {
            Clock::Whole => (weight >> self.exponent).into(),
            Clock::Real => shifted(weight as f64, -self.exponent).into(),
        }
    }

    /// The difference in weight that counts as none, for networks that weigh at least `bound`. It
    /// is less than that between two whole costs.
    pub fn tolerance(&self, bound: Weight) -> u64 {
        match self.clock {
            Clock::Whole => 0,
            Clock::Real => (self.scaled(bound) >> 32).min(self.scaled(Weight::real(0.25))),
        }
    }
}

/// `value` times two to the `exponent`, in two halves, since the whole power may not fit an `f64`.
fn shifted(value: f64, exponent: i32) -> f64 {
    let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    value * power(exponent / 2) * power(exponent - exponent / 2)
}
