//! Data that does not have its form, in the words of whoever gave it.

use inroad::interface::{Cause, Data, Mismatch, Step};

use crate::error::excerpt;
use crate::words::{Words, key, quoted, words};
use crate::{Dialect, Error, ErrorKind};

impl Dialect {
    /// The error for a value that was given in this dialect.
    pub fn error(self, Mismatch { path, cause }: Mismatch) -> Error {
        let subject = self.subject(&path);
        let about = |message: String| match &subject {
            Some(subject) => Error::new(message).context(subject.clone()),
            None => Error::new(message),
        };
        let expected = |what: &str, found: &Data| match (self, &subject) {
            (Self::Python | Self::JavaScript, Some(subject)) => Error::new(words![
                subject.clone(),
                format!(" must be {what}, not {}", self.show(found))
            ]),
            _ => about(format!("expected {what}, found {}", self.show(found))),
        };
        let mut names: Vec<_> = path.iter().filter_map(Step::name).map(String::from).collect();
        let error = match *cause {
            Cause::WrongType(what, found) => expected(what, &found).of_kind(ErrorKind::WrongType),
            Cause::WrongValue(what, found) => expected(what, &found),
            Cause::Invalid(message) => about(message),
            Cause::UnknownKey(given, known) => {
                let message = format!("unknown key {:?}", excerpt(&given));
                let are_rules = known.contains(&"terrain");
                let name = |&key| self.name(if are_rules { self.of_rules(key) } else { key });
                let known: Vec<_> = known.iter().map(name).collect();
                let error = if self == Self::File { Error::new(message) } else { about(message) };
                let error = error.suggest(&given, known.iter().map(String::as_str));
                names.push(given);
                error.of_kind(ErrorKind::WrongType)
            }
        };
        // To a program, what is wrong with a file is its content and not the call.
        if self == Self::File { error.of_kind(ErrorKind::default()) } else { error }.at_key(names)
    }

    /// What a message calls the value at the end of a path. In a file, its line tells the rest.
    fn subject(self, path: &[Step]) -> Option<Words> {
        let mut names = path.iter().filter_map(|step| match (step, self) {
            (Step::Index(_), _) => None,
            (Step::Key(name), Self::File) => Some(quoted(name)),
            (Step::Key(name), _) if path.len() > 1 => Some(key(self.of_rules(name))),
            (Step::Key(name), _) => Some(key(name)),
            (Step::Name(name), Self::File) => Some(format!("`{}`", excerpt(name)).into()),
            (Step::Name(name), _) => Some(format!("{:?}", excerpt(name)).into()),
        });
        match self {
            Self::File => names.next_back(),
            _ => names.reduce(|outer, inner| words![outer, ", ", inner]),
        }
    }

    fn show(self, found: &Data) -> String {
        const LONGEST: usize = 80;
        if matches!((self, found), (Self::File, Data::Table(_))) {
            return "a table".into();
        }
        let spelt = self.spell(found);
        let more = if spelt.chars().count() > LONGEST { "…" } else { "" };
        format!("{spelt:.LONGEST$}{more}")
    }
}
