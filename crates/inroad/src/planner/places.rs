//! Counts the cells of a query's places against its memory limit, before any of them is listed.
//!
//! A place such as `floor` may have most of the map, and its list is then larger than any table of
//! the search.

use super::dispatch::Dispatcher;
use crate::model::{Cell, Place, Query, Question, Stop, World};

/// A cell stands in its place's list, and in the task's.
const BYTES_PER_CELL: usize = 2 * size_of::<Cell>();
/// The end of a link also stands in the index of departures and in that of arrivals.
const BYTES_PER_END: usize = size_of::<Cell>() + 2 * size_of::<(Cell, u32)>();
/// Lists of fewer bytes are made under any limit, since making them is what finds their faults.
const SMALL: usize = 1 << 20;

impl Dispatcher<'_> {
    #[inline]
    pub fn charge_places(
        &mut self,
        world: &World,
        query: &Query,
        question: Question,
    ) -> Result<(), Stop> {
        let meter = &mut self.context.meter;
        if !meter.has_memory_limit() {
            return Ok(());
        }
        let bytes = bytes_of_places(world, query, question);
        if bytes < SMALL { Ok(()) } else { meter.charge(bytes) }
    }
}

#[cold]
fn bytes_of_places(world: &World, query: &Query, question: Question) -> usize {
    let bytes = |place: &Place, each: usize| world.most_cells_of(place).saturating_mul(each);
    // Visits have a limit of their own. Sites that are anywhere are not listed, and nor is a terrain
    // that is avoided or has a penalty.
    let is_listed = |&(key, place): &(&str, &Place)| {
        let is_anywhere = key == "sites" && world.is_anywhere(place);
        let is_exempt = matches!(key, "visit" | "avoid" | "penalty") || is_anywhere;
        question.reads(key, query) && !is_exempt
    };
    let places = query.places().into_iter().filter(is_listed).map(|(_, place)| place);
    let ends = world.rules().links().iter().flat_map(|link| [&link.from, &link.to]);
    (places.map(|place| bytes(place, BYTES_PER_CELL)))
        .chain(ends.map(|place| bytes(place, BYTES_PER_END)))
        .fold(0, usize::saturating_add)
}
