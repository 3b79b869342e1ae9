//! The searches that one task is given in turn: first for good plans, then for the proof.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frontier::{Queued, Style};
use super::search::Search;
use super::tables::Tables;
use super::tour_heuristic::TourHeuristic;
use super::trace;
use crate::graph::{Fate, OpenList, Score, Space, best_first};
use crate::model::{Cell, Cost, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Priority, Task};

/// The most steps after which the search for a proof pauses to look for good plans.
const FIRST_TRY: u64 = 4_000_000;
/// The most steps of any other search that may come to nothing.
pub(super) const LONG_TRY: u64 = 40_000_000;
/// How a search ends that [wants any plan](Meter::wants_any_plan) and has one: `Ok` would claim a
/// proof. Only `why_not` wants that, and it reports no interruption for a route that has a plan.
const SATISFIED: Stop = Stop::Work;
/// The steps between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 22;

pub(super) struct Runs<'s, 't> {
    pub tables: Tables<'t>,
    pub incumbent: &'s mut Incumbent,
    /// It is told the cost of the best plan, and the bound.
    pub report: &'s mut dyn FnMut(Option<Cost>, Cost),
}

impl Runs<'_, '_> {
    /// Improves the incumbent until it is proven, or a limit is met.
    pub fn solve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (task, most_effort) = (self.tables.task, self.tables.task.order.max_effort);
        self.tables.precompute(meter)?;
        let ahead =
            task.sources.iter().map(|&start| self.tables.time_heuristic.time_from(start, 0));
        self.incumbent.raise_least_time(ahead.min().unwrap_or_default());
        // On a small map, better bounds cost little.
        let first_try = FIRST_TRY.min((task.grid.area() as u64).pow(2) / 4);
        if meter.wants_any_plan() {
            if self.incumbent.best().is_none() {
                self.attempt(meter, Style::Greedy { allowance: most_effort }, LONG_TRY)?;
            }
            if self.incumbent.best().is_some() {
                return Err(SATISFIED);
            }
        } else if self.attempt(meter, Style::Optimal, first_try)? {
            return Ok(());
        }
        let by_effort = task.order.first() == Measure::Effort;
        let least_effort = self.incumbent.bound().as_whole().unwrap_or(0);
        if by_effort && self.incumbent.best().is_none_or(|best| best.effort > least_effort) {
            self.attempt(meter, Style::Greedy { allowance: least_effort }, LONG_TRY)?;
        }
        if !meter.wants_any_plan() {
            if self.incumbent.best().is_none() {
                self.attempt(meter, Style::Greedy { allowance: most_effort }, LONG_TRY / 4)?;
            }
            if task.has_errands() && !self.incumbent.meets_bound() {
                self.improve(meter)?;
            }
        }
        self.search(meter, Style::Optimal)
    }

    /// Looks for a fast plan, which also lets the proof leave out more.
    fn improve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let task = self.tables.task;
        self.tables.tour = TourHeuristic::new(meter, task)?;
        // With no tools there are no changes to merge.
        if task.grid.tools.is_empty() || task.order.front {
            return Ok(());
        }
        let has_estimate =
            self.tables.tour.as_ref().is_some_and(|tour| tour.scarce_tool().is_some());
        for &trust in if has_estimate { &[1.0, 0.5][..] } else { &[0.0] } {
            let allowance = match (task.order.first(), self.incumbent.best()) {
                (Measure::Effort, Some(best)) => best.effort,
                _ => task.order.max_effort,
            };
            self.attempt(meter, Style::Guided { allowance, trust }, LONG_TRY)?;
        }
        Ok(())
    }

    /// Returns whether the search ended within so many steps.
    pub fn attempt(&mut self, meter: &mut Meter, style: Style, steps: u64) -> Result<bool, Stop> {
        let kept = self.tables.bytes;
        let result = meter.hard(steps, |meter| self.search(meter, style));
        meter.charge(self.tables.bytes - kept)?;
        if result == Err(Stop::Work) { Ok(false) } else { result.map(|()| true) }
    }

    fn search(&mut self, meter: &mut Meter, style: Style) -> Result<(), Stop> {
        let (task, order) = (self.tables.task, &self.tables.task.order);
        let (most_bytes, mut next_report) =
            (meter.bytes_at_end_of_work(task.grid.area()), meter.steps());
        let mut search = Search::start(&mut self.tables, meter, self.incumbent, style)?;
        run(meter, &mut search, most_bytes, |meter, search, key, id| {
            let incumbent = &mut *search.frontier.incumbent;
            if style == Style::Optimal && !search.cut_short {
                incumbent.raise_bounds(key);
            }
            let best = incumbent.best();
            if meter.steps() >= next_report {
                (self.report)(
                    best.map(|best| order.first_of(best).cost()),
                    incumbent.bound().cost(),
                );
                next_report += REPORT_INTERVAL;
            }
            let is_beyond = |best| key >= order.priority(best) && order.is_done(best, key);
            if style == Style::Optimal && best.is_some_and(is_beyond) || incumbent.meets_bound() {
                return Ok(Fate::Found);
            }
            // A plan that was found while the label waited may rule it out.
            let label = search.frontier.labels.get(id);
            if search.frontier.least_score(search.tables, &label, 0).is_none() {
                return Ok(Fate::Dropped);
            }
            let at_goal = task.goal().is_some_and(|goal| goal.contains(label.cell));
            if !(at_goal && search.frontier.states.is_complete(label.state)) {
                return Ok(Fate::Expanded);
            }
            let Some(plan) = trace::plan(meter, search, id)? else { return Ok(Fate::Dropped) };
            search.frontier.incumbent.add(plan);
            Ok(if style == Style::Optimal { Fate::Dropped } else { Fate::Found })
        })?;
        // What lies past the horizon is slower than any plan found, but may take less effort.
        let is_unbeaten = |best: Score| order.first() == Measure::Time || best.effort == 0;
        let is_sure =
            !search.cut_short || search.frontier.incumbent.best().is_some_and(is_unbeaten);
        if is_sure { Ok(()) } else { Err(Stop::Work) }
    }
}

/// Calls `settle` for each cell with a plan, first with the best, until it returns that it is done.
pub(super) fn visit_cells(
    meter: &mut Meter,
    task: &Task,
    mut settle: impl FnMut(Cell, Score) -> bool,
) -> Result<(), Stop> {
    let (mut tables, mut incumbent) = (Tables::new(task), Incumbent::new(task));
    let most_bytes = meter.bytes_at_end_of_work(task.grid.area());
    let mut search = Search::start(&mut tables, meter, &mut incumbent, Style::Optimal)?;
    let is_done = run(meter, &mut search, most_bytes, |_, search, _, id| {
        let label = search.frontier.labels.get(id);
        Ok(Fate::of(settle(label.cell, label.score), true))
    })?;
    if is_done || !search.cut_short { Ok(()) } else { Err(Stop::Work) }
}

/// Takes the labels of a search in turn, until `fate` finds one. Returns whether it did.
fn run<'s, 't>(
    meter: &mut Meter,
    search: &mut Search<'s, 't>,
    most_bytes: usize,
    fate: impl FnMut(&mut Meter, &mut Search<'s, 't>, Priority, u32) -> Result<Fate, Stop>,
) -> Result<bool, Stop> {
    // A binary heap, since an estimate may fall along a path.
    let mut open = BinaryHeap::<Reverse<(Priority, Queued)>>::new();
    search.frontier.flush(meter, &mut open)?;
    let mut space = Run { search, most_bytes, fate, key: Priority::default() };
    Ok(best_first(meter, &mut space, &mut open)?.is_some())
}

/// The space of one search: a state is a label.
struct Run<'r, 's, 't, F> {
    search: &'r mut Search<'s, 't>,
    most_bytes: usize,
    fate: F,
    /// That of the label that was settled last.
    key: Priority,
}

impl<'s, 't, F> Space for Run<'_, 's, 't, F>
where
    F: FnMut(&mut Meter, &mut Search<'s, 't>, Priority, u32) -> Result<Fate, Stop>,
{
    type Key = Priority;
    type State = Queued;
    type Error = Stop;

    fn settle(&mut self, meter: &mut Meter, key: Priority, id: &Queued) -> Result<Fate, Stop> {
        if !self.search.frontier.labels.close(id.0) {
            return Ok(Fate::Dropped);
        }
        self.key = key;
        (self.fate)(meter, self.search, key, id.0)
    }

    fn expand(
        &mut self,
        meter: &mut Meter,
        id: &Queued,
        open: &mut impl OpenList<Priority, Queued>,
    ) -> Result<(), Stop> {
        if meter.bytes() > self.most_bytes {
            return Err(Stop::Work);
        }
        self.search.expand(meter, id.0, self.key)?;
        self.search.frontier.flush(meter, open)
    }
}
