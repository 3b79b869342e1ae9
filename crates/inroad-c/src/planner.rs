//! A planner, and the way to stop it from another thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use inroad::Limits;
use inroad_binding::{Host, with_timeout};
use inroad_io::Dialect;

use crate::boundary::{Freed, New, exports};
use crate::declaration::handle;
use crate::failure::Result;

handle! {
    /// Answers questions about any worlds, and reuses its memory. Keep one for each thread.
    pub struct Planner {
        inner: Mutex<inroad::Planner>,
        threads: AtomicUsize,
        pub(crate) caller: Caller,
    }
}

impl Planner {
    /// Waits for its turn. A planner in which a call has panicked is made anew.
    #[inline]
    pub(crate) fn lock(&self) -> MutexGuard<'_, inroad::Planner> {
        let mut planner = self.inner.lock().unwrap_or_else(|poisoned| {
            let mut planner = poisoned.into_inner();
            *planner = inroad::Planner::new();
            self.inner.clear_poison();
            planner
        });
        planner.set_threads(self.threads.load(Relaxed));
        planner
    }

    pub(crate) fn new() -> Self {
        let caller = Caller { cancelled: Some(Arc::default()) };
        Self { inner: Mutex::default(), threads: AtomicUsize::new(0), caller }
    }
}

/// A C program, which names keys as a scenario file does.
#[derive(Debug)]
pub(crate) struct Caller {
    cancelled: Option<Arc<AtomicBool>>,
}

/// The caller of a function that has no planner to cancel.
pub(crate) static UNWATCHED: Caller = Caller { cancelled: None };

impl Host for Caller {
    fn dialect(&self) -> Dialect {
        Dialect::File
    }

    /// The timeout is in seconds.
    fn watch(&self, limits: Limits, timeout: Option<f64>) -> Limits {
        let limits = with_timeout(limits, timeout);
        match self.cancelled.clone() {
            Some(cancelled) => limits.cancel_when(move || cancelled.load(Relaxed)),
            None => limits,
        }
    }
}

exports!(
    /// Makes a planner.
    fn inroad_planner_new(planner: New<Planner>) -> Result {
        planner.set(Planner::new());
        Ok(())
    }

    /// Frees a planner, with all the memory that its searches have kept.
    fn inroad_planner_free(planner: Freed<Planner>) {
        drop(planner);
    }

    /// Sets the most threads for one matrix, corridor or large batch. At first it is 0, which is one
    /// for each core. With 1, no thread is ever started.
    fn inroad_planner_set_threads(planner: &Planner, threads: usize) -> Result {
        planner.threads.store(threads, Relaxed);
        Ok(())
    }

    /// While `cancelled` is set, each search of the planner soon ends, with the best that it knows.
    /// This call never waits, so another thread can make it during a search.
    fn inroad_planner_set_cancelled(planner: &Planner, cancelled: bool) -> Result {
        if let Some(flag) = &planner.caller.cancelled {
            flag.store(cancelled, Relaxed);
        }
        Ok(())
    }
);
