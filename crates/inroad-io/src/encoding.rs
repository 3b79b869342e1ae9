//! From bytes to text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::Error;
use crate::note::Notes;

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
        decode_as(Some(self), bytes, &mut Notes::default())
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

/// The text of a file that is not a map, and so has no setting for its encoding.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    decode_as(None, bytes, &mut Notes::default())
}

/// The text of a file, in which a line feed ends each line.
pub(crate) fn decode_as<'a>(
    given: Option<Encoding>,
    bytes: &'a [u8],
    notes: &mut Notes,
) -> Result<Cow<'a, str>, Error> {
    // Detectors go by the letters of languages, and take a map of `·` and `§` for Thai.
    let usual = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, used, is_broken) = given.map_or(usual, |it| it.0).decode(bytes);
    if let Some(at) = text.find('\0').or_else(|| is_broken.then(|| text.find('\u{fffd}'))?) {
        return Err(Error::new(format!("this is not a text file in {}", used.name()))
            .at_offset(&text, at)
            .with_hint("save it as UTF-8, or name a map's encoding, as in --encoding utf-16le"));
    }
    if given.is_none() && used == WINDOWS_1252 {
        notes.add(format!("the text is taken to be {}; --encoding names another", used.name()));
    }
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n").into() })
}
