//! The `[query]` table, both ways.

use inroad::query_keys::{Key, Value, ValueMut};
use inroad::{Cell, Cost, Place, Query};
use toml::de::DeValue;
use toml_writer::{ToTomlKey, ToTomlValue};

use super::node::Node;
use crate::Error;

/// The keys that a file may hold.
fn keys() -> Vec<&'static str> {
    Key::ALL.iter().filter(|key| key.help.is_some()).map(|key| key.name).collect()
}

pub(super) fn parse(node: Node<'_>) -> Result<Query, Error> {
    let table = node.table()?;
    table.check_keys(&keys())?;
    let mut query = Query::new();
    for key in Key::ALL {
        table.read(key.name, |node| read(node, (key.get_mut)(&mut query)))?;
    }
    Ok(query)
}

fn read(node: Node<'_>, value: ValueMut<'_>) -> Result<(), Error> {
    match value {
        ValueMut::Place(value) => *value = place(node)?,
        ValueMut::OptionalPlace(value) => *value = Some(place(node)?),
        ValueMut::Stops(value) => *value = node.list(stop)?,
        ValueMut::Sources(value) => *value = node.list(source)?.into(),
        ValueMut::Distance(value) => *value = node.number()?,
        ValueMut::Switch(value) => *value = node.boolean()?,
        ValueMut::Objective(value) => *value = Some(node.choice()?),
        ValueMut::Effort(value) => *value = Some(node.whole()?),
        ValueMut::Time(value) => *value = Some(cost(node)?),
        ValueMut::Tick(value) => *value = node.whole()?,
        ValueMut::Direction(value) => *value = node.choice()?,
        ValueMut::Plan(_) => unreachable!("no file has such a key"),
        ValueMut::Items(counts) => {
            for item in node.table()?.entries() {
                counts.insert(item.key().to_owned(), item.whole()?);
            }
        }
    }
    Ok(())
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
    node.pair("a cell, as [x, y]", Node::whole::<i32>).map(Cell::from)
}

/// A cell as `[x, y]` or `[x, y, floor]`.
fn cell_place(node: Node<'_>) -> Result<Place, Error> {
    match node.items().as_deref() {
        Some(&[x, y, floor]) => {
            Ok(Place::from(Cell::new(x.whole()?, y.whole()?)).on_floor(floor.string_or_number()?))
        }
        _ => cell(node).map(Place::Cell),
    }
}

/// One cell, or a list of them.
pub(super) fn cells(node: Node<'_>) -> Result<Vec<Place>, Error> {
    if is_cell(node) { Ok(vec![cell_place(node)?]) } else { node.list(cell_place) }
}

pub(super) fn place(node: Node<'_>) -> Result<Place, Error> {
    match node.value() {
        DeValue::String(text) => Ok(Place::from(text.as_ref())),
        DeValue::Array(_) if is_cell(node) => cell_place(node),
        DeValue::Table(_) => {
            let table = node.table()?;
            table.check_keys(&["place", "floor"])?;
            let required =
                |key| table.get(key).ok_or_else(|| node.error(format!("it needs `{key}`")));
            Ok(place(required("place")?)?.on_floor(required("floor")?.string_or_number()?))
        }
        DeValue::Array(_) => node.list(place).map(Place::Any),
        _ => {
            Err(node.expected("a place: [x, y], a symbol or a name in quotes, or a list of these"))
        }
    }
}

fn source(node: Node<'_>) -> Result<(Place, f64), Error> {
    let table =
        node.table().map_err(|_| node.expected("a source, as { at = [x, y], value = 0 }"))?;
    table.check_keys(&["at", "value"])?;
    let at = table.read("at", place)?.ok_or_else(|| node.error("a source needs `at`"))?;
    Ok((at, table.read("value", Node::number)?.unwrap_or(0.0)))
}

fn stop(node: Node<'_>) -> Result<Place, Error> {
    let hint = "`via` is a list of places, so one cell is [[x, y]]";
    place(node).map_err(|error| if is_number(node) { error.with_hint(hint) } else { error })
}

/// The keys that differ from their defaults, with their values in TOML.
pub(crate) fn query_entries(query: &Query) -> Vec<(&'static str, String)> {
    let entries = Key::set_in(query).filter(|(key, _)| key.help.is_some());
    entries.filter_map(|(key, value)| Some((key.name, write(value)?))).collect()
}

fn write(value: Value<'_>) -> Option<String> {
    let number =
        |cost: Cost| cost.as_whole().map_or(cost.as_f64().to_toml_value(), |n| n.to_string());
    Some(match value {
        Value::Place(place) => spell(place),
        Value::OptionalPlace(place) => spell(place.as_ref()?),
        Value::Stops(stops) => spell_list(stops),
        Value::Sources(sources) => {
            let source = |(at, value): (_, f64)| {
                format!("{{ at = {}, value = {} }}", spell(at), number(value.into()))
            };
            format!("[{}]", sources.iter().map(source).collect::<Vec<_>>().join(", "))
        }
        Value::Distance(&distance) => number(distance.into()),
        Value::Switch(on) => on.to_string(),
        Value::Objective(&objective) => objective?.name().to_toml_value(),
        Value::Effort(&effort) => effort?.to_string(),
        Value::Time(&time) => number(time?),
        Value::Tick(tick) => tick.to_string(),
        Value::Direction(direction) => direction.name().to_toml_value(),
        Value::Plan(_) => return None,
        Value::Items(counts) => {
            let counts = counts.iter().map(|(item, n)| format!("{} = {n}", item.to_toml_key()));
            format!("{{ {} }}", counts.collect::<Vec<_>>().join(", "))
        }
    })
}

pub(crate) fn spell(place: &Place) -> String {
    match place {
        Place::Cell(cell) => [cell.x, cell.y].to_toml_value(),
        Place::Symbol(symbol) => symbol.to_toml_value(),
        Place::Named(name) => name.to_toml_value(),
        Place::OnFloor(place, floor) => match **place {
            Place::Cell(cell) => format!("[{}, {}, {}]", cell.x, cell.y, floor.to_toml_value()),
            _ => format!("{{ place = {}, floor = {} }}", spell(place), floor.to_toml_value()),
        },
        Place::Any(places) => spell_list(places),
        other => other.to_string().to_toml_value(),
    }
}

fn spell_list(places: &[Place]) -> String {
    format!("[{}]", places.iter().map(spell).collect::<Vec<_>>().join(", "))
}
