//! The one best-first search, over any space and any open list.
//!
//! A [`Space`] says what a state is, which states make another needless, and where its edges lead.
//! With keys that add a heuristic this is A*, and without one it is Dijkstra's search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::collections::{BucketQueue, Key, RadixHeap};
use crate::model::Stop;
use crate::runtime::Meter;

/// States, and the edges between them.
pub(crate) trait Space {
    /// The order in which states leave the open list.
    type Key: Copy;
    type State: Copy;
    /// What may end a search early. A limit is always among it.
    type Error: From<Stop>;

    /// Closes a state that has left the open list, and says what becomes of it.
    fn settle(
        &mut self,
        meter: &mut Meter,
        key: Self::Key,
        state: &Self::State,
    ) -> Result<Fate, Self::Error>;

    /// Offers the successors of the state that was settled last.
    fn expand(
        &mut self,
        meter: &mut Meter,
        state: &Self::State,
        open: &mut impl OpenList<Self::Key, Self::State>,
    ) -> Result<(), Self::Error>;
}

/// What becomes of a state that leaves the open list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It is dominated, or leads nowhere of interest.
    Dropped,
    Expanded,
    /// The search ends with it. It may be resumed, and then goes on without that state.
    Found,
}

impl Fate {
    /// What becomes of a cell in a walk. An end need not be one that may be passed.
    #[inline]
    pub fn of(is_end: bool, may_pass: bool) -> Self {
        match (is_end, may_pass) {
            (true, _) => Self::Found,
            (false, true) => Self::Expanded,
            (false, false) => Self::Dropped,
        }
    }
}

/// The states that wait to be settled, the least key first.
pub(crate) trait OpenList<K, S> {
    fn push(&mut self, meter: &mut Meter, key: K, state: S) -> Result<(), Stop>;

    fn pop(&mut self, meter: &mut Meter) -> Result<Option<(K, S)>, Stop>;
}

/// A state with its key, unless the open list ran empty.
pub(crate) type Found<S> = Option<(<S as Space>::Key, <S as Space>::State)>;

/// Settles states in the order of their keys until one is found.
#[inline(always)]
pub(crate) fn best_first<S: Space>(
    meter: &mut Meter,
    space: &mut S,
    open: &mut impl OpenList<S::Key, S::State>,
) -> Result<Found<S>, S::Error> {
    while let Some((key, state)) = open.pop(meter)? {
        match space.settle(meter, key, &state)? {
            Fate::Dropped => {}
            Fate::Expanded => space.expand(meter, &state, open)?,
            Fate::Found => return Ok(Some((key, state))),
        }
    }
    Ok(None)
}

/// For keys that never fall below the one popped last.
impl<K: Key, S: Copy> OpenList<K, S> for RadixHeap<K, S> {
    #[inline(always)]
    fn push(&mut self, meter: &mut Meter, key: K, state: S) -> Result<(), Stop> {
        self.push(meter, key, state)
    }

    #[inline(always)]
    fn pop(&mut self, meter: &mut Meter) -> Result<Option<(K, S)>, Stop> {
        self.pop(meter)
    }
}

/// For small keys that never fall.
impl OpenList<usize, u32> for BucketQueue {
    #[inline(always)]
    fn push(&mut self, meter: &mut Meter, key: usize, node: u32) -> Result<(), Stop> {
        self.push(meter, key, node)
    }

    #[inline(always)]
    fn pop(&mut self, _: &mut Meter) -> Result<Option<(usize, u32)>, Stop> {
        Ok(self.pop().map(|(key, node)| (key, node as u32)))
    }
}

/// A stack, for a flood.
impl<S> OpenList<(), S> for Vec<S> {
    #[inline]
    fn push(&mut self, meter: &mut Meter, (): (), state: S) -> Result<(), Stop> {
        meter.push(self, state)
    }

    #[inline]
    fn pop(&mut self, _: &mut Meter) -> Result<Option<((), S)>, Stop> {
        Ok(self.pop().map(|state| ((), state)))
    }
}

/// For any keys. The states themselves break ties.
impl<K: Ord, S: Ord> OpenList<K, S> for BinaryHeap<Reverse<(K, S)>> {
    #[inline]
    fn push(&mut self, meter: &mut Meter, key: K, state: S) -> Result<(), Stop> {
        meter.reserve_heap(self)?;
        self.push(Reverse((key, state)));
        Ok(())
    }

    #[inline]
    fn pop(&mut self, _: &mut Meter) -> Result<Option<(K, S)>, Stop> {
        Ok(self.pop().map(|Reverse(entry)| entry))
    }
}
