//! From bytes to lines of text.

use std::borrow::Cow;

use crate::Error;

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        _ if is_utf16(bytes, u16::from_le_bytes) => utf16(bytes, u16::from_le_bytes)?.into(),
        _ if is_utf16(bytes, u16::from_be_bytes) => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => narrow(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))?,
    };
    match memchr::memchr(0, text.as_bytes()) {
        Some(offset) => Err(Error::new("this is not a text file: it holds a zero byte")
            .at_offset(&text, offset)
            .with_hint("save it as UTF-8 text; of binary files, only PNG, PGM and .npy are read")),
        None => Ok(with_line_feeds(text)),
    }
}

/// Whether text without a byte order mark has an ASCII character first, or a line feed early on.
fn is_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let mut units = bytes.as_chunks().0.iter().copied().map(unit).take(4096).peekable();
    matches!(units.peek(), Some(1..128)) || units.any(|unit| unit == u16::from(b'\n'))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, rest) = bytes.as_chunks();
    let mut text = String::new();
    text.try_reserve(pairs.len())?;
    let odd_byte = rest.iter().map(|_| None);
    let symbols = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    for symbol in symbols.chain(odd_byte) {
        let broken = || Error::new("the UTF-16 text is broken").at_offset(&text, text.len());
        text.push(symbol.ok_or_else(broken)?);
    }
    Ok(text)
}

fn narrow(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    /// What Windows-1252 has at 0x80 to 0x9f; elsewhere it agrees with Unicode.
    const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let fault = match str::from_utf8(bytes) {
        Ok(text) => return Ok(text.into()),
        Err(fault) => fault.valid_up_to(),
    };
    if !bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) {
        let before = String::from_utf8_lossy(&bytes[..fault]);
        let message = format!("the byte {:#04x} is not UTF-8", bytes[fault]);
        return Err(Error::new(message).at_offset(&before, fault).with_hint("save it as UTF-8"));
    }
    let special = |byte: u8| WINDOWS.chars().nth(byte.checked_sub(0x80)?.into());
    let symbols: [char; 256] =
        std::array::from_fn(|byte| special(byte as u8).unwrap_or(char::from(byte as u8)));
    let decoded = bytes.iter().map(|&byte| symbols[usize::from(byte)]);
    let mut text = String::new();
    text.try_reserve_exact(decoded.clone().map(char::len_utf8).sum())?;
    text.extend(decoded);
    Ok(text.into())
}

/// Mends a file whose lines end in a lone carriage return.
fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    let lone = text.find('\n').is_none() && text.contains('\r');
    if lone { text.replace('\r', "\n").into() } else { text }
}

/// A line without its line break.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// An error at `part`, which is a slice of this line.
    pub fn error(&self, part: &str, message: impl Into<String>) -> Error {
        let before = self.text.get(..offset_in(self.text, part)).unwrap_or_default();
        Error::new(message).at(self.number, before.chars().count() + 1)
    }
}

/// Where `part`, a slice of `whole`, begins.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr())
}

/// The lines of a text. A copy is a bookmark.
#[derive(Debug, Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::numbered_from(1, text)
    }

    pub fn numbered_from(number: usize, text: &'a str) -> Self {
        Self { rest: text, number }
    }

    /// The text that has not been passed, and the number of its first line.
    pub fn rest(&self) -> (usize, &'a str) {
        (self.number, self.rest)
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    pub fn without_first(mut self, count: usize) -> Self {
        self.by_ref().take(count).for_each(drop);
        self
    }

    pub fn pass_while(&mut self, mut passes: impl FnMut(&Line<'a>) -> bool) {
        while self.peek().is_some_and(|line| passes(&line)) {
            self.next();
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).map_or(self.rest.len(), |at| at + 1);
        let (text, rest) = self.rest.split_at(end);
        let line = Line { number: self.number, text: text.trim_end_matches(['\n', '\r']) };
        (self.rest, self.number) = (rest, self.number + 1);
        Some(line)
    }
}
