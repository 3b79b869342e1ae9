//! What a query's `unit`, `avoid` and `penalty` put in the traveller's way, for text and pictures.

use inroad::{Cell, Direction, Place, Query, Question, World};

/// The world as the query's unit sees it. A query that names no known unit has no answer to show.
pub fn seen<'a>(world: &'a World, query: &Query) -> &'a World {
    world.seen_by(query.unit.as_deref()).unwrap_or(world)
}

/// The cells that the traveller of a world covers when it is on this one.
pub fn covered(world: &World, Cell { x, y, .. }: Cell) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = world.rules().body();
    let row = move |dy| {
        (0..width as i32).map(move |dx| Cell::new(x.saturating_add(dx), y.saturating_add(dy)))
    };
    (0..height as i32).flat_map(row)
}

/// A sentence that names the unit, and the terrain on the map that it treats unlike the rules.
pub fn unit_sentence(world: &World, query: &Query) -> Option<String> {
    const MOST_NAMES: usize = 6;
    let rules = world.rules();
    let unit = rules.units().iter().find(|unit| Some(&unit.name) == query.unit.as_ref())?;
    let clause = |verb: &str, names: Vec<&String>, is_blocked: bool| {
        let differs = |name: &&String| {
            let id = rules.terrain_id(name).filter(|&id| world.has_terrain(id));
            id.is_some_and(|id| rules.terrains()[usize::from(id)].blocked != is_blocked)
        };
        let mut names: Vec<_> = names.into_iter().filter(differs).map(String::as_str).collect();
        if names.len() > MOST_NAMES {
            names.splice(MOST_NAMES.., ["others"]);
        }
        (!names.is_empty()).then(|| format!("{verb} {}", names.join(", ")))
    };
    let barred = clause("cannot enter", unit.blocked.iter().collect(), true);
    let crossed = clause("can cross", unit.times.keys().collect(), false);
    let clauses = Vec::from_iter(barred.into_iter().chain(crossed)).join(" and ");
    let which = if clauses.is_empty() { "" } else { ", which " };
    Some(format!("For the unit {}{which}{clauses}.", unit.name))
}

/// The cells that are avoided, in reading order.
pub fn avoided(world: &World, query: &Query, question: Question) -> Vec<Cell> {
    let avoid = query.avoid.iter().filter(|_| question.reads("avoid", query));
    let mut avoided = cells(world, avoid);
    let has_sources = question.reads("source", query) && query.direction == Direction::From;
    let sources = query.source.iter().map(|(place, _)| place).filter(|_| has_sources);
    let starts = question.reads("start", query).then_some(&query.start).into_iter().chain(sources);
    if !avoided.is_empty() {
        let starts = cells(world, starts).into_iter();
        let mut starts =
            Vec::from_iter(starts.flat_map(|start| covered(seen(world, query), start)));
        starts.sort_unstable();
        avoided.retain(|cell| starts.binary_search(cell).is_err());
    }
    avoided
}

/// The cells that have a penalty and that a plan could end a move on, in reading order.
pub fn penalized(world: &World, query: &Query, question: Question) -> Vec<Cell> {
    let charged = query.penalty.iter().filter(|penalty| penalty.time > 0.0);
    let places = charged.map(|penalty| &penalty.at).filter(|_| question.reads("penalty", query));
    let (mut penalized, avoided) = (cells(world, places), avoided(world, query, question));
    penalized.retain(|cell| avoided.binary_search(cell).is_err());
    penalized
}

/// The cells of some places that are on the map.
fn cells<'p>(world: &World, places: impl Iterator<Item = &'p Place>) -> Vec<Cell> {
    let mut cells = Vec::new();
    for place in places {
        // A list is taken apart, since a cell of the ring in it would fail the whole.
        match place {
            Place::Any(parts) => {
                cells.extend(parts.iter().flat_map(|part| world.cells_of(part)).flatten())
            }
            _ => cells.extend(world.cells_of(place).unwrap_or_default()),
        }
    }
    cells.retain(|&cell| world.terrain(cell).is_some());
    cells.sort_unstable();
    cells.dedup();
    cells
}
