//! The rows of a sheet, and the delimiter between their fields.

use csv::{ReaderBuilder, StringRecord};

use crate::Error;
use crate::lines::Lines;
use crate::read::formats::number::is_number;

pub(super) struct Row<'a> {
    pub line: usize,
    /// Without their quotes and the blanks around them.
    pub fields: StringRecord,
    /// The file from this row on.
    pub text: &'a str,
}

impl Row<'_> {
    /// An error at the field in a column.
    pub fn error(&self, column: usize, message: impl Into<String>) -> Error {
        let find = |at: usize, field| self.text[at..].find(field).map(|found| at + found);
        let end =
            self.fields.iter().take(column).try_fold(0, |at, it| Some(find(at, it)? + it.len()));
        let start = end.and_then(|end| match self.fields.get(column)? {
            "" => Some(end + usize::from(column > 0)),
            field => find(end, field),
        });
        let before = start.and_then(|start| self.text.get(..start)).unwrap_or_default();
        Error::new(message).at(self.line, before.chars().count() + 1)
    }
}

/// The rows that are not blank lines. A space as the delimiter stands for any run of blanks.
pub(super) fn split<'a>(lines: &Lines<'a>, delimiter: char) -> Vec<Row<'a>> {
    let (first, text) = lines.rest();
    // `csv` splits at one byte. What stands in for anything else has the same length.
    let (byte, plain) = match delimiter {
        ' ' if text.contains('\t') => (b' ', Some(text.replace('\t', " "))),
        '\0'..='\x7f' => (delimiter as u8, None),
        _ => (0, Some(text.replace(delimiter, &(" ".repeat(delimiter.len_utf8() - 1) + "\0")))),
    };
    let mut builder = ReaderBuilder::new();
    let bytes = plain.as_deref().unwrap_or(text).as_bytes();
    let reader = builder.delimiter(byte).has_headers(false).flexible(true).from_reader(bytes);
    // A space in quotes is a symbol, and `csv` does not tell whether there were quotes.
    let keeps_spaces = text.contains("\" \"");
    let row = |mut fields: StringRecord| {
        let start = fields.position()?;
        let (skipped, text) = text[start.byte() as usize..]
            .split_at(text[start.byte() as usize..].find(|c| c != '\r' && c != '\n')?);
        let line = first + start.line() as usize - 1 + skipped.matches('\n').count();
        let is_bare =
            fields.as_slice().bytes().fold(true, |all, byte| all & byte.is_ascii_graphic());
        if !is_bare || delimiter == ' ' && fields.iter().any(str::is_empty) {
            let trimmed = fields.iter().map(|field| match field.trim() {
                "" if field == " " && keeps_spaces => field,
                field => {
                    field.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(field)
                }
            });
            fields = trimmed.filter(|field| delimiter != ' ' || !field.is_empty()).collect();
        }
        let is_blank = fields.len() < 2 && fields.as_slice().is_empty() && !text.starts_with('"');
        (!is_blank).then_some(Row { line, fields, text })
    };
    // Text in memory, in rows of any length, cannot fail to be read.
    reader.into_records().flatten().filter_map(row).collect()
}

/// Whether a field could be a cell: a number or one symbol.
pub(super) fn is_cell(field: &str) -> bool {
    field.chars().nth(1).is_none() || is_number(field)
}

/// The one of `delimiters` that splits the most of the last lines into cells, since titles are on
/// top. Of equals the last wins. The first field of a line may be a label if `is_label` says so.
pub(super) fn best_delimiter(
    text: &str,
    delimiters: &str,
    is_label: fn(&str) -> bool,
) -> Option<char> {
    let is_filled =
        |line: &&str| line.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c));
    let sample = text.lines().rev().filter(is_filled).take(8).collect::<Vec<_>>().join("\n");
    let is_split = |row: &&Row<'_>| {
        let mut fields = row.fields.iter().filter(|field| !field.is_empty());
        fields.next().is_some_and(|first| is_cell(first) || is_label(first))
            && fields.clone().next().is_some()
            && fields.take(4096).all(is_cell)
    };
    let score = |it| (split(&Lines::new(&sample), it).iter().filter(is_split).count(), it);
    let scores = delimiters.chars().filter(|&it| sample.contains(it)).map(score);
    scores.filter(|&(score, _)| score > 0).max_by_key(|&(score, _)| score).map(|(_, it)| it)
}
