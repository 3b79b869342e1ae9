//! Numbers and rows from a stream, through a buffer that stays in the processor's cache.

use std::io::{self, Read};

use inroad::{ErrorKind, Origin, Rules, World, WorldBuilder};

use crate::error::excerpt;
use crate::{Error, encoding, files, memory};

const BUFFER: usize = 1 << 16;
/// More digits than any number that is allowed, with room for leading zeros.
const LONGEST_NUMBER: usize = 64;

pub(super) struct Tokens<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read and not yet used.
    start: usize,
    end: usize,
    is_drained: bool,
    line: usize,
    column: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self { source, buffer: Vec::new(), start: 0, end: 0, is_drained: false, line: 1, column: 1 }
    }

    /// Passes a byte order mark. Only UTF-16 is read whole, to be decoded.
    pub fn begin(&mut self) -> Result<(), Error> {
        match self.peek(3)? {
            [0xef, 0xbb, 0xbf, ..] => self.start += 3,
            [0xfe | 0xff | 0, ..] | [_, 0, ..] => {
                let bytes = files::drain(self.buffer[..self.end].chain(&mut self.source))?;
                self.buffer = encoding::decode(&bytes)?.into_owned().into_bytes();
                (self.end, self.is_drained) = (self.buffer.len(), true);
            }
            _ => {}
        }
        Ok(())
    }

    /// The bytes to come: at least `wanted`, unless the input ends first.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> Result<&[u8], Error> {
        while self.end - self.start < wanted && !self.is_drained {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Error> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        // It grows with what has come, never with what a header promises.
        if self.end == self.buffer.len() {
            self.buffer.try_reserve_exact(self.end.max(BUFFER))?;
            self.buffer.resize(self.end + self.end.max(BUFFER), 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.is_drained) = (self.end + count, count == 0),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause.into()),
        }
        Ok(())
    }

    /// Passes bytes that [`peek`](Self::peek) gave, and counts their lines.
    pub fn advance(&mut self, count: usize) {
        let passed = &self.buffer[self.start..][..count];
        match memchr::memrchr(b'\n', passed) {
            Some(last) => {
                self.line += memchr::memchr_iter(b'\n', passed).count();
                self.column = count - last;
            }
            None => self.column += count,
        }
        self.start += count;
    }

    fn advance_in_line(&mut self, count: usize) {
        self.start += count;
        self.column += count;
    }

    /// Passes blanks, and says whether anything follows.
    #[inline]
    pub fn seek(&mut self) -> Result<bool, Error> {
        loop {
            match self.peek(1)?.first() {
                Some(b'\n') => {
                    (self.start, self.line, self.column) = (self.start + 1, self.line + 1, 1)
                }
                Some(byte) if byte.is_ascii_whitespace() => self.advance_in_line(1),
                next => return Ok(next.is_some()),
            }
        }
    }

    /// The line and column of the next byte.
    pub fn position(&self) -> (usize, usize) {
        (self.line, self.column)
    }

    fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message.into()).at(self.line, self.column)
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        let word = self.buffer[self.start..self.end].split(u8::is_ascii_whitespace).next();
        self.error(match word.unwrap_or_default() {
            [] => format!("expected {what}, but the input ends"),
            word => format!("expected {what}, found {:?}", excerpt(&String::from_utf8_lossy(word))),
        })
    }

    #[inline]
    pub fn number(&mut self, what: &str) -> Result<usize, Error> {
        self.seek()?;
        let bytes = self.peek(LONGEST_NUMBER + 1)?;
        let digits = bytes.iter().take(LONGEST_NUMBER).take_while(|byte| byte.is_ascii_digit());
        let (length, value) = digits.fold((0, Some(0usize)), |(length, value), digit| {
            (
                length + 1,
                value.and_then(|it| it.checked_mul(10)?.checked_add((digit - b'0').into())),
            )
        });
        let is_whole_word = length > 0 && bytes.get(length).is_none_or(u8::is_ascii_whitespace);
        let value = value.filter(|_| is_whole_word).ok_or_else(|| self.expected(what))?;
        self.advance_in_line(length);
        Ok(value)
    }

    /// Reads `height width` and the rows. Also gives the line of the first row.
    pub fn map(&mut self, rules: Rules) -> Result<(World, usize), Error> {
        let (height, width) = (self.number("the height")?, self.number("the width")?);
        memory::area(width, height).map_err(|error| error.on_line(self.line))?;
        let mut builder = WorldBuilder::new(width, height, rules)?;
        self.seek()?;
        let first_line = self.line;
        for y in 0..height {
            if !self.seek()? {
                return Err(
                    self.error(format!("the input ends after {y} of the map's {height} rows"))
                );
            }
            let bytes = self.peek(width + 1)?;
            // The builder refuses a blank inside the row, so only its end is looked at here.
            let is_ended = bytes.get(width).is_none_or(u8::is_ascii_whitespace);
            let row = &bytes[..bytes.len().min(width + usize::from(!is_ended))];
            builder.push_row(row).map_err(|cause| self.row_error(&cause, width))?;
            self.advance_in_line(width);
        }
        Ok((builder.build()?, first_line))
    }

    fn row_error(&self, cause: &inroad::Error, width: usize) -> Error {
        let Origin::Cell(cell) = cause.origin() else { return cause.clone().into() };
        let x = cell.x as usize;
        let message = match self.buffer[self.start..self.end].get(x) {
            Some(byte) if byte.is_ascii_whitespace() => {
                format!("the row ends after {x} cells, and the map's width is {width}")
            }
            _ if cause.kind() == ErrorKind::Unknown => {
                format!("{} in this contest", cause.message())
            }
            _ => cause.message().to_owned(),
        };
        Error::new(message).at(self.line, self.column + x)
    }

    pub fn end(&mut self) -> Result<(), Error> {
        // Some old test data ends with the end-of-file mark of DOS.
        if self.seek()? && self.peek(2)? != [0x1a] {
            return Err(self.expected("the end of the input after the last case"));
        }
        Ok(())
    }
}
