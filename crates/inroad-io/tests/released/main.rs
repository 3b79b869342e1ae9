//! The Rust programs that the last release documents, which must keep compiling and passing.
//!
//! They are copied here at each release. Until the next, a line changes only by an upgrade step of
//! the changelog, and says so in a comment.

mod cost_raster;
mod game_loop;
mod level_generator;
mod names;
mod readme;
mod reference;
mod reference_io;
