//! What the data of a type looks like.

use super::Data;

/// The data that a type is written as.
///
/// It is exhaustive on purpose: a new shape does not compile until the flags, the schema and each
/// language's types can spell it.
#[derive(Debug, Clone, Copy)]
pub enum Shape {
    /// True or false.
    Flag,
    /// A whole number, 0 or more.
    Count,
    /// A whole number of either sign.
    Whole,
    /// Any number.
    Number,
    /// A string.
    Text,
    /// A string of one character.
    Character,
    /// A name that may be given as a number.
    Label,
    /// The path of a file.
    Path,
    /// One of some names.
    Choice(&'static Choices),
    /// `[x, y]`, or `[x, y, floor]`.
    Cell,
    /// Some cells.
    Place,
    /// The width and height of a cell, or `"file"`.
    CellSize,
    /// An item, or a table of items to counts.
    Needs,
    /// Some actions.
    Plan,
    /// An action of a plan.
    Action,
    /// Two values, such as a width and a height.
    Pair(&'static Shape),
    /// Values in order.
    List(&'static Shape),
    /// Values under names of the user's own.
    Map(&'static Shape),
    /// A value, or none.
    Optional(&'static Shape),
    /// Any value.
    Any,
    /// Any one of these.
    Either(&'static [Shape]),
    /// A table of declared keys.
    Record(&'static Keys),
    /// Such tables, each under the value of its key `name`.
    ByName(&'static Keys),
}

impl Shape {
    /// The shape of the value, if it is one that may be left out.
    pub const fn if_given(self) -> Self {
        if let Self::Optional(inner) = self { *inner } else { self }
    }
}

/// The names of an enum's values.
#[derive(Debug)]
pub struct Choices {
    /// What the enum is called.
    pub name: &'static str,
    /// Its values.
    pub values: &'static [&'static str],
}

/// The keys of a table.
#[derive(Debug)]
pub struct Keys {
    /// What the table's type is called.
    pub name: &'static str,
    /// The first line of its documentation.
    pub summary: &'static str,
    /// Its fields. One that is [inline](Key::inline) stands for several keys.
    pub fields: &'static [Key],
    /// The value of each field that is left out.
    pub defaults: fn() -> Vec<Data>,
}

impl Keys {
    /// The key of this name.
    pub fn get(&self, name: &str) -> Option<&'static Key> {
        self.find(&|key| key.name == name)
    }

    /// The first key that passes a test.
    pub fn find(&self, test: &impl Fn(&Key) -> bool) -> Option<&'static Key> {
        self.fields.iter().find_map(|field| match field.inner_keys() {
            Some(inner) => inner.find(test),
            None => test(field).then_some(field),
        })
    }

    /// Every key, in order, with its default.
    pub fn all(&self) -> Vec<(&'static Key, Data)> {
        let keys_of = |(field, default): (&'static Key, Data)| match field.inner_keys() {
            Some(inner) => inner.all(),
            None => vec![(field, default)],
        };
        self.fields.iter().zip((self.defaults)()).flat_map(keys_of).collect()
    }

    /// The name of every key, in order.
    pub fn names(&self) -> Vec<&'static str> {
        self.all().into_iter().map(|(key, _)| key.name).collect()
    }
}

/// One key of a table.
#[derive(Debug)]
pub struct Key {
    /// Its name in files.
    pub name: &'static str,
    /// Its name as a keyword of a program.
    pub keyword: &'static str,
    /// What it means. It is the help of its flag, and its line in the manual.
    pub doc: &'static str,
    /// Its value.
    pub shape: Shape,
    /// See [`required`](Self::required).
    pub is_required: bool,
    /// See [`inline`](Self::inline).
    pub is_inline: bool,
    /// See [`positional`](Self::positional).
    pub is_positional: bool,
    /// See [`for_programs`](Self::for_programs).
    pub is_for_programs: bool,
    /// See [`usually`](Self::usually).
    pub usual: Option<&'static str>,
}

impl Key {
    /// A key that may be left out.
    pub const fn new(name: &'static str, doc: &'static str, shape: Shape) -> Self {
        Self {
            name,
            keyword: name,
            doc: doc.trim_ascii(),
            shape,
            is_required: false,
            is_inline: false,
            is_positional: false,
            is_for_programs: false,
            usual: None,
        }
    }

    /// It must be given.
    pub const fn required(self) -> Self {
        Self { is_required: true, is_positional: true, ..self }
    }

    /// Its value is a record, whose keys stand in its place.
    pub const fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    /// Python takes it without its name.
    pub const fn positional(self) -> Self {
        Self { is_positional: true, ..self }
    }

    /// It has no place in a file, and no flag follows from it.
    pub const fn for_programs(self) -> Self {
        Self { is_for_programs: true, ..self }
    }

    /// Programs call it by another name.
    pub const fn keyword(self, keyword: &'static str) -> Self {
        Self { keyword, ..self }
    }

    /// Says for the manual what holds if it has no value.
    pub const fn usually(self, default: &'static str) -> Self {
        Self { usual: Some(default), ..self }
    }

    /// The keys that stand in its place, if it is inline.
    pub fn inner_keys(&self) -> Option<&'static Keys> {
        match self.shape.if_given() {
            Shape::Record(keys) if self.is_inline => Some(keys),
            _ => None,
        }
    }
}
