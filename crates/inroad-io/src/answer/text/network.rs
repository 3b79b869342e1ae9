//! Networks as text, and the parts that none can join.

use inroad::{Cell, Connection, Moves, Network, check};
use rustc_hash::FxHashSet;

use super::canvas::Canvas;
use super::mark::Mark;
use super::page::Page;
use super::words;
use crate::answer::Report;

pub fn connection(page: &mut Page, connection: &Connection) {
    let report = page.report;
    let measures = |network: &Network| words::measures(network.effort(), network.time());
    let cost = |cost| format!("{} {}", report.measure(), words::amount(cost));
    page.verdict(connection.network.as_ref().map(measures).or(connection.cost.map(cost)));
    page.doubt(connection.stopped, connection.bound, connection.cost);
    if !connection.parts.is_empty() {
        parts(page, &connection.parts);
    }
    if let Some(network) = connection.network.as_ref().filter(|_| !report.brief) {
        show(page, network);
    }
}

fn parts(page: &mut Page, parts: &[Vec<Cell>]) {
    /// As many as there are digits to mark them with.
    const MOST_PARTS: usize = 9;
    let count = parts.len();
    page.sentence(&format!("The places fall into {count} parts that are cut off from each other."));
    for (number, part) in (1..).zip(parts.iter().take(MOST_PARTS)) {
        page.sentence(&format!("Part {number}: {}.", words::cells(page.report.world, part)));
    }
    if count > MOST_PARTS {
        page.sentence(&format!(
            "Not listed: {}.",
            words::count((count - MOST_PARTS) as u64, "part")
        ));
    }
    if page.report.brief {
        return;
    }
    let mut canvas = Canvas::new(page.report, parts.iter().flatten().copied());
    if let Some(canvas) = &mut canvas {
        for (index, part) in parts.iter().enumerate() {
            canvas.mark(part.iter().copied(), Mark::Part(index));
        }
    }
    page.map(canvas);
}

fn show(page: &mut Page, network: &Network) {
    let report = page.report;
    let rules = report.world.rules();
    let uses = || network.uses().iter().map(|&(_, used)| used);
    let join = report.world.cells_of(&report.query.join).unwrap_or_default();
    let mut canvas = Canvas::new(report, network.cells().iter().chain(&join).copied());
    canvas.iter_mut().for_each(|canvas| trace(canvas, report, network, &join));
    page.sentence(&match network.edges().len() {
        0 => format!("It uses {}.", words::tally(rules, uses())),
        steps => format!("It has {}.", words::count(steps as u64, "step")),
    });
    let is_shown = canvas.is_some();
    page.map(canvas);
    if is_shown && !network.uses().is_empty() {
        let row = |&(from, used): &(Cell, _)| {
            [report.world.label(from), words::tool_use(report.world, used)]
        };
        page.table(["from", "change"], network.uses().iter().map(row), network.uses().len());
    }
}

fn trace(canvas: &mut Canvas, report: &Report, network: &Network, join: &[Cell]) {
    let world = report.world;
    let cells: FxHashSet<Cell> = network.cells().iter().chain(join).copied().collect();
    let has = |cell: Cell, dx, dy| cells.contains(&Cell::new(cell.x + dx, cell.y + dy));
    let has_diagonals = world.rules().moves() != Moves::Four;
    network.edges().iter().for_each(|&(from, to)| canvas.link(from, to));
    for &cell in cells.iter().filter(|_| network.edges().is_empty()) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let is_side = dx == 0 || dy == 0;
            let next = Cell::new(cell.x + dx, cell.y + dy);
            let is_needed = match report.hexagons() {
                Some(hexagons) => hexagons.touch(cell, next),
                None => is_side || has_diagonals && !has(cell, dx, 0) && !has(cell, 0, dy),
            };
            if is_needed && has(cell, dx, dy) {
                canvas.link(cell, next);
            }
        }
    }
    canvas.mark(cells.iter().copied(), Mark::Way);
    if let Ok(replay) = check::network(world, report.query, network) {
        canvas.mark_changed(replay.changes().iter().map(|change| change.cell));
    }
    let on_map = join.iter().copied().filter(|&cell| world.terrain(cell).is_some());
    canvas.mark(on_map, Mark::Join);
}
