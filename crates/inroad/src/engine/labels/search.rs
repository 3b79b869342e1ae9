//! The labels of each cell, and the best-first search over them.

use super::crossings::{Crossings, Pricing};
use super::use_counts::{UseCount, UseCounts};
use crate::collections::{RadixHeap, Scratch, Ties};
use crate::graph::{Node, Score, Step, Weight};
use crate::model::{Action, Cell, Heading, Measure, Stop};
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
    labels: Vec<Label>,
    /// The first label of each cell.
    firsts: Scratch<u32>,
    queue: RadixHeap<Priority, u32>,
}

impl Labels {
    /// Adds to `found` the best way to the goal, or one for each point of the front.
    pub fn route(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        mode: Mode,
        found: &mut Vec<(Score, Outline)>,
    ) -> Result<(), Halt> {
        let mut search = Search::start(self, meter, task, mode)?;
        let mut crossings = Crossings::new(task, mode.pricing);
        while let Some((key, id)) = search.settle()? {
            let label = search.label(id);
            if search.best.is_some_and(|best| task.order.is_done(best, key)) {
                break;
            }
            if !search.is_promising(label.score, label.cell).1 {
                continue;
            }
            if !task.goal().is_some_and(|goal| goal.contains(label.cell)) {
                search.expand(&mut crossings, id, &label)?;
                continue;
            }
            found.retain(|&(score, _)| !task.order.settles(label.score, score));
            found.push((label.score, search.outline(id)));
            search.best = Some(label.score);
        }
        Ok(())
    }

    /// No plan that the latest search had still to find has a lower first measure.
    pub fn bound(&self) -> Weight {
        self.queue.floor().first()
    }

    /// Calls `settle` for each cell with a plan: first with the best, and if the search runs
    /// backward the first move or link of that.
    pub fn field(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        mode: Mode,
        mut settle: impl FnMut(Cell, Score, Option<Action>),
    ) -> Result<(), Halt> {
        let mut search = Search::start(self, meter, task, mode)?;
        let mut crossings = Crossings::new(task, mode.pricing);
        while let Some((_, id)) = search.settle()? {
            let label = search.label(id);
            if (!search.backward || label.tool.is_none()) && task.grid.holds(label.cell) {
                settle(label.cell, label.score, search.way_back(&label));
            }
            search.expand(&mut crossings, id, &label)?;
        }
        Ok(())
    }
}

struct Search<'s> {
    memory: &'s mut Labels,
    meter: &'s mut Meter,
    task: &'s Task<'s>,
    schedules: bool,
    backward: bool,
    /// No crossing of a hole is priced higher.
    longest_crossing: Weight,
    ties: Ties,
    use_counts: UseCounts<'s>,
    /// The score of the latest plan found.
    best: Option<Score>,
}

impl<'s> Search<'s> {
    fn start(
        memory: &'s mut Labels,
        meter: &'s mut Meter,
        task: &'s Task,
        mode: Mode,
    ) -> Result<Self, Stop> {
        memory.labels.clear();
        // The first use that is put off lies on the straightest way to the goal.
        let ties = if task.has(Feature::LeastEffort) { Ties::LongestWaiting } else { Ties::Newest };
        memory.queue.reset(ties);
        memory.firsts.reset(meter, task.grid.nodes())?;
        let use_counts = UseCounts::new(meter, &task.limits)?;
        let (schedules, backward) = (mode.schedules, task.has(Feature::Backward));
        let is_relaxed = mode.pricing == Pricing::Relaxed;
        let longest_crossing =
            if is_relaxed { task.grid.least_link_time() } else { Weight::INFINITE };
        let mut search = Self {
            memory,
            meter,
            task,
            schedules,
            backward,
            longest_crossing,
            ties,
            use_counts,
            best: None,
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
                search.offer(label)?;
            }
            for tool in terrain.tools() {
                if let Some(cleared) = search.using(tool, label)? {
                    search.offer(cleared)?;
                }
            }
        }
        Ok(search)
    }

    #[inline]
    fn label(&self, id: u32) -> Label {
        self.memory.labels[id as usize - 1]
    }

    /// What a label stands on.
    #[inline(always)]
    fn node(&self, label: &Label) -> Node<'s> {
        self.task.grid.node_after(label.cell, label.tool.map(usize::from))
    }

    #[inline]
    fn settle(&mut self) -> Result<Option<(Priority, u32)>, Stop> {
        while let Some((key, id)) = self.memory.queue.pop(self.meter)? {
            let state = &mut self.memory.labels[id as usize - 1].state;
            if *state == State::Queued {
                *state = State::Settled;
                self.meter.tick(8)?;
                self.retire_settled(id);
                return Ok(Some((key, id)));
            }
        }
        Ok(None)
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
        let first = self.memory.firsts[self.task.grid.index(newest.cell)];
        let (mut kept, mut next) = (first, self.label(first).sibling);
        while next != 0 {
            let old = self.label(next);
            if next != id && old.state == State::Settled && self.dominates(&newest, &old) {
                self.memory.labels[kept as usize - 1].sibling = old.sibling;
            } else {
                kept = next;
            }
            next = old.sibling;
        }
    }

    fn expand(&mut self, crossings: &mut Crossings, id: u32, label: &Label) -> Result<(), Halt> {
        let grid = &self.task.grid;
        let child = Label { parent: id, tool: None, aimed: false, state: State::Queued, ..*label };
        if grid.links.is_some() && self.follow_links(child)? {
            return Ok(());
        }
        if let Some(tool) = label.tool.filter(|_| label.aimed) {
            let landings = crossings.from(self.meter, tool.into(), label.cell)?;
            self.meter.tick(landings.len() as u64)?;
            for landing in landings {
                let cell = label.cell.offset(landing.dx.into(), landing.dy.into());
                if grid.terrain(cell).changed_by(tool.into()) {
                    let score = label.score.delayed(landing.time.min(self.longest_crossing));
                    self.offer(Label { cell, tool: Some(tool), score, ..child })?;
                }
            }
        }
        // Among equals the last offer is tried first: walks before uses, and sides before diagonals.
        let (near, backward) = (self.node(label), self.backward);
        if !grid.tools.is_empty() {
            let (mut edges, oldest_first) = (grid.steps(near, backward), self.ties != Ties::Newest);
            while let Some(edge) = if oldest_first { edges.next() } else { edges.next_back() } {
                for tool in edge.far.terrain.tools() {
                    let cell = edge.far.cell;
                    if let Some(edge) = edge.ending_on(grid.node_after(cell, Some(tool)))
                        && let Some(cleared) = self.using(tool, Label { cell, ..child })?
                    {
                        self.step(&edge, cleared)?;
                    }
                }
            }
        }
        for edge in grid.steps(near, backward).rev().filter(|edge| edge.far.terrain.walkable) {
            self.step(&edge, Label { cell: edge.far.cell, ..child })?;
        }
        Ok(())
    }

    /// Offers the hubs that a label leads to, or if it is a hub the landings. Returns whether it is.
    fn follow_links(&mut self, child: Label) -> Result<bool, Halt> {
        let (grid, backward) = (&self.task.grid, self.backward);
        let hub = grid.link_of_hub(child.cell);
        let landings = hub.iter().flat_map(|link| grid.landings(link, backward));
        let links = grid.links_at(child.cell, backward).map(|link| (grid.hub(&link), link.time));
        for (cell, time) in landings.map(|end| (end.cell, Weight::ZERO)).chain(links) {
            if self.schedules
                && [cell, child.cell].iter().any(|&it| grid.terrain(it).timetable.is_some())
            {
                return Err(Halt::AdjacentSchedules);
            }
            self.offer(Label { cell, score: child.score.delayed(time), ..child })?;
        }
        Ok(hub.is_some())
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
    fn using(&mut self, tool: usize, label: Label) -> Result<Option<Label>, Stop> {
        let compiled = &self.task.grid.tools[tool];
        let (score, aimed) = (label.score + compiled.cost(), compiled.is_wide());
        let uses = self.use_counts.after(self.meter, label.uses, tool)?;
        Ok(uses.map(|uses| Label { score, uses, tool: Some(tool as u8), aimed, ..label }))
    }

    #[inline(always)]
    fn step(&mut self, edge: &Step, mut to: Label) -> Result<(), Halt> {
        to.score.time = to.score.time + self.task.grid.step_time(edge);
        if let Some(timetable) = edge.far.terrain.timetable.filter(|_| self.schedules) {
            if edge.near.terrain.timetable.is_some() {
                return Err(Halt::AdjacentSchedules);
            }
            to.score.time = timetable.next_open(to.score.time);
        }
        Ok(self.offer(to)?)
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
    fn offer(&mut self, mut new: Label) -> Result<(), Stop> {
        if !self.task.order.affords(new.score) {
            return Ok(());
        }
        let index = self.task.grid.index(new.cell);
        let mut id = self.memory.firsts[index];
        while id != 0 {
            self.meter.tick(1)?;
            let old = &self.memory.labels[id as usize - 1];
            // Of two labels that are as good, the one with less effort gives the tidier plan.
            let improves = old.state == State::Queued && new.score.effort < old.score.effort;
            if self.dominates(old, &new) && !(improves && self.dominates(&new, old)) {
                return Ok(());
            }
            id = old.sibling;
        }
        let (least, true) = self.is_promising(new.score, new.cell) else { return Ok(()) };
        new.sibling = 0;
        let mut id = self.memory.firsts[index];
        while id != 0 {
            let old = self.label(id);
            let dominated = self.dominates(&new, &old);
            let slot = &mut self.memory.labels[id as usize - 1];
            if dominated {
                slot.state = State::Dominated;
            } else {
                slot.sibling = std::mem::replace(&mut new.sibling, id);
            }
            id = old.sibling;
        }
        self.meter.push(&mut self.memory.labels, new)?;
        let id = self.memory.labels.len() as u32;
        *self.memory.firsts.get_mut(index) = id;
        self.memory.queue.push(self.meter, self.task.order.priority(least), id)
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

    fn outline(&self, id: u32) -> Outline {
        let mut outline = Outline::default();
        let mut label = self.label(id);
        while label.parent != 0 {
            let to = label.cell;
            // A label that crossed a hole has the aim as its parent, and the two make one segment.
            let landed =
                label.tool.is_some_and(|tool| self.task.grid.tools[usize::from(tool)].is_wide());
            if landed && !label.aimed {
                label = self.label(label.parent);
            }
            let parent = self.label(label.parent);
            if let Some(link) = self.task.grid.link_of_hub(parent.cell) {
                outline.push(Segment::Link { id: link.id, to });
                label = self.label(parent.parent);
                continue;
            }
            let heading = Heading::between(parent.cell, label.cell).unwrap_or(Heading::East);
            outline.push(label.tool.map_or(Segment::Walk(heading, 1), |tool| Segment::Cross {
                tool,
                heading,
                to,
            }));
            label = parent;
        }
        outline.start = label.cell;
        outline.segments.reverse();
        outline
    }
}
