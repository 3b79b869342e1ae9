//! A TOML document as data, with errors that point back into its text.

use inroad::Query;
use inroad::interface::{Cause, Data, Mismatch, Record, Step};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::schema::ScenarioFile;
use crate::{Dialect, Error};

pub(super) struct Tree<'a> {
    pub text: &'a str,
    pub root: DeTable<'a>,
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let fault = match DeTable::parse(text) {
            Ok(root) => return Ok(Self { text, root: root.into_inner() }),
            Err(fault) => fault,
        };
        let error = match fault.message() {
            message if message.contains("recursion") => Error::new("it nests past the limit of 80"),
            message => Error::new(message).context("this is not valid TOML"),
        };
        Err(fault.span().into_iter().fold(error, |error, span| error.at_offset(text, span.start)))
    }

    pub fn data(&self) -> Data {
        self.table(&self.root)
    }

    fn table(&self, table: &DeTable<'_>) -> Data {
        Data::Table(
            table.iter().map(|(key, value)| (&**key.get_ref(), self.value(value))).collect(),
        )
    }

    fn value(&self, value: &Spanned<DeValue<'_>>) -> Data {
        let data = match value.get_ref() {
            DeValue::String(text) => Some(text.as_ref().into()),
            DeValue::Integer(integer) => {
                i128::from_str_radix(integer.as_str(), integer.radix()).ok().map(Data::Whole)
            }
            DeValue::Float(float) => float.as_str().parse().ok().map(Data::Real),
            &DeValue::Boolean(flag) => Some(Data::Flag(flag)),
            DeValue::Array(items) => Some(Data::list(items.iter().map(|item| self.value(item)))),
            DeValue::Table(table) => Some(self.table(table)),
            DeValue::Datetime(_) => None,
        };
        data.unwrap_or_else(|| Data::Foreign(self.text[value.span()].into()))
    }

    /// The error for a value of the document, on that value's line.
    pub fn error(&self, mismatch: Mismatch) -> Error {
        let (mut table, mut value) = (Some(&self.root), None::<&Spanned<DeValue>>);
        for step in &mismatch.path {
            let inner = match step {
                Step::Index(index) => value.and_then(|list| list.get_ref().as_array()?.get(*index)),
                _ => table.zip(step.name()).and_then(|(table, name)| table.get(name)),
            };
            let Some(inner) = inner else { break };
            (table, value) = (inner.get_ref().as_table(), Some(inner));
        }
        let key = match &*mismatch.cause {
            Cause::UnknownKey(name, _) => table.and_then(|table| table.get_key_value(&**name)),
            _ => None,
        };
        let span = key.map(|(key, _)| key.span()).or(value.map(Spanned::span));
        let hint = hint(&mismatch);
        let error = hint.into_iter().fold(Dialect::File.error(mismatch), Error::with_hint);
        span.into_iter().fold(error, |error, span| error.at_offset(self.text, span.start))
    }
}

/// Advice for the slips that TOML invites.
fn hint(mismatch: &Mismatch) -> Option<&'static str> {
    match (&mismatch.path[..], &*mismatch.cause) {
        ([], Cause::UnknownKey(name, _)) if Query::FORM.get(name).is_some() => {
            Some("it belongs under [query]")
        }
        (_, Cause::UnknownKey(name, _)) if ScenarioFile::FORM.get(name).is_some() => {
            Some("it belongs at the top of the file, above the first table")
        }
        ([.., Step::Key("via"), Step::Index(_)], Cause::WrongType(_, Data::Whole(_))) => {
            Some("`via` is a list of places, so one cell is [[x, y]]")
        }
        _ => None,
    }
}
