//! Answers as JSON: written for programs, and read back to be checked.

mod claim;
mod moves;
mod parse;
mod point;
mod verdict;
mod version;
mod write;

pub use claim::Claim;
pub use verdict::Verdict;
pub use version::FORMAT;
pub use write::write_json_error;
