//! Sokoban levels, alone or in a collection: `.xsb`, `.sok` and the text of Boxoban.

use std::collections::HashSet;

use inroad::{Place, Query, Rules, RulesBuilder, Terrain};

use super::pick::pick;
use crate::error::excerpt;
use crate::lines::{Line, Lines};
use crate::map::{RowLines, Symbols};
use crate::{Error, memory, meter};

const PLAYERS: &str = "@+";
const BOXES: &str = "$*";
const TARGETS: &str = ".*+";
/// Counts let a short file spell a huge level.
const LONGEST_SIDE: usize = 4096;
/// A longer file is not searched for levels unless its name or a setting says that it has some.
const LONGEST_GUESSED: usize = 4 << 20;

pub(crate) fn rules(with_terrains: bool) -> RulesBuilder {
    let rules = Rules::builder().blocks(any_of(BOXES));
    if !with_terrains {
        return rules;
    }
    rules
        .terrain(Terrain::new("floor").symbols("-@$"))
        .terrain(Terrain::new("target").symbols(TARGETS))
        .terrain(Terrain::new("wall").symbols("#").blocked(true))
}

/// Makes the query that of the game, in each key that is as it is by default.
pub(crate) fn complete(query: &mut Query) {
    let usual = Query::new();
    if query.start == usual.start {
        query.start = any_of(PLAYERS);
    }
    if query.goal == usual.goal {
        query.goal = Place::Named("anywhere".into());
        query.cover.get_or_insert_with(|| any_of(TARGETS));
    }
}

fn any_of(symbols: &str) -> Place {
    Place::Any(symbols.chars().map(Place::Symbol).collect())
}

/// Whether the first level is a sound one, with a target for each box.
pub(crate) fn resembles(text: &str) -> bool {
    let is_sound = |board: &Board<'_>| {
        let rows = board.rows().ok().filter(|rows| board.check(rows).is_ok());
        rows.is_some_and(|rows| cells(&rows, BOXES).count() == cells(&rows, TARGETS).count())
    };
    text.len() <= LONGEST_GUESSED
        && text.contains('$')
        && Collection::of(text).boards.first().is_some_and(is_sound)
}

/// Of several levels that `wanted` leaves open, this gives the first, unchecked.
pub(super) fn parse(text: &str, wanted: Option<&str>) -> Result<Symbols<'static>, Error> {
    let collection = Collection::of(text);
    if collection.boards.is_empty() {
        return Err(Error::new("the file has no Sokoban level")
            .with_hint("a level is rows of # for walls, @ for the player, $ and . for the boxes and their targets"));
    }
    let names = collection.names();
    let picked = pick(&names, wanted)?;
    let board = &collection.boards[picked[0]];
    let rows = match picked.len() {
        1 => board.rows().and_then(|rows| board.check(&rows).map(|()| rows))?,
        _ => board.rows().unwrap_or_else(|_| vec![(board.lines.rest().0, b"#".into())]),
    };
    let (width, height) = (rows.iter().map(|row| row.1.len()).max().unwrap_or(0), rows.len());
    meter::claim(memory::area(width + 1, height)?)?;
    let mut text = String::new();
    for (_, row) in &rows {
        text.extend((0..width).map(|x| row.get(x).map_or('-', |&symbol| symbol.into())));
        text.push('\n');
    }
    Ok(Symbols {
        text: text.into(),
        width,
        height,
        margin: 0,
        lines: RowLines::Each(rows.iter().map(|row| row.0).collect()),
        title_line: None,
        candidates: picked.into_iter().map(|at| names[at].clone()).collect(),
    })
}

/// The usual spelling of a symbol, of the several that are in use.
fn symbol(byte: u8) -> Option<u8> {
    Some(match byte {
        b' ' | b'_' => b'-',
        b'p' => b'@',
        b'P' => b'+',
        b'b' => b'$',
        b'B' => b'*',
        b'#' | b'-' | b'@' | b'+' | b'$' | b'*' | b'.' => byte,
        _ => return None,
    })
}

/// Whether a line has only symbols, counts of them, and bars between rows.
fn is_clean(line: &str) -> bool {
    let is_known = |byte: u8| symbol(byte).is_some() || byte.is_ascii_digit() || byte == b'|';
    line.bytes().all(is_known) && !line.ends_with(|last: char| last.is_ascii_digit())
}

/// A line between two walls is a row whatever it holds, so that a slip in it is reported.
fn is_row(line: &str) -> bool {
    let line = line.trim();
    (line.starts_with('#') && line.ends_with('#')) || (line.contains('#') && is_clean(line))
}

/// The number of a row's line, and its symbols.
type Row = (usize, Vec<u8>);

/// The column and row of each cell with one of these symbols.
fn cells<'a>(rows: &'a [Row], symbols: &'a str) -> impl Iterator<Item = (usize, usize)> + 'a {
    rows.iter().enumerate().flat_map(move |(y, (_, row))| {
        (0..row.len()).filter(move |&x| symbols.as_bytes().contains(&row[x])).map(move |x| (x, y))
    })
}

/// The lines of one level.
struct Board<'a> {
    lines: Lines<'a>,
    count: usize,
}

impl Board<'_> {
    fn rows(&self) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        for line in self.lines.clone().take(self.count) {
            for part in line.text.trim_end().split_terminator('|') {
                if rows.len() == LONGEST_SIDE {
                    return Err(too_large(&line, part));
                }
                rows.push((line.number, expand(&line, part)?));
            }
        }
        Ok(rows)
    }

    /// Refuses what no game would play. A level that a stray line has cut in two is open.
    fn check(&self, rows: &[Row]) -> Result<(), Error> {
        let fail = |y: usize, message: String| Err(Error::new(message).on_line(rows[y].0));
        let mut players = cells(rows, PLAYERS);
        let start = match (players.next(), players.next()) {
            (None, _) => return fail(0, "the level has no player, @ or +".into()),
            (_, Some((_, y))) => return fail(y, "the level has a second player".into()),
            (Some(start), None) => start,
        };
        for (symbols, what) in [(BOXES, "box, $ or *"), (TARGETS, "target, . or * or +")] {
            if cells(rows, symbols).next().is_none() {
                return fail(0, format!("the level has no {what}"));
            }
        }
        let mut is_seen: Vec<_> = rows.iter().map(|row| vec![false; row.1.len()]).collect();
        let mut open = vec![start];
        while let Some((x, y)) = open.pop() {
            for (u, v) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                match rows.get(v).and_then(|row| row.1.get(u)) {
                    None => {
                        return fail(y, format!("the level's wall has a gap beside ({x}, {y})"));
                    }
                    Some(b'#') => {}
                    Some(_) if std::mem::replace(&mut is_seen[v][u], true) => {}
                    Some(_) => open.push((u, v)),
                }
            }
        }
        Ok(())
    }
}

/// The symbols of a row, in which `3#` stands for `###`.
fn expand(line: &Line<'_>, part: &str) -> Result<Vec<u8>, Error> {
    let (mut row, mut count) = (Vec::new(), None::<usize>);
    for (at, found) in part.char_indices() {
        if let Some(digit) = found.to_digit(10) {
            count = Some((count.unwrap_or(0) * 10 + digit as usize).min(LONGEST_SIDE + 1));
            continue;
        }
        let Some(symbol) = u8::try_from(found).ok().and_then(symbol) else {
            return Err(line.error(&part[at..], format!("{found:?} is no symbol of Sokoban")));
        };
        row.resize(row.len() + count.take().unwrap_or(1), symbol);
        if row.len() > LONGEST_SIDE {
            return Err(too_large(line, part));
        }
    }
    if count.is_some() {
        return Err(line.error(part, "this row ends in a count, with no symbol to repeat"));
    }
    meter::claim(2 * row.len())?;
    Ok(row)
}

fn too_large(line: &Line<'_>, part: &str) -> Error {
    line.error(part, format!("a Sokoban level has at most {LONGEST_SIDE} rows and columns"))
}

/// What the text between two levels might call one of them.
#[derive(Default, Clone, Copy)]
struct Titles<'a> {
    /// From a line `Title: NAME`.
    stated: Option<&'a str>,
    /// From the last line `; NAME` or `Level NAME`.
    remarked: Option<&'a str>,
}

struct Collection<'a> {
    boards: Vec<Board<'a>>,
    /// Those before each level, and then those after the last.
    titles: Vec<Titles<'a>>,
}

impl<'a> Collection<'a> {
    fn of(text: &'a str) -> Self {
        let (mut boards, mut all, mut titles) = (Vec::new(), Vec::new(), Titles::default());
        let mut lines = Lines::new(text);
        loop {
            let from = lines.clone();
            let (mut count, mut has_pieces) = (0, false);
            lines.pass_while(|line| {
                let is_piece = |byte| symbol(byte).is_some_and(|it| b"@+$*".contains(&it));
                let (text, is_in) = (line.text.trim_end(), is_row(line.text));
                has_pieces = has_pieces || (is_in && is_clean(text) && text.bytes().any(is_piece));
                count += usize::from(is_in);
                is_in
            });
            // Walls alone are a banner.
            if has_pieces {
                boards.push(Board { lines: from, count });
                all.push(std::mem::take(&mut titles));
            }
            let Some(line) = lines.next().map(|line| line.text.trim()) else { break };
            let after = |key: &str| {
                let (head, rest) = line.split_at_checked(key.len())?;
                Some(rest.trim()).filter(|rest| head.eq_ignore_ascii_case(key) && !rest.is_empty())
            };
            titles.stated = after("title:").or(titles.stated);
            titles.remarked = after(";").or_else(|| after("level ")).or(titles.remarked);
        }
        all.push(titles);
        Self { boards, titles: all }
    }

    /// The titles, if each level has one of its own and it is plain which. Otherwise the positions.
    fn names(&self) -> Vec<String> {
        let count = self.boards.len();
        let distinct = |titles: &[Titles<'a>], kind: fn(&Titles<'a>) -> Option<&'a str>| {
            let names: Vec<_> =
                titles.iter().map(|it| kind(it).map(excerpt)).collect::<Option<_>>()?;
            (names.iter().collect::<HashSet<_>>().len() == count)
                .then(|| names.into_iter().map(String::from).collect())
        };
        let (before, after) = (&self.titles[..count], &self.titles[1..]);
        let (first, last) = (self.titles[0], self.titles[count]);
        // `Title:` follows its level, and may name the collection too. A remark stands on either side.
        distinct(after, |it| it.stated)
            .or_else(|| distinct(before, |it| it.stated).filter(|_| last.stated.is_none()))
            .or_else(|| distinct(before, |it| it.remarked).filter(|_| last.remarked.is_none()))
            .or_else(|| distinct(after, |it| it.remarked).filter(|_| first.remarked.is_none()))
            .unwrap_or_else(|| (0..count).map(|position| position.to_string()).collect())
    }
}
