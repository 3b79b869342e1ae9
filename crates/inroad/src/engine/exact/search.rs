//! What can be done next from a label.

use super::effort_heuristic::INFEASIBLE;
use super::open_list::{Label, OpenList, Turn};
use super::shortcuts::{Shortcut, is_uneventful};
use super::state::States;
use super::tables::Tables;
use super::timing::{self, Arrival, Transfer};
use crate::graph::{Clock, CompiledTerrain, Edge, Node, Score, Weight};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Priority, Task};

/// What a search is after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The best plans, with proof.
    Optimal,
    /// Any plan of at most this effort, soon.
    Greedy(u64),
}

/// One run of the search.
pub(super) struct Search<'s, 't> {
    pub task: &'t Task<'t>,
    pub tables: &'s mut Tables<'t>,
    pub meter: &'s mut Meter,
    pub incumbent: &'s mut Incumbent,
    pub states: States<'t>,
    pub open: OpenList,
    style: Style,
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

impl<'s, 't> Search<'s, 't> {
    pub fn start(
        tables: &'s mut Tables<'t>,
        meter: &'s mut Meter,
        incumbent: &'s mut Incumbent,
        style: Style,
    ) -> Result<Self, Stop> {
        let task = tables.task;
        let open = OpenList::new(task.order, style != Style::Optimal, tables.uses_can_wait);
        let states = States::new(task);
        let mut search =
            Self { task, tables, meter, incumbent, states, open, style, cut_short: false };
        for &cell in &task.sources {
            let abstract_state = search.tables.initial_abstract_state(search.meter, cell)?;
            let (collected, changes) = search.states.initial(search.meter, abstract_state)?;
            let collected =
                search.states.arrive(search.meter, collected, cell, task.grid.terrain(cell))?;
            let (score, period) = (Score::default(), search.tables.common_period);
            let label = Label {
                cell,
                collected,
                changes,
                score,
                period,
                parent: None,
                approach: cell,
                used: None,
                lapse: Weight::ZERO,
            };
            let rest =
                search.tables.effort_ahead(search.meter, abstract_state, task.order.max_effort)?;
            search.offer(label, task.grid.terrain(cell), rest)?;
        }
        Ok(search)
    }

    /// A cell as it is after some changes.
    #[inline]
    fn node(&self, cell: Cell, changes: u32) -> Node<'t> {
        let (grid, node) = (&self.task.grid, self.task.grid.node(cell));
        if node.terrain.walkable {
            return node;
        }
        grid.node_after(cell, self.states.change(changes, grid.index(cell) as u32))
    }

    /// What a label stands on, even if that change is forgotten.
    pub fn footing(&self, label: &Label) -> Node<'t> {
        match label.used.filter(|_| label.cell != label.approach) {
            Some(used) => {
                self.task.grid.node_after(label.cell, Some(self.tables.placements.get(used).tool))
            }
            None => self.node(label.cell, label.changes),
        }
    }

    /// The least score of a plan that goes on from a label and still takes `rest` effort.
    #[inline]
    pub fn least_score(&self, label: &Label, rest: u64) -> Option<Score> {
        let order = &self.task.order;
        let ahead = self
            .tables
            .time_heuristic
            .time_from(label.cell, self.states.collected[label.collected].stops);
        if ahead == Weight::INFINITE || rest == INFEASIBLE {
            return None;
        }
        let least = label.score + Score { effort: rest, time: ahead };
        (order.affords(least) && !self.incumbent.rules_out(least)).then_some(least)
    }

    pub fn expand(&mut self, Turn { id, key }: Turn) -> Result<(), Stop> {
        let (grid, label) = (&self.task.grid, self.open.label(id));
        let by_effort = self.style == Style::Optimal && self.task.order.first() == Measure::Effort;
        let allowance = match self.style {
            Style::Greedy(allowance) => allowance,
            Style::Optimal if by_effort => key.first().as_whole().unwrap_or(u64::MAX),
            Style::Optimal => self.task.order.max_effort,
        };
        let rest = self.effort_ahead(&label, allowance)?;
        let mut parent = Parent {
            id,
            label,
            footing: self.footing(&label),
            usable_tools: self.states.usable_tools(label.collected, label.changes),
            allowance,
            put_off: label.score.effort.saturating_add(rest),
        };
        if parent.put_off <= allowance {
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
        }
        if by_effort
            && parent.put_off != INFEASIBLE
            && let Some(least) = self.least_score(&label, parent.put_off - label.score.effort)
        {
            self.open.schedule(self.meter, id, self.task.order.priority(least))?;
        }
        Ok(())
    }

    fn effort_ahead(&mut self, label: &Label, allowance: u64) -> Result<u64, Stop> {
        let abstract_state = self.states.history(label.changes).abstract_state;
        self.tables.effort_ahead(
            self.meter,
            abstract_state,
            allowance.saturating_sub(label.score.effort),
        )
    }

    fn follow_shortcuts(&mut self, parent: &mut Parent) -> Result<(), Stop> {
        let Some(shortcuts) = &mut self.tables.shortcuts else { return Ok(()) };
        let outgoing = shortcuts.from(self.meter, parent.label.cell)?;
        outgoing.to_walkable.iter().try_for_each(|&shortcut| self.enter(parent, shortcut))?;
        if parent.usable_tools != 0 {
            return outgoing
                .to_blocked
                .iter()
                .try_for_each(|&shortcut| self.enter(parent, shortcut));
        }
        for &(index, _) in &self.states.changes.share(parent.label.changes).cells {
            let cleared = self.task.grid.cell_at(index as usize);
            let shortcuts = &outgoing.to_blocked
                [outgoing.to_blocked.partition_point(|shortcut| shortcut.to < cleared)..];
            shortcuts
                .iter()
                .take_while(|shortcut| shortcut.to == cleared)
                .try_for_each(|&shortcut| self.enter(parent, shortcut))?;
        }
        Ok(())
    }

    /// Walks a shortcut and steps into its end, clearing that first if need be.
    #[inline]
    fn enter(&mut self, parent: &mut Parent, shortcut: Shortcut) -> Result<(), Stop> {
        self.meter.tick(1)?;
        let (grid, from) = (&self.task.grid, parent.label);
        let approach = shortcut.to.step(shortcut.heading.reversed());
        let child = Label {
            cell: shortcut.to,
            parent: Some(parent.id),
            approach,
            used: None,
            lapse: shortcut.time,
            ..from
        };
        let near = if approach == from.cell { parent.footing } else { grid.node(approach) };
        let edge = Edge::forward(near, shortcut.heading, self.node(shortcut.to, from.changes));
        if edge.far.terrain.walkable {
            return self.step(parent, child, edge);
        }
        if edge.far.terrain.tools & parent.usable_tools == 0 || !self.tables.uses_can_wait {
            return Ok(());
        }
        for placement in self.tables.placements.aimed_at(self.meter, shortcut.to)? {
            let far =
                grid.node_after(shortcut.to, Some(self.tables.placements.get(placement).tool));
            // Coming back to a cell never pays if one could have waited on it, or just before it.
            let may_return = far.terrain.timetable.is_some() && near.terrain.timetable.is_some();
            if let Some(child) =
                self.using(parent, child, placement, may_return || !self.tables.forgets)?
            {
                self.step(parent, child, Edge { far, ..edge })?;
            }
        }
        Ok(())
    }

    fn use_in_place(&mut self, parent: &mut Parent, aim: Cell) -> Result<(), Stop> {
        let from = parent.label;
        for placement in self.tables.placements.aimed_at(self.meter, aim)? {
            let cells = &self.tables.placements.get(placement).cells;
            if cells.iter().all(|&index| self.states.change(from.changes, index).is_some()) {
                continue;
            }
            let child =
                Label { parent: Some(parent.id), approach: from.cell, lapse: Weight::ZERO, ..from };
            let Some(mut child) = self.using(parent, child, placement, true)? else { continue };
            let (terrain, time) = (parent.footing.terrain, from.score.time);
            if terrain.timetable.is_none_or(|timetable| timetable.stays_open(time, child.lapse)) {
                child.score.time = time + child.lapse;
                self.offer(child, terrain, 0)?;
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
        let compiled = &self.task.grid.tools[tool];
        if parent.usable_tools >> tool & 1 == 0 {
            return Ok(None);
        }
        child.score.effort += compiled.effort;
        let Some(left) = parent.allowance.checked_sub(child.score.effort) else {
            parent.put_off = parent.put_off.min(child.score.effort);
            return Ok(None);
        };
        let abstract_state = self.tables.abstract_state_after(
            self.meter,
            self.states.history(child.changes).abstract_state,
            id,
        )?;
        let rest = self.tables.effort_ahead(self.meter, abstract_state, left)?;
        if rest > left || rest == INFEASIBLE {
            parent.put_off = parent.put_off.min(child.score.effort.saturating_add(rest));
            return Ok(None);
        }
        let placement = (id, self.tables.placements.get(id));
        child.changes =
            self.states.using(self.meter, child.changes, placement, remember, abstract_state)?;
        child.lapse = child.lapse + compiled.time;
        Ok(Some(Label { used: Some(id), ..child }))
    }

    /// Takes the last step of a child at each time that is worth trying.
    fn step(&mut self, parent: &Parent, mut child: Label, edge: Edge) -> Result<(), Stop> {
        let terrain = edge.far.terrain;
        let lacks = |item| self.states.stock(child.collected, child.changes, item) == 0;
        if !edge.is_allowed() || terrain.needs.is_some_and(lacks) {
            return Ok(());
        }
        child.lapse = child.lapse + self.task.grid.step_time(&edge);
        child.score.time = parent.label.score.time + child.lapse;
        if self.task.grid.clock == Clock::Whole && child.score.time.as_whole().is_none() {
            self.cut_short = true;
            return Ok(());
        }
        child.collected = self.states.arrive(self.meter, child.collected, child.cell, terrain)?;
        let rest = self.effort_ahead(&child, parent.allowance)?;
        let arriving = |Arrival { time, period }| Label {
            score: Score { time: Weight::whole(time), ..child.score },
            period,
            ..child
        };
        match (parent.footing.terrain.timetable, terrain.timetable) {
            (_, None) => self.offer(child, terrain, rest),
            (None, Some(to)) => {
                let mut arrivals =
                    timing::from_rest(child.arrival().time, to, self.tables.common_period);
                arrivals.try_for_each(|arrival| self.offer(arriving(arrival), terrain, rest))
            }
            (Some(left), Some(to)) => {
                let lapse = child.arrival().time - parent.label.arrival().time;
                let transfer = Transfer::new(parent.label.arrival(), left, lapse, to);
                self.cut_short |= transfer.is_cut_short();
                self.meter.tick(transfer.repeats)?;
                transfer
                    .arrivals()
                    .try_for_each(|arrival| self.offer(arriving(arrival), terrain, rest))
            }
        }
    }

    fn offer(&mut self, label: Label, terrain: &CompiledTerrain, rest: u64) -> Result<(), Stop> {
        let Some(least) = self.least_score(&label, rest) else { return self.meter.tick(1) };
        let key = match self.style {
            Style::Optimal => self.task.order.priority(least),
            // The most collected first, then the least time, with what lies ahead counted twice.
            Style::Greedy(_) => {
                let collected = &self.states.collected[label.collected];
                let count = collected.keys.count_ones() as usize + collected.taken.len();
                let gained = ((collected.stops as u64) << 32) + count as u64;
                let ahead = self.tables.time_heuristic.time_from(label.cell, collected.stops);
                Priority::new(Weight::whole(u64::MAX / 2 - gained), least.time + ahead)
            }
        };
        self.open.offer(self.meter, &self.states, label, terrain.timetable, key)
    }
}
