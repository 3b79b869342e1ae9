//! A map of the Moving AI benchmarks: a header of four lines, then rows of symbols.

use inroad::{Moves, Rules, RulesBuilder, Terrain};

use crate::error::excerpt;
use crate::lines::Lines;
use crate::map::Symbols;
use crate::{Error, memory};

const FLOOR: &str = ".GS";

/// Whether one of the first lines, after any title, opens such a header.
pub(crate) fn begins(text: &str) -> bool {
    Lines::new(text).take(8).any(|line| {
        let mut words = line.text.split_whitespace().map(excerpt);
        words.next().is_some_and(|word| word.eq_ignore_ascii_case("type"))
            && words.next().is_some_and(|word| word.eq_ignore_ascii_case("octile"))
    })
}

pub(crate) fn rules(with_terrains: bool) -> RulesBuilder {
    let rules = Rules::builder().moves(Moves::Octile);
    if !with_terrains {
        return rules;
    }
    let letters = ('@'..='Z').chain('a'..='z').filter(|&letter| !FLOOR.contains(letter));
    rules
        .terrain(Terrain::new("floor").symbols(FLOOR))
        .terrain(Terrain::new("wall").symbols(String::from_iter(letters)).blocked(true))
}

pub(crate) fn parse(text: &str) -> Result<Symbols<'_>, Error> {
    let mut lines = Lines::new(text);
    let (width, height) = header(&mut lines)?;
    lines.pass_while(|line| line.is_blank());
    let first = lines.rest().0;
    let mut rows = 0;
    for line in lines.clone().filter(|line| !line.is_blank()) {
        let row = line.text.trim_end();
        let found = if row.is_ascii() { row.len() } else { row.chars().count() };
        rows = line.number + 1 - first;
        if rows > height {
            return Err(line.error(
                row,
                format!("the header gives a height of {height}, and there are more rows"),
            ));
        } else if found != width {
            return Err(line.error(
                row,
                format!("the header gives a width of {width}, and this row has {found} cells"),
            ));
        }
    }
    if rows < height {
        let message = format!("the header gives a height of {height}, and there are {rows} rows");
        return Err(Error::new(message).on_line(first + rows));
    }
    Ok(Symbols::new(lines, width, height))
}

fn header(lines: &mut Lines<'_>) -> Result<(usize, usize), Error> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let mut words = line.text.split_whitespace();
        let (key, value) = (words.next().map_or("", excerpt).to_ascii_lowercase(), words.next());
        let size = |value: &str| {
            let message = format!("the {key} is {:?}, not a whole number", excerpt(value));
            value.parse().map(Some).map_err(|_| line.error(value, message))
        };
        match (key.as_str(), value, width.zip(height)) {
            ("width", Some(value), _) => width = size(value)?,
            ("height", Some(value), _) => height = size(value)?,
            ("map", None, Some((width, height))) => {
                memory::area(width, height).map_err(|error| error.on_line(line.number - 1))?;
                return Ok((width, height));
            }
            _ => {}
        }
    }
    Err(Error::new(
        "a Moving AI map begins with the lines `type octile`, `height H`, `width W` and `map`",
    ))
}
