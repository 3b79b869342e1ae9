//! Tells the caller how much of a field is done.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub(crate) type ShareObserver = Arc<dyn Fn(f64) + Send + Sync>;

/// Turns the steps that a meter has counted into a share of the whole query.
pub(crate) struct Gauge {
    observer: ShareObserver,
    /// Which of how many searches is running.
    pub part: (usize, usize),
    /// The steps over which it is expected to run.
    pub steps: Range<u64>,
    told: f64,
}

impl Gauge {
    pub fn new(observer: ShareObserver) -> Self {
        Self { observer, part: (0, 1), steps: 0..0, told: 0.0 }
    }

    pub fn update(&mut self, now: u64) {
        let (Range { start, end }, (part, parts)) = (self.steps.clone(), self.part);
        let done = (now.clamp(start, end) - start) as f64 / (end - start).max(1) as f64;
        let share = (part as f64 + done) / parts as f64;
        if share > self.told {
            self.told = share;
            (self.observer)(share);
        }
    }
}

impl fmt::Debug for Gauge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gauge").field("told", &self.told).finish_non_exhaustive()
    }
}
