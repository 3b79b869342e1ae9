//! A map that is copied in constant time, and that is edited in place even so.
//!
//! A search reads one flat array, so the map cannot be a tree that shares its parts. Instead a copy
//! holds only a [`Version`]. An edit of the original leaves its inverse there, with the next
//! version, as in Baker's persistent arrays. A copy that is never read costs no more than that. One
//! that is read gets the latest map with those edits taken back, or shares it if there were none.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use super::Terrain;
use super::map::{Edit, Map};
use crate::platform::OutOfMemory;

/// At least one of `map` and `version` is set.
#[derive(Debug)]
pub(super) struct SharedMap {
    map: OnceLock<Arc<Map>>,
    /// It is set once there is a copy.
    version: OnceLock<Arc<Version>>,
    /// An earlier version, and the bytes of the inverses that lead from it to `version`.
    earlier: Weak<Version>,
    remembered: usize,
}

#[derive(Debug, Default)]
struct Version(Mutex<State>);

#[derive(Debug, Default)]
enum State {
    /// Seen only by the holder of the lock.
    #[default]
    Pending,
    Whole(Arc<Map>),
    /// The next version, after this edit.
    Before(Arc<Version>, Edit),
}

impl Version {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    fn restore(self: &Arc<Self>, terrains: &[Terrain]) -> Arc<Map> {
        let (mut version, mut inverses) = (self.clone(), Vec::new());
        let mut map = loop {
            let next = match &*version.lock() {
                State::Whole(map) => break map.clone(),
                State::Before(next, inverse) => {
                    inverses.push(inverse.clone());
                    next.clone()
                }
                State::Pending => unreachable!("an edit of the map has panicked"),
            };
            version = next;
        };
        if !inverses.is_empty() {
            let map = Arc::make_mut(&mut map);
            for inverse in inverses.into_iter().rev() {
                map.apply(inverse, terrains).expect("there is memory for a copy of the map");
            }
            map.forget_edits();
        }
        map
    }
}

/// A long chain of versions is freed in a loop, since recursion would overflow the stack.
impl Drop for Version {
    fn drop(&mut self) {
        let mut state = std::mem::take(&mut *self.lock());
        while let State::Before(next, _) = state
            && let Some(next) = Arc::into_inner(next)
        {
            state = std::mem::take(&mut *next.lock());
        }
    }
}

impl SharedMap {
    /// So many bytes of inverses are kept for a map of any size.
    const FEW_BYTES: usize = 1 << 17;

    pub fn new(map: Arc<Map>) -> Self {
        Self { map: map.into(), version: OnceLock::new(), earlier: Weak::new(), remembered: 0 }
    }

    /// `terrains` are those of the map's world, here and below.
    #[inline(always)]
    pub fn get(&self, terrains: &[Terrain]) -> &Arc<Map> {
        self.map.get_or_init(|| self.version.get().expect("it is a copy").restore(terrains))
    }

    /// The map for an edit with no inverse. It is copied if anything else needs it as it is.
    pub fn get_mut(&mut self, terrains: &[Terrain]) -> &mut Map {
        self.get(terrains);
        (self.version, self.earlier) = Default::default();
        Arc::make_mut(self.map.get_mut().expect("it has just been read"))
    }

    pub fn edit(&mut self, edit: Edit, terrains: &[Terrain]) -> Result<(), OutOfMemory> {
        let most_bytes = self.get(terrains).cells.len().max(Self::FEW_BYTES);
        let version = self.version.take().filter(|version| Arc::strong_count(version) > 1);
        if let Some(version) = version.as_ref().filter(|_| self.earlier.strong_count() == 0) {
            (self.earlier, self.remembered) = (Arc::downgrade(version), 0);
        }
        // Once an old copy holds inverses as large as the map, it is cheaper to leave it a map.
        let has_room = self.remembered < most_bytes;
        if let (Some(version), Some(map), true) = (version, self.map.get_mut(), has_room)
            && let mut state = version.lock()
            && matches!(&*state, State::Whole(same) if Arc::ptr_eq(same, map))
            && Arc::strong_count(map) == 2
        {
            *state = State::Pending;
            let inverse = Arc::make_mut(map).apply(edit, terrains);
            *state = State::Whole(map.clone());
            let inverse = inverse?;
            self.remembered += inverse.bytes();
            let next = Arc::new(Version(std::mem::take(&mut *state).into()));
            *state = State::Before(next.clone(), inverse);
            self.version = next.into();
            return Ok(());
        }
        self.get_mut(terrains).apply(edit, terrains).map(drop)
    }

    /// The inverses that lead back to a copy, oldest first, if they are all known.
    pub fn inverses_since(&self, copy: &Self) -> Option<Vec<Edit>> {
        let (latest, mut version) = (self.version.get()?, copy.version.get()?.clone());
        let mut inverses = Vec::new();
        while !Arc::ptr_eq(&version, latest) {
            let next = match &*version.lock() {
                State::Before(next, inverse) => {
                    inverses.push(inverse.clone());
                    next.clone()
                }
                _ => return None,
            };
            version = next;
        }
        Some(inverses)
    }

    /// Makes a copy that has not been read one edit older.
    pub fn take_back(&mut self, inverse: Edit) {
        let next = self.version.take().expect("it is a copy");
        self.version = Arc::new(Version(State::Before(next, inverse).into())).into();
    }
}

impl Clone for SharedMap {
    fn clone(&self) -> Self {
        let whole = || State::Whole(self.map.get().expect("it is no copy").clone());
        let version = self.version.get_or_init(|| Version(whole().into()).into());
        let version = version.clone().into();
        Self { map: OnceLock::new(), version, earlier: Weak::new(), remembered: 0 }
    }
}
