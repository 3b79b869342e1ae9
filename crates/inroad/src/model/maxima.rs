//! The fixed limits on the size of a world.

/// The most cells in a map.
pub const MAX_CELLS: usize = 1 << 30;
/// The most terrains in a set of rules.
pub const MAX_TERRAINS: usize = 256;
/// The most tools in a set of rules.
pub const MAX_TOOLS: usize = 16;
/// The most kinds of item in a set of rules.
pub const MAX_ITEMS: usize = 64;
/// The greatest width or height of a tool's footprint.
pub const MAX_FOOTPRINT: u32 = 64;
/// The longest period of a schedule.
pub const MAX_PERIOD: u32 = 1_000_000;
/// The most links in a set of rules.
pub const MAX_LINKS: usize = 1 << 20;
/// The most units in a set of rules.
pub const MAX_UNITS: usize = 1024;
/// The most cells that a query may ask to [visit](crate::Query::visit).
pub const MAX_VISITS: usize = 4096;
/// The most points of a matrix.
pub const MAX_POINTS: usize = 4096;
