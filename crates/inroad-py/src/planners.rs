//! The planners at rest, which keep their memory for the next call.

use std::sync::{Mutex, MutexGuard, PoisonError};

use inroad::{Limits, Planner};
use pyo3::prelude::*;

/// It is locked only under the GIL, so a forked process never finds it locked.
#[expect(clippy::vec_box, reason = "a planner is large, and each call moves one out and back")]
fn idle(_: Python<'_>) -> MutexGuard<'static, Vec<Box<Planner>>> {
    static IDLE: Mutex<Vec<Box<Planner>>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the planner that was used last, or a new one.
pub fn borrow(py: Python<'_>) -> Box<Planner> {
    idle(py).pop().unwrap_or_default()
}

pub fn give_back(py: Python<'_>, mut planner: Box<Planner>) {
    planner.set_limits(Limits::new()).set_threads(0);
    idle(py).push(planner);
}

/// Lends a planner to `search`, which runs without the GIL.
pub fn search<T: Send>(py: Python<'_>, search: impl FnOnce(&mut Planner) -> T + Send) -> T {
    let mut planner = borrow(py);
    let found = py.detach(|| search(&mut planner));
    give_back(py, planner);
    found
}

#[pyfunction]
pub fn release_memory(py: Python<'_>) {
    idle(py).clear();
}
