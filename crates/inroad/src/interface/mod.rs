//! The interface as data, for the project's own file formats, command and bindings.

#[cfg(feature = "serde")]
pub mod json;
mod origin;
mod rule_set;
#[cfg(feature = "serde")]
mod serialize;

pub use bytemuck::Zeroable;
pub use origin::key_path;
pub use rule_set::{Breaking, Bridging, CellSizing, RuleSet, RuleSettings};

pub use crate::form::{
    ByName, Cause, Choices, Data, Form, Key, Keys, Label, Mismatch, Record, Shape, Step, Table,
    read_entries, tighten,
};

/// So many zeros, in memory that is as quick to fill as the system has.
///
/// # Errors
///
/// If there is not enough of it.
pub fn zeroed<T: Zeroable>(length: usize) -> Result<Vec<T>, crate::model::Error> {
    crate::platform::zeroed(length).map_err(|_| crate::model::Error::out_of_memory(length))
}
