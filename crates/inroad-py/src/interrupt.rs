//! Lets Ctrl-C stop searches that run without the GIL.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use inroad::Limits;
use inroad_binding::{Host, with_timeout};
use inroad_io::Dialect;
use pyo3::prelude::*;

/// The time between two looks at Python's signals, each of which has to wait for the GIL.
pub const INTERVAL: Duration = Duration::from_millis(40);

/// Watches for signals on behalf of the thread that made it, and tells every thread of one.
#[derive(Clone)]
pub struct Watch(Arc<Shared>);

struct Shared {
    caller: ThreadId,
    looked: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Watch {
    pub fn new() -> Self {
        let (caller, looked) = (thread::current().id(), Mutex::new(Instant::now()));
        Self(Arc::new(Shared { caller, looked, raised: OnceLock::new() }))
    }

    pub fn is_interrupted(&self) -> bool {
        let Shared { caller, looked, raised } = &*self.0;
        if raised.get().is_none() && thread::current().id() == *caller {
            let mut looked = looked.lock().unwrap_or_else(PoisonError::into_inner);
            if looked.elapsed() >= INTERVAL {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    raised.get_or_init(|| error);
                }
                *looked = Instant::now();
            }
        }
        raised.get().is_some()
    }

    /// Raises what a handler raised.
    pub fn finish(&self, py: Python<'_>) -> PyResult<()> {
        self.0.raised.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}

impl Host for Watch {
    fn dialect(&self) -> Dialect {
        Dialect::Python
    }

    /// The timeout is in seconds, and a search also stops when a signal's handler raises.
    fn watch(&self, limits: Limits, timeout: Option<f64>) -> Limits {
        let watch = self.clone();
        with_timeout(limits, timeout).cancel_when(move || watch.is_interrupted())
    }
}
