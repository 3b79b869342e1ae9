//! When a scheduled cell is open.

use super::Weight;
use crate::model::Schedule;

/// A schedule that does close, in ticks since the departure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Timetable {
    pub period: u32,
    pub open: u32,
    /// How far into its period it is at the departure.
    lead: u32,
}

impl Timetable {
    pub fn new(Schedule { period, phase, open }: Schedule, depart: i128) -> Option<Self> {
        let lead = (depart - i128::from(phase)).rem_euclid(period.into()) as u32;
        (open < period).then_some(Self { period, open, lead })
    }

    /// The least multiple of its period and of another, if that is below 2³².
    pub fn common_period(self, other: u32) -> Option<u32> {
        let mut multiples = (1..=self.period).map_while(|count| other.checked_mul(count));
        multiples.find(|multiple| multiple.is_multiple_of(self.period))
    }

    /// The ticks since it last opened.
    #[inline]
    fn position(self, tick: u64) -> u32 {
        let position = (tick % u64::from(self.period)) as u32 + self.lead;
        if position >= self.period { position - self.period } else { position }
    }

    /// The ticks from this one until it is open.
    #[inline]
    pub fn wait(self, tick: u64) -> u64 {
        let position = self.position(tick);
        if position < self.open { 0 } else { (self.period - position).into() }
    }

    /// For how many ticks after this one it stays open, or `None` if it is closed then.
    #[inline]
    pub fn slack(self, tick: u64) -> Option<u64> {
        (self.open - 1).checked_sub(self.position(tick)).map(u64::from)
    }

    /// The first moment from `time` on at which it is open. A world with schedules has whole times.
    #[inline]
    pub fn next_open(self, time: Weight) -> Weight {
        time + Weight::whole(time.as_whole().map_or(0, |tick| self.wait(tick)))
    }

    /// Whether it is open at `time`, and for all of `duration` after that.
    pub fn stays_open(self, time: Weight, duration: Weight) -> bool {
        let slack = time.as_whole().and_then(|tick| self.slack(tick));
        slack.is_some_and(|slack| Weight::whole(slack) >= duration)
    }
}
