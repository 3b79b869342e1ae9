//! How rules and queries are written down: one declaration of each key, for all interfaces.
//!
//! A type that has a [`Form`] turns into [`Data`] and back, and its [`Shape`] describes that data.
//! Scenario files, flags, keywords, pickles and `serde` all go through these, and the JSON Schema,
//! the Python and TypeScript types and the manual's tables of keys are printed from the shapes.

mod data;
mod loose;
mod mismatch;
mod record;
#[cfg(feature = "serde")]
mod serialize;
mod shape;
mod values;

pub(crate) use self::record::record;
pub use self::record::{ByName, Record, take_key};
pub use data::{Data, Table};
pub use loose::tighten;
pub use mismatch::{Cause, Mismatch, Step};
pub use shape::{Choices, Key, Keys, Shape};
pub use values::{Form, Label, read_entries};
