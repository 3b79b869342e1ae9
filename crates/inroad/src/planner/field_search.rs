//! A field that is kept: it is worked out a slice at a time, and follows edits.

use super::Planner;
use super::field::{Call, Live};
use crate::model::{Cell, Direction, Error, Field, Measure, Query, Status, Stop, World};

/// A field that is worked out over several frames by [`Planner::advance_field`], and brought up to
/// date after edits by that or by [`Planner::repair_field`].
///
/// It owns all that it needs, so any number may be kept, and any planner may advance one. Beside its
/// field it takes 8 bytes a cell, or 16 with a flow or an allocation.
#[derive(Debug)]
pub struct FieldSearch {
    query: Query,
    field: Field,
    is_done: bool,
    changed: Option<Vec<Cell>>,
    /// The state of the world that it has last heard of.
    revision: Option<Revision>,
    live: Option<Box<Live>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Revision {
    map: u64,
    places: u64,
}

impl FieldSearch {
    /// A search that has not begun. The query is checked by the first slice.
    pub fn new(query: Query) -> Self {
        let field = Field::unknown((0, 0), Measure::Time, Stop::Work);
        Self { query, field, is_done: false, changed: None, revision: None, live: None }
    }

    /// What it asks.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// What the latest call gave. Before the first, it has no cells at all.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Whether the latest call gave the final answer for the world as it was then.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// The cells whose value, next step or source the latest call has changed, in no order. It is
    /// `None` if that call made a new field.
    pub fn changed(&self) -> Option<&[Cell]> {
        self.changed.as_deref()
    }
}

impl Planner {
    /// Works on a field for about so many steps, of some 10 ns each. Once the search
    /// [is done](FieldSearch::is_done), the field is that of [`field`](Self::field), however the
    /// work was sliced. Until then it is [`Unknown`](Status::Unknown) and stopped by
    /// [`Stop::Work`], and has the cells that are settled, the nearest first, with their final
    /// values and next steps.
    ///
    /// The world may be edited at any time, and the next call begins to
    /// [repair](Self::repair_field) the field. Until that is done, the cells that it has not
    /// settled anew keep what they had.
    ///
    /// ```
    /// use inroad::{FieldSearch, Planner, Query, Rules, World};
    ///
    /// let world = World::from_text(&format!("S{}", ".".repeat(500)), Rules::default())?;
    /// let (mut planner, mut search) = (Planner::new(), FieldSearch::new(Query::new()));
    /// let field = planner.advance_field(&world, &mut search, 100)?;
    /// assert_eq!((field.get((9, 0)), field.get((99, 0))), (Some(9.into()), None));
    ///
    /// while !search.is_done() {
    ///     planner.advance_field(&world, &mut search, 100)?;
    /// }
    /// assert_eq!(search.field(), &planner.field(&world, &Query::new())?);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// A field that cannot be repaired cannot pause either, and its first slice does all the work.
    /// The planner's [limits](crate::Limits) apply to each slice, and one that is met ends the search.
    ///
    /// # Errors
    ///
    /// As for [`field`](Self::field).
    pub fn advance_field<'s>(
        &mut self,
        world: &World,
        search: &'s mut FieldSearch,
        steps: u64,
    ) -> Result<&'s Field, Error> {
        let FieldSearch { query, field, is_done, changed, revision, live } = search;
        // An error or a limit leaves both empty, so that the next call begins anew.
        let (heard_of, kept) = (revision.take(), live.take());
        (*is_done, *changed) = (false, Some(Vec::new()));
        let seen = world.seen_by(query.unit.as_deref())?;
        let now = Revision::of(seen);
        if heard_of == Some(now) && field.status == Status::Optimal {
            self.stages.clear();
            *live = kept;
        } else if query.direction == Direction::Through {
            (*field, *changed) = (self.field(world, query)?, None);
        } else {
            let mut call = Call { dispatcher: &mut self.field_dispatcher(), steps, field, changed };
            let kept = kept.zip(heard_of.and_then(|revision| revision.edits(seen)));
            *live = call.run(world, query, kept)?;
        }
        *is_done = live.as_ref().is_none_or(|live| live.is_done());
        *revision = Some(now);
        Ok(field)
    }

    /// Brings a kept field up to date with the world's edits, or finishes it. The result is that of
    /// [`field`](Self::field).
    ///
    /// It takes time in the cells whose values or next steps change. It makes a new field where
    /// those are many, after more edits than the world remembers, and for a corridor, schedules,
    /// items, wide tools, limits on tools, tools that make fragile terrain, several tools under mean
    /// step times, a budget of the other measure, or a budget with starting values.
    ///
    /// ```
    /// use inroad::{Direction, FieldSearch, Planner, Query, Rules, World};
    ///
    /// let mut world = World::from_text("..G\n...", Rules::default())?;
    /// let mut planner = Planner::new();
    /// let mut search = FieldSearch::new(Query::new().direction(Direction::To).flow(true));
    /// assert_eq!(planner.repair_field(&world, &mut search)?.get((0, 0)), Some(2.into()));
    ///
    /// world.set_terrain((1, 0), "wall")?;
    /// let field = planner.repair_field(&world, &mut search)?;
    /// assert_eq!((field.get((0, 0)), field.next_step((0, 0))), (Some(4.into()), Some((0, 1).into())));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`field`](Self::field).
    pub fn repair_field<'s>(
        &mut self,
        world: &World,
        search: &'s mut FieldSearch,
    ) -> Result<&'s Field, Error> {
        self.advance_field(world, search, u64::MAX)
    }
}

impl Revision {
    fn of(world: &World) -> Self {
        Self { map: world.revision(), places: world.place_revision() }
    }

    /// The cells that have been edited since, if they are all known.
    fn edits(self, world: &World) -> Option<Vec<Cell>> {
        Some(world.edits_since(self.map)?.chain(world.place_edits_since(self.places)?).collect())
    }
}
