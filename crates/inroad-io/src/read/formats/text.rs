//! A map of symbols, one row to a line: a bare text file, or the `map` of a scenario.

use std::collections::BTreeMap;

use inroad::Rules;

use crate::lines::{Line, Lines};
use crate::map::{RowLines, Symbols};
use crate::note::{Notes, run_of};
use crate::words::{key, words};
use crate::{Error, meter};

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
            words![
                format!("{titles} taken for a title and left out; "),
                key("skip_rows"),
                " sets how many"
            ],
        );
    }
    let first = lines.clone().find(|line| !line.is_blank()).map(|line| line.number);
    let mut symbols = frame(lines, rules, most_indentation(rules, 0))?;
    symbols.title_line = first.filter(|_| skip_rows.is_none());
    Ok(symbols)
}

/// `first_line` is `None` if escapes keep the rows from being the lines of the file. If the scenario
/// `is_explicit`, the spaces that its rules make cells are taken at their word.
pub(crate) fn parse_inline<'a>(
    text: &'a str,
    first_line: Option<usize>,
    rules: &Rules,
    is_explicit: bool,
) -> Result<Symbols<'a>, Error> {
    let closing = text
        .rsplit('\n')
        .next()
        .filter(|line| line.trim().is_empty() && line.len() < text.len())
        .map_or(0, str::len);
    let is_stated = is_explicit && rules.symbol_id(' ').is_some();
    let most = if is_stated { closing } else { most_indentation(rules, closing) };
    let mut symbols = frame(Lines::numbered_from(first_line.unwrap_or(1), text), rules, most)?;
    if first_line.is_none() {
        symbols.lines = RowLines::Unknown;
    }
    if !is_stated {
        let hint = "remove them if they only stand between the cells, or else write the cells with another symbol";
        refuse_spaced(&symbols, rules).map_err(|error| error.with_hint(hint))?;
    }
    Ok(symbols)
}

/// The first symbol of the terrain that a space stands for.
fn usual_for_space(rules: &Rules) -> Option<char> {
    rules.terrains()[usize::from(rules.symbol_id(' ')?)].symbols.chars().next()
}

/// Rules that draw a terrain with spaces leave only as much indentation as the `closing` quotes have.
fn most_indentation(rules: &Rules, closing: usize) -> usize {
    if usual_for_space(rules) == Some(' ') { closing } else { usize::MAX }
}

/// Refuses a map with columns of spaces between all its other columns, unless it plainly draws its
/// ground with spaces.
pub(crate) fn refuse_spaced(map: &Symbols<'_>, rules: &Rules) -> Result<(), Error> {
    let Some(usual) = usual_for_space(rules).filter(|&usual| usual != ' ') else { return Ok(()) };
    // The number of rows that have a symbol in each column.
    let mut inked = BTreeMap::new();
    for row in map.rows() {
        for (x, _) in row.chars().enumerate().filter(|&(_, symbol)| symbol != ' ') {
            if inked.contains_key(&(x + 1)) || inked.contains_key(&x.wrapping_sub(1)) {
                return Ok(());
            }
            *inked.entry(x).or_insert(0) += 1;
        }
        meter::advance(row.len())?;
    }
    let is_table =
        inked.len() > 2 && map.height > 1 && inked.values().all(|&rows| rows == map.height);
    if is_table || inked.len() > 1 && map.rows().any(|row| row.contains(usual)) {
        let error = Error::new(
            "there are spaces between all the columns, which may be ways through the walls",
        );
        return Err(map.lines.point(error, map.margin + 1, 0));
    }
    Ok(())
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

/// Finds the rectangle of the map among blank lines, indentation and trailing spaces.
fn frame<'a>(all: Lines<'a>, rules: &Rules, most_indentation: usize) -> Result<Symbols<'a>, Error> {
    let inked = |line: &Line<'a>| {
        line.text.trim_end_matches(|c: char| {
            c == ' ' || c.is_whitespace() && rules.symbol_id(c).is_none()
        })
    };
    let mut lines = all.clone();
    lines.pass_while(|line| inked(line).is_empty());
    let (first, _) = lines.rest();
    let is_indentation = |c| c == ' ' || c == '\t' && rules.symbol_id(c).is_none();
    let (mut width, mut height, mut margin) = (0, 0, most_indentation);
    for line in lines.clone() {
        let row = inked(&line);
        if !row.is_empty() {
            (width, height) = (width.max(length(row)), line.number + 1 - first);
            margin = margin.min(row.len() - row.trim_start_matches(is_indentation).len());
        }
    }
    let margin = margin.min(width);
    let symbols = Symbols { margin, ..Symbols::new(lines, width - margin, height) };
    match frame_with_spaces(all, &symbols, rules) {
        Some(spaced) => Ok(spaced),
        None if height == 0 => Err(Error::new("the map has no cells")),
        None => Ok(symbols),
    }
}

/// The larger rectangle that spaces fill around the `inked` one, if they are cells, not padding.
///
/// They are when every row is as long as the others, and a space is what this map draws its terrain
/// with: it is the terrain's first symbol, or stands in for that symbol throughout.
fn frame_with_spaces<'a>(
    mut lines: Lines<'a>,
    inked: &Symbols<'a>,
    rules: &Rules,
) -> Option<Symbols<'a>> {
    let usual = usual_for_space(rules)?;
    let full = lines
        .clone()
        .find(|line| !line.is_blank())
        .or(lines.clone().find(|line| !line.text.is_empty()));
    let width = length(full?.text);
    lines.pass_while(|line| length(line.text) != width);
    let mut below = lines.clone();
    below.pass_while(|line| length(line.text) == width);
    let height = below.rest().0 - lines.rest().0;
    let (margin, width) = (inked.margin, width.checked_sub(inked.margin)?);
    let spaced = Symbols { margin, ..Symbols::new(lines, width, height) };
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
    (usual == ' ' || stands_in() && !(width > inked.width && is_walled())).then_some(spaced)
}
