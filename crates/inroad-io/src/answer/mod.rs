//! Answers as JSON, as text for people and as grids of numbers.
//!
//! A [`Report`] prints an [`Answer`](inroad::Answer), and a [`Claim`] reads it back to be checked.
//! [`FieldFormat`] writes a field for NumPy or a spreadsheet.

mod claim;
mod grid;
mod inert;
mod json;
mod parse;
mod report;
mod text;
mod verdict;

pub use claim::Claim;
pub use grid::FieldFormat;
pub use inert::inert;
pub use json::write_json_error;
pub use report::Report;
pub use verdict::Verdict;

/// The version of the JSON that is written, and the newest that is read.
pub const FORMAT: u64 = 1;
