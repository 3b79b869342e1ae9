//! The `[terrain.*]` and `[tool.*]` tables.

use inroad::{MAX_TERRAINS, MAX_TOOLS, Schedule, Sides, Terrain, Tool};
use toml::de::DeValue;

use super::node::{Node, Table};

use crate::Error;
use crate::map::legend::{Color, Legend, Selectors, Span};

const TERRAIN_KEYS: &[&str] = &[
    "symbols",
    "blocked",
    "time",
    "period",
    "phase",
    "open",
    "fragile",
    "needs",
    "gives",
    "exits",
    "entries",
    "tiles",
    "classes",
    "properties",
    "layers",
    "entities",
    "values",
    "colors",
    "default",
];
const TOOL_KEYS: &[&str] = &["on", "into", "size", "effort", "time", "limit", "spends"];

pub(super) fn terrains(root: &Table<'_>) -> Result<(Vec<Terrain>, Legend), Error> {
    let (mut terrains, mut legend) = (Vec::new(), Legend::default());
    for (id, node) in (0..=u8::MAX).zip(at_most(MAX_TERRAINS, root, "terrain")?) {
        let table = node.table()?;
        table.check_keys(TERRAIN_KEYS)?;
        terrains.push(terrain(node.key(), &table)?);
        legend.selectors.push(selectors(&table)?);
        if table.read("default", Node::boolean)? == Some(true)
            && legend.default.replace(id).is_some()
        {
            return Err(node.error("another terrain is the `default` already"));
        }
    }
    Ok((terrains, legend))
}

pub(super) fn tools(root: &Table<'_>) -> Result<Vec<Tool>, Error> {
    at_most(MAX_TOOLS, root, "tool")?.into_iter().map(tool).collect()
}

pub(super) fn at_most<'a>(
    limit: usize,
    root: &Table<'a>,
    key: &'a str,
) -> Result<Vec<Node<'a>>, Error> {
    let nodes = root.entries_of(key)?;
    match nodes.get(limit) {
        Some(node) => {
            Err(node.error(format!("{} {key}s are past the limit of {limit}", nodes.len())))
        }
        None => Ok(nodes),
    }
}

fn terrain(name: &str, table: &Table<'_>) -> Result<Terrain, Error> {
    let mut terrain = Terrain::new(name);
    terrain.symbols = table.read("symbols", Node::string)?.unwrap_or_default();
    terrain.blocked = table.read("blocked", Node::boolean)?.unwrap_or(terrain.blocked);
    terrain.time = table.read("time", Node::number)?.unwrap_or(terrain.time);
    terrain.schedule = schedule(table)?;
    terrain.fragile = table.read("fragile", Node::boolean)?.unwrap_or(terrain.fragile);
    terrain.needs = table.read("needs", item)?;
    terrain.gives = table.read("gives", item)?;
    let sides = |node: Node<'_>| node.list(Node::choice).map(Sides::from_iter);
    terrain.exits = table.read("exits", sides)?.unwrap_or_default();
    terrain.entries = table.read("entries", sides)?.unwrap_or_default();
    Ok(terrain)
}

fn schedule(table: &Table<'_>) -> Result<Option<Schedule>, Error> {
    let Some(mut schedule) = table.read("period", Node::whole)?.map(Schedule::every) else {
        let stray = table.get("phase").or(table.get("open"));
        return stray.map_or(Ok(None), |node| Err(node.error("it needs a `period` beside it")));
    };
    schedule.phase = table.read("phase", Node::whole)?.unwrap_or(schedule.phase);
    schedule.open = table.read("open", Node::whole)?.unwrap_or(schedule.open);
    Ok(Some(schedule))
}

fn tool(node: Node<'_>) -> Result<Tool, Error> {
    let table = node.table()?;
    table.check_keys(TOOL_KEYS)?;
    let required = |key| table.get(key).ok_or_else(|| node.error(format!("a tool needs `{key}`")));
    let on = required("on")?.list(Node::string)?;
    let mut tool = Tool::new(node.key(), on, required("into")?.string()?);
    let size = |node: Node<'_>| node.pair("[width, height]", Node::whole);
    tool.size = table.read("size", size)?.unwrap_or(tool.size);
    tool.effort = table.read("effort", Node::whole)?.unwrap_or(tool.effort);
    tool.time = table.read("time", Node::number)?.unwrap_or(tool.time);
    tool.limit = table.read("limit", Node::whole)?;
    tool.spends = table.read("spends", item)?;
    Ok(tool)
}

fn selectors(table: &Table<'_>) -> Result<Selectors, Error> {
    let (mut values, mut layer_values) = (Vec::new(), Vec::new());
    match table.get("values").map(Node::table) {
        Some(Ok(layers)) => {
            for layer in layers.entries() {
                layer_values.push((layer.key().to_owned(), layer.list(span)?));
            }
        }
        _ => values = table.list("values", span)?,
    }
    let mut properties = Vec::new();
    for node in table.entries_of("properties")? {
        add_property(&mut properties, node.key().to_owned(), node)?;
    }
    Ok(Selectors {
        tiles: table.list("tiles", span)?,
        values,
        layer_values,
        classes: table.list("classes", Node::string)?,
        layers: table.list("layers", Node::string)?,
        entities: table.list("entities", Node::string)?,
        colors: table.list("colors", color)?,
        properties,
    })
}

/// The members of a table are those of a class property, as in `physics.solid = true`.
fn add_property(
    all: &mut Vec<(String, String)>,
    name: String,
    node: Node<'_>,
) -> Result<(), Error> {
    match node.value() {
        DeValue::Table(_) => {
            for member in node.table()?.entries() {
                add_property(all, format!("{name}.{}", member.key()), member)?;
            }
        }
        DeValue::Boolean(truth) => all.push((name, truth.to_string())),
        _ => all.push((name, node.string_or_number()?)),
    }
    Ok(())
}

fn span(node: Node<'_>) -> Result<Span, Error> {
    if node.items().is_none() {
        return node.number().map(|value| Span { low: value, high: value });
    }
    match node.pair("a number, or a range as [low, high]", Node::number)? {
        (low, high) if low <= high => Ok(Span { low, high }),
        _ => Err(node.expected("a range with its lower end first")),
    }
}

fn color(node: Node<'_>) -> Result<Color, Error> {
    Color::parse(&node.string()?).ok_or_else(|| node.expected("\"#rrggbb\" or \"#rrggbbaa\""))
}

/// An empty name would be an item like any other, and not the lack of one that it looks like.
pub(super) fn item(node: Node<'_>) -> Result<String, Error> {
    let empty = || node.error("an item needs a name").with_hint("for no item, leave the key out");
    Some(node.string()?).filter(|name| !name.trim().is_empty()).ok_or_else(empty)
}
