//! The rules file that `inspect` prints. It is tried on the map before it is given out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use inroad::{Rules, Terrain, Tool, World};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::question::query;
use crate::map::Map;
use crate::note::Notes;
use crate::options::{CellSize, Options};
use crate::read::{Floors, Settings};
use crate::scenario::document::Document;
use crate::scenario::query::query_entries;
use crate::scenario::schema::FORMAT;
use crate::write::{lines, link_table, table, terrain_table, tool_table};
use crate::{Error, Format};

pub(super) struct Starter {
    pub remark: &'static str,
    pub options: Options,
    /// The text of the `[link.*]` tables.
    pub links: String,
    entries: Vec<Entry>,
    tools: Vec<Tool>,
}

pub(super) struct Entry {
    pub terrain: Terrain,
    pub is_default: bool,
    /// For each key, its items in TOML.
    selectors: BTreeMap<&'static str, BTreeSet<String>>,
    /// The values that it has in each layer.
    layer_values: BTreeMap<String, BTreeSet<u32>>,
}

impl Entry {
    fn new(terrain: Terrain) -> Self {
        Self {
            terrain,
            is_default: false,
            selectors: BTreeMap::new(),
            layer_values: BTreeMap::new(),
        }
    }

    pub fn select(&mut self, key: &'static str, item: String) {
        self.selectors.entry(key).or_default().insert(item);
    }

    /// Adds an item of a table, which may have each name only once.
    pub fn select_once(&mut self, key: &'static str, name: &str, item: String) {
        let (items, start) =
            (self.selectors.entry(key).or_default(), format!("{} = ", name.to_toml_key()));
        if items.range(start.clone()..).next().is_none_or(|it| !it.starts_with(&start)) {
            items.insert(item);
        }
    }

    pub fn select_value(&mut self, layer: &str, value: u32) {
        self.layer_values.entry(layer.into()).or_default().insert(value);
    }

    pub fn is_unselected(&self) -> bool {
        self.selectors.is_empty() && self.layer_values.is_empty()
    }

    fn to_toml(&self) -> String {
        let selectors = self.selectors.iter().map(|(&key, items)| {
            let items = items.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
            (
                key,
                Some(if key == "properties" {
                    format!("{{ {items} }}")
                } else {
                    format!("[{items}]")
                }),
            )
        });
        let by_layer = self.layer_values.iter().map(|(layer, values)| {
            format!("{} = {}", layer.to_toml_key(), Vec::from_iter(values).to_toml_value())
        });
        let by_layer = Some(by_layer.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty());
        let values = ("values", by_layer.map(|items| format!("{{ {items} }}")));
        let default = ("default", self.is_default.then(|| "true".into()));
        terrain_table(&self.terrain) + &lines(selectors.chain([values, default]))
    }
}

impl Starter {
    pub fn new(remark: &'static str) -> Self {
        Self {
            remark,
            options: Options::default(),
            links: String::new(),
            entries: Vec::new(),
            tools: Vec::new(),
        }
    }

    pub fn with_ground(remark: &'static str) -> Self {
        let mut starter = Self::new(remark);
        starter.terrain("floor");
        starter.terrain("wall");
        starter
    }

    /// The part of `rules` that a map with these symbols uses.
    pub fn from_rules(rules: &Rules, symbols: impl Iterator<Item = char>) -> Self {
        let ids: BTreeSet<_> = symbols.filter_map(|symbol| rules.symbol_id(symbol)).collect();
        let is_present = |name: &String| rules.terrain_id(name).is_some_and(|id| ids.contains(&id));
        let tools: Vec<_> =
            rules.tools().iter().filter(|tool| tool.on.iter().any(is_present)).cloned().collect();
        let is_needed = |name: &String| {
            ["floor", "wall"].contains(&name.as_str())
                || is_present(name)
                || tools.iter().any(|it| it.into == *name || it.on.contains(name))
        };
        let entries = rules
            .terrains()
            .iter()
            .filter(|it| is_needed(&it.name))
            .cloned()
            .map(Entry::new)
            .collect();
        Self {
            entries,
            tools,
            links: rules.links().iter().map(link_table).collect(),
            ..Self::new("")
        }
    }

    /// The entry for a terrain. A new one is the built-in terrain of that name, with its tools.
    pub fn terrain(&mut self, name: &str) -> &mut Entry {
        let index =
            self.entries.iter().position(|it| it.terrain.name == name).unwrap_or_else(|| {
                let builtin = Rules::default();
                let mut terrain = builtin
                    .terrains()
                    .iter()
                    .find(|it| it.name == name)
                    .map_or_else(|| Terrain::new(name), Terrain::clone);
                terrain.symbols.retain(|symbol| {
                    !self.entries.iter().any(|it| it.terrain.symbols.contains(symbol))
                });
                self.tools.extend(builtin.tools().iter().filter(|tool| tool.on == [name]).cloned());
                self.entries.push(Entry::new(terrain));
                self.entries.len() - 1
            });
        &mut self.entries[index]
    }

    /// The text of the rules, with a query that has an answer.
    pub fn finish(
        mut self,
        map: &Map<'_>,
        format: Format,
        notes: &mut Notes,
    ) -> Result<String, Error> {
        let world = self.try_on(map, format, notes).or_else(|error| {
            // What was guessed from names may cover no cell.
            let Map::Level(_) = map else { return Err(error) };
            for entry in &mut self.entries {
                (entry.selectors, entry.layer_values) = Default::default();
            }
            self.try_on(map, format, notes)
        })?;
        let entries =
            query_entries(&query(&world)).into_iter().map(|(key, value)| (key, Some(value)));
        Ok(self.to_toml() + &table("query", lines(entries)))
    }

    /// The rules so far, as a reader would get them.
    pub fn parsed(&self, format: Format) -> Result<(Rules, Document), Error> {
        let (document, _) = Document::parse(Path::new("starter rules"), &self.to_toml())?;
        Ok((Settings::default().build_rules(&document, format)?, document))
    }

    fn try_on(&self, map: &Map<'_>, format: Format, notes: &mut Notes) -> Result<World, Error> {
        let (rules, document) = self.parsed(format)?;
        let mut floors = Floors::default();
        floors.add(String::new(), map, rules, &document, notes)?;
        Ok(floors.finish(&document, notes)?.0)
    }

    fn to_toml(&self) -> String {
        let options = &self.options;
        let mut text =
            "# Rules to start from. Save them as rules.toml, and give --rules rules.toml.\n"
                .to_owned();
        text.extend(self.remark.lines().map(|line| format!("# {line}\n")));
        text += &lines([
            ("format", Some(FORMAT.to_string())),
            ("moves", options.moves.map(|it| it.name().to_toml_value())),
            ("cut_corners", options.cut_corners.map(|it| it.name().to_toml_value())),
            ("step_time", options.step_time.map(|it| it.name().to_toml_value())),
            (
                "cell_size",
                options.cell_size.map(|size| match size {
                    CellSize::Given(width, height) => [width, height].to_toml_value(),
                    CellSize::OfFile => "file".to_toml_value(),
                }),
            ),
            ("band", options.band.map(|it| it.to_string())),
            ("reclass", options.reclass.as_ref().map(|it| it.to_string_lossy().to_toml_value())),
            ("encoding", options.encoding.map(|it| it.to_string().to_toml_value())),
            ("level", options.level.as_ref().map(String::to_toml_value)),
            ("delimiter", options.delimiter.map(|it| it.to_toml_value())),
            ("decimal", options.decimal.map(|it| it.to_toml_value())),
            ("skip_rows", options.skip_rows.map(|it| it.to_string())),
            ("skip_columns", options.skip_columns.map(|it| it.to_string())),
            ("no_data", options.no_data.as_ref().map(String::to_toml_value)),
        ]);
        text.extend(self.entries.iter().map(Entry::to_toml));
        text.extend(self.tools.iter().map(tool_table));
        text + &self.links
    }
}
