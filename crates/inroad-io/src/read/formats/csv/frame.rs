//! Where in a sheet the grid lies, among titles, headers, labels and empty rows and columns.

use std::ops::Range;

use super::rows::{Row, is_cell};
use crate::Error;
use crate::note::{Notes, run_of};
use crate::options::Options;
use crate::read::formats::number::{Decimal, is_number};

/// What tables call a column that identifies their rows.
const INDEX_NAMES: [&str; 6] = ["id", "index", "row", "fid", "objectid", "unnamed: 0"];

pub(super) struct Frame<'a> {
    pub rows: Vec<Row<'a>>,
    pub columns: Range<usize>,
    /// The empty rows and columns that were around the grid, as subjects of sentences.
    pub margins: Vec<String>,
    /// Whether a header numbered the columns.
    is_numbered: bool,
    /// Whether it has the header or the index that pandas writes, with an empty field for NaN.
    pub is_from_pandas: bool,
    /// Whether the header begins with `x` and `y`.
    pub names_coordinates: bool,
    no_data: Option<&'a str>,
}

/// Whether a row is 0, 1, 2 and so on, like the header that pandas writes.
pub(crate) fn counts_columns(mut row: impl Iterator<Item = f64>) -> bool {
    row.try_fold(0.0, |count, value| (value == count).then_some(count + 1.0)) > Some(2.0)
}

/// Whether fields count up from 0 or from 1.
fn counts<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let counts_from =
        |first: u32| fields.clone().zip(first..).all(|(it, n)| it.parse() == Ok(f64::from(n)));
    fields.clone().next().is_some() && (counts_from(0) || counts_from(1))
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
            names_coordinates: false,
            no_data,
        };
        let header = if options.skip_rows.is_none() { frame.take_titles(notes)? } else { None };
        let has_index = header.as_ref().is_some_and(|it| frame.has_corner(it))
            && frame.first_column(0).next() == Some("0")
            && counts(frame.first_column(0));
        frame.is_from_pandas = frame.is_numbered || has_index;
        if no_data != Some("") {
            frame.trim(header.as_ref());
        }
        if options.skip_columns.is_none() && frame.has_labels(header.as_ref(), notes)? {
            frame.columns.start += 1;
            let column = frame.columns.start;
            notes.add(format!(
                "column {column} is taken for labels and left out; --skip-columns sets how many"
            ));
            frame.note_second_index(header.as_ref(), notes);
        }
        frame.names_coordinates = header.is_some_and(|header| {
            frame.filled(&header).take(2).map(str::to_ascii_lowercase).eq(["x", "y"])
        });
        Ok(frame)
    }

    pub fn fields<'b>(&self, row: &'b Row<'_>) -> impl Iterator<Item = &'b str> + Clone + use<'b> {
        row.fields().take(self.columns.end).skip(self.columns.start)
    }

    pub fn filled<'b>(&self, row: &'b Row<'_>) -> impl Iterator<Item = &'b str> + Clone + use<'b> {
        self.fields(row).filter(|field| !field.is_empty())
    }

    /// The first field of each row that is not empty, from the row at `from` on.
    fn first_column(&self, from: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows[from..]
            .iter()
            .filter(|row| !row.is_empty())
            .filter_map(|row| self.fields(row).next())
    }

    /// Whether a header has an empty field above the labels, and then names.
    fn has_corner(&self, header: &Row<'_>) -> bool {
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
    fn take_titles(&mut self, notes: &mut Notes) -> Result<Option<Row<'a>>, Error> {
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
            if !is_numbered && !self.is_title(row, width, are_numbers) {
                break;
            }
            (titles, has_numbers) = (at + 1, is_numbered);
        }
        self.is_numbered = has_numbers;
        if let [first, .., last] | [first @ last] = &self.rows[..titles] {
            let lines = run_of("line", first.line, last.line);
            notes.add_at(
                first.line,
                format!("{lines} taken for a heading and left out; --skip-rows sets how many"),
            );
        }
        let mut rest = self.rows[titles..].iter().filter(|row| !row.is_empty());
        if let Some((first, _)) = rest.next().zip(rest.next())
            && self.rows[..titles].last().is_none_or(|title| {
                self.filled(title).count() + usize::from(self.has_corner(title)) < width
            })
            && counts_columns(
                self.fields(first).map(|it| Decimal::Point.parse(it).unwrap_or(f64::NAN)),
            )
        {
            let (header, cells) = (first.line, first.line - 1);
            return Err(first
                .error(0, "this row counts the columns from 0, so it may be a header")
                .with_hint(format!(
                    "give --skip-rows {header} if it is, and --skip-rows {cells} if it is cells"
                )));
        }
        if let ([first, second, ..], 0) = (&self.rows[..], titles)
            && is_run(self.fields(first))
            && are_decimals(self.filled(second))
        {
            let (header, cells) = (first.line, first.line - 1);
            notes.add_at(header, format!("this row counts the columns, so it may be a header: give --skip-rows {header} if it is, and --skip-rows {cells} if it is cells"));
        }
        Ok(self.rows.drain(..titles).next_back())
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

    /// Whether the first column names the rows. It is an error if it may as well be cells.
    fn has_labels(&self, header: Option<&Row<'_>>, notes: &mut Notes) -> Result<bool, Error> {
        let Some(first) = self.rows.first().filter(|row| self.fields(row).nth(1).is_some()) else {
            return Ok(false);
        };
        let (width, height) = (self.fields(first).count(), self.first_column(0).take(3).count());
        let (names, is_count) =
            (header.map_or(0, |it| self.filled(it).count()), counts(self.first_column(0)));
        // pandas leaves the corner above the labels empty. R leaves it out, and quotes them alone.
        let is_quoted = first.text.starts_with('"')
            && first.text.lines().next().is_some_and(|line| line.matches('"').count() == 2);
        let has_corner = names + 1 == width
            && header.is_some_and(|it| {
                self.fields(it).next() == Some("") || (is_count || is_quoted) && names > 1
            });
        if self.is_numbered
            || has_corner
            || height > 1 && self.first_column(0).all(|it| self.is_word(it))
        {
            return Ok(true);
        }
        let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        let are_alike = |row| {
            is_alphabet(self.filled(row))
                || self.filled(row).next().map(stem) == self.filled(row).nth(1).map(stem)
        };
        let (skip, advice) = (self.columns.start, self.advice_on_labels());
        let doubt = "the first column counts the rows, so it may be labels";
        let stands_out = header.is_some()
            || are_decimals(self.filled(first).skip(1)) && !are_decimals(self.filled(first));
        match header.filter(|_| names == width) {
            Some(header) if is_count && height > 1 && !are_alike(header) => {
                return Err(first.error(skip, doubt).with_hint(advice));
            }
            Some(header) if self.filled(header).next().is_some_and(is_index) => {
                let doubt = "the first column has the name of an index, so it may be labels";
                return Err(first.error(skip, doubt).with_hint(advice));
            }
            _ if is_count && (height > 2 || height > 1 && stands_out) => {
                notes.add(format!("{doubt}: {advice}"))
            }
            _ => {}
        }
        Ok(false)
    }

    /// A table that was read and saved again has its old labels as a column of its own.
    fn note_second_index(&self, header: Option<&Row<'_>>, notes: &mut Notes) {
        let name = header.and_then(|header| self.fields(header).next());
        if name.is_some_and(|name| is_index(name) || name == "X") && counts(self.first_column(0)) {
            let (column, advice) = (self.columns.start + 1, self.advice_on_labels());
            notes.add(format!("column {column} counts the rows, so it may be labels: {advice}"));
        }
    }

    fn advice_on_labels(&self) -> String {
        let (labels, cells) = (self.columns.start + 1, self.columns.start);
        format!("give --skip-columns {labels} if it is, and --skip-columns {cells} if it is cells")
    }
}

fn is_index(name: &str) -> bool {
    INDEX_NAMES.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Whether fields are whole numbers that rise by one, and are several or else 0.
fn is_run<'a>(mut fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let Some(Ok(first)) = fields.next().map(str::parse::<u32>) else { return false };
    (first == 0 || fields.clone().next().is_some())
        && fields.zip(u64::from(first) + 1..).all(|(field, number)| field.parse() == Ok(number))
}

/// Whether each field has a decimal point, as pandas writes floats.
fn are_decimals<'a>(mut fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    fields.clone().next().is_some() && fields.all(|it| it.contains('.') && is_number(it))
}

/// Whether fields are `A`, `B`, `C` and so on, or the same from `x`.
fn is_alphabet<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letters =
        || fields.clone().map(|field| field.parse::<char>().ok().map(|it| it.to_ascii_lowercase()));
    letters().nth(1).is_some()
        && ['a', 'x'].iter().any(|&from| letters().zip(from..).all(|(a, b)| a == Some(b)))
}
