//! What the writers need in order to refuse a world that their format cannot hold.

pub(super) const USE_TOML: &str = "write a .toml file, which holds the rules and the places too";

/// Whether the terrain with this id is one that the file must be able to hold.
pub(super) type Occurs<'a> = &'a dyn Fn(u8) -> bool;
