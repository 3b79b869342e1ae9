//! [`Data`] in any format of `serde`.
//!
//! A format for people has it as it is. A binary one may not tell what comes next, so there each
//! value carries its kind.

use std::fmt;

use serde::de::{self, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Data, Table};

/// The only key of a table that stands for a [`Data::Part`].
const PART: &str = "$part";

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Flag(flag) => flag.serialize(serializer),
            &Self::Whole(whole) => match (u64::try_from(whole), i64::try_from(whole)) {
                (Ok(count), _) => count.serialize(serializer),
                (_, Ok(negative)) => negative.serialize(serializer),
                _ => (whole as f64).serialize(serializer),
            },
            Self::Real(real) => real.serialize(serializer),
            Self::Text(text) | Self::Foreign(text) => text.serialize(serializer),
            Self::Path(path) => path.serialize(serializer),
            Self::Pair(x, y) => serializer.collect_seq([x, y]),
            Self::List(items) => items.serialize(serializer),
            Self::Table(table) => {
                serializer.collect_map(table.0.iter().map(|(name, value)| (name, value)))
            }
            Self::Part(position) => serializer.collect_map([(PART, position)]),
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Visitor)
        } else {
            Self::deserialize(deserializer)
        }
    }
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON has")
    }

    fn visit_unit<E>(self) -> Result<Data, E> {
        Ok(Data::Null)
    }

    fn visit_none<E>(self) -> Result<Data, E> {
        Ok(Data::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Data, E> {
        Ok(Data::Flag(flag))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Data, E> {
        Ok(Data::Whole(whole.into()))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Data, E> {
        Ok(Data::Whole(whole.into()))
    }

    fn visit_f64<E>(self, real: f64) -> Result<Data, E> {
        Ok(Data::Real(real))
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Data, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        Ok(Data::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Data, A::Error> {
        let mut table = Table::default();
        while let Some(entry) = access.next_entry()? {
            table.0.push(entry);
        }
        Ok(match &table.0[..] {
            [(name, Data::Whole(position))] if name == PART => Data::Part(*position as usize),
            _ => Data::Table(table),
        })
    }
}
