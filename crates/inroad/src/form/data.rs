//! What TOML, JSON, Python and JavaScript have in common.

use std::path::PathBuf;

/// A value as a file or a program gives it.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(remote = "Self"))]
pub enum Data {
    /// No value.
    #[default]
    Null,
    /// True or false.
    Flag(bool),
    /// A whole number.
    Whole(i128),
    /// Any other number.
    Real(f64),
    /// A string.
    Text(String),
    /// The path of a file, which need not be Unicode.
    Path(PathBuf),
    /// A list of two small whole numbers. Cells come by the thousand, and this needs no allocation.
    Pair(i32, i32),
    /// Values in order.
    List(Vec<Data>),
    /// Values by name.
    Table(Table),
    /// The position of something that travels beside the data, such as a large array.
    Part(usize),
    /// Something that nothing takes, such as a date, as its language shows it.
    Foreign(String),
}

impl Data {
    /// A list of these values.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The items of a list of either kind.
    ///
    /// # Errors
    ///
    /// Anything else comes back as it is.
    pub fn into_items(self) -> Result<Vec<Self>, Self> {
        match self {
            Self::List(items) => Ok(items),
            Self::Pair(x, y) => Ok(vec![Self::Whole(x.into()), Self::Whole(y.into())]),
            other => Err(other),
        }
    }

    /// Whether it is a list that begins with a number, as a cell does and a list of places does not.
    pub fn is_cell(&self) -> bool {
        match self {
            Self::List(items) => matches!(items.first(), Some(Self::Whole(_) | Self::Real(_))),
            other => matches!(other, Self::Pair(..)),
        }
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<usize> for Data {
    fn from(whole: usize) -> Self {
        Self::Whole(whole as i128)
    }
}

impl From<Table> for Data {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

/// Values by name, in the order in which they were given.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Table(pub Vec<(String, Data)>);

impl Table {
    /// Adds a value at the end.
    pub fn push(&mut self, name: impl Into<String>, value: impl Into<Data>) {
        self.0.push((name.into(), value.into()));
    }

    /// The value of this name.
    pub fn get(&self, name: &str) -> Option<&Data> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, value)| value)
    }

    /// Takes out the value of this name.
    pub fn remove(&mut self, name: &str) -> Option<Data> {
        let position = self.names().position(|other| other == name)?;
        Some(self.0.remove(position).1)
    }

    /// Takes out the values whose names pass a test.
    pub fn split_off(&mut self, test: impl Fn(&str) -> bool) -> Self {
        Self(self.0.extract_if(.., |(name, _)| test(name)).collect())
    }

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}

impl<N: Into<String>> FromIterator<(N, Data)> for Table {
    fn from_iter<I: IntoIterator<Item = (N, Data)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}
