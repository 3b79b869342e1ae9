//! Data that does not have the form that it should.

use super::Data;

/// What is wrong with some [`Data`], and where in it. Each interface puts it in its own words.
#[derive(Debug, Clone, PartialEq)]
pub struct Mismatch {
    /// The way to the value at fault, from the outside in.
    pub path: Vec<Step>,
    /// What is wrong there.
    pub cause: Box<Cause>,
}

/// One step into a table or a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// To the value of a declared key.
    Key(&'static str),
    /// To the value under a name of the user's own.
    Name(String),
    /// To an item of a list.
    Index(usize),
}

/// The cause of a [`Mismatch`].
#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// What was expected, and the value of another type that was found.
    WrongType(&'static str, Data),
    /// What was expected, and the value of the right type that was found.
    WrongValue(&'static str, Data),
    /// A key that the table does not take, and those that it does.
    UnknownKey(String, Vec<&'static str>),
    /// Any other fault, in words.
    Invalid(String),
}

impl Mismatch {
    /// A fault of the value itself.
    pub fn new(cause: Cause) -> Self {
        Self { path: Vec::new(), cause: cause.into() }
    }

    /// See [`Cause::WrongType`].
    pub fn wrong_type(expected: &'static str, found: Data) -> Self {
        Self::new(Cause::WrongType(expected, found))
    }

    /// See [`Cause::WrongValue`].
    pub fn wrong_value(expected: &'static str, found: Data) -> Self {
        Self::new(Cause::WrongValue(expected, found))
    }

    /// See [`Cause::Invalid`].
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Cause::Invalid(message.into()))
    }

    /// The same fault, as it is seen from one step further out.
    #[must_use]
    pub fn within(mut self, step: Step) -> Self {
        self.path.insert(0, step);
        self
    }

    /// Blames a wrong type on the `whole` that the value is part of, which shows the fault better.
    #[must_use]
    pub fn of_whole(self, expected: &'static str, whole: impl FnOnce() -> Data) -> Self {
        match *self.cause {
            Cause::WrongType(..) => Self::wrong_type(expected, whole()),
            _ => self,
        }
    }
}

impl Step {
    /// The name of the entry that it leads to, unless it leads into a list.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Name(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}
