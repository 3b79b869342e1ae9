//! The `[query]` table, both ways.

use inroad::{Cell, Cost, Place, Query};
use toml::de::DeValue;
use toml_writer::{ToTomlKey, ToTomlValue};

use super::node::Node;
use crate::Error;

/// All but `cost_only`, which is for programs that need no plan.
pub(super) const KEYS: &[&str] = Query::KEYS.split_last().unwrap().1;

pub(super) fn parse(node: Node<'_>) -> Result<Query, Error> {
    let table = node.table()?;
    table.check_keys(KEYS)?;
    let mut query = Query::new();
    query.start = table.read("start", place)?.unwrap_or(query.start);
    query.goal = table.read("goal", place)?.unwrap_or(query.goal);
    query.join = table.read("join", place)?.unwrap_or(query.join);
    query.via = table.list("via", stop)?;
    query.within = table.read("within", Node::number)?.unwrap_or(query.within);
    query.nearest = table.read("nearest", Node::boolean)?.unwrap_or(query.nearest);
    query.minimize = table.read("minimize", Node::choice)?;
    query.max_effort = table.read("max_effort", Node::whole)?;
    query.max_time = table.read("max_time", cost)?;
    query.depart = table.read("depart", Node::whole)?.unwrap_or(query.depart);
    query.direction = table.read("direction", Node::choice)?.unwrap_or(query.direction);
    query.flow = table.read("flow", Node::boolean)?.unwrap_or(query.flow);
    for item in table.entries_of("holding")? {
        query.holding.insert(item.key().to_owned(), item.whole()?);
    }
    Ok(query)
}

fn cost(node: Node<'_>) -> Result<Cost, Error> {
    node.whole::<u64>().map(Cost::from).or_else(|_| node.number().map(Cost::from))
}

fn is_number(node: Node<'_>) -> bool {
    matches!(node.value(), DeValue::Integer(_) | DeValue::Float(_))
}

fn is_cell(node: Node<'_>) -> bool {
    node.items().is_some_and(|items| items.into_iter().next().is_some_and(is_number))
}

fn cell(node: Node<'_>) -> Result<Cell, Error> {
    node.pair("a cell, as [x, y]", Node::whole).map(Cell::from)
}

/// One cell, or a list of them.
pub(super) fn cells(node: Node<'_>) -> Result<Vec<Cell>, Error> {
    if is_cell(node) { Ok(vec![cell(node)?]) } else { node.list(cell) }
}

fn place(node: Node<'_>) -> Result<Place, Error> {
    match node.value() {
        DeValue::String(text) => Ok(Place::from(text.as_ref())),
        DeValue::Array(_) if is_cell(node) => cell(node).map(Place::Cell),
        DeValue::Array(_) => node.list(place).map(Place::Any),
        _ => {
            Err(node.expected("a place: [x, y], a symbol or a name in quotes, or a list of these"))
        }
    }
}

fn stop(node: Node<'_>) -> Result<Place, Error> {
    let hint = "`via` is a list of places, so one cell is [[x, y]]";
    place(node).map_err(|error| if is_number(node) { error.with_hint(hint) } else { error })
}

/// The keys that differ from their defaults, with their values in TOML.
pub(crate) fn query_entries(query: &Query) -> Vec<(&'static str, String)> {
    let pairs = KEYS.iter().zip(values(query)).zip(values(&Query::new()));
    pairs
        .filter(|((_, value), default)| value != default)
        .map(|((&key, value), _)| (key, value))
        .collect()
}

/// The value of each of the keys.
fn values(query: &Query) -> [String; KEYS.len()] {
    let holding = query.holding.iter().map(|(item, n)| format!("{} = {n}", item.to_toml_key()));
    let time =
        |time: Cost| time.as_whole().map_or(time.as_f64().to_toml_value(), |n| n.to_string());
    [
        spell(&query.start),
        spell(&query.goal),
        spell_list(&query.via),
        time(query.within.into()),
        query.nearest.to_string(),
        query.minimize.map(|objective| objective.name().to_toml_value()).unwrap_or_default(),
        query.max_effort.map(|effort| effort.to_string()).unwrap_or_default(),
        query.max_time.map(time).unwrap_or_default(),
        format!("{{ {} }}", holding.collect::<Vec<_>>().join(", ")),
        query.depart.to_string(),
        query.direction.name().to_toml_value(),
        query.flow.to_string(),
        spell(&query.join),
    ]
}

fn spell(place: &Place) -> String {
    match place {
        Place::Cell(cell) => [cell.x, cell.y].to_toml_value(),
        Place::Symbol(symbol) => symbol.to_toml_value(),
        Place::Named(name) => name.to_toml_value(),
        Place::Any(places) => spell_list(places),
        other => other.to_string().to_toml_value(),
    }
}

fn spell_list(places: &[Place]) -> String {
    format!("[{}]", places.iter().map(spell).collect::<Vec<_>>().join(", "))
}
