//! Shares independent jobs among threads, each with a planner of its own.
//!
//! Results come in the order of their jobs, and the error is that of the first job that fails, so
//! nothing in an answer depends on the threads. Without the cargo feature there is only the caller's.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::Planner;
use crate::engine::report::Stage;
use crate::model::Stop;
use crate::runtime::{Limits, cores, in_parallel};

/// The steps that pay for starting a thread several times over.
const STEPS_PER_THREAD: u64 = 20_000;
/// The steps of short jobs between two looks at the limits. A long job looks by itself.
const POLL_INTERVAL: u64 = 1 << 16;

impl Planner {
    /// Sets the most threads that one query may use, the caller's among them. The default, 0, is one
    /// for each core. The answers are the same with any number.
    ///
    /// It takes the cargo feature `threads` to use more than one. So many share the rows of a matrix,
    /// the halves of a corridor and a batch of routes, unless the memory is [limited](Limits::memory).
    pub fn set_threads(&mut self, threads: usize) -> &mut Self {
        self.threads = threads;
        self
    }

    /// How many threads are worth starting for about so many steps in all.
    pub(super) fn threads_for(&self, steps: u64) -> usize {
        let worth = usize::try_from(steps / STEPS_PER_THREAD).unwrap_or(usize::MAX);
        // Which thread would meet a limit on their memory together is a matter of timing.
        if worth < 2 || self.limits.memory.is_some() || !cfg!(feature = "threads") {
            return 1;
        }
        worth.min(if self.threads == 0 { cores() } else { self.threads })
    }

    /// Does so many jobs, on at most so many threads. Each is given a planner that is set up as this
    /// one is. The timeout and the cancellation hold for all jobs together, and the limits on work and
    /// memory for each alone.
    pub(super) fn share<T: Send, E: From<Stop> + Send>(
        &mut self,
        (jobs, threads): (usize, usize),
        job: impl Fn(&mut Self, usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let (limits, is_cancelled) = (self.limits.clone(), Arc::new(AtomicBool::new(false)));
        let mut helpers = std::mem::take(&mut self.helpers);
        let count = threads.min(jobs).saturating_sub(1);
        helpers.resize_with(helpers.len().max(count), Self::new);
        for helper in &mut helpers[..count] {
            let is_cancelled = is_cancelled.clone();
            helper.limits = limits.clone().cancel_when(move || is_cancelled.load(Relaxed));
            (helper.level, helper.disabled) = (self.level, self.disabled.clone());
        }
        // Only the caller's thread asks the caller, and it passes the answer on.
        let asked = limits.clone();
        let watch = limits.clone().cancel_when(move || {
            let answer = is_cancelled.load(Relaxed) || asked.is_cancelled();
            is_cancelled.store(answer, Relaxed);
            answer
        });
        self.limits = watch.clone();

        let deadline = limits.timeout.and_then(|timeout| limits.now().checked_add(timeout));
        // The first job is kept for the caller's thread, since only its progress is heard.
        let queue = Queue { next: AtomicUsize::new(1), jobs, deadline };
        let work = |planner: &mut Self, is_own| queue.work(planner, is_own, &job);
        let mut done = in_parallel(self, &mut helpers[..count], work, || {
            watch.is_cancelled();
        });
        (self.limits, self.helpers) = (limits, helpers);

        done.sort_unstable_by_key(|done| done.job);
        self.stages.clear();
        let mut results = Vec::with_capacity(done.len());
        for Done { result, stages, .. } in done {
            stages.into_iter().for_each(|stage| stage.add_to(&mut self.stages));
            results.push(result?);
        }
        Ok(results)
    }
}

/// Hands out the jobs in order.
struct Queue {
    next: AtomicUsize,
    jobs: usize,
    deadline: Option<Duration>,
}

struct Done<T, E> {
    job: usize,
    result: Result<T, E>,
    stages: Vec<Stage>,
}

impl Queue {
    /// Does jobs until there are none, or one has failed on any thread.
    fn work<T, E: From<Stop>>(
        &self,
        planner: &mut Planner,
        takes_first: bool,
        job: impl Fn(&mut Planner, usize) -> Result<T, E>,
    ) -> Vec<Done<T, E>> {
        let (mut done, mut steps) = (Vec::new(), 0);
        let rest = iter::repeat_with(|| self.next.fetch_add(1, Relaxed));
        let numbers = takes_first.then_some(0).into_iter().chain(rest);
        for number in numbers.take_while(|&number| number < self.jobs) {
            if let Some(deadline) = self.deadline {
                planner.limits.timeout = Some(deadline.saturating_sub(planner.limits.now()));
            }
            planner.stages.clear();
            let is_due = steps >= POLL_INTERVAL;
            let result = match is_due.then(|| interruption(&planner.limits)).flatten() {
                Some(stop) => Err(stop.into()),
                None => job(planner, number),
            };
            if result.is_err() {
                self.next.store(self.jobs, Relaxed);
            }
            steps = if is_due { 0 } else { steps }
                + planner.stages.iter().map(|stage| stage.steps).sum::<u64>();
            done.push(Done { job: number, result, stages: std::mem::take(&mut planner.stages) });
        }
        done
    }
}

fn interruption(limits: &Limits) -> Option<Stop> {
    let is_late = limits.timeout.is_some_and(|timeout| timeout.is_zero());
    limits.is_cancelled().then_some(Stop::Cancelled).or(is_late.then_some(Stop::Timeout))
}
