//! The ways in which a program may write a value more loosely than a file does.

use std::mem::take;

use rustc_hash::FxHashSet;

use super::{Data, Keys, Mismatch, Shape, Step, Table};

/// Rewrites one value, before its parts are looked at.
type Adapt<'a> = dyn FnMut(&mut Data, Shape) -> Result<(), Mismatch> + 'a;

/// Brings what a program has given into the form that a file has.
///
/// A program may call a key by its keyword, give one item in place of a list, a list in place of a
/// record, and a list of records that hold their names. `adapt` sees each value first, for what
/// one language alone has. What is still wrong is left for [`Form::read`](super::Form::read).
///
/// # Errors
///
/// If `adapt` fails, or two records have the same name.
pub fn tighten(data: &mut Data, shape: Shape, adapt: &mut Adapt) -> Result<(), Mismatch> {
    adapt(data, shape)?;
    match shape {
        Shape::Optional(_) if matches!(data, Data::Null) => Ok(()),
        Shape::Optional(inner) => tighten(data, *inner, adapt),
        Shape::CellSize if matches!(data, Data::Whole(_) | Data::Real(_)) => {
            *data = Data::List(vec![data.clone(), take(data)]);
            Ok(())
        }
        Shape::Place if data.is_cell() => Ok(()),
        Shape::Place => match data {
            Data::Table(_) => each_entry(data, |name| (name == "place").then_some(shape), adapt),
            _ => each_item(data, shape, adapt),
        },
        Shape::Pair(inner) => each_item(data, *inner, adapt),
        Shape::List(inner) => {
            if stands_alone(data, *inner) {
                *data = Data::List(vec![take(data)]);
            }
            each_item(data, *inner, adapt)
        }
        Shape::Needs => each_entry(data, |_| Some(Shape::Count), adapt),
        Shape::Map(inner) => each_entry(data, |_| Some(*inner), adapt),
        Shape::ByName(keys) => {
            name_records(data)?;
            each_entry(data, |_| Some(Shape::Record(keys)), adapt)
        }
        Shape::Record(keys) => record(data, keys, adapt),
        _ => Ok(()),
    }
}

fn stands_alone(data: &Data, item: Shape) -> bool {
    match item {
        Shape::Place => data.is_cell() || !matches!(data, Data::List(_)),
        _ => matches!(data, Data::Text(_) | Data::Path(_)),
    }
}

fn each_item(data: &mut Data, shape: Shape, adapt: &mut Adapt) -> Result<(), Mismatch> {
    let Data::List(items) = data else { return Ok(()) };
    for (index, item) in items.iter_mut().enumerate() {
        tighten(item, shape, adapt).map_err(|fault| fault.within(Step::Index(index)))?;
    }
    Ok(())
}

fn each_entry(
    data: &mut Data,
    shape_of: impl Fn(&str) -> Option<Shape>,
    adapt: &mut Adapt,
) -> Result<(), Mismatch> {
    let Data::Table(table) = data else { return Ok(()) };
    for (name, value) in &mut table.0 {
        if let Some(shape) = shape_of(name) {
            tighten(value, shape, adapt).map_err(|fault| fault.within(Step::Name(name.clone())))?;
        }
    }
    Ok(())
}

fn record(data: &mut Data, keys: &Keys, adapt: &mut Adapt) -> Result<(), Mismatch> {
    if let Data::List(values) = data
        && values.len() == keys.fields.len()
    {
        *data = Data::Table(keys.fields.iter().map(|key| key.name).zip(take(values)).collect());
    }
    let Data::Table(table) = data else { return Ok(()) };
    for (name, value) in &mut table.0 {
        let Some(key) = keys.find(&|key| key.keyword == name || key.name == name) else { continue };
        if key.name != name {
            *name = key.name.into();
        }
        tighten(value, key.shape, adapt).map_err(|fault| fault.within(Step::Key(key.name)))?;
    }
    Ok(())
}

/// Turns a list of records that hold their names into a table.
fn name_records(data: &mut Data) -> Result<(), Mismatch> {
    let Data::List(records) = data else { return Ok(()) };
    let (mut named, mut names) = (Table::default(), FxHashSet::default());
    for record in take(records) {
        let Data::Table(mut table) = record else {
            return Err(Mismatch::wrong_type("a table with a `name`", record));
        };
        match table.remove("name").unwrap_or_default() {
            Data::Text(name) if names.insert(name.clone()) => named.push(name, table),
            Data::Text(name) => {
                return Err(Mismatch::invalid(format!("{name:?} is defined twice")));
            }
            other => {
                let fault = Mismatch::wrong_type("a string in quotes", other);
                return Err(fault.within(Step::Key("name")));
            }
        }
    }
    *data = Data::Table(named);
    Ok(())
}
