//! From scenarios to files.

mod file;
mod loss;
mod numbers;
mod save;
mod symbols;
mod toml;

pub use self::file::{abandon_writes, write_file};
pub(crate) use self::toml::{lines, rule_tables};
