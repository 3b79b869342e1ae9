//! Takes the map out of a scenario before the rest is parsed.
//!
//! The TOML parser reserves some twenty bytes for each byte that it is given, and would copy the
//! map. The rows are also then known by their lines in the file.

use std::borrow::Cow;

use toml::de::DeTable;

use crate::lines::{Lines, offset_in};

/// The text with an empty `map`, and the map's rows with the number of their first line.
pub(super) fn lift(text: &str) -> (Cow<'_, str>, Option<(usize, &str)>) {
    let Some((first_line, rows)) = find_rows(text) else { return (text.into(), None) };
    let (before, after) = text.split_at(offset_in(text, rows));
    // The line breaks stay, so that later keys keep their line numbers.
    let breaks = "\n".repeat(memchr::memchr_iter(b'\n', rows.as_bytes()).count());
    ([before, &breaks, &after[rows.len()..]].concat().into(), Some((first_line, rows)))
}

fn find_rows(text: &str) -> Option<(usize, &str)> {
    let mut lines = Lines::new(text);
    let (opening, quotes) = lines.find_map(|line| Some((line.text, opening_quotes(line.text)?)))?;
    // What comes before must be whole, or the line may be inside a string; and have no table
    // header, or the key may be that table's.
    let before = &text[..offset_in(text, opening)];
    super::schema::check_size(before).ok()?;
    let probe = format!("{before}map = 0");
    DeTable::parse(&probe).ok().filter(|tree| tree.get_ref().contains_key("map"))?;

    let (first_line, rest) = lines.rest();
    let closing = memchr::memmem::find(rest.as_bytes(), quotes.as_bytes())?;
    // Up to two quotes before the closing three belong to the string.
    let extra = rest[closing + 3..].bytes().take(2).take_while(|b| quotes.as_bytes().contains(b));
    let rows = &rest[..closing + extra.count()];
    (quotes == "'''" || !rows.contains('\\')).then_some((first_line, rows))
}

fn opening_quotes(line: &str) -> Option<&str> {
    let value = line.trim_start().strip_prefix("map")?.trim_start().strip_prefix('=')?.trim();
    ["'''", "\"\"\""].contains(&value).then_some(value)
}
