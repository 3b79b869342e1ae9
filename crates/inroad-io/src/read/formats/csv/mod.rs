//! A grid from a spreadsheet or a script: numbers, or one symbol in each field.

mod doubts;
mod frame;
mod labels;

use inroad::Rules;

pub(crate) use self::doubts::needs_header;
use self::frame::Frame;
use super::number::{Decimal, is_number};
use super::rows::{self, Row, best_delimiter};
use crate::lines::Lines;
use crate::map::{Grid, Map, RowLines, Symbols};
use crate::note::Notes;
use crate::options::Options;
use crate::words::{key, setting, words};
use crate::{Error, memory, meter};

/// Whether a file without a telling extension has delimiters between its cells. Spaces count only
/// between numbers, since a space is also a symbol.
pub(crate) fn resembles(text: &str) -> bool {
    const SAMPLE: usize = 4096;
    let is_number = |word: &str| {
        !word.starts_with('.') && !word.ends_with('.') && is_number(word.trim_matches('"'))
    };
    let is_row = |line: &&str| {
        let mut words = line.split_ascii_whitespace().take(SAMPLE);
        // NumPy writes a lone column as numbers such as 1.0e+00.
        let is_lone =
            || line.len() > 6 && line.contains('e') || ["inf", "nan"].contains(&line.trim());
        // GRASS writes `*` for a cell without data.
        (words.clone().nth(1).is_some() || is_lone()) && words.all(|it| it == "*" || is_number(it))
    };
    let is_title = |line: &&str| {
        !is_row(line)
            && line.chars().take(SAMPLE).filter(|c| matches!(c, 'g'..='z' | '"')).count() > 1
    };
    let is_comment = |line: &str| line.strip_prefix("# ").is_some_and(|it| !it.contains('#'));
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_comment(line));
    let mut rows = lines.skip_while(is_title).take(SAMPLE);
    rows.clone().any(|line| line.contains(char::is_alphanumeric)) && rows.all(|line| is_row(&line))
        || best_delimiter(text, ",;\t", |label| label.chars().all(char::is_alphanumeric)).is_some()
}

pub(super) fn parse(
    text: &str,
    options: &Options,
    rules: &Rules,
    notes: &mut Notes,
) -> Result<Map<'static>, Error> {
    // Excel writes the delimiter on a line of its own.
    let declared = text
        .lines()
        .next()
        .and_then(|it| it.trim_matches(['"', ' ']).strip_prefix("sep=")?.parse().ok());
    let lines = Lines::new(text)
        .without_first(options.skip_rows.unwrap_or(0).max(declared.is_some().into()));
    let body = lines.rest().1;
    // A comma may be a decimal mark, so it yields to a semicolon or a tab.
    let best = || best_delimiter(body, " |,;\t", |label| !label.contains([',', ';', '\t']));
    let last = body.trim_end().lines().next_back().unwrap_or_default().trim();
    let delimiter = options.delimiter.or(declared).or_else(best);
    let delimiter = delimiter.or("\t;, ".chars().find(|&it| last.contains(it))).unwrap_or(',');

    let mut store = Vec::new();
    let frame = Frame::find(rows::split(&lines, delimiter, &mut store)?, options, notes)?;
    let mut cells = frame
        .rows
        .iter()
        .flat_map(|row| frame.filled(row))
        .filter(|&it| Some(it) != options.no_data.as_deref());
    let has_symbols =
        cells.clone().all(|it| it.chars().nth(1).is_none()) && cells.any(|it| !is_number(it));
    let first = frame.rows.first().ok_or_else(|| {
        Error::new("the file holds no grid of numbers or symbols").with_hint(
            "lines of words are taken for headings; write each cell as a number or as one symbol",
        )
    })?;
    let (width, lines): (_, Vec<_>) =
        (frame.fields(first).count(), frame.rows.iter().map(|row| row.line).collect());
    memory::area(width, lines.len())?;
    for margin in &frame.margins {
        notes.add(words![
            format!("{margin} empty and left out, and cells are counted without; "),
            setting("no_data", ""),
            " keeps empty cells"
        ]);
    }
    if let Some(pair) = lines.windows(2).find(|pair| width == 1 && pair[1] > pair[0] + 1) {
        let error = Error::new("in a single column, a blank line may be an empty cell");
        return Err(error.on_line(pair[0] + 1).with_hint("remove it, or fill it in"));
    }
    if has_symbols {
        let (text, height) = (symbols(&frame, width, options, rules)?.into(), lines.len());
        return Ok(Map::Symbols(Symbols {
            text,
            width,
            height,
            margin: 0,
            lines: RowLines::Each(lines),
            title_line: None,
            candidates: Vec::new(),
        }));
    }
    let mut grid = numbers(&frame, width, delimiter, options)?;
    if options.skip_columns.is_none() {
        doubts::check_columns(&frame, grid.samples().map(|sample| sample.value))?;
    }
    grid.lines = RowLines::Each(lines);
    Ok(Map::Grid(grid))
}

fn numbers(
    frame: &Frame<'_>,
    width: usize,
    delimiter: char,
    options: &Options,
) -> Result<Grid<'static>, Error> {
    let fields = |row| (frame.columns.start..).zip(frame.fields(row));
    let all =
        frame.rows.iter().flat_map(|row| fields(row).map(move |(x, field)| ((row, x), field)));
    let decimal = match Decimal::given(options)? {
        Some(decimal) => decimal,
        None if delimiter != ';' && !frame.rows.iter().any(|row| row.joined.contains(',')) => {
            Decimal::Point
        }
        None => {
            let usual = if delimiter == ';' { Decimal::Comma } else { Decimal::Point };
            Decimal::infer(all, usual, |(row, x), _, message| row.error(x, message))?
        }
    };
    let no_data = options.no_data.as_deref();
    let area = frame.rows.iter().map(|row| row.width().min(width)).sum();
    let (mut values, mut has_false) = (memory::with_capacity(area)?, false);
    for row in &frame.rows {
        if row.is_empty() && no_data != Some("") {
            return Err(empty_row(row, "they are blocked"));
        }
        let before = values.len();
        for (x, field) in fields(row) {
            meter::tick(values.len())?;
            has_false |= field.eq_ignore_ascii_case("false");
            values.push(match decimal.parse(field) {
                Some(value) => value,
                None if Some(field) == no_data => f64::NAN,
                None if field.is_empty() && frame.is_from_pandas => f64::NAN,
                None => {
                    return Err(no_number(
                        decimal.refuse(field, |it| row.error(x, it)),
                        row,
                        x,
                        before == 0,
                    ));
                }
            });
        }
        check_width(frame, row, values.len() - before, width)?;
    }
    let mut grid = Grid::of_numbers(width, frame.rows.len(), move |index| values[index]);
    grid.no_data
        .extend(no_data.and_then(|text| decimal.parse(text).or(Decimal::Point.parse(text))));
    grid.is_mask = has_false;
    Ok(grid)
}

/// Adds to the error for a field that is no number what the field may be instead.
fn no_number(error: Error, row: &Row<'_>, x: usize, is_first_row: bool) -> Error {
    match row.fields().nth(x).unwrap_or_default() {
        "" if is_first_row && x == 0 => row.error(x, "this cell is empty").with_hint(words![
            "if the first row and column are labels, give ",
            setting("skip_rows", row.line),
            " ",
            setting("skip_columns", 1),
            "; if empty cells are blocked, ",
            setting("no_data", "")
        ]),
        "" => row.error(x, "this cell is empty").with_hint(words![
            "fill it in, or give ",
            setting("no_data", ""),
            " if empty cells are blocked"
        ]),
        _ if error.hint().is_some() => error,
        field
            if field.contains([' ', '\t', ';', ',', ':', '|'])
                && !field.contains(char::is_alphabetic) =>
        {
            error.with_hint(words!["name what stands between the cells with ", key("delimiter")])
        }
        _ if is_first_row => error.with_hint(words![
            "if this line is a header, give ",
            setting("skip_rows", row.line),
            "; for a column of labels, ",
            setting("skip_columns", 1)
        ]),
        _ => error
            .with_hint(words!["if this stands for a blocked cell, give it with ", key("no_data")]),
    }
}

fn empty_row(row: &Row<'_>, meaning: &str) -> Error {
    Error::new(format!("line {} is a row of empty cells", row.line)).on_line(row.line).with_hint(
        words!["give ", setting("no_data", ""), format!(" if {meaning}, or else remove the row")],
    )
}

fn check_width(frame: &Frame<'_>, row: &Row<'_>, found: usize, width: usize) -> Result<(), Error> {
    if found == width {
        return Ok(());
    }
    let (first, above) = (frame.rows[0].line, row.line - 1);
    Err(Error::new(format!("this row has {found} cells, and the one on line {first} has {width}"))
        .on_line(row.line)
        .with_hint(words![
            "make every row the same length, or give ",
            setting("skip_rows", above),
            " if the grid begins here"
        ]))
}

/// The rows as text, with a space for each empty field.
fn symbols(
    frame: &Frame<'_>,
    width: usize,
    options: &Options,
    rules: &Rules,
) -> Result<String, Error> {
    let terrain = |symbol| rules.symbol_id(symbol).map(|id| &rules.terrains()[usize::from(id)]);
    let cells =
        || frame.rows.iter().filter(|row| !row.is_empty()).flat_map(|row| frame.fields(row));
    let ground = terrain(' ').and_then(|it| it.symbols.chars().next());
    let is_ground_empty = ground.is_some_and(|symbol| !cells().any(|it| it.starts_with(symbol)));
    let are_empty_rows_cells =
        is_ground_empty || options.no_data.as_deref() == Some("") || cells().any(str::is_empty);
    let mut text = String::new();
    for row in &frame.rows {
        if row.is_empty() && !are_empty_rows_cells {
            return Err(empty_row(row, "each is the symbol \" \""));
        }
        check_width(frame, row, frame.fields(row).count(), width)?;
        if let Some(x) = frame.fields(row).position(str::is_empty).filter(|_| ground.is_none()) {
            let error = row.error(frame.columns.start + x, "this cell is empty");
            return Err(error.with_hint("fill it in, or give a terrain the symbol \" \""));
        }
        meter::claim(row.joined.len())?;
        text.try_reserve(row.joined.len() + width + 1)?;
        text.extend(frame.fields(row).map(|it| if it.is_empty() { " " } else { it }).chain(["\n"]));
    }
    // Where the ground is left empty, an empty margin may be a way round, unless a wall shuts it out.
    let sides =
        text.lines().flat_map(|row| [row.chars().next(), row.chars().next_back()]).flatten();
    let mut border =
        text.lines().take(1).chain(text.lines().next_back()).flat_map(str::chars).chain(sides);
    match frame.margins.first() {
        Some(margin)
            if is_ground_empty && !border.all(|it| terrain(it).is_some_and(|it| it.blocked)) =>
        {
            Err(Error::new(format!("{margin} empty, which may be ground or a margin")).with_hint(
                words![
                    "give ",
                    setting("no_data", ""),
                    " to keep all empty cells as ground, or else remove the margin"
                ],
            ))
        }
        _ => Ok(text),
    }
}
