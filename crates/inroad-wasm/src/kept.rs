//! What outlasts a request: the planner, and the worlds and searches that JavaScript knows by their handles.
//!
//! Nothing stays borrowed while the library runs, so the worlds can still be saved after a trap.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use inroad::Planner;
use inroad_binding::{FieldSearch, RouteSearch, World};

use crate::{finding, host};

thread_local! {
    static PLANNER: Cell<Option<Box<Planner>>> = const { Cell::new(None) };
    static WORLDS: RefCell<BTreeMap<usize, Arc<World>>> = const { RefCell::new(BTreeMap::new()) };
    static SEARCHES: RefCell<BTreeMap<usize, Box<Search>>> = const { RefCell::new(BTreeMap::new()) };
}

pub enum Search {
    Route(RouteSearch),
    Field(FieldSearch),
}

pub fn with_planner<T>(work: impl FnOnce(&mut Planner) -> T) -> T {
    let mut planner = PLANNER.take().unwrap_or_default();
    let outcome = work(&mut planner);
    PLANNER.set(Some(planner));
    outcome
}

/// A handle is an address, halved so that JavaScript never takes it for a negative number.
fn handle_of<T>(kept: &T) -> usize {
    std::ptr::from_ref(kept).addr() / 2
}

pub fn keep(world: Arc<World>) -> usize {
    let handle = handle_of::<World>(&world);
    WORLDS.with_borrow_mut(|worlds| worlds.insert(handle, world));
    handle
}

pub fn world(handle: usize) -> Arc<World> {
    WORLDS.with_borrow(|worlds| worlds[&handle].clone())
}

pub fn keep_search(search: Search) -> usize {
    let search = Box::new(search);
    let handle = handle_of::<Search>(&search);
    SEARCHES.with_borrow_mut(|searches| searches.insert(handle, search));
    handle
}

pub fn with_search<T>(handle: usize, work: impl FnOnce(&mut Search) -> T) -> T {
    let search = SEARCHES.with_borrow_mut(|searches| searches.remove(&handle));
    let mut search = search.expect("it is the handle of a search");
    let outcome = work(&mut search);
    SEARCHES.with_borrow_mut(|searches| searches.insert(handle, search));
    outcome
}

#[unsafe(no_mangle)]
extern "C" fn forget(handle: usize) {
    if WORLDS.with_borrow_mut(|worlds| worlds.remove(&handle)).is_none() {
        SEARCHES.with_borrow_mut(|searches| searches.remove(&handle));
    }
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
