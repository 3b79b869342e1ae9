//! Where in a scenario file the cause of an error stands.

use crate::model::{Origin, Query};

/// The keys that lead to an origin, from the outside in. The map and its cells have none.
pub fn key_path(origin: &Origin) -> Vec<&str> {
    match origin {
        Origin::Rules | Origin::Map | Origin::Cell(_) => Vec::new(),
        Origin::Terrain(name, key) => vec!["terrain", name, key],
        Origin::Tool(name, key) => vec!["tool", name, key],
        Origin::Link(name, key) => vec!["link", name, key],
        Origin::Unit(name, key) => vec!["unit", name, key],
        Origin::Query(key) if Query::KEYS.contains(key) => vec!["query", key],
        Origin::Query(key) => vec![key],
    }
}
