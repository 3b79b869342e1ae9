//! The labels of each cell, and the best-first search over them.

use super::crossings::{Crossings, Pricing};
use super::use_counts::{UseCount, UseCounts};
use crate::collections::{RadixHeap, Scratch, Ties};
use crate::graph::{Fate, Node, OpenList, Score, Space, Step, Weight, best_first};
use crate::model::{Action, Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Outline, Priority, Segment, Task};

/// How much of the truth to leave out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mode {
    pub pricing: Pricing,
    /// If not, scheduled cells are always open.
    pub schedules: bool,
}

impl Mode {
    pub const RELAXED: Self = Self { pricing: Pricing::Relaxed, schedules: false };
}

/// Why a search ended without a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    /// It met a step between two scheduled cells, or a link with a scheduled end.
    AdjacentSchedules,
    Stopped(Stop),
}

impl Halt {
    /// The limit that stopped a search, or else whether it came to its end.
    pub fn limit(result: Result<(), Self>) -> Result<bool, Stop> {
        if let Err(Self::Stopped(stop)) = result { Err(stop) } else { Ok(result.is_ok()) }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// One way to stand on a cell.
#[derive(Debug, Clone, Copy)]
struct Label {
    score: Score,
    cell: Cell,
    uses: UseCount,
    /// Labels are numbered from 1, so that 0 can mean none.
    parent: u32,
    /// The next label of the same cell.
    sibling: u32,
    /// The tool that cleared the cell.
    tool: Option<u8>,
    /// Whether the cell is the aim of a wide use, from which its hole can still be crossed.
    aimed: bool,
    state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Queued,
    Settled,
    Dominated,
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    store: Store,
    open: RadixHeap<Priority, u32>,
}

#[derive(Debug, Default)]
struct Store {
    labels: Vec<Label>,
    /// The first label of each cell.
    firsts: Scratch<u32>,
}

/// Is told of each cell with a plan: first with the best, and if the search runs backward the first
/// move or link of that. It returns whether it has heard enough.
type Observer<'o> = &'o mut dyn FnMut(Cell, Score, Option<Action>) -> bool;

impl Labels {
    /// Adds to `found` the best way to the goal, or one for each point of the front.
    pub fn route(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        mode: Mode,
        found: &mut Vec<(Score, Outline)>,
    ) -> Result<(), Halt> {
        let mut search = Search::start(meter, &mut self.store, &mut self.open, task, mode)?;
        while let Some((key, id)) = search.run(meter, &mut self.open)?
            && !search.is_done(key)
        {
            let score = search.label(id).score;
            found.retain(|&(other, _)| !task.order.settles(score, other));
            found.push((score, search.outline(meter, id)?));
            search.best = Some(score);
        }
        Ok(())
    }

    /// No plan that the latest search had still to find has a lower first measure.
    pub fn bound(&self) -> Weight {
        self.open.floor().first()
    }

    /// Searches the whole map, or until the observer has heard enough.
    pub fn field(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        mode: Mode,
        observer: Observer,
    ) -> Result<(), Halt> {
        let search = Search::start(meter, &mut self.store, &mut self.open, task, mode)?;
        Search { observer: Some(&mut *observer), ..search }.run(meter, &mut self.open).map(drop)
    }
}

/// The space: a state is the number of a label.
struct Search<'s> {
    store: &'s mut Store,
    task: &'s Task<'s>,
    schedules: bool,
    backward: bool,
    crossings: Option<Box<Crossings<'s>>>,
    /// No crossing of a hole is priced higher.
    longest_crossing: Weight,
    ties: Ties,
    use_counts: UseCounts<'s>,
    /// The score of the latest plan found.
    best: Option<Score>,
    observer: Option<Observer<'s>>,
}

impl Space for Search<'_> {
    type Key = Priority;
    type State = u32;
    type Error = Halt;

    #[inline]
    fn settle(&mut self, meter: &mut Meter, key: Priority, &id: &u32) -> Result<Fate, Halt> {
        let state = &mut self.store.labels[id as usize - 1].state;
        if *state != State::Queued {
            return Ok(Fate::Dropped);
        }
        *state = State::Settled;
        meter.tick(8)?;
        self.retire_settled(id);
        let label = self.label(id);
        let Some(goal) = self.task.goal().filter(|_| self.observer.is_none()) else {
            return Ok(Fate::of(self.report(&label), true));
        };
        Ok(if self.is_done(key) {
            Fate::Found
        } else if !self.is_promising(label.score, label.cell).1 {
            Fate::Dropped
        } else if goal.contains(label.cell) {
            Fate::Found
        } else {
            Fate::Expanded
        })
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        &id: &u32,
        open: &mut impl OpenList<Priority, u32>,
    ) -> Result<(), Halt> {
        let (grid, label) = (&self.task.grid, self.label(id));
        let child = Label { parent: id, tool: None, aimed: false, state: State::Queued, ..label };
        if grid.links.is_some() && self.follow_links(meter, open, child)? {
            return Ok(());
        }
        if label.aimed {
            self.cross_hole(meter, open, Label { tool: label.tool, ..child })?;
        }
        // Among equals the last offer is tried first: walks before uses, and sides before diagonals.
        let (near, backward) = (self.node(&label), self.backward);
        if !grid.tools.is_empty() {
            let (mut steps, oldest_first) = (grid.steps(near, backward), self.ties != Ties::Newest);
            while let Some(step) = if oldest_first { steps.next() } else { steps.next_back() } {
                for tool in step.far.terrain.tools() {
                    let cell = step.far.cell;
                    if let Some(step) = step.ending_on(grid.node_after(cell, Some(tool)))
                        && let Some(cleared) = self.using(meter, tool, Label { cell, ..child })?
                    {
                        self.step(meter, open, &step, cleared)?;
                    }
                }
            }
        }
        for step in grid.steps(near, backward).rev().filter(|step| step.far.terrain.walkable) {
            self.step(meter, open, &step, Label { cell: step.far.cell, ..child })?;
        }
        Ok(())
    }
}

impl<'s> Search<'s> {
    fn start(
        meter: &mut Meter,
        store: &'s mut Store,
        open: &mut RadixHeap<Priority, u32>,
        task: &'s Task,
        mode: Mode,
    ) -> Result<Self, Stop> {
        // The first use that is put off lies on the straightest way to the goal.
        let ties = if task.has(Feature::LeastEffort) { Ties::LongestWaiting } else { Ties::Newest };
        open.reset(ties);
        store.labels.clear();
        store.firsts.reset(meter, task.grid.nodes())?;
        let mut search = Self {
            store,
            task,
            schedules: mode.schedules,
            backward: task.has(Feature::Backward),
            crossings: task
                .has(Feature::WideTools)
                .then(|| Crossings::new(task, mode.pricing).into()),
            longest_crossing: match mode.pricing {
                Pricing::Relaxed => task.grid.least_link_time(),
                Pricing::Feasible => Weight::INFINITE,
            },
            ties,
            use_counts: UseCounts::new(meter, &task.limits)?,
            best: None,
            observer: None,
        };
        for &cell in &task.sources {
            let (score, state) = (Score::default(), State::Queued);
            let label = Label {
                score,
                cell,
                uses: 0,
                parent: 0,
                sibling: 0,
                tool: None,
                aimed: false,
                state,
            };
            let terrain = task.grid.terrain(cell);
            if terrain.walkable {
                search.offer(meter, open, label)?;
            }
            for tool in terrain.tools() {
                if let Some(cleared) = search.using(meter, tool, label)? {
                    search.offer(meter, open, cleared)?;
                }
            }
        }
        Ok(search)
    }

    /// Routes and fields share this one copy of the loop.
    #[inline(never)]
    fn run(
        &mut self,
        meter: &mut Meter,
        open: &mut RadixHeap<Priority, u32>,
    ) -> Result<Option<(Priority, u32)>, Halt> {
        best_first(meter, self, open)
    }

    /// Whether no label from this key on can improve on the plans found.
    #[inline]
    fn is_done(&self, key: Priority) -> bool {
        self.best.is_some_and(|best| self.task.order.is_done(best, key))
    }

    /// Returns whether the observer has heard enough.
    fn report(&mut self, label: &Label) -> bool {
        // No plan begins on a blocked cell, and none ends on a hub.
        if self.backward && label.tool.is_some() || !self.task.grid.holds(label.cell) {
            return false;
        }
        let first = self.way_back(label);
        self.observer.as_mut().is_some_and(|observer| observer(label.cell, label.score, first))
    }

    #[inline]
    fn label(&self, id: u32) -> Label {
        self.store.labels[id as usize - 1]
    }

    /// What a label stands on.
    #[inline(always)]
    fn node(&self, label: &Label) -> Node<'s> {
        self.task.grid.node_after(label.cell, label.tool.map(usize::from))
    }

    /// When effort comes first, no later label has less than one just settled. So the settled
    /// labels of its cell that were only cheaper need not be compared with again.
    #[inline]
    fn retire_settled(&mut self, id: u32) {
        let order = &self.task.order;
        if order.first() != Measure::Effort || !order.front && !order.max_time.is_finite() {
            return;
        }
        let mut newest = self.label(id);
        newest.score.effort = 0;
        let first = self.store.firsts[self.task.grid.index(newest.cell)];
        let (mut kept, mut next) = (first, self.label(first).sibling);
        while next != 0 {
            let old = self.label(next);
            if next != id && old.state == State::Settled && self.dominates(&newest, &old) {
                self.store.labels[kept as usize - 1].sibling = old.sibling;
            } else {
                kept = next;
            }
            next = old.sibling;
        }
    }

    /// Offers the cells that the wide use whose aim is `from` lets the traveller cross to.
    fn cross_hole(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Priority, u32>,
        from: Label,
    ) -> Result<(), Stop> {
        // The landings are borrowed from the crossings while labels are offered.
        let (Some(tool), Some(mut crossings)) = (from.tool, self.crossings.take()) else {
            return Ok(());
        };
        let landings = crossings.from(meter, tool.into(), from.cell)?;
        meter.tick(landings.len() as u64)?;
        for landing in landings {
            let cell = from.cell.offset(landing.dx.into(), landing.dy.into());
            if self.task.grid.terrain(cell).changed_by(tool.into()) {
                let score = from.score.delayed(landing.time.min(self.longest_crossing));
                self.offer(meter, open, Label { cell, score, ..from })?;
            }
        }
        self.crossings = Some(crossings);
        Ok(())
    }

    /// Offers the edges of links from a label. Returns whether it is that of a hub.
    fn follow_links(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Priority, u32>,
        child: Label,
    ) -> Result<bool, Halt> {
        let grid = &self.task.grid;
        grid.for_each_link_edge(child.cell, self.backward, |edge| {
            let is_scheduled = |cell| grid.terrain(cell).timetable.is_some();
            if self.schedules && (is_scheduled(child.cell) || is_scheduled(edge.end())) {
                return Err(Halt::AdjacentSchedules);
            }
            let score = child.score.delayed(grid.edge_time(&edge));
            Ok(self.offer(meter, open, Label { cell: edge.end(), score, ..child })?)
        })
    }

    /// The move or link from a label to the cell that the search came from.
    fn way_back(&self, label: &Label) -> Option<Action> {
        let parent = (label.parent != 0).then(|| self.label(label.parent))?;
        let link = self.task.grid.link_of_hub(parent.cell);
        Some(
            link.map_or(Action::Move(parent.cell), |link| {
                link.action(self.label(parent.parent).cell)
            }),
        )
    }

    /// The label once it has paid for a tool to clear its cell.
    #[inline]
    fn using(
        &mut self,
        meter: &mut Meter,
        tool: usize,
        label: Label,
    ) -> Result<Option<Label>, Stop> {
        let compiled = &self.task.grid.tools[tool];
        let (score, aimed) = (label.score + compiled.cost(), compiled.is_wide());
        let uses = self.use_counts.after(meter, label.uses, tool)?;
        Ok(uses.map(|uses| Label { score, uses, tool: Some(tool as u8), aimed, ..label }))
    }

    #[inline(always)]
    fn step(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Priority, u32>,
        step: &Step,
        mut to: Label,
    ) -> Result<(), Halt> {
        to.score.time = to.score.time + self.task.grid.step_time(step);
        if let Some(timetable) = step.far.terrain.timetable.filter(|_| self.schedules) {
            if step.near.terrain.timetable.is_some() {
                return Err(Halt::AdjacentSchedules);
            }
            to.score.time = timetable.next_open(to.score.time);
        }
        Ok(self.offer(meter, open, to)?)
    }

    /// The least score of a plan that goes on from a label, and whether that is worth having.
    #[inline]
    fn is_promising(&self, score: Score, cell: Cell) -> (Score, bool) {
        let (task, order) = (self.task, &self.task.order);
        let ahead = task.goal().map(|goal| goal.time_from(&task.grid, cell));
        let least = score.delayed(ahead.unwrap_or_default());
        let needless = self.best.is_some_and(|best| order.settles(best, least));
        (least, order.affords(least) && !needless)
    }

    /// Queues a label, unless another of its cell is as good. Those that it beats are dropped.
    #[inline]
    fn offer(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Priority, u32>,
        mut new: Label,
    ) -> Result<(), Stop> {
        if !self.task.order.affords(new.score) {
            return Ok(());
        }
        let index = self.task.grid.index(new.cell);
        let mut id = self.store.firsts[index];
        while id != 0 {
            meter.tick(1)?;
            let old = &self.store.labels[id as usize - 1];
            // Of two labels that are as good, the one with less effort gives the tidier plan.
            let improves = old.state == State::Queued && new.score.effort < old.score.effort;
            if self.dominates(old, &new) && !(improves && self.dominates(&new, old)) {
                return Ok(());
            }
            id = old.sibling;
        }
        let (least, true) = self.is_promising(new.score, new.cell) else { return Ok(()) };
        new.sibling = 0;
        let mut id = self.store.firsts[index];
        while id != 0 {
            let old = self.label(id);
            let dominated = self.dominates(&new, &old);
            let slot = &mut self.store.labels[id as usize - 1];
            if dominated {
                slot.state = State::Dominated;
            } else {
                slot.sibling = std::mem::replace(&mut new.sibling, id);
            }
            id = old.sibling;
        }
        meter.push(&mut self.store.labels, new)?;
        let id = self.store.labels.len() as u32;
        *self.store.firsts.get_mut(index) = id;
        open.push(meter, self.task.order.priority(least), id)
    }

    /// Whether `a` can do all that `b`, of the same cell, can.
    #[inline]
    fn dominates(&self, a: &Label, b: &Label) -> bool {
        let stands_as_well = || {
            let (a, b) = (self.node(a), self.node(b));
            let pays_on_leaving = self.backward || self.task.has(Feature::MeanTimes);
            a.terrain.fragile <= b.terrain.fragile && (!pays_on_leaving || a.time <= b.time)
        };
        self.task.order.dominates(a.score, b.score)
            && self.use_counts.at_most(a.uses, b.uses)
            && if a.tool == b.tool { a.aimed >= b.aimed } else { !b.aimed && stands_as_well() }
    }

    fn outline(&self, meter: &mut Meter, id: u32) -> Result<Outline, Stop> {
        let (grid, mut label) = (&self.task.grid, self.label(id));
        Outline::trace_back(meter, label.cell, |to| {
            // A label that crossed a hole has the aim as its parent, and the two make one segment.
            let is_wide = label.tool.is_some_and(|tool| grid.tools[usize::from(tool)].is_wide());
            let entered = if is_wide && !label.aimed { self.label(label.parent) } else { label };
            label = (entered.parent != 0).then(|| self.label(entered.parent))?;
            if let Some(link) = grid.link_of_hub(label.cell) {
                label = self.label(label.parent);
                return Some((Segment::Link { id: link.id, to }, label.cell));
            }
            let heading = grid.heading_of(label.cell, entered.cell)?;
            Some((Segment::entering(heading, to, entered.tool), label.cell))
        })
    }
}
