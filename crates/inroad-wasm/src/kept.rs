//! What outlasts a request: the planner, and the worlds that JavaScript knows by their handles.
//!
//! Nothing stays borrowed while the library runs, so the worlds can still be saved after a trap.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use inroad::Planner;
use inroad_binding::{Part, World};

use crate::{finding, host};

thread_local! {
    static PLANNER: Cell<Option<Box<Planner>>> = const { Cell::new(None) };
    static PARTS: RefCell<BTreeMap<usize, Part>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn with_planner<T>(work: impl FnOnce(&mut Planner) -> T) -> T {
    let mut planner = PLANNER.take().unwrap_or_default();
    let outcome = work(&mut planner);
    PLANNER.set(Some(planner));
    outcome
}

/// Returns its handle, which is its address.
pub fn keep(world: Arc<World>) -> usize {
    let handle = Arc::as_ptr(&world).addr() / align_of::<World>();
    PARTS.with_borrow_mut(|parts| parts.insert(handle, Part::World(world)));
    handle
}

pub fn part(handle: usize) -> Part {
    PARTS.with_borrow(|parts| parts[&handle].clone())
}

pub fn world(handle: usize) -> Arc<World> {
    let Part::World(world) = part(handle) else { unreachable!("it is the handle of a world") };
    world
}

#[unsafe(no_mangle)]
extern "C" fn forget(handle: usize) {
    PARTS.with_borrow_mut(|parts| parts.remove(&handle));
}

/// Keeps a world's map as it is now, in constant time, and returns the handle of that.
#[unsafe(no_mangle)]
extern "C" fn freeze(handle: usize) -> usize {
    keep(World::from(inroad::World::clone(&world(handle).snapshot())).into())
}

/// Gives the bytes that take a world back to a frozen one, unless all of it may have changed since.
#[unsafe(no_mangle)]
extern "C" fn inverses(handle: usize, frozen: usize) {
    if let Some(inverses) = world(handle).snapshot().inverses_since(&world(frozen).snapshot()) {
        host::give_bytes(&finding::pack(&inverses));
    }
}
