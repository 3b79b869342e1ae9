//! The items that a lock, a link or a tool calls for.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashMap;

use crate::form::{Data, Form, Mismatch, Shape};

/// Items that must all be held, each at least so many times. None is used up.
///
/// ```
/// use inroad::{Needs, Terrain};
///
/// let door = Terrain::new("door").needs("key");
/// let socket = Terrain::new("socket").needs(Needs::counts([("chip", 11), ("red", 1)]));
/// assert_eq!(door.needs.unwrap().single(), Some("key"));
/// assert_eq!(socket.needs.unwrap().to_string(), "11 chip and red");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Needs(BTreeMap<String, u32>);

impl Needs {
    /// Each item with its least count.
    pub fn counts(counts: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        let mut items = BTreeMap::new();
        items.extend(counts.into_iter().map(|(item, count)| (item.into(), count)));
        Self(items)
    }

    /// Each item with its least count, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(item, &count)| (item.as_str(), count))
    }

    /// The item, if one of one item is all that is needed.
    pub fn single(&self) -> Option<&str> {
        let (item, count) = self.iter().next()?;
        (count == 1 && self.0.len() == 1).then_some(item)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// One of this item.
impl<Item: Into<String>> From<Item> for Needs {
    fn from(item: Item) -> Self {
        Self::counts([(item, 1)])
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, (item, count)) in self.iter().enumerate() {
            if position > 0 {
                f.write_str(" and ")?;
            }
            if count != 1 {
                write!(f, "{count} ")?;
            }
            f.write_str(item)?;
        }
        Ok(())
    }
}

impl Form for Needs {
    const SHAPE: Shape = Shape::Needs;

    fn write(&self) -> Data {
        self.single().map_or_else(|| self.0.write(), Data::from)
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Text(item) => Ok(item.into()),
            Data::Table(_) => BTreeMap::read(data).map(Self),
            other => Err(Mismatch::wrong_type("an item in quotes, or a table of counts", other)),
        }
    }
}

/// The same with the ids of the items.
pub(crate) type Counts = [(u8, u32)];

/// A bit for each of the items.
pub(crate) fn bits_of(counts: &Counts) -> u64 {
    counts.iter().fold(0, |bits, &(item, _)| bits | 1 << item)
}

/// Gives items their ids, in the order in which rules name them.
#[derive(Debug, Default)]
pub(super) struct Items {
    pub names: Vec<String>,
    ids: FxHashMap<String, u8>,
}

impl Items {
    fn id(&mut self, item: &str) -> u8 {
        *self.ids.entry(item.to_owned()).or_insert_with(|| {
            self.names.push(item.to_owned());
            (self.names.len() - 1) as u8
        })
    }

    pub fn id_of(&mut self, item: &Option<String>) -> Option<u8> {
        Some(self.id(item.as_ref()?))
    }

    /// The item, if one of one is all that is needed.
    pub fn single(&mut self, needs: &Option<Needs>) -> Option<u8> {
        Some(self.id(needs.as_ref()?.single()?))
    }

    /// The counts, if that is not so.
    pub fn several(&mut self, needs: &Option<Needs>) -> Box<Counts> {
        self.counts(needs.as_ref().filter(|needs| needs.single().is_none()))
    }

    pub fn counts(&mut self, needs: Option<&Needs>) -> Box<Counts> {
        let counts = needs.into_iter().flat_map(Needs::iter);
        counts.map(|(item, count)| (self.id(item), count)).collect()
    }
}
