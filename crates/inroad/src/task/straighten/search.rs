//! The walk between two places that has the best score, then the fewest moves, then the fewest
//! turns.
//!
//! It is A* with one label a cell. A label keeps every last heading with which its turns are the
//! fewest. That loses nothing: to arrive in another heading costs a turn more, as turning there does.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use crate::collections::{Key, Scratch};
use crate::graph::{Node, Score, Step, Targets, Weight, item_bit};
use crate::model::{Cell, Heading, Measure};
use crate::runtime::Meter;
use crate::task::{Outline, Segment, Traveller};

/// A walk to look for.
pub(super) struct Request<'r> {
    pub sources: &'r [Cell],
    pub targets: &'r Targets,
    /// The move before the walk.
    pub heading: Option<Heading>,
    /// A bit for each item that is held.
    pub keys: u64,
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
    moves: u32,
    turns: u32,
    /// A bit for each of those headings.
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
        score.then((self.moves, self.turns).cmp(&(other.moves, other.turns)))
    }
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct WalkSearch {
    labels: Vec<Label>,
    /// One more than the position of each cell's label.
    positions: Scratch<u32>,
    /// The two measures with the heuristic, the moves, and a position.
    queue: BinaryHeap<Reverse<(u64, u64, u32, u32)>>,
}

impl WalkSearch {
    /// The best walk over the map as a traveller has left it, with its score. There is none if a
    /// limit is met.
    pub(super) fn find(
        &mut self,
        meter: &mut Meter,
        traveller: &Traveller,
        request: &Request,
    ) -> Option<(Outline, Score)> {
        let (grid, first) = (&traveller.task.grid, traveller.task.order.first());
        self.labels.clear();
        self.queue.clear();
        self.positions.reset(meter, grid.area()).ok()?;
        let headings = request.heading.map_or(u8::MAX, |heading| 1 << heading as u8);
        for &cell in request.sources {
            let (score, tool) = (Score::default(), None);
            let start =
                Label { cell, score, moves: 0, turns: 0, headings, tool, is_expanded: false };
            self.offer(meter, traveller, request, start)?;
        }
        let mut best: Option<Label> = None;
        while let Some(Reverse((.., position))) = self.queue.pop() {
            meter.tick(8).ok()?;
            let slot = &mut self.labels[position as usize];
            if std::mem::replace(&mut slot.is_expanded, true) {
                continue;
            }
            let label = *slot;
            let least = Label { score: least_score(traveller, request, &label), ..label };
            if best.is_some_and(|best| best.compare(&least, first).is_lt()) {
                continue;
            }
            if request.targets.contains(label.cell) {
                best = Some(label);
            } else {
                self.expand(meter, traveller, request, &label)?;
            }
        }
        let end = self.label(traveller, best?.cell)?;
        Some((self.trace(traveller, end)?, end.score))
    }

    fn label(&self, traveller: &Traveller, cell: Cell) -> Option<Label> {
        let position = self.positions[traveller.task.grid.index(cell)].checked_sub(1)?;
        Some(self.labels[position as usize])
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        traveller: &Traveller,
        request: &Request,
        from: &Label,
    ) -> Option<()> {
        let grid = &traveller.task.grid;
        let node = |cell, tool: Option<u8>| match tool {
            Some(tool) => grid.node_after(cell, Some(tool.into())),
            None => traveller.look(cell),
        };
        let near = node(from.cell, from.tool);
        for (heading, cell) in grid.neighbours(from.cell) {
            let mut step = |far: Node, tool: Option<u8>, cost: Score| {
                let (edge, terrain) = (Step::forward(near, heading, far), far.terrain);
                let may_be_closed = terrain.timetable.is_some() && !request.targets.contains(cell);
                if may_be_closed
                    || item_bit(terrain.needs) & !request.keys != 0
                    || !edge.is_allowed()
                {
                    return Some(());
                }
                let (score, headings) =
                    ((from.score + cost).delayed(grid.step_time(&edge)), 1 << heading as u8);
                let (moves, turns) =
                    (from.moves + 1, from.turns + u32::from(from.headings & headings == 0));
                let label = Label { cell, score, moves, turns, headings, tool, is_expanded: false };
                self.offer(meter, traveller, request, label)
            };
            let far = traveller.look(cell);
            match request.clearing {
                _ if far.terrain.walkable => step(far, None, Score::default())?,
                Clearing::Target(tool) if request.targets.contains(cell) => {
                    step(node(cell, Some(tool as u8)), Some(tool as u8), Score::default())?
                }
                Clearing::Anything => far.terrain.tools().try_for_each(|tool| {
                    step(node(cell, Some(tool as u8)), Some(tool as u8), grid.tools[tool].cost())
                })?,
                _ => {}
            }
        }
        Some(())
    }

    /// Queues a label that beats its cell's, or that ties with it and adds a heading.
    #[inline]
    fn offer(
        &mut self,
        meter: &mut Meter,
        traveller: &Traveller,
        request: &Request,
        mut new: Label,
    ) -> Option<()> {
        let (index, first) = (traveller.task.grid.index(new.cell), traveller.task.order.first());
        if let Some(old) = self.label(traveller, new.cell) {
            match new.compare(&old, first) {
                Ordering::Less => {}
                Ordering::Equal if new.tool == old.tool && new.headings & !old.headings != 0 => {
                    new.headings |= old.headings;
                }
                _ => return Some(()),
            }
        }
        let least = least_score(traveller, request, &new);
        if least.effort > request.most.effort || request.most.time.is_less(least.time) {
            return Some(());
        }
        if self.positions[index] == 0 {
            meter.push(&mut self.labels, new).ok()?;
            *self.positions.get_mut(index) = self.labels.len() as u32;
        }
        let position = self.positions[index] - 1;
        self.labels[position as usize] = new;
        let (effort, time) = (least.effort, without_rounding(least.time));
        let (major, minor) = if first == Measure::Time { (time, effort) } else { (effort, time) };
        meter.reserve_heap(&mut self.queue).ok()?;
        self.queue.push(Reverse((major, minor, new.moves, position)));
        Some(())
    }

    /// Goes back from the end, keeping its heading for as long as the labels allow.
    fn trace(&self, traveller: &Traveller, mut label: Label) -> Option<Outline> {
        let (mut outline, mut heading) = (Outline::default(), None);
        while label.moves > 0 {
            let kept = heading.filter(|&heading| label.headings >> heading as u8 & 1 == 1);
            let step = kept.unwrap_or(Heading::ALL[label.headings.trailing_zeros() as usize]);
            let cross = |tool| Segment::Cross { tool, heading: step, to: label.cell };
            outline.push(label.tool.map_or(Segment::Walk(step, 1), cross));
            let before = self.label(traveller, label.cell.step(step.reversed()))?;
            // Where a tool or a bound has since changed the label before, the way may be lost.
            (label, heading) = ((before.moves + 1 == label.moves).then_some(before)?, Some(step));
        }
        outline.start = label.cell;
        outline.segments.reverse();
        Some(outline)
    }
}

#[inline]
fn least_score(traveller: &Traveller, request: &Request, label: &Label) -> Score {
    label.score.delayed(request.targets.walk_time_from(&traveller.task.grid, label.cell))
}

/// A key for the queue that is nearly always equal for times that differ only by rounding, so that
/// those leave it by their moves and few cells are expanded twice.
fn without_rounding(time: Weight) -> u64 {
    const LOW_BITS: u64 = (1 << 16) - 1;
    time.as_whole().unwrap_or((time.to_bits() as u64 + LOW_BITS / 3) & !LOW_BITS)
}
