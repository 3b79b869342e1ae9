//! `connect`, as a caller sees it.

mod brute;
mod cases;
mod properties;
mod stopping;
mod support;
