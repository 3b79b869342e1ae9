//! The manual's tables of keys.

use inroad::interface::{Data, Key, Keys, Record, Shape};
use inroad::{Direction, Query, Question};
use inroad_io::{Dialect, ScenarioFile};

/// A page in which the table after each comment `<!-- keys of TABLE -->` is printed anew. `TABLE`
/// is one of a scenario's tables, or `the file`.
pub fn with_tables(page: &str) -> String {
    let mut lines = page.lines().peekable();
    let mut printed = String::new();
    while let Some(line) = lines.next() {
        printed.extend([line, "\n"]);
        if let Some(name) =
            line.strip_prefix("<!-- keys of ").and_then(|rest| rest.strip_suffix(" -->"))
        {
            while lines.next_if(|line| line.starts_with('|')).is_some() {}
            printed += &table(name);
        }
    }
    printed
}

fn table(name: &str) -> String {
    let keys: &Keys = match ScenarioFile::FORM.get(name).map(|key| key.shape) {
        Some(Shape::ByName(keys) | Shape::Record(keys)) => keys,
        _ => ScenarioFile::FORM,
    };
    let is_query = name == "query";
    let row = |(key, default): (&Key, Data)| {
        let readers = if is_query { format!(" {} |", readers(key)) } else { String::new() };
        let (default, choices) = (default_of(key, &default, keys), choices_of(key.shape));
        format!("| `{}` | {default} | {}{choices} |{readers}\n", key.name, key.doc)
    };
    let has_own_table = |key: &Key| matches!(key.shape, Shape::ByName(_) | Shape::Record(_));
    let is_listed = |key: &Key| key.name != "name" && !key.is_for_programs && !has_own_table(key);
    let rows: String = keys.all().into_iter().filter(|(key, _)| is_listed(key)).map(row).collect();
    match is_query {
        true => format!("| key | default | meaning | read by |\n|---|---|---|---|\n{rows}"),
        false => format!("| key | default | meaning |\n|---|---|---|\n{rows}"),
    }
}

fn default_of(key: &Key, default: &Data, table: &Keys) -> String {
    let is_in_optional_part = table.fields.iter().any(|field| is_optional_part_with(field, key));
    match (key.usual, default) {
        (Some(usual), _) => usual.into(),
        _ if key.is_required => if is_in_optional_part { "none" } else { "required" }.into(),
        (_, Data::Null) => "none".into(),
        (_, Data::List(items)) if items.is_empty() => "none".into(),
        (_, Data::Table(table)) if table.0.is_empty() => "none".into(),
        (_, Data::Text(text)) if text.is_empty() => "none".into(),
        _ => format!("`{}`", Dialect::File.spell(default)),
    }
}

/// Whether a field is an inline record that has this key, and that may be left out as a whole.
fn is_optional_part_with(field: &Key, key: &Key) -> bool {
    field.inner_keys().is_some_and(|inner| match field.shape {
        Shape::Optional(_) => inner.get(key.name).is_some(),
        _ => inner.fields.iter().any(|field| is_optional_part_with(field, key)),
    })
}

/// A sentence on how the value is written, where its meaning does not tell.
fn choices_of(shape: Shape) -> String {
    let listed = |values: &[&str]| {
        Vec::from_iter(values.iter().map(|name| format!("`\"{name}\"`"))).join(", ")
    };
    match shape.if_given() {
        Shape::Choice(choices) => format!(" One of {}.", listed(choices.values)),
        Shape::List(Shape::Choice(choices)) => format!(" A list of {}.", listed(choices.values)),
        Shape::List(Shape::Record(keys)) => {
            let entries = keys.fields.iter().map(|key| format!("{} = …", key.name));
            format!(" A list of `{{ {} }}`.", Vec::from_iter(entries).join(", "))
        }
        _ => String::new(),
    }
}

/// The questions that read a key of the query.
fn readers(key: &Key) -> String {
    let reader = |&question: &Question| {
        let reads = |way: &&Direction| question.reads(key.name, &Query::new().direction(**way));
        let ways: Vec<_> = Direction::ALL.iter().filter(reads).map(|way| way.name()).collect();
        match ways.len() {
            0 => None,
            count if count == Direction::ALL.len() => Some(question.to_string()),
            _ => Some(format!("{question} ({})", ways.join(", "))),
        }
    };
    let readers: Vec<_> = Question::ALL.iter().filter_map(reader).collect();
    readers.join(", ")
}
