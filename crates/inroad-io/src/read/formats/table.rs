//! A small table of text beside a map, such as a list of points.

use super::csv::rows::split;
use super::number::Decimal;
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

/// The rows that are neither blank nor comments. The last of them tells what separates fields.
pub(super) fn parse(text: &str) -> Result<Table, Error> {
    let is_row = |line: &&str| !matches!(line.trim().chars().next(), None | Some('#'));
    let unquoted = text.lines().rfind(is_row).unwrap_or_default().split('"').step_by(2);
    let last: String = unquoted.collect();
    let delimiter = [';', '\t', ','].into_iter().find(|&it| last.contains(it)).unwrap_or(' ');
    let (mut rows, mut store) = (Vec::new(), Vec::new());
    for row in split(&Lines::new(text), delimiter, &mut store)? {
        let fields = row.joined.trim_end_matches('\0');
        if is_row(&fields) {
            rows.push(Row {
                line: row.line,
                fields: fields.split('\0').map(String::from).collect(),
            });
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
