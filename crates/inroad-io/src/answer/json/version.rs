//! The version of the JSON form.

/// The version of the JSON that is written, and the newest that is read.
pub const FORMAT: u64 = 1;
