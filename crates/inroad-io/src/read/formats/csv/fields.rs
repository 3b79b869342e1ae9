//! The fields of a line, and the delimiter between them.

use crate::read::formats::number::is_number;
use crate::text::{Line, Lines};

/// The fields of a line, without their quotes and the blanks around them. A field is a slice of
/// the line, so that an error can give its column.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    rest: Option<&'a str>,
    delimiter: char,
}

impl<'a> Fields<'a> {
    pub fn new(line: Line<'a>, delimiter: char) -> Self {
        let text = if delimiter == ' ' { line.text.trim() } else { line.text };
        Self { rest: Some(text), delimiter }
    }

    #[inline]
    fn split(&self, text: &'a str) -> (&'a str, Option<&'a str>) {
        let end = match u8::try_from(self.delimiter) {
            Ok(b' ') => text.bytes().position(|byte| byte.is_ascii_whitespace()),
            Ok(delimiter @ ..128) => text.bytes().position(|byte| byte == delimiter),
            _ => text.find(self.delimiter),
        };
        let Some(end) = end else { return (text, None) };
        let rest = &text[end + self.delimiter.len_utf8()..];
        (&text[..end], Some(if self.delimiter == ' ' { rest.trim_start() } else { rest }))
    }

    /// A field in quotes, and what follows its delimiter.
    fn split_quoted(&self, text: &'a str) -> Option<(&'a str, Option<&'a str>)> {
        let inside = text.trim_start_matches(' ').strip_prefix('"')?;
        let mut end = inside.find('"')?;
        while let Some(more) = inside[end..].strip_prefix("\"\"") {
            end += 2 + more.find('"')?;
        }
        let (between, rest) = self.split(&inside[end + 1..]);
        let field = match &inside[..end] {
            "\"\"" => &inside[..1],
            space @ " " => space,
            field => field.trim(),
        };
        between.trim().is_empty().then_some((field, rest))
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest?;
        let quoted = if text.starts_with(['"', ' ']) { self.split_quoted(text) } else { None };
        let (field, rest) = quoted.unwrap_or_else(|| {
            let (field, rest) = self.split(text);
            let is_bare = field.ends_with(|c: char| c.is_ascii_digit())
                && field.as_bytes()[0].is_ascii_digit();
            (if is_bare { field } else { field.trim() }, rest)
        });
        self.rest = rest;
        Some(field)
    }
}

/// Whether a field could be a cell: a number or one symbol.
pub(super) fn is_cell(field: &str) -> bool {
    field.chars().nth(1).is_none() || is_number(field)
}

/// The delimiter that splits the last rows into the most cells. Titles are on top, so the last rows
/// are the ones to trust. A space stands for any run of blanks.
pub(super) fn find_delimiter(lines: &Lines<'_>) -> char {
    const SAMPLE: usize = 8;
    let rows = lines
        .rest()
        .1
        .lines()
        .rev()
        .filter(|text| text.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c)));
    let sample: Vec<_> = rows.take(SAMPLE).map(|text| Line { number: 0, text }).collect();
    let score = |delimiter| {
        let splits = |line: &&Line<'_>| {
            let mut fields = Fields::new(**line, delimiter).filter(|field| !field.is_empty());
            let has_two = Fields::new(**line, delimiter).nth(1).is_some();
            // The first field may be a label.
            has_two
                && fields.clone().skip(1).all(is_cell)
                && fields.any(is_cell)
                && !fields_hide(**line, delimiter)
        };
        sample.iter().filter(splits).count()
    };
    // Of equals the last wins. A comma may be a decimal mark, so it yields to a tab or semicolon.
    let best =
        [' ', '|', ',', ';', '\t'].into_iter().map(|it| (score(it), it)).max_by_key(|it| it.0);
    let occurs =
        |&delimiter: &char| sample.first().is_some_and(|line| line.text.trim().contains(delimiter));
    match best {
        Some((1.., delimiter)) => delimiter,
        _ => ['\t', ';', ',', ' '].into_iter().find(occurs).unwrap_or(','),
    }
}

/// Whether the line has a field that only passes for a label, as `1,2,3` does before a stray tab.
fn fields_hide(line: Line<'_>, delimiter: char) -> bool {
    let first = Fields::new(line, delimiter).find(|field| !field.is_empty()).unwrap_or_default();
    !is_cell(first) && first.contains([',', ';', '\t'])
}
