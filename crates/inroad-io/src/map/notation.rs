//! What is kept of a file in order to write its map back.

use std::collections::BTreeMap;

use super::legend::Span;

/// How the file spelt its map, so that it can be written back in the same way.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notation {
    pub moving_ai: bool,
    /// The lines of an `.asc` header that say where on Earth the raster lies.
    pub asc_position: Option<String>,
    /// The number that stood for each terrain, or `None` if several did. It is empty unless the
    /// rules turned numbers into terrains.
    pub values: BTreeMap<String, Option<f64>>,
    pub own_times: Option<OwnTimes>,
}

/// The terrain whose cells kept their numbers as their times.
#[derive(Debug, Clone)]
pub(crate) struct OwnTimes {
    pub terrain: String,
    /// The numbers that stand for other terrains.
    pub taken: Vec<Span>,
}
