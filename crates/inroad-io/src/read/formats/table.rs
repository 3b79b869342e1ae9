//! A small table of text beside a map, such as a list of points.

use super::number::Decimal;
use super::rows::split;
use crate::Error;
use crate::error::excerpt;
use crate::lines::Lines;

/// The fields of a line, without the empty ones at its end.
pub(super) struct Row {
    pub line: usize,
    pub fields: Vec<String>,
}

pub(super) struct Table {
    pub rows: Vec<Row>,
    pub decimal: Decimal,
}

/// The rows that are neither blank nor comments.
pub(super) fn parse(text: &str) -> Result<Table, Error> {
    let (delimiter, mut rows, mut store) = (delimiter(text), Vec::<Row>::new(), Vec::new());
    for row in split(&Lines::new(text), delimiter, &mut store)? {
        let fields: Vec<_> =
            row.joined.trim_end_matches('\0').split('\0').map(String::from).collect();
        match row.text.trim_start().strip_prefix('#') {
            None if !row.is_empty() => rows.push(Row { line: row.line, fields }),
            // With two fields there is no name, and so no doubt.
            Some(rest)
                if rest.starts_with(char::is_alphanumeric)
                    && fields.len() > 2
                    && rows.last().is_some_and(|above| above.fields.len() == fields.len()) =>
            {
                let error = Error::new("this line begins with #, and may be a comment or a row");
                return Err(error.on_line(row.line).with_hint(
                    "put a space after the # of a comment, or quotes around a name that has one",
                ));
            }
            _ => {}
        }
    }
    let fields =
        rows.iter().flat_map(|row| row.fields.iter().map(|field| (row.line, field.as_str())));
    let usual = if delimiter == ';' { Decimal::Comma } else { Decimal::Point };
    let decimal =
        Decimal::infer(fields, usual, |line, _, message| Error::new(message).on_line(line));
    let decimal = decimal.map_err(|error| {
        error.with_hint("leave out the marks between thousands, or add a decimal place")
    })?;
    Ok(Table { rows, decimal })
}

/// Of the separators in the last row, the one that most rows have. A comma may be a decimal mark,
/// so it loses a tie.
fn delimiter(text: &str) -> char {
    let rows = || text.lines().filter(|it| !matches!(it.trim().chars().next(), None | Some('#')));
    let has = |row: &str, mark| row.split('"').step_by(2).any(|unquoted| unquoted.contains(mark));
    let last = rows().next_back().unwrap_or_default();
    let marks = [',', '|', '\t', ';'].into_iter().filter(|&mark| has(last, mark));
    marks.max_by_key(|&mark| rows().filter(|row| has(row, mark)).count()).unwrap_or(' ')
}

impl Table {
    pub fn number(&self, field: &str, line: usize) -> Result<f64, Error> {
        let error = || Error::new(format!("expected a number, found {:?}", excerpt(field)));
        self.decimal.parse(field).ok_or_else(|| error().on_line(line))
    }
}

impl Row {
    /// The position of the field that has the first of these names that any has.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names
            .iter()
            .find_map(|name| self.fields.iter().position(|it| it.eq_ignore_ascii_case(name)))
    }

    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }
}
