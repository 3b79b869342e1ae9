//! The walk between two places that has the best score, then the shortest line on the ground,
//! then the fewest turns.
//!
//! It is A* with one label a cell. A label keeps every last heading with which its turns are the
//! fewest. That loses nothing: to arrive in another heading costs a turn more, as turning there does.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::ground::{length_between, length_of};
use crate::collections::{Key, Scratch};
use crate::graph::{
    Fate, Node, OpenList, Score, Space, Step, Targets, Weight, best_first, item_bit,
};
use crate::model::{Cell, Heading, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Segment, Traveller};

/// A walk to look for.
pub(super) struct Request<'r> {
    pub sources: &'r [Cell],
    pub targets: &'r Targets,
    /// The bearing of the move before the walk.
    pub heading: Option<Heading>,
    /// A bit for each item that is held.
    pub keys: u64,
    /// A bit for each that is held from the moment that the walk passes a cell which gives it.
    pub lasting: u64,
    pub clearing: Clearing,
    /// That of a walk that is known. None is wanted that takes more effort or more time.
    pub most: Score,
}

/// The blocked cells that a walk may enter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Clearing {
    Nothing,
    /// Its target, which this tool clears. That use is not in its score.
    Target(usize),
    /// All that a tool can clear.
    Anything,
}

/// The best ways found to a cell, which differ only in their last headings.
#[derive(Debug, Clone, Copy)]
struct Label {
    cell: Cell,
    score: Score,
    length: u64,
    turns: u32,
    keys: u64,
    /// A bit for the bearing of each of those.
    headings: u8,
    /// The tool that clears the cell.
    tool: Option<u8>,
    is_expanded: bool,
}

impl Label {
    fn compare(&self, other: &Self, first: Measure) -> Ordering {
        let (own, others) = (self.score.time, other.score.time);
        let time = others.beats(own).cmp(&own.beats(others));
        let effort = self.score.effort.cmp(&other.score.effort);
        let score = if first == Measure::Time { time.then(effort) } else { effort.then(time) };
        score.then((self.length, self.turns).cmp(&(other.length, other.turns)))
    }
}

/// The two measures and the length, each with its heuristic, and then the length so far.
type Priority = (u64, u64, u64, u64);

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(super) struct Labels {
    store: Store,
    open: BinaryHeap<Reverse<(Priority, u32)>>,
}

#[derive(Debug, Default)]
struct Store {
    labels: Vec<Label>,
    /// One more than the position of each cell's label.
    positions: Scratch<u32>,
}

impl Labels {
    /// The best walk over the map as a traveller has left it, with its score. There is none if a
    /// limit is met.
    pub(super) fn find(
        &mut self,
        meter: &mut Meter,
        traveller: &Traveller,
        request: &Request,
    ) -> Option<(Outline, Score)> {
        let Self { store, open } = self;
        open.clear();
        store.labels.clear();
        store.positions.reset(meter, traveller.task.grid.area()).ok()?;
        let mut space = Rewalk { store, traveller, request, best: None };
        let headings = request.heading.map_or(u8::MAX, |heading| 1 << heading as u8);
        for &cell in request.sources {
            let (score, keys, tool) = (Score::default(), request.keys, None);
            let start = Label {
                cell,
                score,
                length: 0,
                turns: 0,
                keys,
                headings,
                tool,
                is_expanded: false,
            };
            space.offer(meter, open, start).ok()?;
        }
        best_first(meter, &mut space, open).ok()?;
        let end = space.label(space.best?.cell)?;
        Some((space.outline(meter, end)?, end.score))
    }
}

/// The space: a state is the position of a cell's label.
struct Rewalk<'s, 't> {
    store: &'s mut Store,
    traveller: &'s Traveller<'t>,
    request: &'s Request<'s>,
    /// The best label of a target so far.
    best: Option<Label>,
}

impl Space for Rewalk<'_, '_> {
    type Key = Priority;
    type State = u32;
    type Error = Stop;

    /// No state ends the search, since one that ties in its key may still take fewer turns.
    fn settle(&mut self, meter: &mut Meter, _: Priority, &position: &u32) -> Result<Fate, Stop> {
        meter.tick(8)?;
        let slot = &mut self.store.labels[position as usize];
        if std::mem::replace(&mut slot.is_expanded, true) {
            return Ok(Fate::Dropped);
        }
        let label = *slot;
        let (least, first) = (self.at_best(&label), self.traveller.task.order.first());
        if self.best.is_some_and(|best| best.compare(&least, first).is_lt()) {
            return Ok(Fate::Dropped);
        }
        if self.request.targets.contains(label.cell) {
            self.best = Some(label);
            return Ok(Fate::Dropped);
        }
        Ok(Fate::Expanded)
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &position: &u32,
        open: &mut impl OpenList<Priority, u32>,
    ) -> Result<(), Stop> {
        let (traveller, request, from) =
            (self.traveller, self.request, self.store.labels[position as usize]);
        let grid = &traveller.task.grid;
        let node = |cell, tool: Option<u8>| match tool {
            Some(tool) => grid.node_after(cell, Some(tool.into())),
            None => traveller.look(cell),
        };
        let near = node(from.cell, from.tool);
        for (heading, cell) in grid.neighbours(from.cell) {
            let mut enter = |far: Node, tool: Option<u8>, cost: Score| {
                let (step, terrain) = (Step::forward(near, heading, far), far.terrain);
                let may_be_closed = terrain.timetable.is_some() && !request.targets.contains(cell);
                if may_be_closed || item_bit(terrain.needs) & !from.keys != 0 || !step.is_allowed()
                {
                    return Ok(());
                }
                let score = (from.score + cost).delayed(grid.step_time(&step));
                let headings = 1 << grid.bearing(from.cell, heading) as u8;
                let length = from.length + length_of(grid, heading);
                let turns = from.turns + u32::from(from.headings & headings == 0);
                let keys = from.keys | item_bit(terrain.gives) & request.lasting;
                let label =
                    Label { cell, score, length, turns, keys, headings, tool, is_expanded: false };
                self.offer(meter, open, label)
            };
            let far = traveller.look(cell);
            match request.clearing {
                _ if far.terrain.walkable => enter(far, None, Score::default())?,
                Clearing::Target(tool) if request.targets.contains(cell) => {
                    enter(node(cell, Some(tool as u8)), Some(tool as u8), Score::default())?
                }
                Clearing::Anything => far.terrain.tools().try_for_each(|tool| {
                    enter(node(cell, Some(tool as u8)), Some(tool as u8), grid.tools[tool].cost())
                })?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Rewalk<'_, '_> {
    fn label(&self, cell: Cell) -> Option<Label> {
        let position = self.store.positions[self.traveller.task.grid.index(cell)].checked_sub(1)?;
        Some(self.store.labels[position as usize])
    }

    /// What a label would come to at a target, if the rest of the map were empty.
    #[inline]
    fn at_best(&self, label: &Label) -> Label {
        let (grid, targets) = (&self.traveller.task.grid, self.request.targets);
        let rest = targets.single().map_or(0, |end| length_between(grid, label.cell, end));
        let score = label.score.delayed(targets.walk_time_from(grid, label.cell));
        Label { score, length: label.length + rest, ..*label }
    }

    /// Queues a label that beats its cell's, or that ties with it and adds a key or a heading.
    #[inline]
    fn offer(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Priority, u32>,
        mut new: Label,
    ) -> Result<(), Stop> {
        let task = self.traveller.task;
        let (index, first) = (task.grid.index(new.cell), task.order.first());
        if let Some(old) = self.label(new.cell) {
            match new.compare(&old, first) {
                Ordering::Less => {}
                Ordering::Equal if new.keys > old.keys => {}
                Ordering::Equal
                    if (new.tool, new.keys) == (old.tool, old.keys)
                        && new.headings & !old.headings != 0 =>
                {
                    new.headings |= old.headings;
                }
                _ => return Ok(()),
            }
        }
        let (Label { score: least, length, .. }, most) = (self.at_best(&new), self.request.most);
        if least.effort > most.effort || most.time.is_less(least.time) {
            return Ok(());
        }
        let Store { labels, positions } = self.store;
        if positions[index] == 0 {
            meter.push(labels, new)?;
            *positions.get_mut(index) = labels.len() as u32;
        }
        let position = positions[index] - 1;
        labels[position as usize] = new;
        let (effort, time) = (least.effort, without_rounding(least.time));
        let (major, minor) = if first == Measure::Time { (time, effort) } else { (effort, time) };
        open.push(meter, (major, minor, length, new.length), position)
    }

    /// Goes back from the end, keeping its heading for as long as the labels allow.
    fn outline(&self, meter: &mut Meter, mut label: Label) -> Option<Outline> {
        let (grid, mut heading) = (&self.traveller.task.grid, None);
        let outline = Outline::trace_back(meter, label.cell, |to| {
            let kept = heading.filter(|&heading| label.headings >> heading as u8 & 1 == 1);
            let bearing = kept.unwrap_or(Heading::ALL[label.headings.trailing_zeros() as usize]);
            let step = grid.heading_toward(to, bearing.reversed()).reversed();
            let length = label.length.checked_sub(length_of(grid, step))?;
            let terrain = grid.terrain(to);
            let carried = label.keys & !item_bit(terrain.gives) | item_bit(terrain.needs);
            let fits = |before: &Label| before.length == length && carried & !before.keys == 0;
            let before = self.label(to.step(step.reversed())).filter(fits)?;
            let segment = Segment::entering(step, to, label.tool);
            (label, heading) = (before, Some(bearing));
            Some((segment, before.cell))
        });
        // Where a tool, a key or a bound has since changed a label, the way back to a source is lost.
        outline.ok().filter(|_| label.length == 0)
    }
}

/// A key for the queue that is nearly always equal for times that differ only by rounding, so that
/// those leave it by their lengths and few cells are expanded twice.
fn without_rounding(time: Weight) -> u64 {
    const LOW_BITS: u64 = (1 << 16) - 1;
    time.as_whole().unwrap_or((time.to_bits() as u64 + LOW_BITS / 3) & !LOW_BITS)
}
