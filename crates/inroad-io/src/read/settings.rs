//! What the caller has set, and the rules that follow from that and from a scenario file.

use std::path::PathBuf;
use std::sync::Arc;

use inroad::interface::{Breaking, Bridging, RuleSet};
use inroad::{Limits, Rules};

use super::formats::{moving_ai, sokoban};
use crate::map::Heights;
use crate::options::Options;
use crate::scenario::document::Document;
use crate::words::{key, words};
use crate::{Error, Format};

#[derive(Debug, Clone, Default)]
pub(crate) struct Settings {
    /// The rules file, with its text if it is in memory.
    pub rules: Option<(PathBuf, Option<String>)>,
    pub format: Option<Format>,
    /// The maps of the floors after the first.
    pub floors: Vec<PathBuf>,
    pub breaking: Option<Breaking>,
    pub bridging: Option<Bridging>,
    pub limits: Option<Limits>,
    /// In place of `elevation`, for an array that a program holds.
    pub heights: Option<Arc<Heights>>,
    pub options: Options,
}

impl Settings {
    /// The caller's options, with the document's where those say nothing.
    pub fn options_over(&self, document: &Document) -> Options {
        self.options.or(&document.options)
    }

    /// Whether the rules need heights, and only the map can give them.
    pub fn takes_map_as_heights(&self, document: &Document, rules: &Rules) -> bool {
        let is_given = self.options.has_elevation() || document.options.has_elevation();
        rules.has_slopes() && self.heights.is_none() && !is_given
    }

    pub fn build_rules(&self, document: &Document, format: Format) -> Result<Rules, Error> {
        let (settings, has_terrains) =
            (self.options_over(document).rules, !document.terrains().is_empty());
        if settings.digits.is_some()
            && (has_terrains || matches!(format, Format::MovingAi | Format::Sokoban))
        {
            return Err(Error::new(words![key("digits"), " applies only to the built-in rules"])
                .with_hint("give the digits terrain tables of their own"));
        }
        let stated = match format {
            Format::MovingAi => document.rules.clone().apply(moving_ai::rules(!has_terrains)),
            Format::Sokoban => document.rules.clone().apply(sokoban::rules(!has_terrains)),
            _ => document.rules.clone().into_builder(),
        };
        let (breaking, bridging) = (self.breaking, self.bridging);
        let rules = RuleSet { settings, breaking, bridging, ..RuleSet::default() }.apply(stated);
        rules.build().map_err(|error| self.locate_in_rules(error, document))
    }

    fn locate_in_rules(&self, error: inroad::Error, document: &Document) -> Error {
        use inroad::Origin::{Terrain, Tool};
        let key = match error.origin() {
            Tool(name, _) if name == "break" && self.breaking.is_some() => "breaking",
            Tool(name, _) if name == "bridge" && self.bridging.is_some() => "bridging",
            Terrain(name, _) if name == "crossing" && self.bridging.is_some() => "bridging",
            _ => return document.locate(error),
        };
        Error::new(error.message()).about_key(key)
    }
}
