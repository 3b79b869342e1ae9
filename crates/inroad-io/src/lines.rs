//! The lines of a text, with their numbers.

use crate::Error;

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
        Error::new(message.into()).at(self.number, before.chars().count() + 1)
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
