//! Why a search ended without a proof.

use super::named_enum;
use crate::platform::OutOfMemory;

named_enum! {
    /// What interrupted a search before it had a proof.
    pub enum Stop("stopped") {
        /// [`Limits::work`](crate::Limits::work).
        Work = "work",
        /// [`Limits::timeout`](crate::Limits::timeout).
        Timeout = "timeout",
        /// [`Limits::memory`](crate::Limits::memory), or the system had no more.
        Memory = "memory",
        /// [`Limits::cancel_when`](crate::Limits::cancel_when).
        Cancelled = "cancelled",
        /// The proof needs an engine whose [cargo feature](crate#features) is off.
        MissingFeature = "missing_feature",
    }
}

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}
