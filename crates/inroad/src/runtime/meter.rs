//! Counts what a query spends against its [`Limits`].

use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::time::Duration;

use super::Limits;
use super::gauge::{Gauge, ShareObserver};
use crate::model::Stop;
use crate::platform::{Zeroable, sparse, with_capacity, zeroed};

const DEFAULT_WORK: u64 = 400_000_000;
const DEFAULT_HARD_MEMORY: usize = i32::MAX as usize;
/// The steps between two looks at the clock.
const POLL_INTERVAL: u64 = 1 << 16;
/// The steps in which a search that was interrupted may still write out what it has found.
const GRACE: u64 = 12_000_000;

/// The steps and bytes that one query has used. A step is meant to take about 10 ns.
///
/// Only the *hard* part of a search, which may take exponential time, counts as work.
#[derive(Debug)]
pub(crate) struct Meter {
    limits: Limits,
    deadline: Option<Duration>,
    steps: u64,
    next_poll: u64,
    /// The step at which the current hard part must stop.
    work_ends: u64,
    work_left: u64,
    is_hard: bool,
    bytes: usize,
    most_bytes: usize,
    interrupted: Option<Stop>,
    /// The step at which a slice ends.
    pause: u64,
    gauge: Option<Box<Gauge>>,
}

impl Meter {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            // The clock is read only on request, since some targets have none.
            deadline: limits.timeout.and_then(|timeout| limits.now().checked_add(timeout)),
            steps: 0,
            next_poll: POLL_INTERVAL,
            work_ends: u64::MAX,
            work_left: work_limit(limits),
            is_hard: false,
            bytes: 0,
            most_bytes: limits.memory.unwrap_or(usize::MAX),
            interrupted: None,
            pause: u64::MAX,
            gauge: None,
        }
    }

    /// For work that takes time and memory only in the size of the query or of its answer.
    pub fn unlimited() -> Self {
        Self::new(&Limits::new())
    }

    /// A meter for turning what a search has found into an answer. That is no work, and is worth a
    /// moment more even after a timeout or a cancellation.
    pub fn for_finishing(&self) -> Self {
        let limits = self.limits.clone().work(u64::MAX);
        Self { deadline: self.deadline, next_poll: GRACE, bytes: self.bytes, ..Self::new(&limits) }
    }

    #[inline]
    pub fn has_memory_limit(&self) -> bool {
        self.limits.memory.is_some()
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The bytes that count as allocated.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The work that the whole query was given.
    pub fn work_limit(&self) -> u64 {
        work_limit(&self.limits)
    }

    /// The part of that which is neither spent nor withheld.
    pub fn work_left(&self) -> u64 {
        self.work_left
    }

    /// The memory at which a search that begins now, on a map of so many cells, counts as out of work:
    /// about 160 MB more under the default limit, and beside that a few labels for each cell.
    #[cfg(feature = "hard-searches")]
    pub fn bytes_at_end_of_work(&self, cells: usize) -> usize {
        let by_work = usize::try_from(self.work_limit() / 5 * 2).unwrap_or(usize::MAX);
        self.bytes.saturating_add(by_work).saturating_add(cells.saturating_mul(256))
    }

    /// Whether a hard search should stop at its first plan.
    pub fn wants_any_plan(&self) -> bool {
        self.limits.any_plan
    }

    /// From now on, tells an observer what share of the [expected](Self::expect) steps is done.
    pub fn report_to(&mut self, observer: Option<&ShareObserver>) {
        self.gauge = observer.map(|observer| Box::new(Gauge::new(observer.clone())));
    }

    /// Says which of how many like searches begins.
    pub fn begin_part(&mut self, part: usize, parts: usize) {
        if let Some(gauge) = &mut self.gauge {
            (gauge.part, gauge.steps) = ((part, parts), 0..0);
        }
    }

    /// Says that the current search will take about so many steps more.
    pub fn expect(&mut self, steps: u64) {
        if let Some(gauge) = &mut self.gauge {
            gauge.steps = self.steps..self.steps + steps;
        }
    }

    /// Counts some steps.
    #[inline]
    pub fn tick(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        if let Some(gauge) = &mut self.gauge {
            gauge.update(self.steps);
        }
        if self.limits.is_cancelled() {
            self.interrupted = Some(Stop::Cancelled);
        } else if self.steps >= self.pause
            || self.deadline.is_some_and(|deadline| self.limits.now() >= deadline)
        {
            self.interrupted.get_or_insert(Stop::Timeout);
        }
        self.interrupted.map_or(Ok(()), Err)?;
        if self.steps >= self.work_ends {
            return Err(Stop::Work);
        }
        self.next_poll = self.work_ends.min(self.pause).min(self.steps + POLL_INTERVAL);
        Ok(())
    }

    /// Interrupts the query at this step, as a timeout would.
    pub fn pause_at(&mut self, step: u64) {
        (self.pause, self.next_poll) = (step, self.next_poll.min(step));
    }

    /// Whether that has happened.
    pub fn has_paused(&self) -> bool {
        self.interrupted == Some(Stop::Timeout) && self.steps >= self.pause
    }

    /// Whether steps count as work. They then bear on the answer, and must not depend on a table.
    #[inline]
    pub fn is_hard(&self) -> bool {
        self.is_hard
    }

    /// Whether the current search is stopped after some number of steps, which leaves none for tables.
    #[inline]
    pub fn is_bounded(&self) -> bool {
        self.work_ends != u64::MAX
    }

    /// Runs a hard search on the work that is left, but for at most `most` steps. What it
    /// allocated counts as freed afterwards. Calls may nest.
    pub fn hard<T>(&mut self, most: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let (began, outer_end, left) = (self.steps, self.work_ends, self.work_left);
        let (bytes, most_bytes) = (self.bytes, self.most_bytes);
        self.work_ends = outer_end.min(began.saturating_add(most.min(left)));
        self.next_poll = self.next_poll.min(self.work_ends);
        if self.limits.memory.is_none() {
            self.most_bytes = most_bytes.min(bytes.saturating_add(DEFAULT_HARD_MEMORY));
        }
        let was_hard = std::mem::replace(&mut self.is_hard, true);
        let result = search(self);
        self.is_hard = was_hard;
        self.work_left = left.saturating_sub(self.steps - began);
        (self.work_ends, self.bytes, self.most_bytes) = (outer_end, bytes, most_bytes);
        result
    }

    /// Leaves at most so many steps of the work, and returns how many it has taken away.
    pub fn withhold_work(&mut self, most: u64) -> u64 {
        let withheld = self.work_left.saturating_sub(most);
        self.work_left -= withheld;
        withheld
    }

    pub fn restore_work(&mut self, withheld: u64) {
        self.work_left += withheld;
    }

    /// Stops the search at this step at the latest, though its steps do not count as work. Returns
    /// what [`resume`](Self::resume) needs to undo that.
    pub fn stop_at(&mut self, step: u64) -> u64 {
        let outer_end = self.work_ends;
        self.work_ends = outer_end.min(step);
        self.next_poll = self.next_poll.min(self.work_ends);
        outer_end
    }

    pub fn resume(&mut self, outer_end: u64) {
        self.work_ends = outer_end;
    }

    /// Takes the steps since `began` from the work that is left, after the fact.
    pub fn count_as_work(&mut self, began: u64) -> Result<(), Stop> {
        self.work_left = self.work_left.checked_sub(self.steps - began).ok_or(Stop::Work)?;
        Ok(())
    }

    /// Runs a search that keeps nothing, so what it allocated counts as freed afterwards.
    pub fn scoped<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let bytes = self.bytes;
        let result = search(self);
        self.bytes = bytes;
        result
    }

    /// Counts as freed all that was allocated since there were so many [bytes](Self::bytes).
    pub fn release_to(&mut self, bytes: usize) {
        self.bytes = bytes;
    }

    /// Counts bytes that are about to be allocated.
    pub fn charge(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.bytes.checked_add(bytes).filter(|&total| total <= self.most_bytes);
        self.bytes = total.ok_or(Stop::Memory)?;
        Ok(())
    }

    /// Counts a small allocation, which could not fail softly, and now and then makes sure that
    /// the system has room for many more.
    pub fn charge_small(&mut self, bytes: usize) -> Result<(), Stop> {
        const STRIDE: usize = 8 << 20;
        let before = self.bytes;
        self.charge(bytes)?;
        if before / STRIDE != self.bytes / STRIDE {
            std::hint::black_box(with_capacity::<u8>(8 * STRIDE)?);
        }
        Ok(())
    }

    pub fn zeroed<T: Zeroable>(&mut self, length: usize) -> Result<Vec<T>, Stop> {
        self.charge(length.saturating_mul(size_of::<T>()))?;
        Ok(zeroed(length)?)
    }

    /// The same for values of which a search may touch only a thin band.
    pub fn sparse<T: Zeroable>(&mut self, length: usize) -> Result<Vec<T>, Stop> {
        self.charge(length.saturating_mul(size_of::<T>()))?;
        Ok(sparse(length)?)
    }

    pub fn with_capacity<T>(&mut self, capacity: usize) -> Result<Vec<T>, Stop> {
        self.charge(capacity.saturating_mul(size_of::<T>()))?;
        Ok(with_capacity(capacity)?)
    }

    pub fn filled<T: Clone>(&mut self, length: usize, value: T) -> Result<Vec<T>, Stop> {
        let mut values = self.with_capacity(length)?;
        values.resize(length, value);
        Ok(values)
    }

    /// Makes room for `more` values, and keeps their positions within a `u32`.
    #[inline]
    pub fn reserve<T>(&mut self, values: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let is_full = values.capacity() - values.len() < more;
        if is_full { self.grow(values, more.max(16)) } else { Ok(()) }
    }

    #[inline]
    pub fn push<T>(&mut self, values: &mut Vec<T>, value: T) -> Result<(), Stop> {
        self.reserve(values, 1)?;
        values.push(value);
        Ok(())
    }

    /// The same for one of very many lists, most of which stay short.
    #[inline]
    pub fn push_short<T>(&mut self, values: &mut Vec<T>, value: T) -> Result<(), Stop> {
        if values.len() == values.capacity() {
            self.grow(values, 2)?;
        }
        values.push(value);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, values: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let more = more.max(values.len() / 2);
        let capacity = values.len().saturating_add(more);
        if capacity >= u32::MAX as usize {
            return Err(Stop::Memory);
        }
        self.charge((capacity - values.capacity()).saturating_mul(size_of::<T>()))?;
        values.try_reserve_exact(more).map_err(|_| Stop::Memory)
    }

    #[inline]
    pub fn reserve_heap<T: Ord>(&mut self, heap: &mut BinaryHeap<T>) -> Result<(), Stop> {
        if heap.len() == heap.capacity() {
            self.charge(heap.capacity() * size_of::<T>())?;
            heap.try_reserve(1).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }

    /// Makes room for one more entry.
    #[inline]
    pub fn reserve_entry<K: Eq + Hash, V, S: BuildHasher>(
        &mut self,
        map: &mut HashMap<K, V, S>,
    ) -> Result<(), Stop> {
        if map.len() == map.capacity() {
            self.charge(map.capacity() * (size_of::<(K, V)>() + 1) * 8 / 7)?;
            map.try_reserve(1).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }
}

fn work_limit(limits: &Limits) -> u64 {
    limits.work.unwrap_or(if limits.timeout.is_some() { u64::MAX } else { DEFAULT_WORK })
}
