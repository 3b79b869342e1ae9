//! The Python package's types: its rules, its keywords and the members of its answers.

use inroad::interface::json::answer_keys;
use inroad::interface::{Data, Key, Keys, Record, RuleSet, RuleSettings, Shape};
use inroad::{Direction, Query, Question, Rules};
use inroad_binding::Budget;
use inroad_io::{Dialect, Reading};

use crate::keys::{self, NOTICE};

/// The keys that a question takes by position.
const SUBJECTS: &[&str] = &["start", "goal", "points", "join"];
/// The members that every answer has, and those that the package gives as arrays.
const BY_HAND: &[&str] = &[
    "status",
    "stopped",
    "bound",
    "cells",
    "values",
    "flow",
    "allocation",
    "sources",
    "points",
    "edges",
    "walls",
    "chokepoints",
];

fn head(summary: &str, imports: &str) -> String {
    format!("\"\"\"{summary}\n\n{NOTICE}\n\"\"\"\n\n# fmt: off\n# ruff: noqa: E501\n{imports}\n")
}

pub fn keys() -> String {
    let mut text = head(
        "The rules, and the keywords of each call.",
        "from collections.abc import Iterable, Mapping, Sequence\n\
         from dataclasses import KW_ONLY, dataclass, field\n\
         from typing import Literal, TypeAlias, TypedDict\n\n\
         from numpy.typing import ArrayLike\n\n\
         from ._types import Breaking, Bridging, FilePath, Place, PlanLike, Rule, ValuedPlaces\n",
    );
    for choices in keys::choices() {
        text += &format!("{}: TypeAlias = Literal{:?}\n", choices.name, choices.values);
    }
    text.extend(keys::rule_tables().into_iter().map(|(_, keys)| dataclass(keys)));

    let (limits, rules, reading) =
        (keys::of(Budget::FORM), keys::of(RuleSet::FORM), keys::of(Reading::FORM));
    let typed = |name: &str, bases: &str, keys: Vec<&Key>| {
        let line = |key: &&Key| format!("    {}: {}\n", key.keyword, given(key.shape));
        format!(
            "\n\nclass {name}Keys({bases}, total=False):\n{}",
            String::from_iter(keys.iter().map(line))
        )
    };
    let only = |keys: &[&'static Key], test: &dyn Fn(&Key) -> bool| {
        Vec::from_iter(keys.iter().copied().filter(|key| test(key)))
    };
    text += &typed("Rule", "TypedDict", rules.clone());
    text += &typed("World", "RuleKeys", only(&reading, &|key| key.name == "rules"));
    text += &typed(
        "File",
        "TypedDict",
        [reading.clone(), only(&limits, &|key| key.name != "work")].concat(),
    );
    text += "    root: FilePath | None\n";
    text +=
        &typed("Read", "FileKeys", keys::rule_tables().into_iter().map(|(key, _)| key).collect());
    text += &typed("Limit", "TypedDict", limits.clone());
    for &question in Question::ALL {
        let name = question.name()[..1].to_uppercase() + &question.name()[1..];
        text += &typed(
            &name,
            "LimitKeys",
            only(&keys::read_by(question), &|key| !SUBJECTS.contains(&key.name)),
        );
    }
    let (query, corridor) = (keys::of(Query::FORM), Query::new().direction(Direction::Through));
    let is_set =
        |key: &Key| SUBJECTS.contains(&key.name) || ["direction", "flow"].contains(&key.name);
    text += &typed(
        "Corridor",
        "LimitKeys",
        only(&query, &|key| Question::Field.reads(key.name, &corridor) && !is_set(key)),
    );
    let checked = [Question::Route, Question::Connect, Question::Seal];
    let is_checked =
        |key: &Key| checked.iter().any(|question| question.reads(key.name, &Query::new()));
    text += &typed("Check", "LimitKeys", only(&query, &is_checked));

    let types = keys::rule_tables()
        .into_iter()
        .map(|(key, keys)| format!("{:?}: {}", key.keyword, keys.name));
    text +=
        &format!("\n\nRULE_TYPES: dict[str, type] = {{{}}}\n", Vec::from_iter(types).join(", "));
    let valued = only(&query, &|key| matches!(key.shape, Shape::List(Shape::Record(_))));
    text +=
        &format!("VALUED_PLACES = {:?}\n", Vec::from_iter(valued.iter().map(|key| key.keyword)));
    text += "MEANINGS = {\n    \"root\": \"A folder outside which no file is read.\",\n";
    let mut all = [query, limits, rules, reading].concat();
    all.sort_by_key(|key| key.keyword);
    all.dedup_by_key(|key| key.keyword);
    text.extend(all.iter().map(|key| format!("    {:?}: {:?},\n", key.keyword, key.doc)));
    text + "}\n"
}

/// `from` is a word of Python.
fn attribute(key: &Key) -> &str {
    if key.name == "from" { "from_" } else { key.name }
}

fn dataclass(keys: &Keys) -> String {
    let mut text = format!("\n\n@dataclass(frozen=True)\nclass {}(Rule):\n", keys.name);
    text += &format!("    \"\"\"{}\n\n    Attributes:\n", keys.summary);
    text.extend(
        keys::of(keys).iter().map(|key| format!("        {}: {}\n", attribute(key), key.doc)),
    );
    text += "    \"\"\"\n\n";
    let is_own = |key: &Key| keys.fields.iter().any(|field| field.name == key.name);
    let line = |(key, default): &(&Key, Data)| {
        let (name, kind) = (attribute(key), given(key.shape));
        match default {
            _ if key.is_required && is_own(key) => format!("    {name}: {kind}\n"),
            _ if key.is_required => format!("    {name}: {kind} | None = None\n"),
            Data::Table(_) => {
                format!("    {name}: {kind} = field(default_factory=dict, hash=False)\n")
            }
            Data::List(items) => {
                let items = Vec::from_iter(items.iter().map(|item| Dialect::Python.spell(item)));
                format!("    {name}: {kind} = ({})\n", items.join(", "))
            }
            _ => format!("    {name}: {kind} = {}\n", Dialect::Python.spell(default)),
        }
    };
    let (positional, rest): (Vec<_>, Vec<_>) =
        keys.all().into_iter().partition(|(key, _)| key.is_positional && is_own(key));
    text.extend(
        positional.iter().map(line).chain(["    _: KW_ONLY\n".into()]).chain(rest.iter().map(line)),
    );
    let lists =
        keys::of(keys).into_iter().filter(|key| matches!(key.shape.if_given(), Shape::List(_)));
    let lists: String = lists.map(|key| format!("{:?}, ", attribute(key))).collect();
    text + &format!("    _lists = ({})\n", lists.trim_end())
}

/// The type of a value that a program gives.
fn given(shape: Shape) -> String {
    match shape {
        Shape::Label => "str | float".into(),
        Shape::Path => "FilePath".into(),
        Shape::Place | Shape::List(Shape::Place) => "Place".into(),
        Shape::CellSize => "float | tuple[float, float] | Literal[\"file\"]".into(),
        Shape::Needs => "str | Mapping[str, int]".into(),
        Shape::Plan => "PlanLike".into(),
        Shape::List(Shape::Record(_)) => "ValuedPlaces".into(),
        Shape::List(Shape::List(_)) => "ArrayLike".into(),
        Shape::List(item) => format!("{0} | Sequence[{0}]", given(*item)),
        Shape::Map(value) => format!("Mapping[str, {}]", given(*value)),
        Shape::Optional(value) => format!("{} | None", given(*value)),
        Shape::Either(shapes) => shapes.last().map(|widest| given(*widest)).unwrap_or_default(),
        Shape::Record(keys) => keys.name.into(),
        Shape::ByName(keys) => format!("Iterable[{}]", keys.name),
        plain => got(plain).unwrap_or_else(|| "object".into()),
    }
}

/// The type of a value that a program gets, unless it holds records, which have classes of their own.
fn got(shape: Shape) -> Option<String> {
    Some(match shape {
        Shape::Flag => "bool".into(),
        Shape::Count | Shape::Whole => "int".into(),
        Shape::Number => "float".into(),
        Shape::Text | Shape::Character | Shape::Label | Shape::Path => "str".into(),
        Shape::Choice(choices) => choices.name.into(),
        Shape::Cell => "Cell".into(),
        Shape::CellSize => "tuple[float, float]".into(),
        Shape::Needs => "str | dict[str, int]".into(),
        Shape::Pair(item) => format!("tuple[{0}, {0}]", got(*item)?),
        Shape::List(item) => format!("tuple[{}, ...]", got(*item)?),
        Shape::Map(value) => format!("dict[str, {}]", got(*value)?),
        Shape::Optional(value) => format!("{} | None", got(*value)?),
        Shape::Place | Shape::Plan | Shape::Action | Shape::Any | Shape::Either(_) => return None,
        Shape::Record(_) | Shape::ByName(_) => return None,
    })
}

pub fn members() -> String {
    let mut classes = String::from("\n\nclass Rules:\n    \"\"\"The rules of a world.\"\"\"\n\n");
    let settings = RuleSettings::of(&Rules::builder()).to_table();
    for key in keys::of(RuleSet::FORM) {
        let kind = match key.shape.if_given() {
            Shape::ByName(keys) => Some(format!("tuple[{}, ...]", keys.name)),
            _ if ["walk", "max_slope"].contains(&key.name) => got(key.shape),
            shape => got(shape).filter(|_| settings.get(key.name).is_some()),
        };
        classes.extend(
            kind.map(|kind| format!("    {} = OfRules[{kind}]({:?})\n", key.keyword, key.doc)),
        );
    }
    for keys in answer_keys() {
        classes += &format!("\n\nclass {}:\n    \"\"\"{}\"\"\"\n", keys.name, keys.summary);
        let lines: String = keys.fields.iter().filter_map(|key| member(key, keys)).collect();
        classes += &if lines.is_empty() { lines } else { format!("\n{lines}") };
    }
    let mut names: Vec<_> = keys::choices().iter().map(|choices| choices.name).collect();
    names.extend(keys::rule_tables().iter().map(|(_, keys)| keys.name));
    names.retain(|name| {
        [format!("[{name}]"), format!("[{name},"), format!("[{name} ")]
            .iter()
            .any(|used| classes.contains(used))
    });
    names.sort_unstable();
    let imports = format!(
        "from ._keys import {}\nfrom ._member import Member, OfRules\nfrom ._types import Cell",
        names.join(", ")
    );
    head("The attributes that are plain keys of the rules or of an answer.", &imports) + &classes
}

fn member(key: &Key, answer: &Keys) -> Option<String> {
    let is_area = key.name.ends_with("_count") || key.name.ends_with("_runs");
    let kind = got(key.shape).filter(|_| !is_area && !BY_HAND.contains(&key.name))?;
    let absent = if matches!(key.shape, Shape::List(_)) { ", ()" } else { "" };
    let source = if answer.name == "WhyNot" { ", of_why_not=True" } else { "" };
    Some(format!("    {} = Member[{kind}]({:?}{absent}{source})\n", key.name, key.doc))
}
