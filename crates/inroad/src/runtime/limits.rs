//! What may stop a search before it has a proof.

use std::fmt;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// How much a [`Planner`](crate::Planner) may spend on each query.
///
/// A search that is stopped returns the best that it knows, with the status that is true of it.
///
/// ```
/// use std::sync::Arc;
/// use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
/// use std::time::Duration;
///
/// let cancelled = Arc::new(AtomicBool::new(false)); // another thread may set it
/// let limits = inroad::Limits::new()
///     .timeout(Duration::from_secs(2))
///     .cancel_when(move || cancelled.load(Relaxed));
/// inroad::Planner::new().set_limits(limits);
/// ```
#[derive(Clone, Default)]
pub struct Limits {
    pub(crate) work: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: Option<usize>,
    /// Whether a hard search stops at its first plan, as if its work had run out.
    pub(crate) any_plan: bool,
    pub(crate) cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub(crate) clock: Option<fn() -> Duration>,
}

impl Limits {
    /// The default work limit, and nothing else.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the hard part of a search after this many steps, with the same result on every run
    /// and processor. Queries that need no search over sets of changes ignore it.
    ///
    /// The default is 400 million steps, a few seconds.
    #[must_use]
    pub fn work(mut self, steps: u64) -> Self {
        self.work = Some(steps);
        self
    }

    /// Stops any search after this long. It replaces the default work limit.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Stops any search whose tables and lists of places would grow by more than this many bytes.
    /// The plan itself does not count.
    ///
    /// Without it only the hard part of a search is bounded, by 2 GiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops any search once `cancelled` returns true. It is called on the thread that asks the
    /// query, up to some thousand times a second.
    #[must_use]
    pub fn cancel_when(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancelled = Some(Arc::new(cancelled));
        self
    }

    /// Measures the [`timeout`](Self::timeout) by this clock, which must never go back. It is for
    /// targets whose standard library has none, such as WebAssembly in a browser.
    #[must_use]
    pub fn clock(mut self, now: fn() -> Duration) -> Self {
        self.clock = Some(now);
        self
    }

    /// The time on its [`clock`](Self::clock), or else on the system's, since some fixed moment.
    pub fn now(&self) -> Duration {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.clock.map_or_else(|| EPOCH.elapsed(), |now| now())
    }

    /// The [`timeout`](Self::timeout), if one is set.
    pub fn time_limit(&self) -> Option<Duration> {
        self.timeout
    }

    /// The bytes given to [`memory`](Self::memory), if any.
    pub fn memory_limit(&self) -> Option<usize> {
        self.memory
    }

    /// Asks the function given to [`cancel_when`](Self::cancel_when), if there is one.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.as_ref().is_some_and(|cancelled| cancelled())
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("work", &self.work)
            .field("timeout", &self.timeout)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
