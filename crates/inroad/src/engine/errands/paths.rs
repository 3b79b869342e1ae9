//! The best paths from some cells to all others, each of which pays for the cells that it clears.

use crate::collections::{RadixHeap, Scratch, Ties};
use crate::graph::{Fate, Node, OpenList, Score, Space, Step, Targets, best_first};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Outline, Priority, Segment, Task};

/// The number of a label. They count from 1, so that 0 can mean none.
pub(super) type LabelId = u32;

/// A cell that a path enters, and the tool that clears it.
type Entry = (Cell, Option<u8>);

#[derive(Debug, Clone, Copy)]
struct Label {
    score: Score,
    cell: Cell,
    parent: LabelId,
    /// A round trip that is made from this cell.
    round_trip: LabelId,
    /// The next label of the same cell, in the same search.
    sibling: LabelId,
    /// What clears the cell, or on a round trip the parent's cell.
    tool: Option<u8>,
    dominated: bool,
}

/// How the steps of a search are paid for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Trip {
    OneWay,
    /// A label is a walk from its cell to a seed and back. It pays once for each cell that it
    /// clears, but not for its own, which is clear by the time that the walk begins.
    Round,
}

/// The first label of each cell, by index, after one search.
pub(super) type Reached = Scratch<LabelId>;

/// The labels of several searches, so that one may go on from the results of others.
pub(super) struct Paths<'s> {
    meter: &'s mut Meter,
    store: Store<'s>,
    open: RadixHeap<Priority, LabelId>,
}

struct Store<'s> {
    task: &'s Task<'s>,
    labels: Vec<Label>,
    reached: Reached,
}

impl<'s> Paths<'s> {
    pub fn new(task: &'s Task, meter: &'s mut Meter) -> Self {
        let store = Store { task, labels: Vec::new(), reached: Reached::default() };
        Self { meter, store, open: RadixHeap::default() }
    }

    /// Begins a search from those of the cells that can be stood on.
    pub fn begin(&mut self, cells: &[Cell]) -> Result<(), Stop> {
        let grid = &self.store.task.grid;
        self.open.reset(Ties::Oldest);
        self.store.reached.reset(self.meter, grid.area())?;
        let mut seeds = cells.iter().filter(|&&cell| grid.terrain(cell).passable());
        seeds.try_for_each(|&cell| self.store.offer(self.meter, &mut self.open, seed(cell)))
    }

    /// Drops the labels of all searches so far, so that the next can use their memory.
    pub fn forget(&mut self) {
        self.store.labels.clear();
    }

    /// Begins a search from each path that arrives at a cell, and makes a round trip from there.
    pub fn join(&mut self, arrivals: &Reached, round_trips: &Reached) -> Result<(), Stop> {
        self.begin(&[])?;
        let (store, mut pairs) = (&mut self.store, Vec::new());
        for index in (0..store.task.grid.area()).filter(|&index| round_trips[index] != 0) {
            for arrival in store.siblings(arrivals[index]) {
                pairs.extend(store.siblings(round_trips[index]).map(|trip| (arrival, trip)));
            }
            for (parent, round_trip) in pairs.drain(..) {
                let Label { cell, score, .. } = store.label(parent);
                let score = score + store.label(round_trip).score;
                store.offer(
                    self.meter,
                    &mut self.open,
                    Label { score, parent, round_trip, ..seed(cell) },
                )?;
            }
        }
        Ok(())
    }

    /// Searches through the cells that are open. Gives the paths to the targets that no other
    /// beats, the best first; a path that one of them beats is not extended.
    pub fn spread(
        &mut self,
        trip: Trip,
        targets: Option<&Targets>,
        is_open: impl Fn(&Node) -> bool,
    ) -> Result<Vec<LabelId>, Stop> {
        let mut space =
            Spread { store: &mut self.store, trip, targets, is_open, found: Vec::new() };
        while let Some((_, id)) = best_first(self.meter, &mut space, &mut self.open)? {
            space.found.push(id);
        }
        Ok(space.found)
    }

    /// The labels of the latest search.
    pub fn take_reached(&mut self) -> Reached {
        std::mem::take(&mut self.store.reached)
    }

    pub fn score(&self, id: LabelId) -> Score {
        self.store.label(id).score
    }

    pub fn cell(&self, id: LabelId) -> Cell {
        self.store.label(id).cell
    }

    pub fn outline(&self, id: LabelId) -> Outline {
        let mut steps: Vec<Entry> = Vec::new();
        for label in self.store.ancestry(id) {
            // The steps are gathered from the last to the first.
            let trip: Vec<_> = self.store.ancestry(label.round_trip).collect();
            steps.extend(trip.iter().map(|label| (label.cell, None)));
            steps.extend(trip.windows(2).rev().map(|pair| (pair[1].cell, pair[0].tool)));
            steps.push((label.cell, label.tool));
        }
        let start = steps.last().map(|step| step.0).unwrap_or_default();
        let (mut outline, mut here) = (Outline { start, segments: Vec::new() }, start);
        for (to, tool) in steps.into_iter().rev() {
            // Where two paths meet, a cell comes twice.
            if let Some(heading) = Heading::between(std::mem::replace(&mut here, to), to) {
                outline.push(Segment::entering(heading, to, tool));
            }
        }
        outline
    }
}

/// The space of one search: a state is the number of a label.
struct Spread<'a, 's, F> {
    store: &'a mut Store<'s>,
    trip: Trip,
    targets: Option<&'a Targets>,
    is_open: F,
    found: Vec<LabelId>,
}

impl<F: Fn(&Node) -> bool> Space for Spread<'_, '_, F> {
    type Key = Priority;
    type State = LabelId;
    type Error = Stop;

    #[inline]
    fn settle(&mut self, meter: &mut Meter, _: Priority, &id: &LabelId) -> Result<Fate, Stop> {
        let (store, label) = (&self.store, self.store.label(id));
        let beats =
            |&best: &LabelId| store.task.order.dominates(store.label(best).score, label.score);
        if label.dominated || self.found.iter().any(beats) {
            return Ok(Fate::Dropped);
        }
        meter.tick(8)?;
        let is_target = self.targets.is_some_and(|targets| targets.contains(label.cell));
        Ok(if is_target { Fate::Found } else { Fate::Expanded })
    }

    #[inline]
    fn expand(
        &mut self,
        meter: &mut Meter,
        &id: &LabelId,
        open: &mut impl OpenList<Priority, LabelId>,
    ) -> Result<(), Stop> {
        let (grid, label) = (&self.store.task.grid, self.store.label(id));
        for step in grid.steps_from(grid.node(label.cell)).filter(|step| (self.is_open)(&step.far))
        {
            let (mut score, mut cleared) = (label.score.delayed(grid.step_time(&step)), step.far);
            if self.trip == Trip::Round {
                let back = Step::forward(step.far, step.heading.reversed(), step.near);
                (score, cleared) = (score.delayed(grid.step_time(&back)), step.near);
            }
            let child = Label { score, parent: id, ..seed(step.far.cell) };
            if cleared.terrain.walkable {
                self.store.offer(meter, open, child)?;
            }
            for tool in cleared.terrain.tools() {
                let score = score + grid.tools[tool].cost();
                self.store.offer(meter, open, Label { score, tool: Some(tool as u8), ..child })?;
            }
        }
        Ok(())
    }
}

impl Store<'_> {
    fn label(&self, id: LabelId) -> Label {
        self.labels[id as usize - 1]
    }

    fn ancestry(&self, id: LabelId) -> impl Iterator<Item = Label> {
        let get = |id| (id != 0).then(|| self.label(id));
        std::iter::successors(get(id), move |label| get(label.parent))
    }

    fn siblings(&self, first: LabelId) -> impl Iterator<Item = LabelId> {
        let some = |id| (id != 0).then_some(id);
        std::iter::successors(some(first), move |&id| some(self.label(id).sibling))
    }

    /// Queues a label, unless another of its cell is as good. Those that it beats are dropped.
    fn offer(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Priority, LabelId>,
        mut new: Label,
    ) -> Result<(), Stop> {
        let (order, index) = (&self.task.order, self.task.grid.index(new.cell));
        let mut next = self.reached[index];
        if !order.affords(new.score)
            || self.siblings(next).any(|old| order.dominates(self.label(old).score, new.score))
        {
            return Ok(());
        }
        while next != 0 {
            let (id, old) = (next, &mut self.labels[next as usize - 1]);
            (next, old.dominated) = (old.sibling, order.dominates(new.score, old.score));
            if !old.dominated {
                old.sibling = std::mem::replace(&mut new.sibling, id);
            }
        }
        meter.push(&mut self.labels, new)?;
        let id = self.labels.len() as LabelId;
        *self.reached.get_mut(index) = id;
        open.push(meter, order.priority(new.score), id)
    }
}

fn seed(cell: Cell) -> Label {
    let score = Score::default();
    Label { score, cell, parent: 0, round_trip: 0, sibling: 0, tool: None, dominated: false }
}
