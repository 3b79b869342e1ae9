//! A map of symbols, one row to a line: a bare text file, or the `map` of a scenario.

use inroad::Rules;

use crate::Error;
use crate::lines::{Line, Lines};
use crate::map::{RowLines, Symbols};
use crate::note::{Notes, run_of};

pub(crate) fn parse<'a>(
    text: &'a str,
    skip_rows: Option<usize>,
    rules: &Rules,
    notes: &mut Notes,
) -> Result<Symbols<'a>, Error> {
    let lines = Lines::new(text);
    let lines = match skip_rows {
        Some(count) => lines.without_first(count),
        None => without_titles(lines, rules),
    };
    if let (None, last @ 1..) = (skip_rows, lines.rest().0 - 1) {
        let titles = run_of("line", 1, last);
        notes.add_at(
            1,
            format!("{titles} taken for a title and left out; --skip-rows sets how many"),
        );
    }
    let first = lines.clone().find(|line| !line.is_blank()).map(|line| line.number);
    let mut symbols = frame(lines, rules, notes)?;
    symbols.title_line = first.filter(|_| skip_rows.is_none());
    Ok(symbols)
}

/// `first_line` is `None` if escapes keep the rows from being the lines of the file.
pub(crate) fn parse_inline<'a>(
    text: &'a str,
    first_line: Option<usize>,
    rules: &Rules,
    notes: &mut Notes,
) -> Result<Symbols<'a>, Error> {
    let mut symbols = frame(Lines::numbered_from(first_line.unwrap_or(1), text), rules, notes)?;
    if first_line.is_none() {
        symbols.lines = RowLines::Unknown;
    }
    Ok(symbols)
}

/// Whether every second column is all spaces, as if those only stood between the cells.
pub(crate) fn is_spaced(map: &Symbols<'_>) -> bool {
    let is_spaced = |row: &str| row.chars().skip(1).step_by(2).all(|symbol| symbol == ' ');
    map.width > 3 && map.height > 1 && map.rows().all(is_spaced)
}

fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

/// Passes the lines on top that could not be rows: words or the size, of another width than the map.
fn without_titles<'a>(all: Lines<'a>, rules: &Rules) -> Lines<'a> {
    let Some(last) = all.rest().1.trim_end().rsplit('\n').next() else { return all };
    let width = length(last);
    let is_words = |text: &str| {
        let strange = text.chars().filter(|&c| c.is_alphabetic() && rules.symbol_id(c).is_none());
        let marks = text.chars().filter(|c| c.is_ascii_punctuation());
        let letters = text.chars().filter(|c| c.is_alphanumeric());
        strange.count() >= 2 && letters.count() > marks.count()
    };
    let mut lines = all.clone();
    lines.pass_while(|line| {
        line.is_blank() || length(line.text.trim_end()) != width && is_words(line.text)
    });

    if let Some(line) =
        lines.peek().filter(|line| line.text.len() < 32 && length(line.text.trim_end()) != width)
    {
        let height = lines.clone().filter(|line| !line.is_blank()).count() - 1;
        let numbers: Vec<_> = line.text.split_whitespace().map(str::parse).collect();
        if numbers == [Ok(width), Ok(height)] || numbers == [Ok(height), Ok(width)] {
            lines.next();
        }
    }
    let passed = lines.rest().0 - all.rest().0;
    // Lines of spaces may be rows, so they are left unless a title was among them.
    if all.clone().take(passed).all(|line| line.is_blank()) { all } else { lines }
}

/// Finds the rectangle of the map among blank lines and trailing spaces.
fn frame<'a>(all: Lines<'a>, rules: &Rules, notes: &mut Notes) -> Result<Symbols<'a>, Error> {
    let inked = |line: &Line<'a>| {
        line.text.trim_end_matches(|c: char| {
            c == ' ' || c.is_whitespace() && rules.symbol_id(c).is_none()
        })
    };
    let mut lines = all.clone();
    lines.pass_while(|line| inked(line).is_empty());
    let (first, _) = lines.rest();
    let (mut width, mut height) = (0, 0);
    for line in lines.clone().filter(|line| !inked(line).is_empty()) {
        (width, height) = (width.max(length(inked(&line))), line.number + 1 - first);
    }
    let mut symbols = Symbols::new(lines.clone(), width, height);
    if let Some(spaced) = frame_with_spaces(all, &symbols, rules, notes) {
        return Ok(spaced);
    }
    if height == 0 {
        return Err(Error::new("the map has no cells"));
    }
    if rules.symbol_id(' ').is_none() {
        let indent =
            |line: Line<'_>| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
        let margin = lines.take(height).filter(|line| !line.is_blank()).map(indent).min();
        symbols.margin = margin.filter(|_| rules.symbol_id('\t').is_none()).unwrap_or(0);
        symbols.width -= symbols.margin;
    }
    Ok(symbols)
}

/// The larger rectangle that spaces fill around the `inked` one, if they are cells, not padding.
///
/// They are when every row is as long as the others, and a space is what this map draws its terrain
/// with: it is the terrain's first symbol, or stands in for that symbol throughout.
fn frame_with_spaces<'a>(
    mut lines: Lines<'a>,
    inked: &Symbols<'a>,
    rules: &Rules,
    notes: &mut Notes,
) -> Option<Symbols<'a>> {
    let usual = rules.terrains()[usize::from(rules.symbol_id(' ')?)].symbols.chars().next()?;
    let full = lines
        .clone()
        .find(|line| !line.is_blank())
        .or(lines.clone().find(|line| !line.text.is_empty()));
    let width = length(full?.text);
    lines.pass_while(|line| length(line.text) != width);
    let mut below = lines.clone();
    below.pass_while(|line| length(line.text) == width);
    let height = below.rest().0 - lines.rest().0;
    let spaced = Symbols::new(lines, width, height);
    if (width, height) == (inked.width, inked.height) || !below.all(|line| line.is_blank()) {
        return None;
    }
    if spaced.rows().filter(|row| !row.trim().is_empty()).count()
        != inked.rows().filter(|row| !row.trim().is_empty()).count()
    {
        return None;
    }
    let is_blocked = |symbol| {
        rules.symbol_id(symbol).is_some_and(|id| rules.terrains()[usize::from(id)].blocked)
    };
    let is_walled = || inked.rows().all(|row| row.chars().next_back().is_some_and(is_blocked));
    let stands_in = || {
        inked.rows().any(|row| row.contains(' ')) && !inked.rows().any(|row| row.contains(usual))
    };
    if usual == ' ' || stands_in() && !(width > inked.width && is_walled()) {
        return Some(spaced);
    }
    if !is_walled() {
        notes.add(format!(
            "the spaces around the map are taken for padding; write {usual:?} for a cell"
        ));
    }
    None
}
