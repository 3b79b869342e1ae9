//! Sums of time, and how they compare.

use super::fault::{Fault, require};
use crate::model::{Cost, TOLERANCE};

/// A sum of times. The whole ones are kept apart, so that their sum stays exact.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Total {
    whole: u64,
    rest: f64,
}

impl Total {
    /// Adds the time of one move or use.
    pub fn add(&mut self, time: f64) -> Result<(), Fault> {
        // Only a cliff takes longer, and its time is whole just for want of digits.
        const MOST_WHOLE: f64 = (1_u64 << 40) as f64;
        if time.fract() == 0.0 && time <= MOST_WHOLE {
            return self.add_ticks(time as u64);
        }
        self.rest += time;
        Ok(())
    }

    pub fn add_ticks(&mut self, ticks: u64) -> Result<(), Fault> {
        require!(ticks <= u64::MAX - self.whole, Overflow, None, "the time reaches 2^64");
        self.whole += ticks;
        Ok(())
    }

    pub fn plus(mut self, other: Self) -> Result<Self, Fault> {
        self.rest += other.rest;
        self.add_ticks(other.whole).map(|()| self)
    }

    /// The sum in a world with schedules, where every time is whole.
    pub fn ticks(self) -> u64 {
        self.whole
    }

    pub fn cost(self) -> Cost {
        if self.rest == 0.0 { self.whole.into() } else { (self.whole as f64 + self.rest).into() }
    }

    pub fn exceeds(self, budget: Cost) -> bool {
        match budget.as_whole() {
            Some(most) if self.rest == 0.0 => self.whole > most,
            _ => self.cost().as_f64() > budget.ceiling(),
        }
    }

    pub fn equals(self, other: Cost) -> bool {
        match other.as_whole() {
            Some(whole) if self.rest == 0.0 => whole == self.whole,
            _ => {
                let time = self.cost().as_f64();
                (time - other.as_f64()).abs() <= TOLERANCE * time
            }
        }
    }
}

/// Compares the effort and time that are claimed with the true ones.
pub(super) fn verify(claimed: (u64, Cost), effort: u64, time: Total) -> Result<(), Fault> {
    let (said, real) = (claimed.0, effort);
    require!(said == real, WrongTotal, None, "it claims an effort of {said}, but takes {real}");
    let (said, real) = (claimed.1, time.cost());
    require!(time.equals(said), WrongTotal, None, "it claims a time of {said}, but takes {real}");
    Ok(())
}
