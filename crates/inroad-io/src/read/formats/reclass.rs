//! A reclass table, which gives each class of a raster a time.

use std::path::Path;

use super::number::{Decimal, is_number};
use super::table::{self, Row, Table};
use crate::map::legend::Span;
use crate::map::{Grid, Map};
use crate::zero_one::Meaning;
use crate::{Error, Files, encoding, files};

/// Besides the usual words for NaN, these mark a class as blocked.
const BLOCKED: [&str; 4] = ["missing", "nodata", "blocked", "*"];

/// The names of the two columns in a header, the likeliest first.
const CLASS_NAMES: [&str; 3] = ["class", "code", "value"];
const TIME_NAMES: [&str; 4] = ["cost", "time", "resistance", "friction"];

/// The map with the times that the table at `path` gives its classes.
pub(crate) fn apply<'a>(files: &dyn Files, path: &Path, map: Map<'a>) -> Result<Map<'a>, Error> {
    let Map::Grid(grid) = map else {
        return Err(Error::new("a reclass table applies only to a grid of numbers"));
    };
    let bytes = files::load_linked(files, path, "reclass table")?;
    let table = encoding::decode_lossy(&bytes).and_then(|text| Reclass::parse(&text));
    table.map_err(|error| error.in_file(path))?.apply(grid).map(Map::Grid)
}

/// A line without the comment at its end. Before any number, a `#` may be part of a name.
fn uncommented(line: &str) -> &str {
    let is_rule = |it: &&str| {
        it.ends_with(char::is_whitespace)
            && it.contains(|c: char| c.is_ascii_digit() || c == '*')
            && it.matches('"').count().is_multiple_of(2)
    };
    line.split_once("# ").map(|(before, _)| before).filter(is_rule).map_or(line, str::trim_end)
}

#[derive(Debug, Default)]
struct Reclass {
    /// The classes, their time and their line. Once read, they are in order and do not overlap.
    rules: Vec<(Span, f64, usize)>,
    /// The time of all other classes.
    default: Option<f64>,
}

impl Reclass {
    /// Reads lines of a class and its time, or the rules of GRASS's `r.reclass`.
    fn parse(text: &str) -> Result<Self, Error> {
        let mut reclass = Self::default();
        let is_classes =
            |it: &str| it.split_whitespace().next().is_some_and(|it| it == "*" || is_number(it));
        if text.lines().any(|line| {
            line.split_once('=').is_some_and(|it| is_classes(it.0) && !it.0.contains('#'))
        }) {
            let numbers = Table { rows: Vec::new(), decimal: Decimal::Point };
            let mut lines = (1..).zip(text.lines()).take_while(|(_, line)| line.trim() != "end");
            lines.try_for_each(|(number, line)| reclass.add_grass_rule(&numbers, line, number))?;
        } else {
            let table =
                table::parse(&text.lines().map(uncommented).collect::<Vec<_>>().join("\n"))?;
            let is_heading = |row: &&Row| !row.fields.iter().any(|field| is_number(field));
            let (headings, rows) =
                table.rows.split_at(table.rows.iter().take_while(is_heading).count());
            let columns = headings
                .last()
                .and_then(|row| Some([row.column(&CLASS_NAMES)?, row.column(&TIME_NAMES)?]));
            rows.iter().try_for_each(|row| reclass.add_row(&table, row, columns))?;
        }
        reclass.rules.sort_by(|one, other| one.0.low.total_cmp(&other.0.low));
        match reclass.rules.windows(2).find(|pair| pair[0].0.high >= pair[1].0.low) {
            Some([one, other]) => {
                let message = format!("the class {} is also on line {}", other.0.low, one.2);
                Err(Error::new(message).on_line(other.2))
            }
            _ => Ok(reclass),
        }
    }

    fn add_row(
        &mut self,
        table: &Table,
        row: &Row,
        columns: Option<[usize; 2]>,
    ) -> Result<(), Error> {
        let [class, time] = columns.or((row.fields.len() == 2).then_some([0, 1])).ok_or_else(|| {
            Error::new("a line has two fields: a class and its time").on_line(row.line).with_hint(
                "among more columns, name those two `class` and `cost`; for a range, write `1 thru 9 = 5`",
            )
        })?;
        self.add(table, &[row.field(class)], row.field(time), row.line)
    }

    fn add_grass_rule(&mut self, table: &Table, line: &str, number: usize) -> Result<(), Error> {
        let line = line.split('#').next().unwrap_or_default();
        match line.split_once('=') {
            // A label may follow the time.
            Some((classes, rest)) => {
                let classes: Vec<_> = classes.split_whitespace().collect();
                self.add(
                    table,
                    &classes,
                    rest.split_whitespace().next().unwrap_or_default(),
                    number,
                )
            }
            None if line.trim().is_empty() => Ok(()),
            None => Err(Error::new("expected classes, `=` and a time").on_line(number)),
        }
    }

    fn add(
        &mut self,
        table: &Table,
        mut classes: &[&str],
        time: &str,
        line: usize,
    ) -> Result<(), Error> {
        let number = |field: &str| table.number(field, line);
        let is_blocked = BLOCKED.iter().any(|word| word.eq_ignore_ascii_case(time));
        let time = if is_blocked { f64::NAN } else { number(time)? };
        loop {
            let (low, high, rest) = match classes {
                [] => return Ok(()),
                ["*"] => {
                    self.default = Some(time);
                    return Ok(());
                }
                [low, "thru", high, rest @ ..] => (number(low)?, number(high)?, rest),
                [class, rest @ ..] => (number(class)?, number(class)?, rest),
            };
            if low.partial_cmp(&high).is_none_or(|order| order.is_gt()) {
                return Err(Error::new(format!("no class is from {low} to {high}")).on_line(line));
            }
            self.rules.push((Span { low, high }, time, line));
            classes = rest;
        }
    }

    fn time(&self, class: f64) -> Option<f64> {
        // A class that a raster of floats has rounded may lie just below its rule.
        let after = self.rules.partition_point(|rule| rule.0.low <= class);
        let mut near = self.rules[after.saturating_sub(1)..].iter().take(2);
        near.find(|rule| Span::any_holds(&[rule.0], class)).map(|rule| rule.1).or(self.default)
    }

    /// The grid with times in place of its classes. A cell without data stays so.
    fn apply(self, grid: Grid<'_>) -> Result<Grid<'_>, Error> {
        let is_unknown =
            |&(_, class): &(_, f64)| !grid.is_missing(class) && self.time(class).is_none();
        let unknown = grid.samples().map(|sample| sample.value).enumerate().find(is_unknown);
        if let Some((index, class)) = unknown {
            let error = Error::new(format!("the reclass table has no class {class}"));
            return Err((grid.lines.point(error, index % grid.width, index / grid.width))
                .with_hint("add a line for it, or one for * and so all other classes"));
        }
        let mut grid = grid.map_values(move |class| self.time(class).unwrap_or(f64::NAN));
        grid.meaning = Meaning::Times;
        Ok(grid)
    }
}
