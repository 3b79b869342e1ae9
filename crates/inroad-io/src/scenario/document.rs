//! The scenario file. A rules file is one without a map.

use std::borrow::Cow;
use std::path::Path;

use inroad::interface::{ByName, Data, Form, Label, Mismatch, Record, RuleSet, Step};
use inroad::{ErrorKind, MAX_LINKS, MAX_TERRAINS, MAX_TOOLS, Origin, Place, Rules, Terrain, World};
use toml_parser::lexer::TokenKind;

use super::inline;
use super::link::{LinkKeys, LinkTable};
use super::outline::Outline;
use super::schema::{FORMAT, FloorTable, ScenarioFile, check_size};
use super::tree::Tree;
use crate::map::Notation;
use crate::map::legend::Legend;
use crate::map::level::EntityLink;
use crate::options::Options;
use crate::{Error, Scenario, encoding};

/// All that a scenario file says, but for its map.
#[derive(Debug, Default)]
pub(crate) struct Document {
    pub options: Options,
    /// Its tables of terrains, tools, links and units.
    pub rules: RuleSet,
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
    pub level: Option<Label>,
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
        ScenarioFile::FORM.find(&|key| before.ends_with(key.name)).is_some()
            || ["symbols", "into", "start"].iter().any(|key| before.ends_with(key))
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
        let tree = Tree::parse(&text)?;
        let data = tree.data();
        check_format(&data, &tree)?;
        let read = ScenarioFile::read(data).and_then(|file| Self::of(file, name, &tree, lifted));
        read.map_err(|mismatch| tree.error(mismatch))
    }

    fn of<'a>(
        file: ScenarioFile,
        name: &Path,
        tree: &Tree<'_>,
        lifted: Option<(usize, &'a str)>,
    ) -> Result<(Self, Option<MapSource<'a>>), Mismatch> {
        check_count(&file.terrain.0, "terrain", MAX_TERRAINS, |table| &table.terrain.name)?;
        check_count(&file.tool.0, "tool", MAX_TOOLS, |tool| &tool.name)?;
        check_count(&file.link.0, "link", MAX_LINKS, |table| &table.0.link.name)?;

        let (mut terrains, mut legend) = (Vec::new(), Legend::default());
        for (id, table) in (0..=u8::MAX).zip(file.terrain.0) {
            if table.default && legend.default.replace(id).is_some() {
                let fault = Mismatch::invalid("another terrain is the `default` already");
                return Err(in_table("terrain", &table.terrain.name, fault));
            }
            let (terrain, selectors) = table.split();
            terrains.push(terrain);
            legend.selectors.push(selectors);
        }
        let mut rules = RuleSet {
            terrain: (!terrains.is_empty()).then_some(ByName(terrains)),
            tool: Some(file.tool),
            link: Some(ByName(file.link.0.iter().map(|table| table.0.link.clone()).collect())),
            unit: Some(file.unit),
            ..RuleSet::default()
        };
        rules.check_items()?;
        let (mut links, mut entity_links) = (Vec::new(), Vec::new());
        for LinkTable(LinkKeys { link, property, entities }) in file.link.0 {
            match property {
                Some(property) => entity_links.push(EntityLink { model: link, entities, property }),
                None => links.push(link),
            }
        }
        rules.link = Some(ByName(links));

        let floors = file.floor.0.into_iter().map(floor).collect::<Result<Vec<_>, _>>()?;
        let mut source = map_source(file.map, file.map_file.clone(), lifted)?;
        if let Some(first) = floors.first() {
            let has = |key: &&str| tree.root.contains_key(*key);
            if let Some(other) = ["map", "map_file", "floors"].into_iter().find(has) {
                let fault = "it does not go with [floor] tables, which each have a map";
                return Err(Mismatch::invalid(fault).within(Step::Key(other)));
            }
            source = Some(first.source.clone());
        }
        let mut options = file.options;
        for path in [&mut options.reclass, &mut options.elevation_file].into_iter().flatten() {
            *path = name.parent().unwrap_or(name).join(&*path);
        }
        let document = Self {
            outline: Outline::new(name, tree.text, &tree.root, file.query.0, options.rules.moves),
            options,
            rules,
            entity_links,
            floors,
            stacked_floors: file.floors,
            legend,
            map_file: file.map_file,
            places: file.places.0,
        };
        Ok((document, source))
    }

    /// The terrains of its own. With none, it has the built-in rules.
    pub fn terrains(&self) -> &[Terrain] {
        self.rules.terrain.as_ref().map_or(&[], |terrains| &terrains.0)
    }

    /// Whether the terrain that is the `default` has a `time`.
    pub fn default_has_time(&self) -> bool {
        let default = self.legend.default.map(|id| &self.terrains()[usize::from(id)]);
        default.is_some_and(|terrain| self.outline.has(&["terrain", &terrain.name, "time"]))
    }

    /// Whether it spells out its format and its terrains, as a saved scenario does.
    pub fn is_explicit(&self) -> bool {
        self.outline.has(&["format"]) && !self.terrains().is_empty()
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
        let terrains = self.rules.terrain.as_ref().map_or(builtin.terrains(), |own| &own.0);
        let names = || terrains.iter().map(|terrain| terrain.name.as_str());
        let tool =
            self.rules.tool.iter().flat_map(|tools| &tools.0).filter(|tool| tool.name == *name);
        let mut named = tool.flat_map(|tool| tool.on.iter().chain([&tool.into]));
        match named.find(|&given| !names().any(|name| name == given)) {
            Some(given) => located.suggest(given, names()),
            None => located,
        }
    }
}

/// The map of a table. That at the top of the file may have been `lifted` out of its text.
fn map_source(
    map: Option<String>,
    file: Option<String>,
    lifted: Option<(usize, &str)>,
) -> Result<Option<MapSource<'_>>, Mismatch> {
    Ok(match (map, file, lifted) {
        (Some(_), Some(_), _) => {
            let fault = Mismatch::invalid("give `map` or `map_file`, not both");
            return Err(fault.within(Step::Key("map_file")));
        }
        (Some(_), None, Some((first_line, text))) => {
            Some(MapSource::Inline { text: text.into(), first_line: Some(first_line) })
        }
        (Some(text), None, None) => Some(MapSource::Inline { text: text.into(), first_line: None }),
        (None, file, _) => file.map(MapSource::File),
    })
}

fn floor(FloorTable { name, map, map_file, level }: FloorTable) -> Result<Floor, Mismatch> {
    let no_map = || Mismatch::invalid("a floor needs `map` or `map_file`");
    match map_source(map, map_file, None).and_then(|source| source.ok_or_else(no_map)) {
        Ok(source) => Ok(Floor { name, source, level }),
        Err(fault) => Err(in_table("floor", &name, fault)),
    }
}

fn in_table(kind: &'static str, name: &str, fault: Mismatch) -> Mismatch {
    fault.within(Step::Name(name.into())).within(Step::Key(kind))
}

/// Points at the first table that is past a limit.
fn check_count<T>(
    tables: &[T],
    kind: &'static str,
    limit: usize,
    name: fn(&T) -> &str,
) -> Result<(), Mismatch> {
    let Some(table) = tables.get(limit) else { return Ok(()) };
    let message = format!("{} {kind}s are past the limit of {limit}", tables.len());
    Err(in_table(kind, name(table), Mismatch::invalid(message)))
}

/// Comes before every other check, since a newer format may have keys that are unknown here.
fn check_format(data: &Data, tree: &Tree<'_>) -> Result<(), Error> {
    let format = if let Data::Table(keys) = data { keys.get("format") } else { None };
    let at_key = |fault: Mismatch| tree.error(fault.within(Step::Key("format")));
    match format.cloned().map_or(Ok(FORMAT), i64::read).map_err(at_key)? {
        FORMAT => Ok(()),
        ..FORMAT => Err(at_key(Mismatch::invalid("formats are numbered from 1"))),
        newer => {
            let message = format!(
                "the file has the newer format {newer}, and this version reads format {FORMAT}"
            );
            Err(at_key(Mismatch::invalid(message)).with_hint("upgrade Inroad"))
        }
    }
}
