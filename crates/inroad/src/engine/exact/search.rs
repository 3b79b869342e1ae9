//! What can be done next from a label.

use rustc_hash::FxHashMap;

use super::effort_heuristic::INFEASIBLE;
use super::frontier::{Frontier, Style};
use super::label::{Label, Last};
use super::shortcuts::{Shortcut, is_uneventful};
use super::tables::Tables;
use super::timing::{self, Arrival, Transfer};
use crate::graph::{Clock, CompiledTerrain, Node, Score, Step, Weight};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Priority, Task};

/// One run of the search.
pub(super) struct Search<'s, 't> {
    pub task: &'t Task<'t>,
    pub tables: &'s mut Tables<'t>,
    pub frontier: Frontier<'s, 't>,
    /// For each link, collection and changes, the score with which it was last taken.
    links_taken: FxHashMap<(u32, u32, u32), Score>,
    /// Whether an arrival was left out because it lies past the horizon.
    pub cut_short: bool,
}

/// The label being expanded.
struct Parent<'t> {
    id: u32,
    label: Label,
    footing: Node<'t>,
    usable_tools: u16,
    /// Uses that lead to more effort than this in all are put off.
    allowance: u64,
    /// The least effort that such a use leads to.
    put_off: u64,
}

impl Parent<'_> {
    fn child(&self, cell: Cell, last: Last, lapse: Weight) -> Label {
        Label { cell, parent: self.id, last, lapse, ..self.label }
    }
}

impl<'s, 't> Search<'s, 't> {
    pub fn start(
        tables: &'s mut Tables<'t>,
        meter: &mut Meter,
        incumbent: &'s mut Incumbent,
        style: Style,
    ) -> Result<Self, Stop> {
        let (task, mut frontier) = (tables.task, Frontier::new(tables, incumbent, style));
        for &cell in &task.sources {
            let (terrain, period) = (task.grid.terrain(cell), tables.common_period);
            let abstract_state = tables.initial_abstract_state(meter, cell)?;
            let state = frontier.initial(meter, tables, abstract_state)?;
            let state = frontier.arrive(meter, tables, state, cell, terrain)?;
            let (score, last, lapse) = (Score::default(), Last::Start, Weight::ZERO);
            let label = Label { cell, state, score, period, parent: 0, last, lapse };
            let rest = tables.effort_ahead(meter, abstract_state, task.order.max_effort)?;
            frontier.offer(meter, tables, label, terrain, rest)?;
        }
        let links_taken = FxHashMap::default();
        Ok(Self { task, tables, frontier, links_taken, cut_short: false })
    }

    /// What a label stands on, even if that change is forgotten.
    pub fn footing(&self, label: &Label) -> Node<'t> {
        let Last::Breach(_, used) = label.last else {
            return self.frontier.states.node(label.state, label.cell);
        };
        self.task.grid.node_after(label.cell, Some(self.tables.placements.get(used).tool))
    }

    /// Offers the children of a label that has left the open list with this key.
    pub fn expand(&mut self, meter: &mut Meter, id: u32, key: Priority) -> Result<(), Stop> {
        let (grid, order, label) =
            (&self.task.grid, &self.task.order, self.frontier.labels.get(id));
        // Partial-expansion A*: by effort, only the children within the label's key are made, and
        // the label is queued again at the key of the next.
        let by_effort = self.frontier.style == Style::Optimal && order.first() == Measure::Effort;
        let allowance = match self.frontier.style {
            Style::Greedy { allowance } | Style::Guided { allowance, .. } => allowance,
            Style::Optimal if by_effort => key.first().as_whole().unwrap_or(u64::MAX),
            Style::Optimal => order.max_effort,
        };
        let put_off =
            label.score.effort.saturating_add(self.effort_ahead(meter, &label, allowance)?);
        let usable_tools = self.frontier.states.usable_tools(label.state);
        let footing = self.footing(&label);
        let mut parent = Parent { id, label, footing, usable_tools, allowance, put_off };
        if put_off <= allowance {
            parent.put_off = INFEASIBLE;
            for (heading, to) in grid.neighbours(label.cell).rev() {
                let terrain = grid.terrain(to);
                if !terrain.passable()
                    || self.tables.shortcuts.is_some() && is_uneventful(self.task, to, terrain)
                {
                    continue;
                }
                self.enter(meter, &mut parent, Shortcut { to, heading, time: Weight::ZERO })?;
                if !self.tables.uses_can_wait {
                    self.use_in_place(meter, &mut parent, to)?;
                }
            }
            self.follow_shortcuts(meter, &mut parent)?;
            self.take_links(meter, &parent)?;
        }
        if by_effort && parent.put_off != INFEASIBLE {
            let rest = parent.put_off - label.score.effort;
            if let Some(least) = self.frontier.least_score(self.tables, &label, rest) {
                self.frontier.schedule(meter, order.priority(least), id)?;
            }
        }
        Ok(())
    }

    fn effort_ahead(
        &mut self,
        meter: &mut Meter,
        label: &Label,
        allowance: u64,
    ) -> Result<u64, Stop> {
        let state = self.frontier.histories.get(label.state.changes).abstract_state;
        self.tables.effort_ahead(meter, state, allowance.saturating_sub(label.score.effort))
    }

    fn lacks(&self, label: &Label, item: Option<u8>) -> bool {
        item.is_some() && !self.frontier.states.stock(label.state).holds(item)
    }

    fn follow_shortcuts(&mut self, meter: &mut Meter, parent: &mut Parent) -> Result<(), Stop> {
        let Some(outgoing) = self.tables.shortcuts_from(meter, parent.label.cell)? else {
            return Ok(());
        };
        outgoing
            .to_walkable
            .iter()
            .try_for_each(|&shortcut| self.enter(meter, parent, shortcut))?;
        // Of the many walls, a traveller with no tool can enter only those that are broken.
        const MANY: usize = 8;
        let walls = &outgoing.to_blocked;
        if parent.usable_tools != 0 || walls.len() < MANY {
            return walls.iter().try_for_each(|&shortcut| self.enter(meter, parent, shortcut));
        }
        for index in self.frontier.states.changed_cells(parent.label.state) {
            meter.tick(2)?;
            let cleared = self.task.grid.cell_at(index as usize);
            let later = &walls[walls.partition_point(|shortcut| shortcut.to < cleared)..];
            let mut shortcuts = later.iter().take_while(|shortcut| shortcut.to == cleared);
            shortcuts.try_for_each(|&shortcut| self.enter(meter, parent, shortcut))?;
        }
        Ok(())
    }

    /// A link is taken whole, not by its hub: it may not lead back to the cell that it leaves.
    fn take_links(&mut self, meter: &mut Meter, parent: &Parent) -> Result<(), Stop> {
        let (grid, from) = (&self.task.grid, &parent.label);
        for link in grid.links_at(from.cell, false) {
            if self.lacks(from, link.needs) {
                continue;
            }
            // Unless the clock matters, it leads to the same states from each of its ends. Only
            // uses that are put off could differ, and those are made beyond it.
            if !self.task.has(Feature::ScheduledLinks) && link.from.len().min(link.to.len()) > 1 {
                let key = (link.id, from.state.collected, from.state.changes);
                let before = self.links_taken.get(&key);
                if before.is_some_and(|&before| self.task.order.dominates(before, from.score)) {
                    continue;
                }
                meter.reserve_entry(&mut self.links_taken)?;
                self.links_taken.insert(key, from.score);
            }
            for far in grid.landings(&link, false).filter(|far| far.cell != from.cell) {
                self.arrive(
                    meter,
                    parent,
                    parent.child(far.cell, Last::Link(link.id), link.time),
                    far.terrain,
                )?;
            }
        }
        Ok(())
    }

    /// Walks a shortcut and steps into its end, clearing that first if need be.
    #[inline]
    fn enter(
        &mut self,
        meter: &mut Meter,
        parent: &mut Parent,
        shortcut: Shortcut,
    ) -> Result<(), Stop> {
        meter.tick(1)?;
        let (grid, Shortcut { to, heading, time }) = (&self.task.grid, shortcut);
        let approach = to.step(heading.reversed());
        let near = if approach == parent.label.cell { parent.footing } else { grid.node(approach) };
        let step = Step::forward(near, heading, self.frontier.states.node(parent.label.state, to));
        if step.far.terrain.walkable {
            return self.step(meter, parent, parent.child(to, Last::Step(heading), time), step);
        }
        if step.far.terrain.tools & parent.usable_tools == 0 || !self.tables.uses_can_wait {
            return Ok(());
        }
        // Most walls lead nowhere in time, which is cheaper to see before a state is made for them.
        let soonest = parent.label.score.delayed(time + grid.step_time(&step));
        let at_best = Label { cell: to, score: soonest, ..parent.label };
        if self.frontier.incumbent.best().is_some() {
            meter.tick(3)?;
            if self.frontier.least_score(self.tables, &at_best, 0).is_none() {
                return Ok(());
            }
        }
        for placement in self.tables.placements_at(meter, to)? {
            let far = grid.node_after(to, Some(self.tables.placements.get(placement).tool));
            // Coming back to a cell never pays if one could have waited on it, or just before it.
            let may_return = far.terrain.timetable.is_some() && near.terrain.timetable.is_some();
            let child = parent.child(to, Last::Breach(heading, placement), time);
            let remember = may_return || !self.tables.forgets;
            if let Some(child) = self.using(meter, parent, child, placement, remember)? {
                self.step(meter, parent, child, Step { far, ..step })?;
            }
        }
        Ok(())
    }

    fn use_in_place(
        &mut self,
        meter: &mut Meter,
        parent: &mut Parent,
        aim: Cell,
    ) -> Result<(), Stop> {
        let from = parent.label;
        for placement in self.tables.placements_at(meter, aim)? {
            if !self
                .frontier
                .states
                .changes_any(from.state, self.tables.placements.cells(placement))
            {
                continue;
            }
            let child = parent.child(from.cell, Last::Use(placement), Weight::ZERO);
            if let Some(mut child) = self.using(meter, parent, child, placement, true)? {
                child.score.time = from.score.time + child.lapse;
                self.frontier.offer(meter, self.tables, child, parent.footing.terrain, 0)?;
            }
        }
        Ok(())
    }

    /// A child once it has made a use, unless that is impossible or put off. Unless `remember`,
    /// only the use is counted, and not what it changed.
    #[inline]
    fn using(
        &mut self,
        meter: &mut Meter,
        parent: &mut Parent,
        mut child: Label,
        id: u32,
        remember: bool,
    ) -> Result<Option<Label>, Stop> {
        meter.tick(1)?;
        let tool = self.tables.placements.get(id).tool;
        let (compiled, timetable) = (&self.task.grid.tools[tool], parent.footing.terrain.timetable);
        let closes = timetable
            .is_some_and(|timetable| !timetable.stays_open(child.score.time, compiled.time));
        if parent.usable_tools >> tool & 1 == 0 || closes {
            return Ok(None);
        }
        child.score.effort += compiled.effort;
        child.lapse = child.lapse + compiled.time;
        let Some(left) = parent.allowance.checked_sub(child.score.effort) else {
            parent.put_off = parent.put_off.min(child.score.effort);
            return Ok(None);
        };
        let before = self.frontier.histories.get(child.state.changes).abstract_state;
        let abstract_state = self.tables.abstract_state_after(meter, before, id)?;
        let rest = self.tables.effort_ahead(meter, abstract_state, left)?;
        if rest > left || rest == INFEASIBLE {
            parent.put_off = parent.put_off.min(child.score.effort.saturating_add(rest));
            return Ok(None);
        }
        let (cells, cost) = match remember {
            true => (self.tables.placements.cells(id), compiled.cost()),
            false => (&[][..], Score::default()),
        };
        let Frontier { states, histories, .. } = &mut self.frontier;
        let before = Some((child.state.changes, cost));
        child.state = states.after_use(meter, child.state, tool, cells)?;
        histories.record(meter, states, child.state, before, abstract_state)?;
        Ok(Some(child))
    }

    #[inline]
    fn step(
        &mut self,
        meter: &mut Meter,
        parent: &Parent,
        child: Label,
        step: Step,
    ) -> Result<(), Stop> {
        if !step.is_allowed() {
            return Ok(());
        }
        let lapse = child.lapse + self.task.grid.step_time(&step);
        self.arrive(meter, parent, Label { lapse, ..child }, step.far.terrain)
    }

    /// Offers a child that ends on this terrain, at each time that is worth trying.
    fn arrive(
        &mut self,
        meter: &mut Meter,
        parent: &Parent,
        mut child: Label,
        terrain: &CompiledTerrain,
    ) -> Result<(), Stop> {
        if self.lacks(&child, terrain.needs) {
            return Ok(());
        }
        child.score.time = parent.label.score.time + child.lapse;
        if self.task.grid.clock == Clock::Whole && child.score.time.as_whole().is_none() {
            self.cut_short = true;
            return Ok(());
        }
        let rest = self.effort_ahead(meter, &child, parent.allowance)?;
        let Self { frontier, tables, .. } = self;
        child.state = frontier.arrive(meter, tables, child.state, child.cell, terrain)?;
        let Some(to) = terrain.timetable else {
            return frontier.offer(meter, tables, child, terrain, rest);
        };
        let mut offer = |meter: &mut Meter, Arrival { time, period }| {
            let score = Score { time: Weight::whole(time), ..child.score };
            frontier.offer(meter, tables, Label { score, period, ..child }, terrain, rest)
        };
        let (left, soonest) = (parent.label.arrival(), child.arrival().time);
        let Some(from) = parent.footing.terrain.timetable else {
            let mut arrivals = timing::from_rest(soonest, to, tables.common_period);
            return arrivals.try_for_each(|arrival| offer(meter, arrival));
        };
        let transfer = Transfer::new(left, from, soonest - left.time, to);
        self.cut_short |= transfer.is_cut_short();
        meter.tick(transfer.repeats)?;
        transfer.arrivals().try_for_each(|arrival| offer(meter, arrival))
    }
}
