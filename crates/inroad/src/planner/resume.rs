//! Carrying on from a plan, by making a world and a query of the state that it leaves.
//!
//! So no engine needs to know of it. What the rules read from the map as it was at the start is
//! kept: places and the ends of links become lists of cells, and a cleared cell remembers what it
//! was wherever that bears on a corner or on the region of a use.

use std::borrow::Cow;

use crate::check::{self, Situation};
use crate::model::{
    Cell, CutCorners, Error, Moves, Place, Query, Question, RulesBuilder, Setting, Terrain, WhyNot,
    World,
};

/// A world and a query that have no plan to carry on from.
pub(super) struct Resumed<'a> {
    pub world: Cow<'a, World>,
    pub query: Cow<'a, Query>,
    situation: Option<Situation>,
}

impl<'a> Resumed<'a> {
    /// Without [`Query::after`] it costs nothing, and with it a copy of the map.
    #[inline]
    pub fn new(world: &'a World, query: &'a Query, question: Question) -> Result<Self, Error> {
        if query.after.is_none() {
            let (world, query) = (Cow::Borrowed(world), Cow::Borrowed(query));
            return Ok(Self { world, query, situation: None });
        }
        query.validate(question, world)?;
        let situation = check::situation(world, &query.as_read_by(question))?;
        Ok(Self {
            world: Cow::Owned(world_after(world, query, &situation)?),
            query: Cow::Owned(query_after(world, query, question, &situation)),
            situation: Some(situation),
        })
    }

    /// Whether the plan has finished the level at some moment.
    pub fn has_finished(&self) -> bool {
        self.situation.as_ref().is_some_and(|situation| situation.has_finished)
    }

    /// Makes reasons that were found here speak of the whole game, as `query` does.
    pub fn restore(&self, world: &World, query: &Query, why: &mut WhyNot) {
        let Some(situation) = &self.situation else { return };
        why.missed_stop = why.missed_stop.map(|stop| stop + situation.stops_made);
        let held = |query: &Query, item| u64::from(query.holding.get(item).copied().unwrap_or(0));
        for (setting, value) in why.remedies.iter_mut().flat_map(|remedy| &mut remedy.changes) {
            let whole = value.as_whole().unwrap_or_default();
            *value = match setting {
                Setting::Limit(tool) => {
                    let made = world.rules().tool_id(tool).map_or(0, |id| situation.uses[id]);
                    (whole + u64::from(made)).into()
                }
                Setting::Holding(item) => {
                    (whole + held(query, item) - held(&self.query, item)).into()
                }
                Setting::MaxEffort => whole.saturating_add(situation.effort).into(),
                Setting::MaxTime => value.plus(situation.time),
            };
        }
    }
}

fn query_after(world: &World, query: &Query, question: Question, now: &Situation) -> Query {
    // The ring is there as long as some place names it.
    let ring = query.has_ring(question).then_some(Place::Outside);
    let count =
        |(item, count): &(String, u64)| (item.clone(), (*count).try_into().unwrap_or(u32::MAX));
    Query {
        start: std::iter::once(now.cell.into()).chain(ring).collect(),
        goal: world.spelt_out(&query.goal),
        via: query.via[now.stops_made..].iter().map(|stop| world.spelt_out(stop)).collect(),
        visit: (!now.unvisited.is_empty()).then(|| now.unvisited.iter().copied().collect()),
        max_effort: query.max_effort.map(|most| most.saturating_sub(now.effort)),
        max_time: query.max_time.map(|most| most.less(now.time)),
        holding: now.items.iter().map(count).collect(),
        // The schedules have been moved on instead, which cannot overflow.
        depart: 0,
        after: None,
        ..query.clone()
    }
}

fn world_after(world: &World, query: &Query, now: &Situation) -> Result<World, Error> {
    let mut rules = rules_after(world, query.depart, now)?;
    let mut edits: Vec<(Cell, String)> = Vec::new();
    let mut edit = |cell, rules: &mut RulesBuilder, like: &Terrain, (note, was): (String, _)| {
        let name = world.rules().unused_name(&format!("{} ({note})", like.name));
        if rules.terrains.iter().all(|terrain| terrain.name != name) {
            let moved_on = rules.terrains.iter().find(|terrain| terrain.name == like.name);
            let like = moved_on.unwrap_or(like).clone().symbols("");
            rules.terrains.push(Terrain { name: name.clone(), gives: None, was, ..like });
        }
        edits.push((cell, name));
    };
    for &cell in &now.emptied {
        let terrain = world.terrain(cell).expect("the ring gives nothing");
        edit(cell, &mut rules, terrain, ("taken".into(), None));
    }
    let mut plain_edits = Vec::new();
    for change in &now.changes {
        let was = world.terrain(change.cell).expect("the ring never changes");
        let made = &world.rules().terrains()[usize::from(change.terrain)];
        if past_matters(world, was, made) {
            let past = (format!("once {}", was.name), Some(was.name.clone()));
            edit(change.cell, &mut rules, made, past);
        } else {
            plain_edits.push((change.cell, made.name.clone()));
        }
    }
    let mut after = world.clone();
    after.set_rules(rules.build()?)?;
    for (cell, name) in edits.into_iter().chain(plain_edits) {
        after.set_terrain(cell, &name)?;
        if let Some(time) = world.time(cell).filter(|_| world.has_cell_times()) {
            after.set_time(cell, time)?;
        }
    }
    after.standing = Some(now.cell);
    Ok(after)
}

fn rules_after(world: &World, depart: i64, now: &Situation) -> Result<RulesBuilder, Error> {
    let mut rules = world.rules().to_builder();
    let tick = i128::from(depart) + i128::from(now.time.as_whole().unwrap_or_default());
    for schedule in rules.terrains.iter_mut().filter_map(|terrain| terrain.schedule.as_mut()) {
        let phase = (i128::from(schedule.phase) - tick).rem_euclid(schedule.period.into());
        schedule.phase = phase as i64;
    }
    for (tool, &made) in rules.tools.iter_mut().zip(&now.uses) {
        tool.limit = tool.limit.map(|limit| limit - made);
    }
    for link in &mut rules.links {
        let (from, to) = world.link_ends(link)?;
        (link.from, link.to) = (from.into_iter().collect(), to.into_iter().collect());
    }
    Ok(rules)
}

/// Whether a cleared cell differs from one that was `made` so from the start: it never counted as
/// plain beside a diagonal, and carries the region of just those tools that worked on it.
fn past_matters(world: &World, was: &Terrain, made: &Terrain) -> bool {
    let rules = world.rules();
    let reads_corners = rules.moves() != Moves::Four && rules.cut_corners() != CutCorners::Always;
    let mut wide = world.tools_in_play().filter(|(_, tool)| tool.is_wide());
    reads_corners && made.is_plain()
        || wide.any(|(_, tool)| tool.on.contains(&was.name) != made.is_plain())
}
