//! What the caller has set, and the rules that follow from that and from a scenario file.

use std::path::PathBuf;

use inroad::{Limits, Rules};

use super::formats::moving_ai;
use crate::options::{CellSize, Options};
use crate::scenario::document::Document;
use crate::{Error, Format};

#[derive(Debug, Clone, Default)]
pub(crate) struct Settings {
    /// The rules file, with its text if it is in memory.
    pub rules: Option<(PathBuf, Option<String>)>,
    pub format: Option<Format>,
    /// The maps of the floors after the first.
    pub floors: Vec<PathBuf>,
    pub breaking: Option<(u32, u32, Option<u32>)>,
    pub bridging: Option<(u32, Option<u32>)>,
    pub limits: Option<Limits>,
    pub options: Options,
}

impl Settings {
    /// The caller's options, with the document's where those say nothing.
    pub fn options_over(&self, document: &Document) -> Options {
        self.options.clone().or(document.options.clone())
    }

    pub fn build_rules(&self, document: &Document, format: Format) -> Result<Rules, Error> {
        let options = self.options_over(document);
        let is_builtin = document.terrains.is_empty() && format != Format::MovingAi;
        let mut rules = match format {
            Format::MovingAi => moving_ai::rules(document.terrains.is_empty()),
            _ if is_builtin => Rules::builtin().digits(options.digits.unwrap_or_default()),
            _ => Rules::builder(),
        };
        if options.digits.is_some() && !is_builtin {
            return Err(Error::new("--digits applies only to the built-in rules")
                .with_hint("give the digits terrain tables of their own"));
        }
        rules = document.terrains.iter().cloned().fold(rules, |rules, it| rules.terrain(it));
        rules = document.tools.iter().cloned().fold(rules, |rules, it| rules.tool(it));
        rules = document.links.iter().cloned().fold(rules, |rules, it| rules.link(it));
        if let Some(moves) = options.moves {
            rules = rules.moves(moves);
        }
        if let Some(cut_corners) = options.cut_corners {
            rules = rules.cut_corners(cut_corners);
        }
        if let Some(step_time) = options.step_time {
            rules = rules.step_time(step_time);
        }
        if let Some(CellSize::Given(width, height)) = options.cell_size {
            rules = rules.cell_size(width, height);
        }
        if let Some((width, height, limit)) = self.breaking {
            rules = rules.breaking(width, height, limit);
        }
        if let Some((period, limit)) = self.bridging {
            rules = rules.bridging(period, limit);
        }
        rules.build().map_err(|error| self.locate_in_rules(error, document))
    }

    fn locate_in_rules(&self, error: inroad::Error, document: &Document) -> Error {
        use inroad::Origin::{Terrain, Tool};
        let flag = match error.origin() {
            Tool(name, _) if name == "break" && self.breaking.is_some() => "--break",
            Tool(name, _) if name == "bridge" && self.bridging.is_some() => "--bridge",
            Terrain(name, _) if name == "crossing" && self.bridging.is_some() => "--bridge",
            _ => return document.locate(error),
        };
        Error::new(error.message()).context(flag)
    }
}
