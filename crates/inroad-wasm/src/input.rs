//! Typed values of a request, with errors that name their option.

use std::str::FromStr;

use serde_json::Value;

use crate::failure::{Failure, Result};

/// A value and the name of its option. An option that is left out is `null`.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub key: &'a str,
    pub value: &'a Value,
}

impl<'a> Input<'a> {
    pub fn new(key: &'a str, value: &'a Value) -> Self {
        Self { key, value }
    }

    pub fn get(self, key: &'a str) -> Self {
        Self { key, value: &self.value[key] }
    }

    pub fn expected(self, what: &str) -> Failure {
        const LONGEST: usize = 80;
        let found: String = self.value.to_string().chars().take(LONGEST).collect();
        Failure::of_type(format_args!("`{}` must be {what}, not {found}", self.key))
    }

    pub fn optional<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        (!self.value.is_null()).then(|| read(self)).transpose()
    }

    /// Like [`optional`](Self::optional), for an upper limit, where infinity also means none.
    pub fn limit<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        if self.value == "Infinity" { Ok(None) } else { self.optional(read) }
    }

    /// The options of an object, but for those that are `null`.
    pub fn entries(self) -> Result<impl Iterator<Item = Self>> {
        let object =
            self.optional(|it| it.value.as_object().ok_or_else(|| it.expected("an object")));
        let entries = object?.into_iter().flatten().map(|(key, value)| Self::new(key, value));
        Ok(entries.filter(|entry| !entry.value.is_null()))
    }

    /// Refuses an object with any other options.
    pub fn only(self, known: &[&str]) -> Result<Self> {
        let stray = self.entries()?.find(|entry| !known.contains(&entry.key));
        stray.map_or(Ok(self), |stray| Err(stray.unknown(known)))
    }

    pub fn unknown(self, known: &[&str]) -> Failure {
        let known = known.join(", ");
        Failure::of_type(format_args!("{:?} is no option here; the options are {known}", self.key))
    }

    pub fn items(self) -> Option<Vec<Self>> {
        Some(self.value.as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn list<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items().ok_or_else(|| self.expected("an array"))?.into_iter().map(read).collect()
    }

    /// A list, of which one item may stand alone.
    pub fn one_or_more<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items().unwrap_or_else(|| vec![self]).into_iter().map(read).collect()
    }

    pub fn size<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<(T, T)> {
        match self.items().as_deref() {
            Some(&[width, height]) => Ok((read(width)?, read(height)?)),
            _ => Err(self.expected("[width, height]")),
        }
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("a string"))
    }

    pub fn string(self) -> Result<String> {
        self.text().map(String::from)
    }

    /// A name that may also be given as a number.
    pub fn name(self) -> Result<String> {
        if self.value.is_number() { Ok(self.value.to_string()) } else { self.string() }
    }

    pub fn symbol(self) -> Result<char> {
        self.text()?.parse().map_err(|_| self.expected("one character"))
    }

    pub fn choice<T: FromStr<Err: Into<Failure>>>(self) -> Result<T> {
        self.text()?.parse().map_err(Into::into)
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn number(self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.expected("a finite number"))
    }

    /// A time as a grid of costs has it. JSON has words for the numbers that it lacks.
    pub fn cost(self) -> Result<f64> {
        match self.value {
            Value::Bool(is_walkable) => Ok(if *is_walkable { 1.0 } else { f64::INFINITY }),
            Value::String(word) if ["Infinity", "-Infinity", "NaN"].contains(&&**word) => {
                Ok(f64::INFINITY)
            }
            value => value.as_f64().ok_or_else(|| self.expected("a number")),
        }
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Result<T> {
        self.value.as_i64().and_then(|whole| whole.try_into().ok()).ok_or_else(|| {
            let (bits, is_signed) = (8 * size_of::<T>(), T::try_from(-1).is_ok());
            self.expected(&match is_signed {
                true => format!("a whole number of {bits} bits"),
                false => format!("a whole number, 0 or more and below 2^{}", bits.min(63)),
            })
        })
    }
}

/// JavaScript's spelling of a key of a scenario.
pub fn camel_case(key: &str) -> String {
    letters(key).collect()
}

/// Whether `option` is the [`camel_case`] of `key`.
pub fn spells(option: &str, key: &str) -> bool {
    letters(key).eq(option.chars())
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    let before = std::iter::once(' ').chain(key.chars());
    key.chars().zip(before).filter_map(|pair| match pair {
        ('_', _) => None,
        (letter, '_') => Some(letter.to_ascii_uppercase()),
        (letter, _) => Some(letter),
    })
}
