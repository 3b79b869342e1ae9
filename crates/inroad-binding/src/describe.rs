//! An error as data.

use inroad::Query;
use inroad::interface::{Data, Form, Record, RuleSet, Shape, Table};
use inroad_io::{Dialect, Error, Reading};

use crate::values::called;

/// All that an error knows, as the attributes of an exception. `text` is its whole message.
pub fn describe(error: &Error, dialect: Dialect) -> Table {
    let choice = |(key, value): &(&str, String)| {
        Table::from_iter([("key", dialect.name(key).into()), ("value", value.write())])
    };
    Table::from_iter([
        ("text", error.text_in(dialect).into()),
        ("kind", error.kind().name().into()),
        ("key", Data::list(key_path(error, dialect))),
        ("hint", error.hint_in(dialect).write()),
        ("choices", Data::list(error.choices().iter().map(choice))),
        ("file", error.file().map(|file| file.display().to_string()).write()),
        ("line", error.line().write()),
        ("column", error.column().write()),
        ("cell", error.cell().write()),
        ("stopped", error.stopped().write()),
    ])
}

/// The way to the value at fault. JavaScript gets its own options, unless the value is in a file.
fn key_path(error: &Error, dialect: Dialect) -> Vec<String> {
    if dialect != Dialect::JavaScript || error.line().is_some() {
        return error.key().into();
    }
    let (mut shape, path) = match error.key() {
        [table, keys @ ..] if table == "query" => (Query::SHAPE, keys),
        keys @ [key] if Query::FORM.get(key).is_some() => (Query::SHAPE, keys),
        keys @ [key] if Reading::FORM.get(key).is_some() => (Reading::SHAPE, keys),
        keys @ [key, ..] if RuleSet::FORM.get(key).is_some() => (RuleSet::SHAPE, keys),
        keys => (Query::SHAPE, keys),
    };
    let spell = |name: &String| {
        let (key, inner) = match shape.if_given() {
            Shape::Record(keys) => (keys.get(name), Shape::Any),
            Shape::ByName(keys) => (None, Shape::Record(keys)),
            _ => (None, Shape::Any),
        };
        shape = key.map_or(inner, |key| key.shape);
        // Any other name is the user's own.
        key.map_or_else(|| name.clone(), |key| called(key, dialect))
    };
    path.iter().map(spell).collect()
}
