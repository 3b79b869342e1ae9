//! What the two editors' JSON files need in common.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, IgnoredAny, Visitor};

use crate::{Error, memory};

/// Parses JSON, with errors that say `what` was expected. It nests at most 128 deep.
pub(super) fn parse<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, Error> {
    let start = text.trim_start();
    if start.is_empty() {
        return Err(Error::new(format!("this is not {what}: the file is empty")));
    }
    if !start.starts_with('{') {
        let error =
            Error::new(format!("this is not {what}, which is a JSON object and begins with {{"));
        return Err(error.at_offset(text, text.len() - start.len()));
    }
    serde_json::from_str(text).map_err(|fault| {
        let message = fault.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = match cause {
            "recursion limit exceeded" => "it nests past the limit of 128".to_owned(),
            _ => cause
                .chars()
                .take(200)
                .collect::<String>()
                .replace("expected usize", "expected a whole number"),
        };
        Error::new(format!("this is not {what}: {cause}")).at(fault.line(), fault.column().max(1))
    })
}

/// A value whose form differs between versions of an editor.
#[derive(Default)]
pub(super) enum Loose<L, T> {
    #[default]
    Absent,
    /// A string, a number or a truth.
    Text(String),
    List(Vec<L>),
    Table(Vec<(String, T)>),
}

/// A value that matters only if it is no list or table.
pub(super) type Scalar = Loose<IgnoredAny, IgnoredAny>;

impl<L, T> Loose<L, T> {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl<'de, L: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Loose<L, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LooseVisitor(PhantomData))
    }
}

struct LooseVisitor<L, T>(PhantomData<(L, T)>);

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),+) => {$(
        fn $method<E>(self, value: $type) -> Result<Self::Value, E> {
            Ok(Loose::Text(value.to_string()))
        }
    )+};
}

impl<'de, L: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for LooseVisitor<L, T> {
    type Value = Loose<L, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Loose::Absent)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        gather(|| items.next_element()).map(Loose::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        gather(|| entries.next_entry()).map(Loose::Table)
    }
}

fn gather<T, E: de::Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    /// For lists of records. Those of numbers are bounded by the size of the map.
    const MOST_RECORDS: usize = 1 << 20;
    let mut items = Vec::new();
    while let Some(item) = next()? {
        if size_of::<T>() > size_of::<u32>() && items.len() == MOST_RECORDS {
            return Err(E::custom("a list is past the limit of 2^20 entries"));
        }
        memory::push(&mut items, item).map_err(E::custom)?;
    }
    Ok(items)
}

/// Reads a list with room that can be refused, since its records are far larger than their text.
pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    match Loose::<T, IgnoredAny>::deserialize(deserializer)? {
        Loose::List(items) => Ok(items),
        Loose::Absent => Ok(Vec::new()),
        _ => Err(de::Error::custom("expected a list")),
    }
}
