//! The rows of a sheet, and the delimiter between their fields.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::number::is_number;
use crate::lines::{Lines, offset_in};
use crate::{Error, memory, meter};

pub(crate) struct Row<'a> {
    pub line: usize,
    /// The fields without their quotes and the blanks around them, and with a NUL between them.
    pub joined: &'a str,
    /// The file from this row on.
    pub text: &'a str,
}

impl<'a> Row<'a> {
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.joined.split(['\0'])
    }

    pub fn width(&self) -> usize {
        self.joined.bytes().filter(|&byte| byte == 0).count() + 1
    }

    pub fn is_empty(&self) -> bool {
        self.joined.bytes().all(|byte| byte == 0)
    }

    /// An error at the field in a column.
    pub fn error(&self, column: usize, message: impl Into<String>) -> Error {
        let find = |at: usize, field| self.text[at..].find(field).map(|found| at + found);
        let end = self.fields().take(column).try_fold(0, |at, it| Some(find(at, it)? + it.len()));
        let start = end.and_then(|end| match self.fields().nth(column)? {
            "" => Some(end + usize::from(column > 0)),
            field => find(end, field),
        });
        let before = start.and_then(|start| self.text.get(..start)).unwrap_or_default();
        Error::new(message.into()).at(self.line, before.chars().count() + 1)
    }
}

/// The rows that are not blank lines, with their fields kept in `store`. A space as the delimiter
/// stands for any run of blanks.
pub(crate) fn split<'a>(
    lines: &Lines<'a>,
    delimiter: char,
    store: &'a mut Vec<u8>,
) -> Result<Vec<Row<'a>>, Error> {
    let (first, text) = lines.rest();
    // `csv_core` splits at one byte. What stands in for anything else has the same length.
    let (byte, plain) = match delimiter {
        ' ' if text.contains('\t') => (b' ', Some(text.replace('\t', " "))),
        '\0'..='\x7f' => (delimiter as u8, None),
        _ => (0, Some(text.replace(delimiter, &(" ".repeat(delimiter.len_utf8() - 1) + "\0")))),
    };
    let mut reader = ReaderBuilder::new().delimiter(byte).build();
    let mut input = plain.as_deref().unwrap_or(text).as_bytes();
    *store = memory::filled(0, text.len() + 1)?;
    // A space in quotes is a symbol, and `csv_core` does not tell whether there were quotes.
    let keeps_spaces = text.contains("\" \"");
    let (mut rows, mut length) = (Vec::new(), 0);
    let mut fields = 0;
    while let Some(blanks) = input.iter().position(|byte| !b"\r\n".contains(byte)) {
        let line = first + reader.line() as usize - 1
            + input[..blanks].iter().filter(|&&it| it == b'\n').count();
        let (text, row_start) = (&text[text.len() - input.len() + blanks..], length);
        let (mut start, mut before) = (length, input);
        loop {
            let (result, read, written) = reader.read_field(input, &mut store[length..]);
            (input, length) = (&input[read..], length + written);
            if result == ReadFieldResult::InputEmpty {
                continue;
            }
            meter::tick(fields)?;
            fields += 1;
            let written = &before[..before.len() - input.len()];
            if written.len() > length - start + 1
                && let Some(field) = misquoted(written, byte)
            {
                length = start + field.len();
                store[start..length].copy_from_slice(field);
            }
            length = start + trim(&mut store[start..length], keeps_spaces);
            if length > start || delimiter != ' ' {
                (store[length], length) = (0, length + 1);
            }
            (start, before) = (length, input);
            if result != (ReadFieldResult::Field { record_end: false }) {
                break;
            }
        }
        if length > row_start + 1 || length > row_start && text.starts_with('"') {
            store[length - 1] = b'\n';
            memory::push(&mut rows, Row { line, joined: "", text })?;
        } else {
            length = row_start;
        }
    }
    let stored = str::from_utf8(&store[..length]).expect("fields are cut between characters");
    rows.iter_mut().zip(stored.split('\n')).for_each(|(row, joined)| row.joined = joined);
    Ok(rows)
}

/// A field as it is written, if it does not end with the quote that it opens. `csv_core` would make
/// 23 of `"2"3`.
fn misquoted(written: &[u8], delimiter: u8) -> Option<&[u8]> {
    let field = written.strip_suffix(&[delimiter]).unwrap_or(written).trim_ascii();
    (field.starts_with(b"\"") && !field.ends_with(b"\"")).then_some(field)
}

/// Moves a field's content to its start, on one line, and gives its length.
fn trim(field: &mut [u8], keeps_space: bool) -> usize {
    if field.iter().all(u8::is_ascii_graphic) || keeps_space && field == b" " {
        return field.len();
    }
    field.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b' ');
    let whole = str::from_utf8(field).unwrap_or_default();
    // Quotes after a blank are left to us.
    let content = whole.trim();
    let content = content.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(content);
    let (start, length) = (offset_in(whole, content), content.len());
    field.copy_within(start..start + length, 0);
    length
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
        let mut fields = row.fields().filter(|field| !field.is_empty());
        fields.next().is_some_and(|first| is_cell(first) || is_label(first))
            && fields.clone().next().is_some()
            && fields.take(4096).all(is_cell)
    };
    let score = |it| {
        let rows = |rows: Vec<Row<'_>>| rows.iter().filter(is_split).count();
        (split(&Lines::new(&sample), it, &mut Vec::new()).map_or(0, rows), it)
    };
    let scores = delimiters.chars().filter(|&it| sample.contains(it)).map(score);
    scores.filter(|&(score, _)| score > 0).max_by_key(|&(score, _)| score).map(|(_, it)| it)
}
