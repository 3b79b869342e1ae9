//! A first guess at which references between entities are ways to travel.

use std::collections::{BTreeMap, BTreeSet};

use toml_writer::{ToTomlKey, ToTomlValue};

use crate::Error;
use crate::map::level::names::{suggests, words};
use crate::map::level::{Anchor, Anchors, Level};
use crate::write::lines;

/// Words for a thing that takes the traveller elsewhere.
const CARRIERS: &[&str] = &[
    "teleport",
    "teleporter",
    "portal",
    "warp",
    "stair",
    "staircase",
    "ladder",
    "lift",
    "elevator",
];
/// Words for the property that says where to.
const DESTINATIONS: &[&str] = &["destination", "dest", "target", "to", "link", "exit", "pair"];

/// A `[link.*]` table for each kind of entity that looks as if it carried the traveller to another.
/// A button refers to its door too, so a reference alone is not enough.
pub(super) fn tables(level: &Level) -> Result<String, Error> {
    let mut anchors = Anchors::default();
    anchors.add(level, 0)?;
    let mut found = BTreeMap::<&str, BTreeSet<String>>::new();
    for anchor in &anchors.all {
        let Anchor { traits, references, .. } = anchor;
        let kind = traits.effective_classes().first().unwrap_or(&traits.name);
        let carries = suggests(kind, CARRIERS) || suggests(&traits.name, CARRIERS);
        let fields = references.iter().map(|(name, _)| (name, true));
        let properties = traits.lineage().flat_map(|it| it.properties.keys());
        for (name, is_reference) in fields.chain(properties.map(|name| (name, false))) {
            let leads = carries && (is_reference || suggests(name, DESTINATIONS))
                || suggests(name, CARRIERS);
            if leads && !kind.is_empty() && anchors.refers(anchor, name) {
                found.entry(name).or_default().insert(kind.to_string());
            }
        }
    }
    let mut names = BTreeSet::new();
    let table = |(property, entities): (&str, BTreeSet<String>)| {
        let mut name = entities.first().map(|it| words(it).join("_")).unwrap_or_default();
        while name.is_empty() || !names.insert(name.clone()) {
            name += "_link";
        }
        let keys = lines([
            ("entities", Some(Vec::from_iter(entities).to_toml_value())),
            ("property", Some(property.to_toml_value())),
            ("both_ways", Some("false".into())),
        ]);
        format!("\n[link.{}]\n{keys}", name.to_toml_key())
    };
    Ok(found.into_iter().map(table).collect())
}
