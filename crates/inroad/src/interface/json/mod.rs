//! Answers as the JSON that the command prints. The names and their order are part of format 1.
//!
//! That form names tools and links, and counts cells on their floors, so it is written with a
//! [`Context`]. Large lists are written as they are made.

mod actions;
mod answers;
mod lists;
mod point;
mod value;

pub use answers::{answer_entries, answer_keys};
pub use point::{Point, Whole};
pub use value::{Context, Object, Written};
