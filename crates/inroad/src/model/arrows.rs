//! The built-in terrains that can be left only one way.

use std::sync::LazyLock;

use super::{Side, Terrain};

pub(super) static ARROWS: LazyLock<[Terrain; 4]> = LazyLock::new(|| {
    [(Side::North, '^'), (Side::East, '>'), (Side::South, 'v'), (Side::West, '<')]
        .map(|(side, symbol)| Terrain::new(format!("arrow_{side}")).symbols(symbol).exits([side]))
});

/// Whether a terrain is one of the built-in arrows, unchanged.
pub(super) fn is_arrow(terrain: &Terrain) -> bool {
    terrain.is_one_way() && ARROWS.contains(terrain)
}
