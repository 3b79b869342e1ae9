//! The TypeScript types of rules, options and answers.

use std::collections::{BTreeMap, BTreeSet};

use inroad::interface::json::answer_keys;
use inroad::interface::{Choices, Form, Key, Keys, Record, RuleSet, Shape, Table};
use inroad::{Query, Question, Rules};
use inroad_binding::Budget;
use inroad_io::{Dialect, Reading, camel_case};

use crate::keys::{self, NOTICE};

/// The members of every answer, which the class `Answer` has.
const COMMON: &[&str] = &["status", "stopped", "bound"];

/// The keys of an answer's JSON that `answers.ts` gives in another form, such as a typed array.
const BY_HAND: &[(&str, &[&str])] = &[
    ("Route", &["start", "actions", "nearest"]),
    ("Tradeoffs", &["plans"]),
    ("Field", &["values", "cells", "flow", "sources", "allocation", "flow_links"]),
    ("Matrix", &["values"]),
    ("Connection", &["cells", "uses", "edges"]),
    ("Softlock", &["effort", "time", "start", "actions", "trap_runs"]),
    ("Seal", &["walls", "enclosed_runs", "plan", "chokepoints"]),
    ("WhyNot", &["remedies", "reached_runs"]),
];

/// The settings of a reader that the package lacks, or declares by hand.
const NOT_READ: &[&str] = &["rules", "band"];

/// The names of each enum.
pub fn choices() -> String {
    let declare =
        |choices: &Choices| format!("export type {} = {};\n", choices.name, union(choices.values));
    format!("// {NOTICE}\n\n{}", String::from_iter(keys::choices().into_iter().map(declare)))
}

/// Spells the shapes of one file, and collects the types that they name.
#[derive(Default)]
struct Speller {
    /// Whether they are what a caller gives, which may be looser than what an answer has.
    is_input: bool,
    /// The declaration of each record, by its name.
    records: BTreeMap<&'static str, String>,
    /// The keys whose values are tables under names of the user's own.
    keys_of_names: BTreeSet<String>,
}

impl Speller {
    fn spell(&mut self, shape: Shape) -> String {
        match shape {
            Shape::Flag => "boolean".into(),
            Shape::Count | Shape::Whole | Shape::Number => "number".into(),
            Shape::Text | Shape::Character | Shape::Path => "string".into(),
            Shape::Label => "string | number".into(),
            Shape::Choice(choices) => format!("C.{}", choices.name),
            Shape::Cell => "T.Cell".into(),
            Shape::Place => "T.Place".into(),
            Shape::CellSize => {
                "number | readonly [width: number, height: number] | \"file\"".into()
            }
            Shape::Plan => "T.PlanLike".into(),
            Shape::Action => "T.Action".into(),
            Shape::Needs => format!("string | {}", self.spell(Shape::Map(&Shape::Count))),
            Shape::Pair(inner) => format!("readonly [{0}, {0}]", self.spell(*inner)),
            Shape::List(inner) => self.list(*inner),
            Shape::Map(inner) => format!("Readonly<Record<string, {}>>", self.spell(*inner)),
            Shape::Optional(inner) => format!("{} | null", self.spell(*inner)),
            Shape::Any => "unknown".into(),
            Shape::Either(all) => {
                Vec::from_iter(all.iter().map(|&one| self.spell(one))).join(" | ")
            }
            Shape::Record(keys) => self.record(keys, &[]),
            Shape::ByName(keys) => format!("T.Named<{}>", self.record(keys, &["name"])),
        }
    }

    fn list(&mut self, inner: Shape) -> String {
        let item = self.spell(inner);
        let list = if item.contains(' ') { format!("({item})[]") } else { format!("{item}[]") };
        match inner {
            _ if !self.is_input => list,
            Shape::Place => format!("readonly {list} | T.Cells"),
            Shape::Record(_) | Shape::List(_) => {
                format!("readonly {list} | Float32Array | Float64Array")
            }
            Shape::Text | Shape::Path | Shape::Choice(_) => format!("{item} | readonly {list}"),
            _ => format!("readonly {list}"),
        }
    }

    /// Declares a record without some of its keys, and returns its name.
    fn record(&mut self, keys: &'static Keys, without: &[&str]) -> String {
        let declaration = self.interface(keys.name, keys, without);
        self.records.insert(keys.name, declaration);
        keys.name.into()
    }

    fn interface(&mut self, head: &str, keys: &Keys, without: &[&str]) -> String {
        let mut text = format!("\n/** {} */\nexport interface {head} {{\n", keys.summary);
        for (key, default) in keys.all().iter().filter(|(key, _)| !without.contains(&key.name)) {
            let (name, is_required) = if self.is_input {
                // An inline record may be left out as a whole.
                let is_own = keys.fields.iter().any(|field| field.name == key.name);
                (option(key), key.is_required && is_own)
            } else {
                (key.name.into(), !matches!(key.shape, Shape::Optional(_)))
            };
            if matches!(key.shape.if_given(), Shape::Map(_) | Shape::ByName(_)) {
                self.keys_of_names.insert(name.clone());
            }
            let (mark, value) =
                (if is_required { "" } else { "?" }, self.spell(key.shape.if_given()));
            text += &format!(
                "  /** {}{} */ {name}{mark}: {value};\n",
                key.doc,
                keys::usual(key, default, Dialect::JavaScript)
            );
        }
        text + "}\n"
    }
}

/// The options of worlds, of readers and of each question.
pub fn options() -> String {
    let mut speller = Speller { is_input: true, ..Speller::default() };
    let table = |(key, keys): (&Key, &Keys)| (option(key), keys.name);
    let (tables, records): (Vec<_>, Vec<_>) = keys::rule_tables().into_iter().map(table).unzip();
    let stated = Table::read(RuleSet::of(&Rules::builtin()).write()).unwrap_or_default();
    let settings = stated.names().filter_map(|name| RuleSet::FORM.get(name)).map(option);
    let settings: Vec<_> = settings.filter(|name| !tables.contains(name)).collect();

    let mut text = speller.interface("RuleOptions", RuleSet::FORM, &[]);
    text += "\n/** The rules of a world. They can be given as the options of another. */\n";
    text += &format!(
        "export interface Rules extends Required<Pick<RuleOptions, {}>>, Pick<RuleOptions, {}> {{\n",
        union(&settings),
        union(&["walk", "maxSlope"])
    );
    for (table, record) in tables.iter().zip(records) {
        text += &format!("  {table}: Readonly<Record<string, {record}>>;\n");
    }
    text += "}\n";
    let head = "ReadOptions extends RuleOptions, T.FileOptions, Omit<Limits, \"work\">";
    text += &speller.interface(head, Reading::FORM, &[NOT_READ, &RuleSet::FORM.names()].concat());
    let summary = "The limits of a search, or of the reading of a file. Times are milliseconds.";
    text += &speller.interface("Limits", &Keys { summary, ..*Budget::FORM }, &[]);
    text += &speller.interface("Query extends Limits", Query::FORM, &[]);
    text += "\n";
    for &question in Question::ALL {
        let keys = union(&Vec::from_iter(keys::read_by(question).into_iter().map(option)));
        text += &format!("export type {question:?}Options = Pick<Query, {keys}> & Limits;\n");
    }
    let (records, names) =
        (String::from_iter(speller.records.into_values()), speller.keys_of_names);
    let names = Vec::from_iter(names);
    format!(
        "// {NOTICE}\n\nimport type * as T from \"../types.js\";\nimport type * as C from \"./choices.js\";\n\n\
         /** @internal */ export const RULE_TABLES = {tables:?};\n\
         /** @internal */ export const KEYS_OF_NAMES = {names:?};\n{records}{text}"
    )
}

/// A base class for each answer, with a getter for each key of its JSON.
pub fn members() -> String {
    let (mut speller, mut text) = (Speller::default(), String::new());
    for keys in answer_keys() {
        let by_hand =
            BY_HAND.iter().find(|(name, _)| *name == keys.name).map_or(&[][..], |row| row.1);
        text += &format!("\nexport abstract class {}Members extends Answer {{\n", keys.name);
        for key in keys.fields.iter().filter(|key| !by_hand.contains(&key.name)) {
            let value = speller.spell(key.shape.if_given());
            // JSON leaves out some lists when they are empty.
            let (value, fallback) = match key.shape {
                _ if COMMON.contains(&key.name) => continue,
                Shape::Optional(_) => (format!("{value} | undefined"), ""),
                Shape::List(_) => (format!("readonly {value}"), " ?? []"),
                _ => (value, ""),
            };
            let (name, doc) = (key.name, key.doc);
            let (getter, more) = (option(key), if keys.name == "WhyNot" { ", true" } else { "" });
            text += &format!(
                "  /** {doc} */ get {getter}(): {value} {{ return this.member({name:?}{more}){fallback}; }}\n"
            );
        }
        text += "}\n";
    }
    let records = String::from_iter(speller.records.into_values());
    format!(
        "// {NOTICE}\n\nimport {{ Answer }} from \"../answer.js\";\nimport type * as T from \"../types.js\";\n\
         import type * as C from \"./choices.js\";\n{records}{text}"
    )
}

fn option(key: &Key) -> String {
    camel_case(key.keyword).collect()
}

fn union(names: &[impl std::fmt::Debug]) -> String {
    Vec::from_iter(names.iter().map(|name| format!("{name:?}"))).join(" | ")
}
