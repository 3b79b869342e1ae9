//! The scenario file. A rules file is one without a map.

use std::borrow::Cow;
use std::path::Path;
use std::str::FromStr;

use inroad::{ErrorKind, Link, Origin, Place, Query, Rules, Terrain, Tool, World};
use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::node::{Node, Table};
use super::outline::Outline;
use super::schema::{FORMAT, KEYS, check_size};
use super::{inline, links, query, rules};
use crate::map::Notation;
use crate::map::legend::Legend;
use crate::map::level::EntityLink;
use crate::options::{CellSize, Options};
use crate::{Error, Scenario, encoding};

/// All that a scenario file says, but for its map.
#[derive(Debug, Default)]
pub(crate) struct Document {
    pub options: Options,
    pub terrains: Vec<Terrain>,
    pub tools: Vec<Tool>,
    pub links: Vec<Link>,
    pub entity_links: Vec<EntityLink>,
    /// The `[floor.*]` tables.
    pub floors: Vec<Floor>,
    /// The names of the floors that lie one below the other on its one map.
    stacked_floors: Vec<String>,
    pub legend: Legend,
    pub outline: Outline,
    /// The `map_file` at the top of the file, as it is written.
    pub map_file: Option<String>,
    places: Vec<(String, Vec<Place>)>,
}

#[derive(Debug)]
pub(crate) struct Floor {
    pub name: String,
    pub source: MapSource<'static>,
    pub level: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) enum MapSource<'a> {
    Inline { text: Cow<'a, str>, first_line: Option<usize> },
    File(String),
}

impl MapSource<'_> {
    pub fn key(&self) -> &'static str {
        match self {
            Self::Inline { .. } => "map",
            Self::File(_) => "map_file",
        }
    }
}

/// Whether a line sets one of the keys that a scenario has at its top.
pub(crate) fn resembles(text: &str) -> bool {
    const MOST_TRIED: usize = 4096;
    memchr::memchr_iter(b'=', text.as_bytes()).take(MOST_TRIED).any(|at| {
        let before = text[..at].trim_end_matches([' ', '\t']).trim_end_matches(['"', '\'']);
        KEYS.iter().chain(&["symbols", "into", "start"]).any(|key| before.ends_with(key))
    })
}

/// Refuses a text in which bytes that could not be decoded stand outside the comments.
pub(crate) fn refuse_undecoded(text: &str) -> Result<(), Error> {
    let tokens = toml_parser::Source::new(text).lex();
    let mut spans =
        tokens.filter(|token| token.kind() != TokenKind::Comment).map(|token| token.span());
    let found = spans.find_map(|span| {
        Some(span.start() + text[span.start()..span.end()].find(char::REPLACEMENT_CHARACTER)?)
    });
    found.map_or(Ok(()), |offset| Err(encoding::undecoded(text, offset)))
}

impl Document {
    pub fn parse<'a>(name: &Path, text: &'a str) -> Result<(Self, Option<MapSource<'a>>), Error> {
        let (text, lifted) = inline::lift(text);
        check_size(&text)?;
        let tree = DeTable::parse(&text).map_err(|fault| syntax_error(&text, &fault))?;
        let root = Table::root(&text, tree.get_ref());
        check_format(&root)?;
        root.check_keys(KEYS)?;

        let mut document = Self { options: options(&root, name)?, ..Self::default() };
        let query = root.read("query", query::parse)?.unwrap_or_else(Query::new);
        (document.terrains, document.legend) = rules::terrains(&root)?;
        document.tools = rules::tools(&root)?;
        (document.links, document.entity_links) = links::links(&root)?;
        document.floors =
            root.entries_of("floor")?.into_iter().map(floor).collect::<Result<_, _>>()?;
        document.stacked_floors = root.list("floors", Node::string)?;
        for place in root.entries_of("places")? {
            document.places.push((place.key().to_owned(), query::cells(place)?));
        }
        document.outline = Outline::new(name, &text, tree.get_ref(), query, document.options.moves);

        document.map_file = root.read("map_file", Node::string)?;
        let mut source = map_source(&root, lifted)?;
        if let Some(first) = document.floors.first() {
            if let Some(other) =
                ["map", "map_file", "floors"].into_iter().find_map(|key| root.get(key))
            {
                return Err(
                    other.error("it does not go with [floor] tables, which each have a map")
                );
            }
            source = Some(first.source.clone());
        }
        Ok((document, source))
    }

    /// Whether the terrain that is the `default` has a `time`.
    pub fn default_has_time(&self) -> bool {
        let default = self.legend.default.map(|id| &self.terrains[usize::from(id)]);
        default.is_some_and(|terrain| self.outline.has(&["terrain", &terrain.name, "time"]))
    }

    /// Whether it spells out its format and its terrains, as a saved scenario does.
    pub fn is_explicit(&self) -> bool {
        self.outline.has(&["format"]) && !self.terrains.is_empty()
    }

    pub fn scenario(&self, mut world: World, notation: Notation) -> Result<Scenario, Error> {
        if !self.stacked_floors.is_empty() {
            let at_key = |error: inroad::Error| self.outline.point(error.into(), &["floors"]);
            world.set_floors(&self.stacked_floors).map_err(at_key)?;
        }
        for (name, places) in &self.places {
            let at_key = |error| self.outline.point(error, &["places", name]);
            let cell = |place: &Place| match *place {
                Place::Cell(cell) => Ok(cell),
                _ => world
                    .cells_of(place)
                    .map(|cells| cells[0])
                    .map_err(|it| Error::new(it.message())),
            };
            let cells = places.iter().map(cell).collect::<Result<Vec<_>, _>>().map_err(at_key)?;
            world.set_place(name, cells).map_err(|error| at_key(error.into()))?;
        }
        let (query, outline) = (self.outline.query.clone(), self.outline.clone());
        Ok(Scenario { outline, notation, ..Scenario::new(world, query) })
    }

    /// Points at the line that an error in the rules is about.
    pub fn locate(&self, error: inroad::Error) -> Error {
        let located = self.outline.locate(error.clone());
        let (ErrorKind::Unknown, Origin::Tool(name, _)) = (error.kind(), error.origin()) else {
            return located;
        };
        let builtin = Rules::default();
        let terrains = if self.terrains.is_empty() { builtin.terrains() } else { &self.terrains };
        let names = || terrains.iter().map(|terrain| terrain.name.as_str());
        let tool = self.tools.iter().filter(|tool| tool.name == *name);
        let mut named = tool.flat_map(|tool| tool.on.iter().chain([&tool.into]));
        match named.find(|&given| !names().any(|name| name == given)) {
            Some(given) => located.suggest(given, names()),
            None => located,
        }
    }
}

/// The map of a table. That at the top of the file may have been `lifted` out of its text.
fn map_source<'a>(
    table: &Table<'_>,
    lifted: Option<(usize, &'a str)>,
) -> Result<Option<MapSource<'a>>, Error> {
    Ok(match (table.get("map"), table.get("map_file")) {
        (Some(_), Some(file)) => return Err(file.error("give `map` or `map_file`, not both")),
        (Some(map), None) => Some(match lifted {
            Some((first_line, text)) => {
                MapSource::Inline { text: text.into(), first_line: Some(first_line) }
            }
            None => MapSource::Inline { text: map.string()?.into(), first_line: None },
        }),
        (None, file) => file.map(Node::string).transpose()?.map(MapSource::File),
    })
}

fn floor(node: Node<'_>) -> Result<Floor, Error> {
    let table = node.table()?;
    table.check_keys(&["map", "map_file", "level"])?;
    let source =
        map_source(&table, None)?.ok_or_else(|| node.error("a floor needs `map` or `map_file`"))?;
    Ok(Floor {
        name: node.key().into(),
        source,
        level: table.read("level", Node::string_or_number)?,
    })
}

fn syntax_error(text: &str, fault: &toml::de::Error) -> Error {
    let error = match fault.message() {
        message if message.contains("recursion") => Error::new("it nests past the limit of 80"),
        message => Error::new(message).context("this is not valid TOML"),
    };
    match fault.span() {
        Some(span) => error.at_offset(text, span.start),
        None => error,
    }
}

/// Comes before every other check, since a newer format may have keys that are unknown here.
fn check_format(root: &Table<'_>) -> Result<(), Error> {
    let Some(node) = root.get("format") else { return Ok(()) };
    match node.whole::<i64>()? {
        FORMAT => Ok(()),
        ..FORMAT => Err(node.error("formats are numbered from 1")),
        newer => Err(node
            .error(format!(
                "the file has the newer format {newer}, and this version reads format {FORMAT}"
            ))
            .with_hint("upgrade Inroad")),
    }
}

fn options(root: &Table<'_>, name: &Path) -> Result<Options, Error> {
    let folder = name.parent().unwrap_or(name);
    Ok(Options {
        moves: root.read("moves", Node::choice)?,
        cut_corners: root.read("cut_corners", Node::choice)?,
        step_time: root.read("step_time", Node::choice)?,
        cell_size: root.read("cell_size", cell_size)?,
        digits: root.read("digits", Node::choice)?,
        encoding: root.read("encoding", setting)?,
        level: root.read("level", Node::string_or_number)?,
        walls: root.read("walls", names)?.unwrap_or_default(),
        walkable: root.read("walkable", names)?.unwrap_or_default(),
        delimiter: root.read("delimiter", Node::symbol)?,
        decimal: root.read("decimal", Node::symbol)?,
        skip_rows: root.read("skip_rows", Node::whole)?,
        skip_columns: root.read("skip_columns", Node::whole)?,
        no_data: root.read("no_data", Node::string_or_number)?,
        zero_one: root.read("zero_one", setting)?,
        band: root.read("band", Node::whole)?,
        reclass: root.read("reclass", Node::string)?.map(|path| folder.join(path)),
    })
}

/// One name, or a list of them.
fn names(node: Node<'_>) -> Result<Vec<String>, Error> {
    node.items().unwrap_or_else(|| vec![node]).into_iter().map(Node::string).collect()
}

fn cell_size(node: Node<'_>) -> Result<CellSize, Error> {
    if node.value().as_str() == Some("file") {
        return Ok(CellSize::OfFile);
    }
    let (width, height) = node.pair("[width, height], or \"file\"", Node::number)?;
    Ok(CellSize::Given(width, height))
}

fn setting<T: FromStr<Err = Error>>(node: Node<'_>) -> Result<T, Error> {
    node.string()?.parse().map_err(|cause: Error| {
        cause.hint().into_iter().fold(node.error(cause.message()), Error::with_hint)
    })
}
