//! Arithmetic on times.

use std::f64::consts::SQRT_2;

use crate::model::{Cost, Schedule, TOLERANCE};

/// A time in the units of a [`Clock`]. Greater times are greater numbers, and zero is zero.
pub(crate) type Ticks = u64;

/// Later than any time.
pub(crate) const NEVER: Ticks = u64::MAX;

/// How a query stores times. One integer type serves both kinds, so each search is written once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clock {
    /// Every time is whole, and sums are exact.
    Whole,
    /// The bits of an `f64`, which sort as the numbers do while those are not negative.
    Real,
}

impl Clock {
    #[inline]
    pub fn ticks(self, time: f64) -> Ticks {
        match self {
            Self::Whole => time as u64,
            Self::Real => (time + 0.0).to_bits(),
        }
    }

    #[inline]
    pub fn real(self, ticks: Ticks) -> f64 {
        match self {
            Self::Whole => ticks as f64,
            Self::Real => f64::from_bits(ticks),
        }
    }

    pub fn cost(self, ticks: Ticks) -> Cost {
        match self {
            Self::Whole => ticks.into(),
            Self::Real => f64::from_bits(ticks).into(),
        }
    }

    /// The greatest time that does not count as more than `cost`.
    pub fn budget(self, cost: Cost) -> Ticks {
        match (self, cost.as_whole()) {
            (Self::Whole, Some(whole)) => whole,
            _ => self.ticks(cost.as_f64() * (1.0 + TOLERANCE)),
        }
    }

    /// The sum of two times, neither of them [`NEVER`].
    #[inline]
    pub fn add(self, a: Ticks, b: Ticks) -> Ticks {
        match self {
            Self::Whole => a.saturating_add(b),
            Self::Real => (f64::from_bits(a) + f64::from_bits(b)).to_bits(),
        }
    }

    /// √2 times as long. Only a real clock has octile moves.
    #[inline]
    pub fn diagonal(ticks: Ticks) -> Ticks {
        (f64::from_bits(ticks) * SQRT_2).to_bits()
    }

    /// Whether `a` is less than `b`, and does not count as equal to it.
    #[inline]
    pub fn less(self, a: Ticks, b: Ticks) -> bool {
        match self {
            Self::Whole => a < b,
            Self::Real => a < b && (b == NEVER || self.real(a) * (1.0 + TOLERANCE) < self.real(b)),
        }
    }

    /// Like [`less`](Self::less), but allowing only for rounding: a search that compares at every
    /// step must not let the tolerance add up along the way.
    #[inline]
    pub fn beats(self, a: Ticks, b: Ticks) -> bool {
        /// About one part in 10¹³.
        const ROUNDING: u64 = 512;
        match self {
            Self::Whole => a < b,
            Self::Real => a.saturating_add(ROUNDING) < b,
        }
    }
}

/// A schedule that does close, in ticks since the departure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Timetable {
    pub period: u32,
    pub open: u32,
    /// How far into its period it is at the departure.
    lead: u32,
}

impl Timetable {
    pub fn new(Schedule { period, phase, open, .. }: Schedule, depart: i64) -> Option<Self> {
        let lead = (i128::from(depart) - i128::from(phase)).rem_euclid(period.into()) as u32;
        (open < period).then_some(Self { period, open, lead })
    }

    /// The ticks since it last opened.
    #[inline]
    fn position(self, time: Ticks) -> u32 {
        let position = (time % u64::from(self.period)) as u32 + self.lead;
        if position >= self.period { position - self.period } else { position }
    }

    /// The first tick from `time` on at which it is open.
    #[inline]
    pub fn next_open(self, time: Ticks) -> Ticks {
        let position = self.position(time);
        if position < self.open {
            time
        } else {
            time.saturating_add((self.period - position).into())
        }
    }

    /// For how many ticks after `time` it stays open, or `None` if it is closed then.
    #[inline]
    pub fn slack(self, time: Ticks) -> Option<u64> {
        (self.open - 1).checked_sub(self.position(time)).map(u64::from)
    }
}
