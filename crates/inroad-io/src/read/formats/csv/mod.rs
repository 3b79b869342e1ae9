//! A grid from a spreadsheet or a script: numbers, or one symbol in each field.

mod fields;
mod frame;

use inroad::Rules;

use self::fields::{Fields, find_delimiter, is_cell};
use self::frame::Frame;
use super::number::{Decimal, is_number};
use crate::map::{Grid, Map, RowLines, Symbols};
use crate::options::Options;
use crate::text::{Line, Lines};
use crate::{Error, memory};

/// Whether a file without a telling extension has delimiters between its cells. Spaces count only
/// between numbers, since a space is also a symbol.
pub(crate) fn resembles(text: &str) -> bool {
    const SAMPLE: usize = 4096;
    let is_number = |word: &str| {
        word.ends_with(|c: char| c.is_ascii_digit()) && !word.starts_with('.') && is_number(word)
    };
    let has_delimiters = memchr::memchr3(b',', b';', b'\t', text.as_bytes()).is_some();
    let mut lines = Lines::new(text);
    let delimiter = if has_delimiters { find_delimiter(&lines) } else { ' ' };
    let is_row = |line: Line<'_>| {
        let mut fields =
            Fields::new(line, delimiter).filter(|field| !field.is_empty()).take(SAMPLE);
        fields.clone().nth(1).is_some()
            && fields.all(if delimiter == ' ' { is_number } else { is_cell })
    };
    let is_title = |line: &Line<'_>| {
        line.text.chars().take(SAMPLE).filter(|c| matches!(c, 'g'..='z')).count() > 1
    };
    lines.pass_while(|line| line.is_blank() || is_title(line));
    let mut rows = lines.filter(|line| !line.is_blank()).take(SAMPLE).peekable();
    match delimiter {
        '|' => false,
        ' ' => rows.peek().is_some() && rows.all(is_row),
        _ => rows.any(is_row),
    }
}

/// Whether a row is 0, 1, 2 and so on, like the header that pandas writes.
pub(crate) fn counts_columns(mut row: impl Iterator<Item = f64>) -> bool {
    row.try_fold(0.0, |count, value| (value == count).then_some(count + 1.0)) > Some(2.0)
}

pub(super) fn parse(text: &str, options: &Options, rules: &Rules) -> Result<Map<'static>, Error> {
    let frame = Frame::find(text, options)?;
    let first = frame
        .rows()
        .next()
        .ok_or_else(|| Error::new("the file holds no grid of numbers or symbols"))?;
    match frame.has_symbols {
        true => symbols(&frame, first, rules).map(Map::Symbols),
        false => numbers(&frame, first, options).map(Map::Grid),
    }
}

fn numbers<'a>(
    frame: &Frame<'a>,
    first: Line<'a>,
    options: &Options,
) -> Result<Grid<'static>, Error> {
    let decimal = decimal(frame, options)?;
    let no_data = options.no_data.as_deref();
    let no_data_value = no_data.and_then(|text| decimal.parse(text).or(Decimal::Point.parse(text)));
    let no_data_text = no_data.filter(|_| no_data_value.is_none());
    let width = frame.fields(first).count();
    let (mut values, mut lines) = (Vec::new(), Vec::new());
    for line in frame.rows() {
        let before = values.len();
        for field in frame.fields(line) {
            let value = match no_data_text {
                Some(text) if text == field => f64::NAN,
                _ => decimal
                    .read(line, field)
                    .map_err(|error| hint_at_field(error, line, field, lines.is_empty()))?,
            };
            memory::push(&mut values, value)?;
        }
        check_width(line, values.len() - before, first, width)?;
        memory::push(&mut lines, line.number)?;
    }
    memory::area(width, lines.len())?;
    let mut grid = Grid::of_numbers(width, lines.len(), move |index| values[index]);
    grid.no_data.extend(no_data_value);
    grid.lines = RowLines::Each(lines);
    Ok(grid)
}

fn decimal(frame: &Frame<'_>, options: &Options) -> Result<Decimal, Error> {
    let fields = frame.rows().flat_map(|line| frame.fields(line).map(move |field| (line, field)));
    let has = |mark: char| frame.lines.rest().1.contains(mark);
    match (Decimal::given(options)?, frame.delimiter) {
        (Some(decimal), _) => Ok(decimal),
        (None, ';') => Decimal::infer(fields, Decimal::Comma),
        (None, delimiter) if has(',') && (delimiter != ',' || has('"')) => {
            Decimal::infer(fields, Decimal::Point)
        }
        _ => Ok(Decimal::Point),
    }
}

fn hint_at_field(error: Error, line: Line<'_>, field: &str, is_first_row: bool) -> Error {
    if field.is_empty() {
        line.error(field, "this cell is empty")
            .with_hint("fill it in, or give --no-data \"\" if empty cells are blocked")
    } else if error.hint().is_some() {
        error
    } else if field.contains([' ', '\t', ';', ',', ':', '|'])
        && !field.contains(char::is_alphabetic)
    {
        error.with_hint("name what stands between the cells with --delimiter")
    } else if is_first_row {
        error.with_hint(format!("if this line is a header, give --skip-rows {}; for a column of labels, --skip-columns 1", line.number))
    } else {
        error.with_hint("if this stands for a blocked cell, give it with --no-data")
    }
}

fn check_width(line: Line<'_>, found: usize, first: Line<'_>, width: usize) -> Result<(), Error> {
    if found == width {
        return Ok(());
    }
    let message =
        format!("this row has {found} cells, and the one on line {} has {width}", first.number);
    let hint = format!(
        "make every row the same length, or give --skip-rows {} if the grid begins here",
        line.number - 1
    );
    Err(Error::new(message).on_line(line.number).with_hint(hint))
}

/// An empty field is a space, if that is a symbol. Then a row of empty fields is a row too.
fn symbols<'a>(
    frame: &Frame<'a>,
    first: Line<'a>,
    rules: &Rules,
) -> Result<Symbols<'static>, Error> {
    let has_gaps = frame.rows().any(|line| frame.fields(line).any(str::is_empty));
    let last = frame.rows().last().map_or(0, |line| line.number);
    let is_row = |line: &Line<'a>| {
        (first.number..=last).contains(&line.number)
            && !line.is_blank()
            && (has_gaps || !frame.is_empty(*line))
    };
    let width = frame.fields(first).count();
    let (mut text, mut lines) = (String::new(), Vec::new());
    for line in frame.lines.clone().filter(is_row) {
        check_width(line, frame.fields(line).count(), first, width)?;
        text.try_reserve(line.text.len() + 2)?;
        for field in frame.fields(line) {
            if field.is_empty() && rules.symbol_id(' ').is_none() {
                return Err(line
                    .error(field, "this cell is empty")
                    .with_hint("fill it in, or give a terrain the symbol \" \""));
            }
            text.push_str(if field.is_empty() { " " } else { field });
        }
        text.push('\n');
        memory::push(&mut lines, line.number)?;
    }
    let (height, lines) = (lines.len(), RowLines::Each(lines));
    Ok(Symbols { text: text.into(), width, height, margin: 0, lines, title_line: None })
}
