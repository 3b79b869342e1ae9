//! The rules file that `inspect` prints. It is tried on the map before it is given out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use inroad::{Cell, Limits, Measure, Place, Planner, Query, Rules, Terrain, Tool, World};
use toml_writer::ToTomlValue;

use super::guess::words;
use crate::map::Map;
use crate::options::Options;
use crate::scenario::document::Document;
use crate::scenario::query::query_entries;
use crate::scenario::schema::FORMAT;
use crate::write::{lines, table, terrain_table, tool_table};
use crate::{Error, Format, Reader};

pub(super) struct Starter {
    pub remark: &'static str,
    pub options: Options,
    entries: Vec<Entry>,
    tools: Vec<Tool>,
}

pub(super) struct Entry {
    pub terrain: Terrain,
    pub is_default: bool,
    /// For each key, its items in TOML.
    selectors: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Entry {
    fn new(terrain: Terrain) -> Self {
        Self { terrain, is_default: false, selectors: BTreeMap::new() }
    }

    pub fn select(&mut self, key: &'static str, item: String) {
        self.selectors.entry(key).or_default().insert(item);
    }

    pub fn is_unselected(&self) -> bool {
        self.selectors.is_empty()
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
        let default = ("default", self.is_default.then(|| "true".into()));
        terrain_table(&self.terrain) + &lines(selectors.chain([default]))
    }
}

impl Starter {
    pub fn new(remark: &'static str) -> Self {
        Self { remark, options: Options::default(), entries: Vec::new(), tools: Vec::new() }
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
        Self { entries, tools, ..Self::new("") }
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
    pub fn finish(mut self, map: &Map<'_>, format: Format) -> Result<String, Error> {
        let world = self.try_on(map, format).or_else(|error| {
            // What was guessed from names may cover no cell.
            let Map::Level(_) = map else { return Err(error) };
            self.entries.iter_mut().for_each(|entry| entry.selectors.clear());
            self.try_on(map, format)
        })?;
        let entries =
            query_entries(&query(&world)).into_iter().map(|(key, value)| (key, Some(value)));
        Ok(self.to_toml() + &table("query", lines(entries)))
    }

    fn try_on(&self, map: &Map<'_>, format: Format) -> Result<World, Error> {
        let (document, _) = Document::parse(Path::new("starter rules"), &self.to_toml())?;
        let rules = Reader::new().build_rules(&document, format)?;
        Ok(map.to_world(rules, &document.legend)?.0)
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
            ("level", options.level.as_ref().map(String::to_toml_value)),
            ("delimiter", options.delimiter.map(|it| it.to_toml_value())),
            ("decimal", options.decimal.map(|it| it.to_toml_value())),
            ("skip_rows", options.skip_rows.map(|it| it.to_string())),
            ("skip_columns", options.skip_columns.map(|it| it.to_string())),
            ("no_data", options.no_data.as_ref().map(String::to_toml_value)),
        ]);
        text.extend(self.entries.iter().map(Entry::to_toml));
        text.extend(self.tools.iter().map(tool_table));
        text
    }
}

/// From the map's own start, or its widest opening, to its own goal or the farthest cell.
fn query(world: &World) -> Query {
    let is_plain = |&cell: &Cell| world.terrain(cell).is_some_and(Terrain::is_plain);
    let find = |symbol: char, hints: &[&str]| {
        let is_hinted = |name: &&str| words(name).iter().any(|word| hints.contains(&word.as_str()));
        let named = world.places().map(|(name, _)| name).filter(is_hinted).map(Place::from);
        let is_usable =
            |place: &Place| world.cells_of(place).is_ok_and(|cells| cells.iter().any(is_plain));
        [Place::Symbol(symbol)].into_iter().chain(named).find(is_usable)
    };
    let start = find('S', &["start", "player", "spawn", "hero", "entrance"]);
    let Some(start) = start.or_else(|| widest_opening(world).map(Place::Cell)) else {
        return Query::new();
    };
    let query = Query::new().start(start.clone());
    let goal = find('G', &[]).or_else(|| farthest(world, &query).map(Place::Cell));
    query.goal(goal.unwrap_or(start))
}

/// The first cell of the longest row of plain cells.
fn widest_opening(world: &World) -> Option<Cell> {
    let is_plain = |&id: &u8| world.rules().terrains()[usize::from(id)].is_plain();
    let mut best = (0, None);
    for (y, row) in (0..).zip(world.terrain_ids().chunks(world.width())) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| is_plain(a) == is_plain(b)) {
            if is_plain(&run[0]) && run.len() > best.0 {
                best = (run.len(), Some(Cell::new(x, y)));
            }
            x += run.len() as i32;
        }
    }
    best.1
}

fn farthest(world: &World, query: &Query) -> Option<Cell> {
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(1 << 24).memory(1 << 28));
    let field = planner.field(world, &query.clone().minimize(Measure::Time)).ok()?;
    let times =
        field.values().enumerate().filter_map(|(index, time)| Some((index, time?.as_f64())));
    let (index, _) = times.max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Cell::new((index % world.width()) as i32, (index / world.width()) as i32))
}
