//! The library as a Rust program meets it.

mod arrows;
mod conversions;
#[cfg(feature = "serde")]
mod serialize;
