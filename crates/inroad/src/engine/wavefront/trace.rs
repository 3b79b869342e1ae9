//! From a cell that a wave reached back to its source.

use super::record::Record;
use super::source::{Footprint, TileSource};
use crate::graph::Window;
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Segment};

/// The way to `end`, which has this level. Where there is a choice, it heads for `source`.
pub(super) fn trace(
    meter: &mut Meter,
    record: &Record,
    map: &TileSource,
    (end, mut level): (Cell, u32),
    source: Cell,
) -> Result<Outline, Stop> {
    let mut outline = Outline { start: end, segments: Vec::new() };
    let mut window = Window::default();
    loop {
        meter.reserve(&mut outline.segments, 1)?;
        if let Some((heading, steps)) = last_run(record, outline.start) {
            outline.push(Segment::Walk(heading, steps));
            outline.start = outline.start.run(heading.reversed(), steps);
        } else if level > 0 {
            level -= 1;
            let (from, segment) =
                last_use(record, map, &mut window, (outline.start, level), source);
            outline.push(segment);
            outline.start = from;
        } else {
            outline.segments.reverse();
            return Ok(outline);
        }
    }
}

/// The straight walk within its tile that reached an open cell; none for a wall or a source.
#[inline]
fn last_run(record: &Record, cell: Cell) -> Option<(Heading, u32)> {
    let (tile, column, row) = record.layout.locate(cell);
    let [east, south, west, north] = &record.steps.tiles()[tile];
    let holds = |bits: &&u16| **bits >> row & 1 == 1;
    Some(if holds(&&south[column]) {
        (Heading::South, (south[column] << (15 - row)).leading_ones())
    } else if holds(&&north[column]) {
        (Heading::North, (north[column] >> row).trailing_ones())
    } else if holds(&&east[column]) {
        (Heading::East, east[..=column].iter().rev().take_while(holds).count() as u32)
    } else if holds(&&west[column]) {
        (Heading::West, west[column..].iter().take_while(holds).count() as u32)
    } else {
        return None;
    })
}

/// A cell of the given level from which one use reaches the wall `to`, and that use.
fn last_use(
    record: &Record,
    map: &TileSource,
    window: &mut Window,
    (to, level): (Cell, u32),
    source: Cell,
) -> (Cell, Segment) {
    let grid = map.grid;
    let apart = |a: Cell, b: Cell| u64::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y));
    let mut best = None;
    let mut least = (u64::MAX, 0);
    for tool in grid.terrain(to).tools() {
        // A region is the same from each of its cells, so the aims are those that `to` reaches.
        let reach = (map.footprint == Footprint::Any).then(|| {
            window.load(grid, tool, to);
            window.reach()
        });
        let (width, height) = (grid.tools[tool].width, grid.tools[tool].height);
        for aim in
            (1 - height..height).flat_map(|dy| (1 - width..width).map(move |dx| to.offset(dx, dy)))
        {
            if !grid.terrain(aim).changed_by(tool)
                || reach.as_ref().is_some_and(|reach| !window.has(reach, aim))
            {
                continue;
            }
            for heading in Heading::SIDES {
                let from = aim.step(heading.reversed());
                let detour = (apart(source, from) + apart(aim, to), apart(source, from));
                if detour < least && record.has_level(from, level) {
                    (least, best) =
                        (detour, Some((from, Segment::Cross { tool: tool as u8, heading, to })));
                }
            }
        }
    }
    best.expect("a wall is reached only by a use from the level before")
}
