//! The states that one search has reached, in the order in which it tries them.

use std::cmp::Reverse;

use super::effort_heuristic::INFEASIBLE;
use super::history::{Histories, Merge};
use super::label::Label;
use super::labels::Labels;
use super::tables::Tables;
use crate::graph::{CompiledTerrain, OpenList, Score, Weight};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::state::{States, TravellerState};
use crate::task::{Incumbent, Priority, Task};

/// What a search is after. All but the first merge states, and take at most so much effort.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// The best plans, with proof.
    Optimal,
    /// Any plan, soon.
    Greedy { allowance: u64 },
    /// A fast plan. The time to come is guessed to lie between its bound, at a `trust` of 0, and
    /// the [estimate](super::tour_heuristic), at 1.
    Guided { allowance: u64, trust: f64 },
}

/// The number of a label in a queue. Of equal keys the newest leaves first, which crosses a plateau
/// in a line.
pub(super) type Queued = Reverse<u32>;

pub(super) struct Frontier<'s, 't> {
    task: &'t Task<'t>,
    pub style: Style,
    pub states: States<'t>,
    pub histories: Histories,
    pub labels: Labels,
    /// The labels that the last expansion has yet to hand to the open list.
    offered: Vec<(Priority, u32)>,
    pub incumbent: &'s mut Incumbent,
    /// For each collection, a bit for each errand of the tour that it has done.
    errands_done: Vec<usize>,
}

impl<'s, 't> Frontier<'s, 't> {
    pub fn new(tables: &Tables<'t>, incumbent: &'s mut Incumbent, style: Style) -> Self {
        let task = tables.task;
        let merge = match style {
            Style::Optimal => Merge::Nothing,
            Style::Guided { .. } if task.order.first() == Measure::Effort => Merge::ByRooms,
            _ => Merge::ByUses,
        };
        let reopens = !matches!(style, Style::Greedy { .. });
        Self {
            task,
            style,
            states: States::new(task),
            histories: Histories::new(merge),
            labels: Labels::new(task.order, reopens, tables.uses_can_wait),
            offered: Vec::new(),
            incumbent,
            errands_done: Vec::new(),
        }
    }

    /// The state at a start, from which the effort heuristic has this abstract state.
    pub fn initial(
        &mut self,
        meter: &mut Meter,
        tables: &Tables,
        abstract_state: u32,
    ) -> Result<TravellerState, Stop> {
        let state = self.states.initial(meter, abstract_state)?;
        self.histories.record(meter, &self.states, state, None, abstract_state)?;
        self.note_errands(meter, tables, state)?;
        Ok(state)
    }

    /// The state after standing on a cell.
    #[inline]
    pub fn arrive(
        &mut self,
        meter: &mut Meter,
        tables: &Tables,
        state: TravellerState,
        cell: Cell,
        terrain: &CompiledTerrain,
    ) -> Result<TravellerState, Stop> {
        let state = self.states.after_arrival(meter, state, cell, terrain)?;
        self.note_errands(meter, tables, state)?;
        Ok(state)
    }

    /// Notes the errands that the state made last has done, if its collection is new.
    #[inline]
    fn note_errands(
        &mut self,
        meter: &mut Meter,
        tables: &Tables,
        state: TravellerState,
    ) -> Result<(), Stop> {
        match &tables.tour {
            Some(tour) if state.collected as usize == self.errands_done.len() => {
                meter.push(&mut self.errands_done, tour.errands_done(&self.states, state))
            }
            _ => Ok(()),
        }
    }

    /// The least score of a plan that goes on from a label and still takes `rest` effort, unless
    /// no such plan is wanted.
    #[inline]
    pub fn least_score(&self, tables: &Tables, label: &Label, rest: u64) -> Option<Score> {
        let passed = self.states.collected(label.state).waypoints;
        let mut ahead = tables.time_heuristic.time_from(label.cell, passed);
        if let Some(tour) = &tables.tour {
            let index = self.task.grid.index(label.cell);
            ahead = ahead.max(tour.bound(index, self.errands_done[label.state.collected as usize]));
        }
        let least = label.score + Score { effort: rest, time: ahead };
        let is_possible = ahead.is_finite() && rest != INFEASIBLE && self.task.order.affords(least);
        (is_possible && !self.incumbent.rules_out(least)).then_some(least)
    }

    /// Queues a label that stands on this terrain, if it is worth going on from.
    pub fn offer(
        &mut self,
        meter: &mut Meter,
        tables: &Tables,
        label: Label,
        terrain: &CompiledTerrain,
        rest: u64,
    ) -> Result<(), Stop> {
        meter.tick(if tables.tour.is_some() { 4 } else { 1 })?;
        let Some(least) = self.least_score(tables, &label, rest) else { return Ok(()) };
        if self.labels.is_dominated(meter, &self.histories, &label, terrain.timetable)? {
            return Ok(());
        }
        let key = self.priority(tables, &label, least);
        let id = self.labels.insert(meter, &self.histories, label, terrain.timetable)?;
        self.schedule(meter, key, id)
    }

    /// Gives a label a turn, or one more.
    #[inline]
    pub fn schedule(&mut self, meter: &mut Meter, key: Priority, id: u32) -> Result<(), Stop> {
        meter.push(&mut self.offered, (key, id))
    }

    /// Hands over the labels that were given a turn since the last call.
    #[inline]
    pub fn flush(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Priority, Queued>,
    ) -> Result<(), Stop> {
        self.offered.drain(..).try_for_each(|(key, id)| open.push(meter, key, Reverse(id)))
    }

    fn priority(&self, tables: &Tables, label: &Label, least: Score) -> Priority {
        let ahead = || least.time.as_f64() - label.score.time.as_f64();
        match self.style {
            Style::Optimal => self.task.order.priority(least),
            // The most collected first, then the least time, with what lies ahead counted twice.
            Style::Greedy { .. } => {
                let collected = self.states.collected(label.state);
                let progress = ((collected.waypoints as u64) << 32)
                    + u64::from(collected.visits)
                    + u64::from(collected.finds);
                let gained = Weight::whole(u64::MAX / 2 - progress);
                Priority::new(gained, Weight::real(least.time.as_f64() + ahead()))
            }
            Style::Guided { trust, .. } => {
                // Where only a hole that is met again leads on, there is no estimate.
                let estimate = self.estimate(tables, label).map(Weight::as_f64);
                let excess = estimate.map_or(ahead(), |estimate| (estimate - ahead()).max(0.0));
                let time = Weight::real(least.time.as_f64() + trust * excess);
                // Of equals the nearest to the end goes first, which crosses a plateau in a line.
                Priority::new(time, Weight::real(ahead()))
            }
        }
    }

    fn estimate(&self, tables: &Tables, label: &Label) -> Option<Weight> {
        let Some((tour, tool)) =
            tables.tour.as_ref().and_then(|tour| Some((tour, tour.scarce_tool()?)))
        else {
            return Some(Weight::ZERO);
        };
        let used = match self.task.can_run_out(tool) {
            true => self.states.uses(label.state, tool).into(),
            false => label.score.effort / self.task.grid.tools[tool].effort,
        };
        let (index, done) =
            (self.task.grid.index(label.cell), self.errands_done[label.state.collected as usize]);
        Some(tour.estimate(index, done, used as usize)).filter(|time| time.is_finite())
    }
}
