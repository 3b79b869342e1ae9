//! The query key `leave_blocked`, which turns into an ordinary question about another world.

use super::{Cell, Direction, Error, Key, Link, Place, Query, Question, Terrain, ValueMut, World};

impl World {
    /// Calls `ask` with this world and query, or if a plan may begin on a blocked cell, with a copy
    /// in which each such cell is terrain that can be left but not entered.
    #[inline]
    pub(crate) fn with_starts_freed<T, E: From<Error>>(
        &self,
        question: Question,
        query: &Query,
        ask: impl FnOnce(&Self, &Query) -> Result<T, E>,
    ) -> Result<T, E> {
        let freed = if query.leave_blocked { self.free_starts(question, query)? } else { None };
        let (world, query) =
            freed.as_deref().map_or((self, query), |(world, query)| (world, query));
        ask(world, query)
    }

    #[cold]
    fn free_starts(
        &self,
        question: Question,
        query: &Query,
    ) -> Result<Option<Box<(Self, Query)>>, Error> {
        let ring = query.has_ring(question);
        let cells = self.blocked_starts(question, query, ring)?;
        if cells.is_empty() {
            return Ok(None);
        }
        let (mut world, mut name) = (self.clone(), "blocked start".to_owned());
        while self.rules().terrain_id(&name).is_some() {
            name.push('\'');
        }
        let mut rules = self.rules().to_builder().terrain(Terrain::new(&name).entries([]));
        // A blocked cell is the end of no link, and must not become one.
        for link in self.rules().links() {
            let (from, to) = self.link_ends(link)?;
            let (from, to) = (from.into_iter().collect(), to.into_iter().collect());
            rules = rules.link(Link { from, to, ..link.clone() });
        }
        world.set_rules(rules.build()?)?;
        cells.iter().try_for_each(|&cell| world.set_terrain(cell, &name))?;

        // The cells have lost their symbols and terrains, but must stay in the places that had them.
        let mut freed = query.clone().leave_blocked(false);
        for key in Key::ALL.iter().filter(|key| question.reads(key.name, query)) {
            for place in places_in((key.get_mut)(&mut freed)) {
                let all = self.resolve(place, ring, key.name)?;
                if all.iter().any(|cell| cells.binary_search(cell).is_ok()) {
                    *place = self.spelt_out(place);
                }
            }
        }
        Ok(Some(Box::new((world, freed))))
    }

    /// A valid place with cells in place of its symbols and names, in the same order.
    pub(crate) fn spelt_out(&self, place: &Place) -> Place {
        match place {
            _ if self.is_anywhere(place) => place.clone(),
            Place::Any(places) => places.iter().map(|place| self.spelt_out(place)).collect(),
            Place::Symbol(_) | Place::Named(_) | Place::OnFloor(..) => {
                self.cells_of(place).into_iter().flatten().collect()
            }
            Place::Cell(_) | Place::Outside => place.clone(),
        }
    }

    /// In reading order.
    fn blocked_starts(
        &self,
        question: Question,
        query: &Query,
        ring: bool,
    ) -> Result<Vec<Cell>, Error> {
        let mut cells = if question == Question::Field && query.direction == Direction::To {
            // Every cell is a start here, but one that a tool changes must stay so for the others.
            let (refs, ids) = (self.rules().terrain_refs(), self.terrain_ids().iter().enumerate());
            let lasting = ids.filter(|&(_, &id)| refs[usize::from(id)].tools == 0);
            lasting
                .map(|(index, _)| self.cell_at(index))
                .filter(|&cell| self.time(cell).is_none())
                .collect()
        } else if question.reads("start", query) {
            self.resolve(&query.start, ring, "start")?
        } else {
            self.resolve(&query.source.places.iter().cloned().collect(), ring, "source")?
        };
        cells.retain(|&cell| self.terrain(cell).is_some_and(|terrain| terrain.blocked));
        Ok(cells)
    }
}

fn places_in(value: ValueMut<'_>) -> &mut [Place] {
    match value {
        ValueMut::Place(place) => std::slice::from_mut(place),
        ValueMut::OptionalPlace(place) => place.as_mut_slice(),
        ValueMut::Stops(stops) => stops,
        ValueMut::Sources(sources) => &mut sources.places,
        _ => &mut [],
    }
}
