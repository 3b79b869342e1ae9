//! What can be done next from a label.

use rustc_hash::FxHashMap;

use super::effort_heuristic::INFEASIBLE;
use super::frontier::{Frontier, Style};
use super::label::{Label, Last};
use super::open_list::Turn;
use super::shortcuts::{Shortcut, is_uneventful};
use super::tables::Tables;
use super::timing::{self, Arrival, Transfer};
use crate::graph::{Clock, CompiledTerrain, Node, Score, Step, Weight};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Task};

/// One run of the search.
pub(super) struct Search<'s, 't> {
    pub task: &'t Task<'t>,
    pub tables: &'s mut Tables<'t>,
    pub meter: &'s mut Meter,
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
        meter: &'s mut Meter,
        incumbent: &'s mut Incumbent,
        style: Style,
    ) -> Result<Self, Stop> {
        let (task, mut frontier) = (tables.task, Frontier::new(tables, incumbent, style));
        for &cell in &task.sources {
            let (terrain, period) = (task.grid.terrain(cell), tables.common_period);
            let abstract_state = tables.initial_abstract_state(meter, cell)?;
            let (collected, changes) = frontier.states.initial(meter, abstract_state)?;
            let collected = frontier.arrive(meter, tables, collected, cell, terrain)?;
            let (score, last, lapse) = (Score::default(), Last::Start, Weight::ZERO);
            let label = Label { cell, collected, changes, score, period, parent: 0, last, lapse };
            let rest = tables.effort_ahead(meter, abstract_state, task.order.max_effort)?;
            frontier.offer(meter, tables, label, terrain, rest)?;
        }
        let links_taken = FxHashMap::default();
        Ok(Self { task, tables, meter, frontier, links_taken, cut_short: false })
    }

    /// A cell as it is after some changes.
    #[inline]
    fn node(&self, cell: Cell, changes: u32) -> Node<'t> {
        let (grid, node) = (&self.task.grid, self.task.grid.node(cell));
        if node.terrain.walkable {
            return node;
        }
        grid.node_after(cell, self.frontier.states.change(changes, grid.index(cell) as u32))
    }

    /// What a label stands on, even if that change is forgotten.
    pub fn footing(&self, label: &Label) -> Node<'t> {
        let Last::Breach(_, used) = label.last else { return self.node(label.cell, label.changes) };
        self.task.grid.node_after(label.cell, Some(self.tables.placements.get(used).tool))
    }

    pub fn expand(&mut self, Turn { id, key }: Turn) -> Result<(), Stop> {
        let (grid, order, label) =
            (&self.task.grid, &self.task.order, self.frontier.open.label(id));
        // By effort, a label comes back for each greater effort that one of its uses leads to.
        let by_effort = self.frontier.style == Style::Optimal && order.first() == Measure::Effort;
        let allowance = match self.frontier.style {
            Style::Greedy { allowance } | Style::Guided { allowance, .. } => allowance,
            Style::Optimal if by_effort => key.first().as_whole().unwrap_or(u64::MAX),
            Style::Optimal => order.max_effort,
        };
        let put_off = label.score.effort.saturating_add(self.effort_ahead(&label, allowance)?);
        let usable_tools = self.frontier.states.usable_tools(label.collected, label.changes);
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
                self.enter(&mut parent, Shortcut { to, heading, time: Weight::ZERO })?;
                if !self.tables.uses_can_wait {
                    self.use_in_place(&mut parent, to)?;
                }
            }
            self.follow_shortcuts(&mut parent)?;
            self.take_links(&parent)?;
        }
        if by_effort && parent.put_off != INFEASIBLE {
            let rest = parent.put_off - label.score.effort;
            if let Some(least) = self.frontier.least_score(self.tables, &label, rest) {
                self.frontier.open.schedule(self.meter, id, order.priority(least))?;
            }
        }
        Ok(())
    }

    fn effort_ahead(&mut self, label: &Label, allowance: u64) -> Result<u64, Stop> {
        let state = self.frontier.states.history(label.changes).abstract_state;
        self.tables.effort_ahead(self.meter, state, allowance.saturating_sub(label.score.effort))
    }

    fn lacks(&self, label: &Label, item: Option<u8>) -> bool {
        item.is_some_and(|item| !self.frontier.states.holds(label.collected, label.changes, item))
    }

    fn follow_shortcuts(&mut self, parent: &mut Parent) -> Result<(), Stop> {
        let Some(outgoing) = self.tables.shortcuts_from(self.meter, parent.label.cell)? else {
            return Ok(());
        };
        outgoing.to_walkable.iter().try_for_each(|&shortcut| self.enter(parent, shortcut))?;
        // Of the many walls, a traveller with no tool can enter only those that are broken.
        const MANY: usize = 8;
        let walls = &outgoing.to_blocked;
        if parent.usable_tools != 0 || walls.len() < MANY {
            return walls.iter().try_for_each(|&shortcut| self.enter(parent, shortcut));
        }
        for index in self.frontier.states.changed_cells(parent.label.changes) {
            self.meter.tick(2)?;
            let cleared = self.task.grid.cell_at(index as usize);
            let later = &walls[walls.partition_point(|shortcut| shortcut.to < cleared)..];
            let mut shortcuts = later.iter().take_while(|shortcut| shortcut.to == cleared);
            shortcuts.try_for_each(|&shortcut| self.enter(parent, shortcut))?;
        }
        Ok(())
    }

    fn take_links(&mut self, parent: &Parent) -> Result<(), Stop> {
        let (grid, from) = (&self.task.grid, &parent.label);
        for link in grid.links_at(from.cell, false) {
            if self.lacks(from, link.needs) {
                continue;
            }
            // Unless the clock matters, it leads to the same states from each of its ends. Only
            // uses that are put off could differ, and those are made beyond it.
            if !self.task.has(Feature::ScheduledLinks) && link.from.len().min(link.to.len()) > 1 {
                let key = (link.id, from.collected, from.changes);
                let before = self.links_taken.get(&key);
                if before.is_some_and(|&before| self.task.order.dominates(before, from.score)) {
                    continue;
                }
                self.meter.reserve_entry(&mut self.links_taken)?;
                self.links_taken.insert(key, from.score);
            }
            for far in grid.landings(&link, false).filter(|far| far.cell != from.cell) {
                self.arrive(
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
    fn enter(&mut self, parent: &mut Parent, shortcut: Shortcut) -> Result<(), Stop> {
        self.meter.tick(1)?;
        let (grid, Shortcut { to, heading, time }) = (&self.task.grid, shortcut);
        let approach = to.step(heading.reversed());
        let near = if approach == parent.label.cell { parent.footing } else { grid.node(approach) };
        let edge = Step::forward(near, heading, self.node(to, parent.label.changes));
        if edge.far.terrain.walkable {
            return self.step(parent, parent.child(to, Last::Step(heading), time), edge);
        }
        if edge.far.terrain.tools & parent.usable_tools == 0 || !self.tables.uses_can_wait {
            return Ok(());
        }
        // Most walls lead nowhere in time, which is cheaper to see before a state is made for them.
        let soonest = parent.label.score.delayed(time + grid.step_time(&edge));
        let at_best = Label { cell: to, score: soonest, ..parent.label };
        if self.frontier.incumbent.best().is_some() {
            self.meter.tick(3)?;
            if self.frontier.least_score(self.tables, &at_best, 0).is_none() {
                return Ok(());
            }
        }
        for placement in self.tables.placements_at(self.meter, to)? {
            let far = grid.node_after(to, Some(self.tables.placements.get(placement).tool));
            // Coming back to a cell never pays if one could have waited on it, or just before it.
            let may_return = far.terrain.timetable.is_some() && near.terrain.timetable.is_some();
            let child = parent.child(to, Last::Breach(heading, placement), time);
            let remember = may_return || !self.tables.forgets;
            if let Some(child) = self.using(parent, child, placement, remember)? {
                self.step(parent, child, Step { far, ..edge })?;
            }
        }
        Ok(())
    }

    fn use_in_place(&mut self, parent: &mut Parent, aim: Cell) -> Result<(), Stop> {
        let from = parent.label;
        for placement in self.tables.placements_at(self.meter, aim)? {
            let is_changed =
                |&index: &u32| self.frontier.states.change(from.changes, index).is_some();
            if self.tables.placements.get(placement).cells.iter().all(is_changed) {
                continue;
            }
            let child = parent.child(from.cell, Last::Use(placement), Weight::ZERO);
            if let Some(mut child) = self.using(parent, child, placement, true)? {
                child.score.time = from.score.time + child.lapse;
                self.frontier.offer(self.meter, self.tables, child, parent.footing.terrain, 0)?;
            }
        }
        Ok(())
    }

    /// A child once it has made a use, unless that is impossible or put off.
    #[inline]
    fn using(
        &mut self,
        parent: &mut Parent,
        mut child: Label,
        id: u32,
        remember: bool,
    ) -> Result<Option<Label>, Stop> {
        self.meter.tick(1)?;
        let tool = self.tables.placements.get(id).tool;
        let (compiled, timetable) = (&self.task.grid.tools[tool], parent.footing.terrain.timetable);
        let closes = timetable.is_some_and(|it| !it.stays_open(child.score.time, compiled.time));
        if parent.usable_tools >> tool & 1 == 0 || closes {
            return Ok(None);
        }
        child.score.effort += compiled.effort;
        child.lapse = child.lapse + compiled.time;
        let Some(left) = parent.allowance.checked_sub(child.score.effort) else {
            parent.put_off = parent.put_off.min(child.score.effort);
            return Ok(None);
        };
        let before = self.frontier.states.history(child.changes).abstract_state;
        let state = self.tables.abstract_state_after(self.meter, before, id)?;
        let rest = self.tables.effort_ahead(self.meter, state, left)?;
        if rest > left || rest == INFEASIBLE {
            parent.put_off = parent.put_off.min(child.score.effort.saturating_add(rest));
            return Ok(None);
        }
        let placement = self.tables.placements.get(id);
        child.changes =
            self.frontier.states.using(self.meter, child.changes, placement, remember, state)?;
        Ok(Some(child))
    }

    #[inline]
    fn step(&mut self, parent: &Parent, child: Label, edge: Step) -> Result<(), Stop> {
        if !edge.is_allowed() {
            return Ok(());
        }
        let lapse = child.lapse + self.task.grid.step_time(&edge);
        self.arrive(parent, Label { lapse, ..child }, edge.far.terrain)
    }

    /// Offers a child that ends on this terrain, at each time that is worth trying.
    fn arrive(
        &mut self,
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
        let rest = self.effort_ahead(&child, parent.allowance)?;
        let Self { frontier, meter, tables, .. } = self;
        child.collected = frontier.arrive(meter, tables, child.collected, child.cell, terrain)?;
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
