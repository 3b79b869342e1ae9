//! The states that one search has reached, in the order in which it tries them.

use super::effort_heuristic::INFEASIBLE;
use super::label::Label;
use super::open_list::OpenList;
use super::state::{Merge, States};
use super::tables::Tables;
use crate::graph::{CompiledTerrain, Score, Weight};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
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

pub(super) struct Frontier<'s, 't> {
    task: &'t Task<'t>,
    pub style: Style,
    pub states: States<'t>,
    pub open: OpenList,
    pub incumbent: &'s mut Incumbent,
    /// For each collection, the waypoints that it has reached.
    waypoints: Vec<usize>,
}

impl<'s, 't> Frontier<'s, 't> {
    pub fn new(tables: &Tables<'t>, incumbent: &'s mut Incumbent, style: Style) -> Self {
        let task = tables.task;
        let merge = match style {
            Style::Optimal => Merge::Nothing,
            Style::Guided { .. } if task.order.first() == Measure::Effort => Merge::ByRegions,
            _ => Merge::ByUses,
        };
        let reopens = !matches!(style, Style::Greedy { .. });
        let open = OpenList::new(task.order, reopens, tables.uses_can_wait);
        Self {
            task,
            style,
            states: States::new(task, merge),
            open,
            incumbent,
            waypoints: Vec::new(),
        }
    }

    /// The collection after standing on a cell.
    #[inline]
    pub fn arrive(
        &mut self,
        meter: &mut Meter,
        tables: &Tables,
        collected: u32,
        cell: Cell,
        terrain: &CompiledTerrain,
    ) -> Result<u32, Stop> {
        let collected = self.states.arrive(meter, collected, cell, terrain)?;
        while let Some(tour) = &tables.tour
            && self.waypoints.len() <= collected as usize
        {
            let reached = tour.reached(&self.states, self.waypoints.len() as u32);
            meter.push(&mut self.waypoints, reached)?;
        }
        Ok(collected)
    }

    /// The least score of a plan that goes on from a label and still takes `rest` effort, unless
    /// no such plan is wanted.
    #[inline]
    pub fn least_score(&self, tables: &Tables, label: &Label, rest: u64) -> Option<Score> {
        let stops = self.states.collected[label.collected].stops;
        let mut ahead = tables.time_heuristic.time_from(label.cell, stops);
        if let Some(tour) = &tables.tour {
            let index = self.task.grid.index(label.cell);
            ahead = ahead.max(tour.bound(index, self.waypoints[label.collected as usize]));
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
        if self.open.is_dominated(meter, &self.states, &label, terrain.timetable)? {
            return Ok(());
        }
        let key = self.priority(tables, &label, least);
        self.open.insert(meter, &self.states, label, terrain.timetable, key)
    }

    fn priority(&self, tables: &Tables, label: &Label, least: Score) -> Priority {
        let ahead = || least.time.as_f64() - label.score.time.as_f64();
        match self.style {
            Style::Optimal => self.task.order.priority(least),
            // The most collected first, then the least time, with what lies ahead counted twice.
            Style::Greedy { .. } => {
                let gained = Weight::whole(u64::MAX / 2 - self.states.progress(label.collected));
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
        let Some((tour, tool)) = tables.tour.as_ref().and_then(|it| Some((it, it.scarce_tool()?)))
        else {
            return Some(Weight::ZERO);
        };
        let used = match self.task.can_run_out(tool) {
            true => self.states.uses(label.changes, tool).into(),
            false => label.score.effort / self.task.grid.tools[tool].effort,
        };
        let (index, done) =
            (self.task.grid.index(label.cell), self.waypoints[label.collected as usize]);
        Some(tour.estimate(index, done, used as usize)).filter(|time| time.is_finite())
    }
}
