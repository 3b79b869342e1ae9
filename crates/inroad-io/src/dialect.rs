//! How each interface names a key, and writes a value.

use inroad::Query;
use inroad::interface::{Data, Record, RuleSet};
use toml_writer::{ToTomlKey, ToTomlValue};

/// One of the ways to talk to Inroad.
#[doc(hidden)] // For the command and the bindings alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A scenario's TOML.
    File,
    /// The command's flags.
    Command,
    /// Python's keywords.
    Python,
    /// JavaScript's options.
    JavaScript,
}

impl Dialect {
    /// What it calls a key.
    pub fn name(self, key: &str) -> String {
        // A query's `unit` goes before the rules' table of that name.
        let declared = || Query::FORM.get(key).or_else(|| RuleSet::FORM.get(key));
        let keyword = || declared().map_or(key, |key| key.keyword);
        match (self, key) {
            (Self::File, _) => key.into(),
            (Self::Command, "breaking") => "--break".into(),
            (Self::Command, "bridging") => "--bridge".into(),
            (Self::Command, "floors") => "--floor".into(),
            (Self::Command, _) => format!("--{}", key.replace('_', "-")),
            (Self::Python, _) => keyword().into(),
            (Self::JavaScript, _) => camel_case(keyword()).collect(),
        }
    }

    /// What it calls a key of the rules, before that is spelt.
    pub(crate) fn of_rules(self, key: &'static str) -> &'static str {
        match (self, RuleSet::FORM.get(key)) {
            (Self::Python | Self::JavaScript, Some(key)) => key.keyword,
            _ => key,
        }
    }

    /// How it gives a key a value.
    pub fn setting(self, key: &str, value: &Data) -> String {
        let (name, spelt) = (self.name(key), self.spell(value));
        match self {
            Self::File => format!("{name} = {spelt}"),
            Self::Command if *value == Data::Flag(true) => name,
            Self::Command => format!("{name} {spelt}"),
            Self::Python => format!("{name}={spelt}"),
            Self::JavaScript => format!("{name}: {spelt}"),
        }
    }

    /// How it writes a value, on one line if that holds no line break.
    pub fn spell(self, value: &Data) -> String {
        match (value, self) {
            (Data::Null, Self::Python) => "None".into(),
            (Data::Null, _) => "null".into(),
            (Data::Flag(true), Self::Python) => "True".into(),
            (Data::Flag(false), Self::Python) => "False".into(),
            (Data::Flag(flag), _) => flag.to_string(),
            (Data::Whole(whole), _) => whole.to_string(),
            (Data::Real(real), Self::JavaScript) if !real.is_finite() => {
                real.to_string().replace("inf", "Infinity")
            }
            (Data::Real(real), _) => real.to_toml_value(),
            (Data::Text(text), _) => self.quote(text),
            (Data::Path(path), _) => self.quote(&path.to_string_lossy()),
            (&Data::Pair(x, y), _) => {
                self.spell(&Data::list([x, y].map(|number| Data::Whole(number.into()))))
            }
            (Data::List(items), _) => {
                let spelt: Vec<_> = items.iter().map(|item| self.spell(item)).collect();
                match self {
                    Self::Command => spelt.join(","),
                    Self::Python if value.is_cell() => format!("({})", spelt.join(", ")),
                    _ => format!("[{}]", spelt.join(", ")),
                }
            }
            (Data::Table(table), _) => {
                let entries = table.0.iter().map(|(name, value)| match self {
                    Self::File => format!("{} = {}", name.to_toml_key(), self.spell(value)),
                    _ => format!("{}: {}", self.quote(name), self.spell(value)),
                });
                format!("{{ {} }}", Vec::from_iter(entries).join(", "))
            }
            (Data::Part(_), _) => "an array or an object of this package".into(),
            (Data::Foreign(shown), _) => shown.clone(),
        }
    }

    fn quote(self, text: &str) -> String {
        let is_bare = |symbol: char| symbol.is_alphanumeric() || "_-.,".contains(symbol);
        match self {
            Self::File => text.to_toml_value(),
            Self::Command if text == " " => "space".into(),
            Self::Command if !text.is_empty() && text.chars().all(is_bare) => text.into(),
            Self::Python => format!("'{}'", text.escape_debug()),
            Self::Command | Self::JavaScript => format!("{text:?}"),
        }
    }
}

/// The letters of a key as JavaScript spells it.
pub fn camel_case(key: &str) -> impl Iterator<Item = char> {
    let before = std::iter::once(' ').chain(key.chars());
    key.chars().zip(before).filter_map(|pair| match pair {
        ('_', _) => None,
        (letter, '_') => Some(letter.to_ascii_uppercase()),
        (letter, _) => Some(letter),
    })
}
