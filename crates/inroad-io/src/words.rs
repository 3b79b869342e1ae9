//! Messages that name keys, which each interface spells its own way.

use std::ops::Range;

use inroad::Query;
use inroad::interface::{Data, Form, Record, RuleSet};

use crate::Dialect;

/// Joins strings and other [`Words`].
macro_rules! words {
    ($($piece:expr),+ $(,)?) => { $crate::words::Words::default()$(.and($piece))+ };
}
pub(crate) use words;

/// Some text, which knows where it names a key or shows a value.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Words {
    /// As the command says it.
    text: String,
    mentions: Vec<(Range<usize>, Mention)>,
}

#[derive(Debug, Clone, PartialEq)]
enum Mention {
    /// A key that the caller can set, and a value for it.
    Setting(&'static str, Option<Data>),
    /// A key of a scenario, which the command too calls by that name.
    Quoted(&'static str),
    Value(Data),
    /// A command to try, for which one who only edits a scenario has no use.
    Command(String),
}

impl Mention {
    fn text_in(&self, dialect: Dialect) -> String {
        match (self, dialect) {
            (Self::Setting(key, None), Dialect::Command) => dialect.name(key),
            (Self::Setting(key, Some(value)), Dialect::Command) => dialect.setting(key, value),
            (Self::Setting(key, Some(value)), _) => format!("`{}`", dialect.setting(key, value)),
            (Self::Quoted(key), Dialect::Command) => format!("`{key}`"),
            (Self::Setting(key, None) | Self::Quoted(key), _) => format!("`{}`", dialect.name(key)),
            (Self::Value(value), _) => dialect.spell(value),
            (Self::Command(_), Dialect::File) => String::new(),
            (Self::Command(sentence), _) => sentence.clone(),
        }
    }
}

/// A key that the caller can set: `--skip-rows`, `skip_rows` or `skipRows`.
pub(crate) fn key(name: &'static str) -> Words {
    Words::of(Mention::Setting(name, None))
}

/// Such a key with a value.
pub(crate) fn setting(name: &'static str, value: impl Into<Data>) -> Words {
    Words::of(Mention::Setting(name, Some(value.into())))
}

/// A key as it stands in a scenario.
pub(crate) fn quoted(name: &'static str) -> Words {
    Words::of(Mention::Quoted(name))
}

/// A value as the caller would write it.
pub(crate) fn value(value: &impl Form) -> Words {
    Words::of(Mention::Value(value.write()))
}

/// A sentence that gives a command to try.
pub(crate) fn command(sentence: String) -> Words {
    Words::of(Mention::Command(sentence))
}

impl Words {
    fn of(mention: Mention) -> Self {
        let text = mention.text_in(Dialect::Command);
        Self { mentions: vec![(0..text.len(), mention)], text }
    }

    /// A message of the library, which puts each key that it names in backticks.
    pub fn of_library(message: &str) -> Self {
        let declared = |name| Query::FORM.get(name).or_else(|| RuleSet::FORM.get(name));
        let (mut words, mut rest) = (Self::default(), message);
        while let Some((before, after)) = rest.split_once('`') {
            let key =
                after.split_once('`').and_then(|(name, after)| Some((declared(name)?, after)));
            (words, rest) = match key.filter(|(key, _)| key.keyword == key.name) {
                Some((key, after)) => (words.and(before).and(quoted(key.name)), after),
                None => (words.and(before).and("`"), after),
            };
        }
        words.and(rest)
    }

    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        let (more, shift) = (more.into(), self.text.len());
        let shifted =
            |(span, mention): (Range<_>, _)| (span.start + shift..span.end + shift, mention);
        self.mentions.extend(more.mentions.into_iter().map(shifted));
        self.text += &more.text;
        self
    }

    /// As the command says it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn text_in(&self, dialect: Dialect) -> String {
        let mut text = self.text.clone();
        for (span, mention) in self.mentions.iter().rev() {
            text.replace_range(span.clone(), &mention.text_in(dialect));
        }
        text
    }

    /// The keys of a scenario that it names.
    pub fn quoted_keys(&self) -> impl Iterator<Item = &'static str> {
        self.mentions.iter().filter_map(|(_, mention)| match *mention {
            Mention::Quoted(key) => Some(key),
            _ => None,
        })
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self { text, mentions: Vec::new() }
    }
}

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
