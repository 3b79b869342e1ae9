//! Answers as JSON: written for programs, and read back to be checked.

mod claim;
mod moves;
mod parse;
mod seal_claim;
mod unanswered;
mod verdict;
mod version;
mod write;

pub use claim::Claim;
pub use unanswered::Unanswered;
pub use verdict::Verdict;
pub use version::FORMAT;
