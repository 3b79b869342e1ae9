//! One line of what `inspect` lists.

use inroad::Cell;

/// Something in a map file that rules can refer to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The key that refers to it, such as `"tiles"`, `"layers"` or `"colors"`.
    pub key: &'static str,
    /// Its name, number or colour.
    pub name: String,
    /// How many cells or entities have it.
    pub count: usize,
    /// Where it first occurs.
    pub first: Option<Cell>,
}
