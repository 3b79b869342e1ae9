//! Where a question begins: a view of the world, and what is left to ask of it.
//!
//! The keys `unit`, `avoid`, `penalty`, `leave_blocked` and `after` end here, so no engine needs to know of them.

use std::borrow::Cow;

use crate::check::{self, Situation};
use crate::graph::{Changes, Ground, Neighbourhood, View};
use crate::model::{
    Cell, CutCorners, Direction, Error, Moves, Penalty, PenaltyTable, Place, Query, Question,
    Region, Setting, WhyNot, World,
};
use crate::task::Task;

pub(super) struct Outset<'a> {
    pub view: View<'a>,
    /// It has no plan to carry on from. Its `max_time` is still that of the whole game, since the
    /// tolerance for times is a share of the whole.
    pub query: Cow<'a, Query>,
    question: Question,
    situation: Option<Box<Situation>>,
}

impl<'a> Outset<'a> {
    #[inline]
    pub fn new(world: &'a World, query: &'a Query, question: Question) -> Result<Self, Error> {
        let mut view = View::of(world.seen_by(query.unit.as_deref())?);
        view.shared_world = world;
        let outset = Self { view, query: Cow::Borrowed(query), question, situation: None };
        let Query { avoid, penalty, leave_blocked, after, .. } = query;
        if avoid.is_some() || !penalty.is_empty() || *leave_blocked || after.is_some() {
            outset.adjusted(world, query)
        } else {
            Ok(outset)
        }
    }

    /// `shared` is the world that every unit shares.
    #[inline(never)]
    fn adjusted(mut self, shared: &World, query: &Query) -> Result<Self, Error> {
        let (world, question) = (self.view.world, self.question);
        let ring = query.has_ring(question);
        let mut changes = changes_at_start(world, query, question, ring)?;
        if !query.penalty.is_empty()
            && question.reads("penalty", query)
            && let Some(penalties) =
                PenaltyTable::new(world, &penalties_by_position(world, query)?, ring)?
        {
            self.view = self.view.with_penalties(penalties);
        }
        if query.after.is_some() && question.reads("after", query) {
            query.validate(question, world)?;
            let now = check::situation(shared, &query.as_read_by(question))?;
            changes.cells.extend(cells_after(world, &now));
            self.view = self.view.after(now.cell, now.time, &now.uses);
            (self.view.is_sliding, self.view.blocks) = (now.is_sliding, Some(now.blocks.clone()));
            self.query = Cow::Owned(query_after(query, question, &now));
            self.situation = Some(now.into());
        }
        if changes.all_left || changes.avoided.is_some() || !changes.cells.is_empty() {
            self.view = self.view.with_cells(changes);
        }
        Ok(self)
    }

    #[inline]
    pub fn task(&self) -> Result<Task<'_>, Error> {
        Task::new(&self.view, &self.query, self.question)
    }

    /// Whether the plan so far has finished the level at some moment.
    pub fn has_finished(&self) -> bool {
        self.situation.as_ref().is_some_and(|situation| situation.has_finished)
    }

    /// Makes reasons that were found from here speak of the whole game, as `query` does.
    pub fn restore(&self, query: &Query, why: &mut WhyNot) {
        let Some(situation) = &self.situation else { return };
        why.missed_stop = why.missed_stop.map(|stop| stop + situation.waypoints_made);
        let held = |query: &Query, item| u64::from(query.holding.get(item).copied().unwrap_or(0));
        for (setting, value) in why.remedies.iter_mut().flat_map(|remedy| &mut remedy.changes) {
            let whole = value.as_whole().unwrap_or_default();
            *value = match setting {
                Setting::Limit(tool) => {
                    let made =
                        self.view.world.rules().tool_id(tool).map_or(0, |id| situation.uses[id]);
                    (whole + u64::from(made)).into()
                }
                Setting::Holding(item) => {
                    (whole + held(query, item) - held(&self.query, item)).into()
                }
                Setting::MaxEffort => whole.saturating_add(situation.effort).into(),
                Setting::MaxTime => *value,
            };
        }
    }
}

/// A body pays each penalty once, wherever it covers any cell of the place.
fn penalties_by_position<'q>(world: &World, query: &'q Query) -> Result<Cow<'q, [Penalty]>, Error> {
    if !world.rules().parts().body.is_large() {
        return Ok(Cow::Borrowed(&query.penalty));
    }
    let by_position = |Penalty { at, time }: &Penalty| {
        let positions = world.positions_over(world.resolve_any(at, false, "penalty")?);
        Ok(Penalty::new(Place::from_iter(positions), *time))
    };
    query.penalty.iter().map(by_position).collect()
}

/// What `avoid` and `leave_blocked` make of the map before any action.
fn changes_at_start<'w>(
    world: &'w World,
    query: &Query,
    question: Question,
    ring: bool,
) -> Result<Changes<'w>, Error> {
    let mut changes = Changes::default();
    if let Some(place) = query.avoid.as_ref().filter(|_| question.reads("avoid", query)) {
        changes.avoided = Region::of(world, place, ring, "avoid")?;
    }
    let leaves = query.leave_blocked && question.reads("leave_blocked", query);
    if question == Question::Field && query.direction == Direction::To {
        // Every cell is a start, but one that a tool changes must stay so for the plans from others.
        return Ok(Changes { all_left: leaves, ..changes });
    } else if !leaves && changes.avoided.is_none() {
        return Ok(changes);
    }
    let mut starts = if question.reads("start", query) {
        world.resolve(&query.start, ring, "start")?
    } else {
        let sources = query.source.iter().map(|(place, _)| place.clone());
        world.resolve(&sources.collect(), ring, "source")?
    };
    let is_left =
        |&&cell: &&Cell| leaves && world.terrain(cell).is_some_and(|terrain| terrain.blocked);
    let blocked = starts.iter().filter(is_left);
    changes
        .cells
        .extend(blocked.map(|&cell| (cell, Ground::BlockedStart(terrain_id(world, cell)))));
    if world.rules().parts().body.is_large() {
        starts =
            starts.iter().flat_map(|&start| world.rules().parts().body.covered(start)).collect();
        starts.retain(|&cell| world.index(cell).is_some());
        starts.sort_unstable();
    }
    starts.retain(|&start| changes.avoided.as_ref().is_some_and(|region| region.contains(start)));
    Ok(Changes { starts, ..changes })
}

/// The cells that a plan has emptied or cleared.
fn cells_after(world: &World, now: &Situation) -> impl Iterator<Item = (Cell, Ground)> {
    let emptied = now.emptied.iter().map(|&cell| (cell, Ground::Emptied(terrain_id(world, cell))));
    let cleared = now.changes.iter().map(|change| {
        let (into, was) = (change.terrain, terrain_id(world, change.cell));
        let is_apart = world.has_cell_times() || past_matters(world, into, was);
        (change.cell, if is_apart { Ground::Cleared { into, was } } else { Ground::Terrain(into) })
    });
    emptied.chain(cleared)
}

/// Whether a cleared cell differs from one that was `into` from the start: it never counted as
/// plain beside a diagonal or under a knight's move, and carries the blast of just those tools that worked on what it `was`.
fn past_matters(world: &World, into: u8, was: u8) -> bool {
    let rules = world.rules();
    let is_plain = rules.terrains()[usize::from(into)].is_plain();
    let reads_corners = Neighbourhood::of(rules.moves()).has_diagonals()
        && rules.cut_corners() != CutCorners::Always
        || rules.moves() == Moves::Sixteen;
    let worked_on = |tool: usize| rules.terrain_refs()[usize::from(was)].tools >> tool & 1 == 1;
    let mut wide = world.tools_in_play().filter(|(_, tool)| tool.is_wide());
    reads_corners && is_plain || wide.any(|(id, _)| worked_on(id) != is_plain)
}

fn terrain_id(world: &World, cell: Cell) -> u8 {
    world.terrain_ids()[world.index(cell).expect("the ring is plain")]
}

fn query_after(query: &Query, question: Question, now: &Situation) -> Query {
    // The ring is there as long as some place names it.
    let ring = query.has_ring(question).then_some(Place::Outside);
    let count =
        |(item, count): &(String, u64)| (item.clone(), (*count).try_into().unwrap_or(u32::MAX));
    Query {
        start: std::iter::once(now.cell.into()).chain(ring).collect(),
        via: query.via[now.waypoints_made..].to_vec(),
        visit: (!now.unvisited.is_empty()).then(|| now.unvisited.iter().copied().collect()),
        max_effort: query.max_effort.map(|most| most.saturating_sub(now.effort)),
        holding: now.items.iter().map(count).collect(),
        facing: now.facing,
        after: None,
        ..query.clone()
    }
}
