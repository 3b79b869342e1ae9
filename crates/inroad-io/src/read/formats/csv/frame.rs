//! Where in a sheet the grid lies, among titles, headers, labels and empty rows and columns.

use std::ops::Range;

use super::counts_columns;
use super::fields::{Fields, find_delimiter, is_cell};
use crate::Error;
use crate::options::Options;
use crate::read::formats::number::{Decimal, is_number};
use crate::text::{Line, Lines};

pub(super) struct Frame<'a> {
    /// From the first row of the grid on.
    pub lines: Lines<'a>,
    pub delimiter: char,
    pub columns: Range<usize>,
    /// Whether the cells are symbols, not numbers.
    pub has_symbols: bool,
    no_data: Option<&'a str>,
}

impl<'a> Frame<'a> {
    pub fn find(text: &'a str, options: &'a Options) -> Result<Self, Error> {
        let mut lines = Lines::new(text);
        // Excel writes the delimiter on a line of its own.
        let declared = lines
            .peek()
            .and_then(|line| line.text.trim_matches(['"', ' ']).strip_prefix("sep=")?.parse().ok());
        lines = lines.without_first(options.skip_rows.unwrap_or(0).max(declared.is_some().into()));
        let delimiter = options.delimiter.or(declared).unwrap_or_else(|| find_delimiter(&lines));
        let columns = options.skip_columns.unwrap_or(0)..usize::MAX;
        let no_data = options.no_data.as_deref();
        let mut frame = Self { lines, delimiter, columns, has_symbols: false, no_data };

        let header = if options.skip_rows.is_none() { frame.pass_titles()? } else { None };
        if no_data != Some("") {
            frame.trim_columns();
        }
        if options.skip_columns.is_none() && frame.has_labels(header) {
            frame.columns.start += 1;
        }
        frame.has_symbols = frame.are_cells_symbols();
        Ok(frame)
    }

    pub fn fields(&self, line: Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        Fields::new(line, self.delimiter).take(self.columns.end).skip(self.columns.start)
    }

    pub fn is_empty(&self, line: Line<'a>) -> bool {
        line.is_blank()
            || self.no_data != Some("") && Fields::new(line, self.delimiter).all(str::is_empty)
    }

    /// The lines that are not empty.
    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.lines.clone().filter(|&line| !self.is_empty(line))
    }

    fn are_cells_symbols(&self) -> bool {
        let cells = self.rows().flat_map(|line| self.filled(line));
        let mut cells = cells.filter(|&field| Some(field) != self.no_data);
        cells.clone().all(|field| field.chars().nth(1).is_none())
            && cells.any(|field| !is_number(field))
    }

    fn filled(&self, line: Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.fields(line).filter(|field| !field.is_empty())
    }

    /// Passes what cannot be a row of the grid, and gives the last such line.
    fn pass_titles(&mut self) -> Result<Option<Line<'a>>, Error> {
        let last = self
            .lines
            .rest()
            .1
            .lines()
            .rev()
            .map(|text| Line { number: 0, text })
            .find(|&line| self.filled(line).nth(1).is_some_and(is_cell));
        let width = last.map_or(1, |line| self.filled(line).count());
        let are_numbers = last.is_none_or(|line| self.filled(line).skip(1).all(is_number));
        let mut header = None;
        while let Some(line) = { self.rows().next() } {
            if !self.is_title(line, width, are_numbers) && !self.numbers_columns(line)? {
                break;
            }
            header = Some(line);
            self.lines.pass_while(|other| other.number <= line.number);
        }
        Ok(header)
    }

    /// Whether a field is text, not a cell or a number with a slip in it.
    fn is_word(&self, field: &str) -> bool {
        let has_letters = field.starts_with(char::is_alphabetic)
            || field.matches(char::is_alphabetic).nth(1).is_some();
        has_letters && !is_cell(field) && Some(field) != self.no_data
    }

    /// Whether a line is a comment, a title or a header, above rows of `width` fields.
    fn is_title(&self, line: Line<'a>, width: usize, are_numbers: bool) -> bool {
        let fields = || self.filled(line);
        let (count, words) = (fields().count(), fields().filter(|it| self.is_word(it)).count());
        let first = fields().next().unwrap_or_default();
        let is_comment = line.text.starts_with("# ") && line.text.contains(char::is_alphabetic);
        if are_numbers && is_comment || count != width && words > 0 && !is_number(first) {
            return true;
        }
        let letters =
            || fields().map(|field| field.parse::<char>().ok().map(|it| it.to_ascii_lowercase()));
        let is_alphabet = count > 1
            && ['a', 'x'].iter().any(|&from| letters().zip(from..).all(|(a, b)| a == Some(b)));
        let is_repeated = count > 1 && fields().all(|field| field == first);
        let are_names = if are_numbers { words > 0 || is_alphabet } else { words * 2 > count };
        are_names && !is_repeated && !fields().any(is_number)
    }

    /// Whether a line numbers the columns, as pandas does. Only an empty corner proves it.
    fn numbers_columns(&self, line: Line<'a>) -> Result<bool, Error> {
        let numbers = |skipped| {
            self.fields(line).skip(skipped).map(|it| Decimal::Point.parse(it).unwrap_or(f64::NAN))
        };
        let below = || {
            self.rows().skip(1).map(|line| self.fields(line).next().and_then(|it| it.parse().ok()))
        };
        if self.fields(line).next() == Some("") && below().next().is_some() {
            let counts_from = |first: usize| {
                numbers(1).zip(first..).all(|(a, b)| a == b as f64)
                    && below().zip(first..).all(|(a, b)| a == Some(b))
            };
            return Ok(counts_from(0) || counts_from(1));
        }
        let is_first = self.lines.rest().0 == 1;
        if is_first && counts_columns(numbers(0)) && below().next().is_some() {
            return Err(line
                .error(line.text, "this row counts the columns from 0, so it may be a header")
                .with_hint(format!(
                    "give --skip-rows {} if it is, and --skip-rows 0 if it is cells",
                    line.number
                )));
        }
        Ok(false)
    }

    /// Leaves out the columns on either side that are empty in every row.
    fn trim_columns(&mut self) {
        let filled = |line| {
            self.fields(line).enumerate().filter(|(_, field)| !field.is_empty()).map(|(x, _)| x)
        };
        let start = self.rows().filter_map(|line| filled(line).next()).min();
        // Going through every field is slow, and most files have no empty one at the end of a line.
        let may_end_empty =
            |line: Line<'_>| line.text.trim_end_matches(' ').ends_with([self.delimiter, '"']);
        let last = self
            .rows()
            .any(may_end_empty)
            .then(|| self.rows().filter_map(|line| filled(line).last()).max());
        let skipped = self.columns.start;
        self.columns = skipped + start.unwrap_or(0)
            ..last.flatten().map_or(usize::MAX, |last| skipped + last + 1);
    }

    /// Whether the first column names the rows: it holds words, or has an empty corner above it.
    fn has_labels(&self, header: Option<Line<'a>>) -> bool {
        let Some(first) = self.rows().next().filter(|&line| self.filled(line).nth(1).is_some())
        else {
            return false;
        };
        let has_corner = header.is_some_and(|line| {
            self.fields(line).next() == Some("")
                && self.filled(line).count() + 1 == self.fields(first).count()
        });
        has_corner
            || self.rows().nth(1).is_some()
                && self
                    .rows()
                    .all(|line| self.fields(line).next().is_some_and(|it| self.is_word(it)))
    }
}
