//! What is wrong with a file, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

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
            write!(f, "{}: ", place.join(":"))?;
        }
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, "\nhint: {hint}"))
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
