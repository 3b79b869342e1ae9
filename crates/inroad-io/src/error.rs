//! What is wrong with a file, and where.

use std::collections::TryReserveError;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use inroad::interface::key_path;
use inroad::{Cell, Stop};

use crate::Dialect;
use crate::words::{Words, key, words};

/// A file that cannot be read, understood or written.
///
/// It displays as `file:line:column: cause`, as far as those are known, and then any hint on a line
/// of its own.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// The cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The content is at fault, in this way.
    Content(inroad::ErrorKind),
    /// A value has the wrong type, or a key is not taken where it stands.
    WrongType,
    /// The system could not read or write; see [`Error::io_error`].
    Io,
    /// A limit ended the reading; see [`Error::stopped`].
    Stopped,
}

impl ErrorKind {
    /// Its spelling in other languages, such as `"wrong_type"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Content(kind) => kind.name(),
            Self::WrongType => "wrong_type",
            Self::Io => "io",
            Self::Stopped => "stopped",
        }
    }
}

impl Default for ErrorKind {
    fn default() -> Self {
        Self::Content(inroad::ErrorKind::Invalid)
    }
}

#[derive(Debug, Default)]
struct Details {
    kind: ErrorKind,
    message: Words,
    hint: Option<Words>,
    choices: Vec<(&'static str, String)>,
    key: Vec<String>,
    cell: Option<Cell>,
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
    io: Option<io::Error>,
    stopped: Option<Stop>,
}

impl Error {
    pub(crate) fn new(message: impl Into<Words>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// An error that a binding has found.
    #[doc(hidden)]
    pub fn custom(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::new(message.into()).of_kind(kind)
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn at_key(mut self, path: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.key = path.into_iter().map(Into::into).collect();
        self
    }

    /// Says that it is about a key that the caller has given.
    #[doc(hidden)] // For the command and the bindings alone.
    #[must_use]
    pub fn about_key(self, name: &'static str) -> Self {
        self.context(key(name)).at_key([name])
    }

    /// Names the file, unless one that is nearer to the cause has been named.
    #[doc(hidden)] // For the bindings alone.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| file.as_ref().into());
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.column = Some(column);
        self.on_line(line)
    }

    /// Points at a byte of `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let column = before[line_start..].iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        self.at(memchr::memchr_iter(b'\n', before).count() + 1, column + 1)
    }

    /// Says what the cause is about.
    pub(crate) fn context(mut self, subject: impl Into<Words>) -> Self {
        self.0.message = words![subject, ": ", std::mem::take(&mut self.0.message)];
        self
    }

    /// Hints at the one of `choices` that was probably meant, or else lists them.
    pub(crate) fn suggest<'a>(
        self,
        given: &str,
        choices: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        const MOST_LISTED: usize = 24;
        let given = excerpt(given).to_lowercase();
        let choices: Vec<_> = choices.into_iter().collect();
        let likeness = |choice: &str| strsim::jaro_winkler(&given, &excerpt(choice).to_lowercase());
        let best = choices.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        match best {
            None => self,
            Some(best) if likeness(best) > 0.8 => self.with_hint(format!("did you mean {best:?}?")),
            Some(_) => {
                let more = if choices.len() > MOST_LISTED { ", ..." } else { "" };
                let listed = choices[..choices.len().min(MOST_LISTED)].join(", ");
                self.with_hint(format!("the choices are {listed}{more}"))
            }
        }
    }

    /// The one of `all` that has the `given` name.
    pub(crate) fn choose<T: Copy>(
        what: &str,
        given: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let unknown = || Self::new(format!("{:?} is no {what}", excerpt(given)));
        let found = all.iter().copied().find(|&choice| name(choice) == given);
        found.ok_or_else(|| unknown().suggest(given, all.iter().copied().map(name)))
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<Words>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Gives it a hint that a binding has.
    #[doc(hidden)]
    #[must_use]
    pub fn advising(self, hint: &str) -> Self {
        self.with_hint(hint)
    }

    /// Adds some values of a key, each of which would settle what a file leaves open.
    pub(crate) fn with_choices(mut self, key: &'static str, values: &[impl ToString]) -> Self {
        self.0.choices.extend(values.iter().map(|value| (key, value.to_string())));
        self
    }

    /// Those keys, each with a value.
    #[doc(hidden)] // For the bindings alone.
    pub fn choices(&self) -> &[(&'static str, String)] {
        &self.0.choices
    }

    /// The keys of a scenario that its message names.
    pub(crate) fn quoted_keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.message.quoted_keys()
    }

    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause in words, without the place or the hint.
    pub fn message(&self) -> &str {
        self.0.message.as_str()
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_ref().map(Words::as_str)
    }

    /// The keys that lead to the value at fault, from the outside in, such as `terrain`, `mud` and
    /// `time`. There are none if it is not about one value.
    pub fn key(&self) -> &[String] {
        &self.0.key
    }

    /// The cell at fault, as [`inroad::Error::cell`] gives it.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell
    }

    /// The file at fault, which may be one that another refers to.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The system's own error, if reading or writing failed; `None` if the content is at fault.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    /// The one of [`Reader::limits`](crate::Reader::limits) that ended the reading, if one did.
    /// Nothing is then known to be wrong with the file.
    pub fn stopped(&self) -> Option<Stop> {
        self.0.stopped
    }

    /// The [hint](Self::hint), with each key as a dialect names it.
    #[doc(hidden)] // For the bindings alone.
    pub fn hint_in(&self, dialect: Dialect) -> Option<String> {
        self.0.hint.as_ref().map(|hint| printable(&hint.text_in(dialect)))
    }

    /// What it displays, with each key as a dialect names it.
    #[doc(hidden)] // For the bindings alone.
    pub fn text_in(&self, dialect: Dialect) -> String {
        let place = [
            self.file().map(|file| file.display().to_string()),
            self.line().map(|line| line.to_string()),
            self.column().map(|column| column.to_string()),
        ];
        let place = Vec::from_iter(place.into_iter().flatten()).join(":");
        // A key that stands in a file keeps the file's spelling.
        let is_in_file = self.line().is_some() && !self.key().is_empty();
        let message = self.0.message.text_in(if is_in_file { Dialect::Command } else { dialect });
        let cause = if place.is_empty() { message } else { format!("{place}: {message}") };
        let hint = self.hint_in(dialect).map(|hint| format!("\nhint: {hint}"));
        printable(&cause) + &hint.unwrap_or_default()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_in(Dialect::Command))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(cause.to_string()).of_kind(ErrorKind::Io);
        error.0.io = Some(cause);
        error
    }
}

impl From<inroad::Error> for Error {
    fn from(cause: inroad::Error) -> Self {
        let mut error = Self::new(Words::of_library(&cause.to_string()));
        error.0.cell = cause.cell();
        error.of_kind(ErrorKind::Content(cause.kind())).at_key(key_path(cause.origin()))
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        let mut error = Self::new(match stop {
            Stop::Memory => "reading it would take more than the limit on memory",
            Stop::Timeout => "the time ran out while it was read",
            _ => "the reading was cancelled",
        });
        error.0.stopped = Some(stop);
        error.of_kind(ErrorKind::Stopped)
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::new("there is not enough memory to hold the map")
            .of_kind(ErrorKind::Content(inroad::ErrorKind::OutOfMemory))
    }
}

/// As much of a piece of input as a message should repeat.
pub(crate) fn excerpt(text: &str) -> &str {
    text.char_indices().nth(48).map_or(text, |(end, _)| &text[..end])
}

/// Escapes control characters, so that what a file says cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}
