//! Searches of uniform ground that take a word of 64 cells at a time.

mod cone;
mod detours;
mod layout;
mod turns;

pub(crate) use cone::Cone;
pub(crate) use detours::DetourSearch;
pub(crate) use layout::Layout;
pub(crate) use turns::{Run, TurnSearch};
