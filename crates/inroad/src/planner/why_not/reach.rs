//! How far plans get: which cells they can stand on, and which stops they can make.

use super::Inquiry;
use crate::search::Board;
use crate::store::with_capacity;
use crate::{Cell, Direction, Error, Objective, Place, Query, Question, Status, Terrain, World};

/// The cells that some plan stands on, and whether those are all.
pub(super) fn reached(
    inquiry: &mut Inquiry,
    world: &World,
    query: &Query,
) -> Result<(Vec<Cell>, bool), Error> {
    let from_start = query.clone().direction(Direction::From).flow(false).minimize(easiest(query));
    let ring = query.has_ring(Question::Route);
    // A field never has values for the ring, and lacks it altogether unless it starts there.
    let Some(framed) = ring.then(|| framed(world)).flatten() else {
        let (cells, complete) = with_values(inquiry, world, &from_start)?;
        return Ok((cells, complete && !ring));
    };
    let starts = world.resolve(&query.start, ring, "start")?;
    let starts: Place = starts.into_iter().map(|cell| cell.offset(1, 1)).collect();
    let (mut cells, complete) = with_values(inquiry, &framed, &from_start.start(starts))?;
    cells.iter_mut().for_each(|cell| *cell = cell.offset(-1, -1));
    Ok((cells, complete))
}

fn with_values(
    inquiry: &mut Inquiry,
    world: &World,
    query: &Query,
) -> Result<(Vec<Cell>, bool), Error> {
    let mut field = inquiry.field(world, query)?;
    let complete = field.status == Status::Optimal;
    if !complete && !inquiry.is_over() {
        field = inquiry.field(world, &query.clone().max_effort(0))?;
    }
    let Ok(mut cells) = inquiry.meter().with_capacity(field.values().flatten().count()) else {
        return Ok((Vec::new(), false));
    };
    let valued = field.values().enumerate().filter(|(_, value)| value.is_some());
    cells.extend(valued.map(|(index, _)| world.cell_at(index)));
    Ok((cells, complete))
}

/// A copy of the world with the ring as part of its map, unless that passes a limit.
fn framed(world: &World) -> Option<World> {
    let rules = world.rules();
    let name = (0..)
        .map(|number| format!("ring {number}"))
        .find(|name| rules.terrain_id(name).is_none())?;
    let ring = u8::try_from(rules.terrains().len()).ok()?;
    let rules = rules.to_builder().terrain(Terrain::new(name)).build().ok()?;

    let board = Board::new(world, true, 0);
    let mut ids = with_capacity(board.area()).ok()?;
    ids.extend(
        board.cells().map(|cell| world.index(cell).map_or(ring, |at| world.terrain_ids()[at])),
    );
    let mut framed =
        World::from_terrain_ids(board.stride(), world.height() + 2, ids, rules).ok()?;
    if world.has_cell_times() {
        for (cell, time) in board.cells().filter_map(|cell| Some((cell, world.time(cell)?))) {
            framed.set_time(cell.offset(1, 1), time).ok()?;
        }
    }
    Some(framed)
}

/// The first stop that no plan makes. A stop that a limit leaves undecided counts as made.
pub(super) fn missed_stop(
    inquiry: &mut Inquiry,
    world: &World,
    query: &Query,
) -> Result<Option<usize>, Error> {
    let (mut made, mut missed) = (0, query.via.len());
    while made < missed && !inquiry.is_over() {
        let stop = made.midpoint(missed);
        if inquiry.any_route(world, &as_far_as(query, stop))?.status == Status::Unreachable {
            missed = stop;
        } else {
            made = stop + 1;
        }
    }
    Ok((missed < query.via.len()).then_some(missed))
}

/// The query for plans that end once they have made a stop.
fn as_far_as(query: &Query, stop: usize) -> Query {
    let mut part = query.clone().goal(query.via[stop].clone()).within(0.0);
    part.via.truncate(stop);
    if query.has_ring(Question::Route) && !part.has_ring(Question::Route) {
        // The ring must stay named, and every cell is within this distance of it.
        part = part.via(query.via[stop].clone()).goal(Place::Outside).within(f64::from(u32::MAX));
    }
    part.minimize(easiest(query))
}

/// The objective under which it is quickest to tell whether there is a plan at all.
pub(super) fn easiest(query: &Query) -> Objective {
    if query.max_time.is_some() { Objective::Time } else { Objective::Effort }
}
