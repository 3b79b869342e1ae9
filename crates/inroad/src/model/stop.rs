//! Why a search ended without a proof.

use super::named_enum;
use crate::platform::OutOfMemory;

named_enum! {
    /// The limit that ended a search.
    pub enum Stop("stopped") {
        /// [`Limits::work`](crate::Limits::work).
        Work = "work",
        /// [`Limits::timeout`](crate::Limits::timeout).
        Timeout = "timeout",
        /// [`Limits::memory`](crate::Limits::memory), or the system had no more.
        Memory = "memory",
        /// [`Limits::cancel_when`](crate::Limits::cancel_when).
        Cancelled = "cancelled",
    }
}

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}
