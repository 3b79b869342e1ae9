//! The ticks at which a scheduled cell can be stood on, without a state for each tick.
//!
//! Whoever can wait somewhere can repeat a dash across scheduled cells after any common multiple
//! of their periods. So one label stands for an arrival, the rest of that opening, and all of its
//! repeats.

use crate::graph::Timetable;
use crate::task::Task;

/// An arrival that can be repeated every `period` ticks, or if that is 0 cannot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival {
    pub time: u64,
    pub period: u64,
}

/// Later arrivals are given up, so that sums cannot wrap.
pub(super) const HORIZON: u64 = 1 << 63;

impl Arrival {
    /// Whether whoever arrives so, on a cell with this timetable, can be there whenever `other`
    /// can.
    pub fn covers(self, other: Self, timetable: Timetable) -> bool {
        let Some(delay) = other.time.checked_sub(self.time) else { return false };
        let into_repeat = delay.checked_rem(self.period).unwrap_or(delay);
        Some(into_repeat) <= timetable.slack(self.time) && other.period.is_multiple_of(self.period)
    }

    /// The repeat that is the last at or before `time`.
    pub fn last_before(self, time: u64) -> u64 {
        time - (time - self.time).checked_rem(self.period).unwrap_or(time - self.time)
    }
}

/// The ticks after which all schedules repeat, or 0 if that is past the horizon. An arrival that
/// cannot be repeated may take this as its period, since the same arrival later is no better.
pub(super) fn common_period(task: &Task) -> u64 {
    let timetables = task.grid.terrains_in_play().filter_map(|terrain| terrain.timetable);
    timetables.fold(1, |period, timetable| lcm(period, timetable.period.into()))
}

/// The arrivals on a scheduled cell from one that never closes, the first no sooner than `soonest`.
pub(super) fn from_rest(soonest: u64, to: Timetable, common: u64) -> impl Iterator<Item = Arrival> {
    let (time, period) = (next_open(to, soonest), u64::from(to.period));
    let missed = u64::from(to.open - 1) - to.slack(time).unwrap_or(0);
    let partial = (missed > 0).then_some(Arrival { time, period: common });
    let whole = Arrival { time: if missed > 0 { time + period - missed } else { time }, period };
    partial.into_iter().chain([whole])
}

/// The arrivals on one scheduled cell from another, by a step that takes `lapse`.
#[derive(Debug)]
pub(super) struct Transfer {
    from: Arrival,
    slack: u64,
    to: Timetable,
    /// The repeats of `from` before it meets `to` in the same phase again.
    pub repeats: u64,
    period: u64,
}

impl Transfer {
    pub fn new(from: Arrival, left: Timetable, lapse: u64, to: Timetable) -> Self {
        let period = u64::from(to.period);
        Self {
            from: Arrival { time: from.time + lapse, ..from },
            slack: left.slack(from.time).unwrap_or(0),
            to,
            repeats: period / gcd(from.period, period),
            period: lcm(from.period, period),
        }
    }

    /// Whether some arrivals lie past the horizon, and are left out.
    pub fn is_cut_short(&self) -> bool {
        self.period == 0 && self.from.period != 0
    }

    pub fn arrivals(&self) -> impl Iterator<Item = Arrival> {
        let soonest =
            |repeat: u64| self.from.time.saturating_add(repeat.saturating_mul(self.from.period));
        (0..self.repeats).map(soonest).take_while(|&soonest| soonest < HORIZON).flat_map(
            move |soonest| {
                let next = |&time: &u64| Some(next_open(self.to, time + self.to.slack(time)? + 1));
                let openings = std::iter::successors(Some(next_open(self.to, soonest)), next);
                let in_time = openings.take_while(move |&time| time <= soonest + self.slack);
                in_time.map(|time| Arrival { time, period: self.period })
            },
        )
    }
}

fn next_open(timetable: Timetable, tick: u64) -> u64 {
    tick.saturating_add(timetable.wait(tick))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Zero if it is past the horizon.
fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).checked_mul(b).filter(|&multiple| multiple < HORIZON).unwrap_or(0)
}
