//! Holds a reading to the caller's limits on time and memory.
//!
//! The meter belongs to the thread, since parsers also allocate inside the callbacks of other
//! crates, which pass nothing on. It remembers a stop, so that [`run`] reports the limit whatever
//! those crates have made of the error.

use std::cell::RefCell;
use std::time::Duration;

use inroad::{Limits, Stop};

use crate::Error;

/// The bytes or cells between two looks at the clock: about a millisecond's worth.
const STRIDE: usize = 1 << 17;

/// A small map is read under any limit, so that the search can give what answer it has.
const ALWAYS_ALLOWED: usize = 1 << 20;

thread_local! {
    static METER: RefCell<Option<Meter>> = const { RefCell::new(None) };
}

struct Meter {
    limits: Limits,
    deadline: Option<Duration>,
    /// The bytes that may still be claimed, if there is a limit.
    room: Option<usize>,
    /// The work since the last look at the clock.
    work: usize,
    stop: Option<Stop>,
}

impl Meter {
    fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            deadline: limits.time_limit().and_then(|time| limits.now().checked_add(time)),
            room: limits.memory_limit().map(|bytes| bytes.max(ALWAYS_ALLOWED)),
            work: 0,
            stop: None,
        }
    }

    fn advance(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
        if self.work < STRIDE {
            return;
        }
        self.work = 0;
        if self.limits.is_cancelled() {
            self.stop = Some(Stop::Cancelled);
        } else if self.deadline.is_some_and(|deadline| self.limits.now() >= deadline) {
            self.stop = Some(Stop::Timeout);
        }
    }

    fn claim(&mut self, bytes: usize) {
        match &mut self.room {
            Some(room) if bytes > *room => return self.stop = Some(Stop::Memory),
            Some(room) => *room -= bytes,
            None => {}
        }
        self.advance(bytes);
    }
}

/// Puts back the meter of an outer reading, even after a panic.
struct Outer(Option<Meter>);

impl Drop for Outer {
    fn drop(&mut self) {
        METER.set(self.0.take());
    }
}

/// Runs a reading under `limits`. With none, it stays under those of the reading that it is in.
pub(crate) fn run<T>(
    limits: Option<&Limits>,
    read: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let _outer = limits.map(|limits| Outer(METER.replace(Some(Meter::new(limits)))));
    let result = read();
    advance(0).and(result)
}

fn update(change: impl FnOnce(&mut Meter)) -> Result<(), Error> {
    // It is taken out, since the caller's test for cancellation may start a reading of its own.
    let Some(mut meter) = METER.take() else { return Ok(()) };
    if meter.stop.is_none() {
        change(&mut meter);
    }
    let stop = meter.stop;
    METER.set(Some(meter));
    stop.map_or(Ok(()), |stop| Err(stop.into()))
}

/// Counts work on so many bytes or cells.
pub(crate) fn advance(work: usize) -> Result<(), Error> {
    update(|meter| meter.advance(work))
}

/// Counts the item at `position` of a long loop, at next to no cost for most items.
#[inline]
pub(crate) fn tick(position: usize) -> Result<(), Error> {
    const BATCH: usize = 1 << 12;
    if position % BATCH == BATCH - 1 { advance(BATCH) } else { Ok(()) }
}

/// Counts memory that is about to be taken.
pub(crate) fn claim(bytes: usize) -> Result<(), Error> {
    update(|meter| meter.claim(bytes))
}

/// Whether it is worth the trouble to work out a claim.
pub(crate) fn counts_memory() -> bool {
    METER.with_borrow(|meter| meter.as_ref().is_some_and(|meter| meter.room.is_some()))
}
