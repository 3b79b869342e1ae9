//! Matrices as text.

use inroad::{Matrix, Status, World};

use super::canvas::INDENT;
use super::field::short;
use super::page::{MOST_LINES, Page};
use super::words;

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
        .then(|| lines(page.report.world, matrix))
        .filter(|it| it[0].len() + INDENT <= page.report.columns)
    {
        Some(lines) => page.block(lines),
        None => page.sentence("It is too large for text: --output writes it to a file."),
    }
}

fn lines(world: &World, matrix: &Matrix) -> Vec<String> {
    let names = || matrix.points.iter().map(|&point| words::cells(world, &[point]));
    let mut table = vec![std::iter::once(String::new()).chain(names()).collect::<Vec<_>>()];
    for (name, row) in names().zip(&matrix.rows) {
        let values = row.iter().map(|value| value.map_or("-".to_owned(), short));
        table.push(std::iter::once(name).chain(values).collect());
    }
    let width = table.iter().flatten().map(String::len).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        row.iter().map(|entry| format!("{entry:>width$}")).collect::<Vec<_>>().join("  ")
    };
    table.iter().map(line).collect()
}
