//! The library as a Rust program meets it.

mod conversions;
mod inference;
#[cfg(feature = "serde")]
mod serialize;
