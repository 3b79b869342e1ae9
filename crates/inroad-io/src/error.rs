//! What is wrong with a file, and where.

use std::collections::TryReserveError;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use inroad::Stop;

/// A file that cannot be read, understood or written.
///
/// It displays as `file:line:column: cause`, as far as those are known, and then any hint on a line
/// of its own.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: String,
    hint: Option<String>,
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
    io: Option<io::Error>,
    stopped: Option<Stop>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// Names the file, unless one that is nearer to the cause has been named.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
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
    pub(crate) fn context(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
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

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// The cause in words, without the place or the hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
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
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = [
            self.file().map(|file| file.display().to_string()),
            self.line().map(|line| line.to_string()),
            self.column().map(|column| column.to_string()),
        ];
        let place: Vec<_> = place.into_iter().flatten().collect();
        if !place.is_empty() {
            write!(f, "{}: ", printable(&place.join(":")))?;
        }
        f.write_str(&printable(self.message()))?;
        self.hint().map_or(Ok(()), |hint| write!(f, "\nhint: {}", printable(hint)))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(cause.to_string());
        error.0.io = Some(cause);
        error
    }
}

impl From<inroad::Error> for Error {
    fn from(cause: inroad::Error) -> Self {
        Self::new(cause.to_string())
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
        error
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::new("there is not enough memory to hold the map")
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
