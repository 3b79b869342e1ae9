//! Typed values of a TOML document, with errors that point at them.

use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::schema::KEYS;
use crate::Error;
use crate::error::excerpt;

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    text: &'a str,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn root(text: &'a str, entries: &'a DeTable<'a>) -> Self {
        Self { text, entries }
    }

    pub fn check_keys(&self, known: &[&str]) -> Result<(), Error> {
        let mut keys = self.entries.keys();
        let Some(key) = keys.find(|key| !known.contains(&key.get_ref().as_ref())) else {
            return Ok(());
        };
        let name = key.get_ref().as_ref();
        let error = Error::new(format!("unknown key {:?}", excerpt(name)));
        let error = error.at_offset(self.text, key.span().start);
        Err(if KEYS.contains(&name) {
            error.with_hint("it belongs at the top of the file, above the first table")
        } else if known == KEYS && inroad::Query::KEYS.contains(&name) {
            error.with_hint("it belongs under [query]")
        } else {
            error.suggest(name, known.iter().copied())
        })
    }

    pub fn entries(self) -> impl Iterator<Item = Node<'a>> {
        self.entries.iter().map(move |(key, value)| Node {
            text: self.text,
            key: key.get_ref(),
            value,
        })
    }

    pub fn get(&self, key: &'a str) -> Option<Node<'a>> {
        self.entries.get(key).map(|value| Node { text: self.text, key, value })
    }

    pub fn read<T>(
        &self,
        key: &'a str,
        parse: impl FnOnce(Node<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.get(key).map(parse).transpose()
    }

    /// The items of a list that may be left out.
    pub fn list<T>(
        &self,
        key: &'a str,
        item: impl Fn(Node<'a>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        Ok(self.read(key, |node| node.list(item))?.unwrap_or_default())
    }

    /// The entries of a table that may be left out.
    pub fn entries_of(&self, key: &'a str) -> Result<Vec<Node<'a>>, Error> {
        Ok(self.read(key, Node::table)?.into_iter().flat_map(Table::entries).collect())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    text: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        let error = Error::new(message).context(format_args!("`{}`", excerpt(self.key)));
        error.at_offset(self.text, self.value.span().start)
    }

    pub fn expected(self, what: &str) -> Error {
        let found = match self.value() {
            DeValue::Table(_) => "a table",
            _ => self.spelling().lines().next().map_or("", excerpt),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    fn spelling(self) -> &'a str {
        self.text.get(self.value.span()).unwrap_or_default()
    }

    pub fn table(self) -> Result<Table<'a>, Error> {
        let entries = self.value().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table { text: self.text, entries })
    }

    pub fn items(self) -> Option<Vec<Self>> {
        Some(self.value().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn list<T>(self, item: impl Fn(Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let items = self.items().ok_or_else(|| self.expected("a list in [brackets]"))?;
        items.into_iter().map(item).collect()
    }

    pub fn pair<T>(
        self,
        what: &str,
        item: impl Fn(Self) -> Result<T, Error>,
    ) -> Result<(T, T), Error> {
        match self.items().as_deref() {
            Some(&[first, second]) => Ok((item(first)?, item(second)?)),
            _ => Err(self.expected(what)),
        }
    }

    pub fn boolean(self) -> Result<bool, Error> {
        self.value().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn string(self) -> Result<String, Error> {
        self.value().as_str().map(str::to_owned).ok_or_else(|| self.expected("a string in quotes"))
    }

    pub fn string_or_number(self) -> Result<String, Error> {
        self.number().map(|number| number.to_string()).or_else(|_| self.string())
    }

    pub fn symbol(self) -> Result<char, Error> {
        self.string()?.parse().map_err(|_| self.expected("one character"))
    }

    pub fn choice<T: FromStr<Err = inroad::Error>>(self) -> Result<T, Error> {
        self.string()?.parse().map_err(|error: inroad::Error| self.error(error.message()))
    }

    pub fn number(self) -> Result<f64, Error> {
        match self.value() {
            DeValue::Float(float) => float.as_str().parse().map_err(|_| self.expected("a number")),
            DeValue::Integer(_) => self.whole::<i128>().map(|whole| whole as f64),
            _ => Err(self.expected("a number")),
        }
    }

    pub fn whole<T: TryFrom<i128>>(self) -> Result<T, Error> {
        let integer = self.value().as_integer().ok_or_else(|| self.expected("a whole number"))?;
        let value = i128::from_str_radix(integer.as_str(), integer.radix()).ok();
        value.and_then(|value| value.try_into().ok()).ok_or_else(|| {
            let is_signed = T::try_from(-1).is_ok();
            if !is_signed && integer.as_str().starts_with('-') {
                return self.expected("0 or more");
            }
            let bits = 8 * size_of::<T>() - usize::from(is_signed);
            self.error(format!(
                "{} is past the limit: it must be below 2^{bits}",
                excerpt(self.spelling())
            ))
        })
    }
}
