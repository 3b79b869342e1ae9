//! The rules file that `inspect` prints. Its keys say only what the file and the settings do, so it
//! reads the map as no rules would. All else is a comment.

use std::collections::BTreeSet;
use std::path::Path;

use inroad::interface::{ByName, Form, RuleSet};
use inroad::{Rules, Terrain, World};

use crate::error::printable;
use crate::map::Map;
use crate::note::Notes;
use crate::options::Options;
use crate::read::Settings;
use crate::scenario::document::Document;
use crate::scenario::schema::FORMAT;
use crate::write::{lines, rule_tables};
use crate::{Error, Format};

#[derive(Default)]
pub(super) struct Starter {
    pub options: Options,
    /// Comments, which stand above the tables because some are keys of the whole file.
    offers: String,
    tables: String,
}

impl Starter {
    /// The part of `rules` that a map with these terrains uses. `on_floor` ends the floor's table.
    pub fn from_rules(rules: &Rules, terrains: impl Iterator<Item = u8>, on_floor: &str) -> Self {
        let ids: BTreeSet<_> = terrains.collect();
        let is_present = |name: &String| rules.terrain_id(name).is_some_and(|id| ids.contains(&id));
        let tools = || rules.tools().iter().filter(|tool| tool.on.iter().any(is_present));
        let is_needed = |name: &String| {
            ["floor", "wall"].contains(&name.as_str())
                || is_present(name)
                || tools().any(|tool| tool.into == *name || tool.on.contains(name))
        };
        let terrains = rules.terrains().iter().filter(|terrain| is_needed(&terrain.name));
        let table = |terrain: &Terrain| {
            let alone =
                RuleSet { terrain: Some(ByName(vec![terrain.clone()])), ..RuleSet::default() };
            rule_tables(&alone) + if terrain.name == "floor" { on_floor } else { "" }
        };
        let others = RuleSet {
            tool: Some(ByName(tools().cloned().collect())),
            link: Some(ByName(rules.links().into())),
            ..RuleSet::default()
        };
        Self {
            tables: terrains.map(table).chain([rule_tables(&others)]).collect(),
            ..Self::default()
        }
    }

    /// Adds lines that the user may turn on. Their heading has two signs, so that it stays a comment
    /// when they lose one.
    pub fn offer(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) {
        let lines: String = lines.into_iter().map(|it| format!("# {}\n", printable(&it))).collect();
        if !lines.is_empty() {
            self.offers += &format!("\n## {heading}\n{lines}");
        }
    }

    /// The world that these rules make of a map, or their refusal.
    pub fn try_on(&self, map: &Map<'_>, format: Format, notes: &mut Notes) -> Result<World, Error> {
        let (document, _) = Document::parse(Path::new("starter rules"), &self.to_toml())?;
        let rules = Settings::default().build_rules(&document, format)?;
        Ok(map.to_world(rules, &document.legend, notes)?.0)
    }

    pub fn to_toml(&self) -> String {
        let heading = "## Rules to start from. Save them as rules.toml, and give --rules rules.toml.\n\
            ## To turn a line on, remove its #.\n";
        let keys = format!("format = {FORMAT}\n{}", lines(&self.options.write()));
        [heading, &keys, &self.offers, &self.tables].concat()
    }
}
