//! Where in a sheet the grid lies, among titles, headers, labels and empty rows and columns.

use std::ops::Range;

use super::labels::{are_decimals, counts, is_alphabet, number, rises_from};
use crate::Error;
use crate::note::{Notes, run_of};
use crate::options::Options;
use crate::read::formats::number::is_number;
use crate::read::formats::rows::{Row, is_cell};
use crate::words::{key, setting, words};

pub(super) struct Frame<'a> {
    pub rows: Vec<Row<'a>>,
    pub columns: Range<usize>,
    /// The empty rows and columns that were around the grid, as subjects of sentences.
    pub margins: Vec<String>,
    /// Whether a header numbered the columns.
    is_numbered: bool,
    /// Whether it has the header or the index that pandas writes, with an empty field for NaN.
    pub is_from_pandas: bool,
    /// The last of the lines above the grid, if those were not skipped by number.
    pub header: Option<Row<'a>>,
    no_data: Option<&'a str>,
}

impl<'a> Frame<'a> {
    pub fn find(
        rows: Vec<Row<'a>>,
        options: &'a Options,
        notes: &mut Notes,
    ) -> Result<Self, Error> {
        let (columns, no_data) =
            (options.skip_columns.unwrap_or(0)..usize::MAX, options.no_data.as_deref());
        let mut frame = Self {
            rows,
            columns,
            margins: Vec::new(),
            is_numbered: false,
            is_from_pandas: false,
            header: None,
            no_data,
        };
        let header = if options.skip_rows.is_none() { frame.take_titles(notes) } else { None };
        if options.skip_rows.is_none() {
            check_first_row(&frame, header.as_ref())?;
        }
        let has_index = header.as_ref().is_some_and(|it| frame.has_corner(it))
            && frame.first_column(0).next() == Some("0")
            && counts(frame.first_column(0));
        frame.is_from_pandas = frame.is_numbered || has_index;
        if no_data != Some("") {
            frame.trim(header.as_ref());
        }
        if options.skip_columns.is_none() && frame.has_labels(header.as_ref()) {
            frame.columns.start += 1;
            let column = frame.columns.start;
            notes.add(words![
                format!("column {column} is taken for labels and left out; "),
                key("skip_columns"),
                " sets how many"
            ]);
        }
        frame.header = header;
        Ok(frame)
    }

    pub fn fields<'b>(&self, row: &'b Row<'_>) -> impl Iterator<Item = &'b str> + Clone + use<'b> {
        row.fields().take(self.columns.end).skip(self.columns.start)
    }

    pub fn filled<'b>(&self, row: &'b Row<'_>) -> impl Iterator<Item = &'b str> + Clone + use<'b> {
        self.fields(row).filter(|field| !field.is_empty())
    }

    /// The first field of each row that is not empty, from the row at `from` on.
    pub fn first_column(&self, from: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows[from..]
            .iter()
            .filter(|row| !row.is_empty())
            .filter_map(|row| self.fields(row).next())
    }

    /// Whether a header has an empty field above the labels, and then names.
    pub fn has_corner(&self, header: &Row<'_>) -> bool {
        self.fields(header).next() == Some("")
            && self.fields(header).nth(1).is_some_and(|it| !it.is_empty())
    }

    /// Whether a field is text, not a cell or a number with a slip in it.
    fn is_word(&self, field: &str) -> bool {
        let has_letters = field.starts_with(char::is_alphabetic)
            || field.matches(char::is_alphabetic).nth(1).is_some();
        has_letters && !is_cell(field) && Some(field) != self.no_data
    }

    /// Removes the rows on top that cannot be part of the grid, and gives the last of them.
    fn take_titles(&mut self, notes: &mut Notes) -> Option<Row<'a>> {
        let last = self.rows.iter().rfind(|row| self.filled(row).nth(1).is_some_and(is_cell));
        let width = last.map_or(1, |row| self.filled(row).count());
        let are_numbers = last.is_none_or(|row| self.filled(row).skip(1).all(is_number));
        let (mut titles, mut has_numbers) = (0, false);
        for (at, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
            let labels = self.first_column(at + 1);
            let corner = self.fields(row).next().unwrap_or_default();
            let are_named =
                corner.is_empty() && are_numbers && labels.clone().all(|it| self.is_word(it));
            let is_numbered = (["", "y"].contains(&corner) || self.is_word(corner))
                && counts(self.fields(row).skip(1).filter(|it| !it.is_empty()))
                && labels.clone().next().is_some()
                && (are_named || counts(labels));
            // What marks a header may stand in the columns that are skipped.
            let mut skipped =
                row.fields().zip(last.into_iter().flat_map(Row::fields)).take(self.columns.start);
            let heads_labels = skipped.any(|(above, below)| {
                is_number(below)
                    && (self.is_word(above) || above.is_empty() && counts(self.fields(row)))
            });
            if !is_numbered && !heads_labels && !self.is_title(row, width, are_numbers) {
                break;
            }
            (titles, has_numbers) = (at + 1, is_numbered);
        }
        self.is_numbered = has_numbers;
        if let [first, .., last] | [first @ last] = &self.rows[..titles] {
            let lines = run_of("line", first.line, last.line);
            notes.add_at(
                first.line,
                words![
                    format!("{lines} taken for a heading and left out; "),
                    key("skip_rows"),
                    " sets how many"
                ],
            );
        }
        self.rows.drain(..titles).next_back()
    }

    /// Whether a row is a comment, a title or a header, above rows of `width` fields.
    fn is_title(&self, row: &Row<'_>, width: usize, are_numbers: bool) -> bool {
        let fields = || self.filled(row);
        let (count, words) = (fields().count(), fields().filter(|it| self.is_word(it)).count());
        let first = fields().next().unwrap_or_default();
        let is_comment = row.text.starts_with("# ") && row.joined.contains(char::is_alphabetic);
        let is_repeated = count > 1 && fields().all(|field| field == first);
        let are_names =
            if are_numbers { words > 0 || is_alphabet(fields()) } else { words * 2 > count };
        are_numbers && is_comment
            || count != width && words > 0 && !is_number(first)
            || are_names && !is_repeated && !fields().any(is_number)
    }

    /// Leaves out the empty rows and columns around the grid.
    fn trim(&mut self, header: Option<&Row<'_>>) {
        let Some(last) = self.rows.iter().rposition(|row| !row.is_empty()) else {
            return self.rows.clear();
        };
        let first = self.rows.iter().take_while(|row| row.is_empty()).count();
        let (below, above) = (self.rows.split_off(last + 1), self.rows.drain(..first).collect());
        // Empty rows below a title only set it off.
        for rows in [if header.is_some() { Vec::new() } else { above }, below] {
            self.margins
                .extend(rows.first().zip(rows.last()).map(|(a, b)| run_of("line", a.line, b.line)));
        }
        // A column that pandas names is there, even if all of it is NaN.
        let rows = header.filter(|_| self.is_from_pandas).into_iter().chain(&self.rows);
        let spans = rows.filter_map(|row| {
            let left = self.columns.start + self.fields(row).position(|it| !it.is_empty())?;
            Some((left, row.width() - row.joined.bytes().rev().take_while(|&it| it == 0).count()))
        });
        let Some((left, right)) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
        let end = self.rows.iter().map(Row::width).min().unwrap_or(0);
        let margins =
            [self.columns.start..left, right..end].into_iter().filter(|it| !it.is_empty());
        self.margins.extend(margins.map(|it| run_of("column", it.start + 1, it.end)));
        self.columns = left..right;
    }

    /// Whether the first column names the rows, beyond doubt.
    fn has_labels(&self, header: Option<&Row<'_>>) -> bool {
        let Some(first) = self.rows.first().filter(|row| self.fields(row).nth(1).is_some()) else {
            return false;
        };
        let (width, height) = (self.fields(first).count(), self.first_column(0).take(2).count());
        let (names, is_count) =
            (header.map_or(0, |it| self.filled(it).count()), counts(self.first_column(0)));
        // pandas leaves the corner above the labels empty. R leaves it out, and quotes them alone.
        let is_quoted = first.text.starts_with('"')
            && first.text.lines().next().is_some_and(|line| line.matches('"').count() == 2);
        let has_corner = names + 1 == width
            && header.is_some_and(|it| {
                self.fields(it).next() == Some("") || (is_count || is_quoted) && names > 1
            });
        self.is_numbered
            || has_corner
            || height > 1 && self.first_column(0).all(|it| self.is_word(it))
    }
}

/// Refuses a first row that numbers the columns, unless a header above it names them.
fn check_first_row(frame: &Frame<'_>, header: Option<&Row<'_>>) -> Result<(), Error> {
    let mut rows = frame.rows.iter().filter(|row| !row.is_empty());
    let Some((first, second)) = rows.next().zip(rows.next()) else { return Ok(()) };
    let names =
        header.map_or(0, |row| frame.filled(row).count() + usize::from(frame.has_corner(row)));
    let numbers = frame.fields(first).map(number);
    // pandas writes its labels whole, and its cells with a decimal point.
    let stands_out = !first.joined.contains('.')
        && are_decimals(frame.filled(second))
        && numbers.clone().next().is_some_and(|start| rises_from(start, numbers.clone(), 2));
    if names < frame.filled(first).count() && (stands_out || rises_from(0.0, numbers, 3)) {
        let (header, cells) = (first.line, first.line - 1);
        return Err(first
            .error(0, "this row counts the columns, so it may be a header")
            .with_hint(words![
                "give ",
                setting("skip_rows", header),
                " if it is, and ",
                setting("skip_rows", cells),
                " if it is cells"
            ]));
    }
    Ok(())
}
