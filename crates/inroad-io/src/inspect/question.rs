//! The query of the starter rules.

use std::collections::HashSet;

use inroad::{Cell, Limits, Measure, Place, Planner, Query, Terrain, World};

use crate::map::level::names::words;

/// Words that name a start and a goal, the likeliest first.
const STARTS: &[&str] = &["player", "hero", "start", "entrance", "spawn"];
const GOALS: &[&str] = &["goal", "exit", "finish"];

/// From the map's own start to its own goal. Where it has none, or the start leads nowhere, the
/// widest opening and the farthest cell stand in.
pub(super) fn query(world: &World) -> Query {
    let is_plain = |&cell: &Cell| world.terrain(cell).is_some_and(Terrain::is_plain);
    let is_usable =
        |place: &Place| world.cells_of(place).is_ok_and(|cells| cells.iter().any(is_plain));
    let own = [Place::Symbol('S')].into_iter().chain(named(world, STARTS)).find(is_usable);
    let mut starts = own.into_iter().chain(widest_opening(world).map(Place::Cell));
    let asked =
        starts.clone().find_map(|start| Some(Query::new().goal(goal(world, &start)?).start(start)));
    // On a map where no step can be taken, all that is left is to stay.
    asked
        .or_else(|| starts.next().map(|it| Query::new().start(it.clone()).goal(it)))
        .unwrap_or_default()
}

fn named(world: &World, hints: &'static [&str]) -> impl Iterator<Item = Place> {
    hints.iter().flat_map(|hint| {
        let names = world.places().map(|(name, _)| name);
        names.filter(move |name| words(name).iter().any(|word| word == hint)).map(Place::from)
    })
}

/// `G`, or else a named goal or the farthest cell that can be reached from `start`.
fn goal(world: &World, start: &Place) -> Option<Place> {
    if world.cells_of(&Place::Symbol('G')).is_ok() {
        return Some(Place::Symbol('G'));
    }
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(1 << 24).memory(1 << 28));
    let field =
        planner.field(world, &Query::new().start(start.clone()).minimize(Measure::Time)).ok()?;
    let starts: HashSet<_> = world.cells_of(start).ok()?.into_iter().collect();
    let is_apart = |place: &Place| {
        let cells = world.cells_of(place).unwrap_or_default();
        cells.iter().any(|&it| field.get(it).is_some())
            && !cells.iter().any(|it| starts.contains(it))
    };
    named(world, GOALS).find(is_apart).or_else(|| {
        let cells = (0..world.height() as i32)
            .flat_map(|y| (0..world.width() as i32).map(move |x| Cell::new(x, y)));
        let times =
            cells.zip(field.values()).filter_map(|(cell, time)| Some((cell, time?.as_f64())));
        let others = times.filter(|(cell, time)| *time > 0.0 || !starts.contains(cell));
        others.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| Place::Cell(cell))
    })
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
