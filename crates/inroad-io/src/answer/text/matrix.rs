//! Matrices as text.

use inroad::{Matrix, Status};
use unicode_width::UnicodeWidthStr;

use super::canvas::INDENT;
use super::field::short;
use super::page::{MOST_LINES, Page};
use super::words;
use crate::answer::{Report, inert};
use crate::ids;

pub fn matrix(page: &mut Page, matrix: &Matrix) {
    let (count, is_solved) = (matrix.points.len(), matrix.status == Status::Optimal);
    page.verdict(is_solved.then(|| {
        format!("{} between {count} points, from each row to each column", matrix.measure)
    }));
    page.doubt(matrix.stopped, None, None);
    if page.report.brief || !is_solved {
        return;
    }
    match (count <= MOST_LINES)
        .then(|| lines(page.report, matrix))
        .filter(|it| it[0].width() + INDENT <= page.report.columns)
    {
        Some(lines) => page.block(lines),
        None => page.sentence("It is too large for text: --output writes it to a file."),
    }
}

fn lines(report: &Report, matrix: &Matrix) -> Vec<String> {
    let cells = || matrix.points.iter().map(|&it| words::cells(report.world, &[it])).collect();
    let names = ids::names(&report.sites()).unwrap_or_else(cells);
    let names = || names.iter().map(|name| inert(name).to_string());
    let mut table = vec![std::iter::once(String::new()).chain(names()).collect::<Vec<_>>()];
    for (name, row) in names().zip(&matrix.rows) {
        let values = row.iter().map(|value| value.map_or("-".to_owned(), short));
        table.push(std::iter::once(name).chain(values).collect());
    }
    let width = table.iter().flatten().map(|entry| entry.width()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        row.iter()
            .map(|entry| " ".repeat(width - entry.width()) + entry)
            .collect::<Vec<_>>()
            .join("  ")
    };
    table.iter().map(line).collect()
}
