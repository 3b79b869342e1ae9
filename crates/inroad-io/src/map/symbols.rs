//! A map whose cells are symbols.

use std::borrow::Cow;

use inroad::{ErrorKind, Origin, Rules, World, WorldBuilder};

use super::legend::inspect_hint;
use crate::lines::Lines;
use crate::words::{Words, key, setting, words};
use crate::{Error, ZeroOne, memory, meter};

pub(crate) struct Symbols<'a> {
    /// The rows, one to a line. Anything may follow the last.
    pub text: Cow<'a, str>,
    pub width: usize,
    pub height: usize,
    /// The indentation that every row has, in bytes.
    pub margin: usize,
    pub lines: RowLines,
    /// A line that the reader may have taken for a row, when it is a title.
    pub title_line: Option<usize>,
    /// The names of the levels that the file leaves open, of which this is the first.
    pub candidates: Vec<String>,
}

/// Where the rows stand in their file.
pub(crate) enum RowLines {
    Unknown,
    /// On consecutive lines from this one, with a cell in each column.
    From(usize),
    /// On these lines.
    Each(Vec<usize>),
}

impl RowLines {
    /// Points an error about a cell at the cell's place in the file.
    pub fn point(&self, error: Error, x: usize, y: usize) -> Error {
        let name_cell = |error: Error| error.context(format!("cell ({x}, {y})"));
        match self {
            Self::From(first) => error.at(first + y, x + 1),
            Self::Each(lines) if y < lines.len() => name_cell(error).on_line(lines[y]),
            _ => name_cell(error),
        }
    }
}

impl<'a> Symbols<'a> {
    pub fn new(lines: Lines<'a>, width: usize, height: usize) -> Self {
        let (first, text) = lines.rest();
        let lines = RowLines::From(first);
        Self {
            text: text.into(),
            width,
            height,
            margin: 0,
            lines,
            title_line: None,
            candidates: Vec::new(),
        }
    }

    /// The rows, without the blanks that reach past the width.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        Lines::new(&self.text).take(self.height).map(|line| {
            let row = line.text.get(self.margin..).unwrap_or_default();
            if row.len() <= self.width {
                return row;
            }
            let end = match row.is_ascii() {
                true => self.width,
                false => row.char_indices().nth(self.width).map_or(row.len(), |(end, _)| end),
            };
            if row[end..].trim_start().is_empty() { &row[..end] } else { row }
        })
    }

    pub fn holds_only_zero_and_one(&self) -> bool {
        self.rows().all(|row| row.bytes().all(|byte| matches!(byte, b'0' | b'1')))
            && ['0', '1'].iter().all(|&digit| self.rows().any(|row| row.contains(digit)))
    }

    /// Puts the symbols of `floor` and `wall` in place of 0 and 1, if those stand for them.
    pub fn translate(&mut self, zero_one: Option<ZeroOne>, rules: &Rules) -> Result<(), Error> {
        let names = match zero_one {
            Some(ZeroOne::FloorWall) => ["floor", "wall"],
            Some(ZeroOne::WallFloor) => ["wall", "floor"],
            _ => return Ok(()),
        };
        let symbol =
            |name| rules.terrains()[usize::from(rules.terrain_id(name)?)].symbols.chars().next();
        let [Some(zero), Some(one)] = names.map(symbol) else {
            return Err(Error::new(words![
                key("zero_one"),
                " needs the terrains \"floor\" and \"wall\", with symbols"
            ]));
        };
        meter::claim(self.text.len())?;
        let translated = |symbol| match symbol {
            '0' => zero,
            '1' => one,
            other => other,
        };
        self.text = self.text.chars().map(translated).collect();
        Ok(())
    }

    pub fn to_world(&self, rules: Rules) -> Result<World, Error> {
        // Rows that cannot fill the map are the fault to report, not the memory that it would take.
        if self.width.saturating_mul(self.height) > self.text.len() {
            self.check_widths()?;
        }
        meter::claim(memory::area(self.width, self.height)?)?;
        let mut builder = WorldBuilder::new(self.width, self.height, rules)?;
        for row in self.rows() {
            meter::advance(row.len())?;
            builder.push_row(row.as_bytes()).map_err(|cause| self.explain(&cause))?;
        }
        Ok(builder.build()?)
    }

    fn explain(&self, cause: &inroad::Error) -> Error {
        let Origin::Cell(cell) = cause.origin() else { return cause.clone().into() };
        let (x, y) = (cell.x as usize, cell.y as usize);
        let error = self.point(Error::new(cause.message()), x, y);
        match self.check_widths() {
            Err(ragged) if cause.kind() != ErrorKind::Unknown => ragged,
            _ if cause.kind() != ErrorKind::Unknown => error,
            _ => {
                let hint = self.title_hint(y).unwrap_or_default().and(inspect_hint());
                error.with_hint(hint)
            }
        }
    }

    /// Blames the first row that is not as long as most are.
    fn check_widths(&self) -> Result<(), Error> {
        let lengths = || self.rows().map(|row| row.chars().count());
        let votes = |width| lengths().filter(|&length| length == width).count();
        let (first, last) = (lengths().next().unwrap_or(0), lengths().last().unwrap_or(0));
        let usual = match self.lines {
            _ if self.title_line.is_none() && votes(self.width) * 2 >= self.height => self.width,
            _ if votes(last) > votes(first) => last,
            _ => first,
        };
        let Some((y, found)) = lengths().enumerate().find(|&(_, length)| length != usual) else {
            return Ok(());
        };
        let (message, hint) = match found {
            0 => ("there is an empty line inside the map".to_owned(), "remove it"),
            _ => (
                format!("this row has {found} cells, where others have {usual}"),
                "make every row the same length",
            ),
        };
        let hint = self.title_hint(y).unwrap_or_default().and(hint);
        Err(self.point(Error::new(message), found.min(usual), y).with_hint(hint))
    }

    fn title_hint(&self, y: usize) -> Option<Words> {
        const MOST_TITLES: usize = 3;
        let line = self.title_line.filter(|_| y < MOST_TITLES && y + 1 < self.height)? + y;
        Some(words![
            "if the map begins below this line, give ",
            setting("skip_rows", line),
            "; otherwise "
        ])
    }

    fn point(&self, error: Error, x: usize, y: usize) -> Error {
        self.lines.point(error, x + self.margin, y)
    }
}
