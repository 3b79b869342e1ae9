//! Fields as text.

use inroad::{Cell, Direction, Field, Status};
use unicode_width::UnicodeWidthStr;

use super::canvas::{INDENT, MOST_ROWS, symbol, with_floor_names};
use super::mark::{Links, Mark, Paint};
use super::page::Page;
use super::stagger::{self, Line};
use super::words;
use crate::answer::grid::{by_step, cells};
use crate::answer::hexagons::course;
use crate::answer::{Report, hindrances, inert};
use crate::ids;

pub fn field(page: &mut Page, field: &Field) {
    let report = page.report;
    let is_solved = field.status == Status::Optimal;
    page.verdict(is_solved.then(|| summary(report, field)));
    page.doubt(field.stopped, None, None);
    if report.brief || !is_solved {
        return;
    }
    let value = |cell| field.get(cell).map(short);
    match grid(report, field, value) {
        Some(rows) => page.block(rows),
        None => page.map(None),
    }
    if field.has_allocation() {
        allocation(page, field);
    }
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "◆", "→"], ["↙", "↓", "↘"]];
    let arrow = |cell| {
        let [dx, dy] = field.next_offset(cell).unwrap_or_default();
        let arrow =
            by_step(&ARROWS, course(report.hexagons(), cell, Cell::new(cell.x + dx, cell.y + dy)));
        field.get(cell).map(|_| match [dx / 2, dy / 2] {
            _ if field.next_link(cell).is_some() => "◎".to_owned(),
            [0, 0] => arrow.to_owned(),
            // A knight's move is a straight step and a diagonal one.
            straight => by_step(&ARROWS, straight).to_owned() + arrow,
        })
    };
    if let Some(rows) = field.has_flow().then(|| grid(report, field, arrow)).flatten() {
        page.block(rows);
    }
}

fn allocation(page: &mut Page, field: &Field) {
    let (report, sites) = (page.report, page.report.sites());
    let (numbers, by_source) = (ids::numbers(&sites), ids::numbers_by_cell(&sites));
    let source = |cell| field.nearest_source(cell).map(|source| by_source[source].to_string());
    let Some(rows) = grid(report, field, source) else { return };
    page.block(rows);
    page.block([words::list(sites.iter().zip(numbers).map(|(site, number)| {
        let name = site.id.as_deref().filter(|&id| id != number.to_string());
        let cells = || words::cells(report.world, &site.cells[..1]);
        format!("{number} is {}", inert(&name.map_or_else(cells, String::from)))
    }))]);
}

fn summary(report: &Report, field: &Field) -> String {
    let (mut count, mut greatest) = (0_usize, None);
    for (index, value) in field.values().enumerate() {
        let Some(value) = value else { continue };
        count += 1;
        if greatest.is_none_or(|(most, _)| value > most) {
            greatest = Some((value, index));
        }
    }
    let cell_at = |index| Cell::from((index % field.width(), index / field.width()));
    let greatest = greatest.map(|(value, index)| (value, cell_at(index)));
    let way = match report.query.direction {
        Direction::Through => "from the start to the goal by way of each cell,",
        Direction::To => "to the goal",
        _ => "from the start",
    };
    let most =
        |(value, cell)| format!(", up to {} at {}", words::amount(value), report.world.label(cell));
    let (all, most) = (
        field.width() * (field.height() + 1 - report.world.floors().len().max(1)),
        greatest.map(most).unwrap_or_default(),
    );
    format!("{} {way} for {count} of {all} cells{most}", field.measure)
}

/// A value to one decimal, so that a row of them is narrow.
pub(super) fn short(value: inroad::Cost) -> String {
    if value.as_f64().fract() == 0.0 { value.to_string() } else { format!("{:.1}", value.as_f64()) }
}

/// The entries in aligned columns, if they fit. A cell without one shows its symbol.
fn grid(
    report: &Report,
    field: &Field,
    entry: impl Fn(Cell) -> Option<String>,
) -> Option<Vec<String>> {
    let hexagons = report.hexagons();
    // Half the room of a hexagon must be whole columns.
    let padded = |width: usize| if hexagons.is_some() { width | 1 } else { width };
    let fits = |width| field.width() * (padded(width) + 1) - 1 + INDENT <= report.columns;
    if field.height() * stagger::lines_per_row(hexagons) > MOST_ROWS || !fits(1) {
        return None;
    }
    let avoided = hindrances::avoided(report.world, report.query, report.answer.question());
    let text = |cell| match (entry(cell), report.world.time(cell)) {
        (Some(text), _) => (text, Paint::Plain),
        (None, _) if avoided.binary_search(&cell).is_ok() => {
            (Mark::Avoided.glyph(Links::LEVEL).to_string(), Paint::Faint)
        }
        (None, Some(_)) => ("-".to_owned(), Paint::Faint),
        // A digit that is blocked for the unit would look like a value.
        (None, None) if symbol(report.world, cell).is_ascii_digit() => {
            ("#".to_owned(), Paint::Faint)
        }
        (None, None) => (symbol(report.world, cell).to_string(), Paint::Faint),
    };
    let entries: Vec<_> = cells(field).map(text).collect();
    let width = entries.iter().map(|(text, _)| text.width()).max().filter(|&width| fits(width))?;
    let width = padded(width);
    let pad = |cell: &Option<Cell>| match cell {
        Some(cell) => {
            let (text, paint) = &entries[cell.y as usize * field.width() + cell.x as usize];
            " ".repeat(width - text.width()) + &paint.on(text, report.color)
        }
        None => " ".repeat(width),
    };
    let draw = |line: Line| {
        let indent = " ".repeat(usize::from(line.is_indented) * width.div_ceil(2));
        let text = indent + &line.cells.iter().map(pad).collect::<Vec<_>>().join(" ");
        if hexagons.is_some() { text.trim_end().into() } else { text }
    };
    let lines = |y| stagger::lines(hexagons, 0..=field.width() as i32 - 1, y);
    let rows = (0..field.height() as i32)
        .flat_map(|y| lines(y).into_iter().map(move |line| (y, draw(line))));
    Some(with_floor_names(report.world, rows).collect())
}
