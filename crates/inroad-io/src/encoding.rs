//! From bytes to text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::UTF_8;

use crate::Error;
use crate::words::{Words, key, setting, words};

/// A character encoding. It parses from any of its names on the web, such as `utf-16le`,
/// `windows-1252` or `shift_jis`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The text of a file in this encoding, or in the one that its byte order mark names.
    ///
    /// # Errors
    ///
    /// If the bytes are not text in that encoding.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
        Decoded::new(Some(self), bytes)?.whole()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        // Python spells some names in its own way.
        let label = name.to_lowercase().replace("16-", "16").replace("latin-", "latin");
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            Error::new(format!("{name:?} is no encoding; try utf-8, utf-16le or windows-1252"))
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// The text of a file that has no setting for its encoding, and no room for a stray byte.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    Decoded::new(None, bytes).and_then(Decoded::whole).map_err(without_setting)
}

/// The same, with U+FFFD for a stray byte, which does no harm in a comment or a label.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    Ok(Decoded::new(None, bytes).map_err(without_setting)?.text)
}

fn without_setting(error: Error) -> Error {
    error.with_hint(words![
        "save it as UTF-8 text; ",
        key("encoding"),
        " applies only to maps and rules"
    ])
}

/// The text of a file, in which a line feed ends each line.
#[derive(Default)]
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether U+FFFD stands for bytes that could not be decoded.
    pub is_lossy: bool,
}

impl<'a> Decoded<'a> {
    pub fn new(given: Option<Encoding>, bytes: &'a [u8]) -> Result<Self, Error> {
        let (text, used, is_lossy) = given.map_or(UTF_8, |given| given.0).decode(bytes);
        if let Some(offset) = text.find('\0') {
            let error = Error::new(format!("this is not a text file in {}", used.name()));
            return Err(error.at_offset(&text, offset).with_hint(advice()));
        }
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
        Ok(Self { text, is_lossy })
    }

    fn whole(self) -> Result<Cow<'a, str>, Error> {
        self.check_whole().map(|()| self.text)
    }

    pub fn check_whole(&self) -> Result<(), Error> {
        let offset = self.is_lossy.then(|| self.text.find(char::REPLACEMENT_CHARACTER)).flatten();
        offset.map_or(Ok(()), |offset| Err(undecoded(&self.text, offset)))
    }

    /// Blames the encoding for an error on a line of this file that could not be decoded.
    pub fn explain(&self, error: Error) -> Error {
        let line = error.line().filter(|_| self.is_lossy && error.file().is_none());
        let line = line.and_then(|number| self.text.lines().nth(number.checked_sub(1)?));
        if line.is_some_and(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
            error.with_hint(words!["this line has bytes that cannot be decoded; ", advice()])
        } else {
            error
        }
    }
}

fn advice() -> Words {
    words![
        "save the file as UTF-8, or name its encoding, as in ",
        setting("encoding", "windows-1252"),
        " or ",
        setting("encoding", "utf-16le")
    ]
}

/// The error for the U+FFFD at `offset`.
pub(crate) fn undecoded(text: &str, offset: usize) -> Error {
    Error::new("this symbol cannot be decoded").at_offset(text, offset).with_hint(advice())
}
