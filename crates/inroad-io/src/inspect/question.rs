//! A query to try.

use std::collections::HashSet;

use inroad::interface::Form;
use inroad::{Cell, Limits, Measure, Place, Planner, Query, World};

use crate::Dialect;

/// The lines of a query from `S` to `G`, unless the map has both and so needs none. The widest
/// opening stands in for a start that is missing or leads nowhere, and the farthest cell for a goal.
pub(super) fn query(world: &World) -> Vec<String> {
    let has = |symbol| world.cells_of(&Place::Symbol(symbol)).is_ok();
    if has('S') && has('G') {
        return Vec::new();
    }
    let starts = [has('S').then_some(Place::Symbol('S')), widest_opening(world).map(Place::Cell)];
    let lines = starts.into_iter().flatten().find_map(|start| {
        let goal = if has('G') { Place::Symbol('G') } else { farthest(world, &start)?.into() };
        Some(vec![
            Dialect::File.setting("query.start", &start.write()),
            Dialect::File.setting("query.goal", &goal.write()),
        ])
    });
    lines.unwrap_or_default()
}

fn farthest(world: &World, start: &Place) -> Option<Cell> {
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(1 << 24).memory(1 << 28));
    let field =
        planner.field(world, &Query::new().start(start.clone()).minimize(Measure::Time)).ok()?;
    let starts: HashSet<_> = world.cells_of(start).ok()?.into_iter().collect();
    let cells = (0..world.height() as i32)
        .flat_map(|y| (0..world.width() as i32).map(move |x| Cell::new(x, y)));
    let times = cells.zip(field.values()).filter_map(|(cell, time)| Some((cell, time?.as_f64())));
    let others = times.filter(|(cell, time)| *time > 0.0 || !starts.contains(cell));
    others.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}

/// The first cell of the longest row of plain cells.
fn widest_opening(world: &World) -> Option<Cell> {
    let is_plain = |&id: &u8| world.rules().terrains()[usize::from(id)].is_plain();
    let mut best = (0, None);
    for (y, row) in (0..).zip(world.terrain_ids().chunks(world.width())) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| is_plain(a) == is_plain(b)) {
            if is_plain(&run[0]) && run.len() > best.0 {
                best = (run.len(), Some(Cell::new(x, y)));
            }
            x += run.len() as i32;
        }
    }
    best.1
}
