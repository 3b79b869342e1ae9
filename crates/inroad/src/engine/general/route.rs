//! The runs of the search for one route or front: first plans, and then the proof.

use super::actions::Actions;
use super::bounds::Bounds;
use super::dash;
use super::outlook::Outlook;
use super::overview::Sites;
use super::pushes::Floor;
use super::search::{Interest, Search};
use super::uses::Policy;
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Task};

/// On a map of more cells, a search with no tables comes first.
const LARGE_MAP: usize = 1 << 14;
/// On a map of no more cells, the proof among blocks is seldom worth a first plan.
const SMALL_ROOM: usize = 14 * 14;
/// The most steps of a run that proves nothing.
pub(super) const LONG_TRY: u64 = 100_000_000;
/// How a search ends that [wants any plan](Meter::wants_any_plan) and has one: `Ok` would claim a proof.
const SATISFIED: Stop = Stop::Work;

/// Improves the incumbent until it is proven.
pub(super) fn solve(
    meter: &mut Meter,
    task: &Task,
    incumbent: &mut Incumbent,
    report: &mut dyn FnMut(&Incumbent),
) -> Result<(), Stop> {
    if let Some(floor) = Floor::of(task) {
        return meter.hard(u64::MAX, |meter| floor.solve(meter, task, incumbent));
    }
    let (exact, hasty) = (Policy::exact(meter, task)?, Policy::hasty(task));
    let mut runs = Runs { task, incumbent, bounds: Bounds::default(), sites: None };
    let area = task.grid.area();
    if area > LARGE_MAP && attempt(meter, 4 * area as u64, |meter| runs.run(meter, exact, true))? {
        return Ok(());
    }
    if runs.incumbent.best().is_none()
        && !Outlook::at_start(meter, &mut Actions::new(task, exact))?.may_finish()
    {
        return Ok(());
    }
    runs.bounds = Bounds::to_goal(meter, task)?;
    runs.sites = Sites::of(meter, task)?;
    if task.has(Feature::Blocks) {
        if area > SMALL_ROOM && runs.incumbent.best().is_none() {
            // Where blocks only serve plates, an overview mostly leads straight to the best plan.
            let is_guided = runs.sites.is_some() && task.cover.is_empty();
            if is_guided
                && !meter.wants_any_plan()
                && attempt(meter, 2 * LONG_TRY, |meter| runs.run(meter, exact, true))?
            {
                return Ok(());
            }
            let sites = runs.sites.as_ref();
            attempt(meter, LONG_TRY, |meter| dash::run(meter, task, sites, runs.incumbent))?;
        }
    } else if task.has_errands() && runs.incumbent.best().is_none() {
        attempt(meter, LONG_TRY, |meter| runs.run_greedily(meter, hasty))?;
    }
    if !exact.merges && task.has(Feature::Tools) && !task.has(Feature::Blocks) {
        report(runs.incumbent);
        attempt(meter, LONG_TRY, |meter| runs.run(meter, hasty, false))?;
    }
    report(runs.incumbent);
    meter.hard(u64::MAX, |meter| runs.run(meter, exact, true))
}

/// Gives a run so many steps, and at most half of the work. Returns whether they were enough.
pub(super) fn attempt(
    meter: &mut Meter,
    steps: u64,
    run: impl FnOnce(&mut Meter) -> Result<(), Stop>,
) -> Result<bool, Stop> {
    match meter.hard(steps.min(meter.work_left() / 2), run) {
        Ok(()) => Ok(true),
        Err(Stop::Work | Stop::Memory) => Ok(false),
        Err(stop) => Err(stop),
    }
}

struct Runs<'r> {
    task: &'r Task<'r>,
    incumbent: &'r mut Incumbent,
    bounds: Bounds,
    sites: Option<Sites>,
}

impl Runs<'_> {
    /// Searches until no label is left that could beat the incumbent.
    fn run(&mut self, meter: &mut Meter, policy: Policy, is_exact: bool) -> Result<(), Stop> {
        if meter.wants_any_plan() && self.incumbent.best().is_some() {
            return Err(SATISFIED);
        }
        self.bounds.forget_travellers();
        let bounds = (Some(&mut self.bounds), self.sites.as_ref());
        let mut search = Search::new(meter, self.task, policy, bounds, self.incumbent)?;
        search.labels.is_exact = is_exact;
        while !meter.wants_any_plan() || search.labels.incumbent.best().is_none() {
            let Some(label) = search.next(meter)? else { return Ok(()) };
            let plan = search.plan(meter, label)?;
            search.labels.incumbent.add(plan);
        }
        Err(SATISFIED)
    }

    /// Always goes on from the nearest item, waypoint or visit, and never looks back.
    fn run_greedily(&mut self, meter: &mut Meter, policy: Policy) -> Result<(), Stop> {
        let mut search = Search::new(meter, self.task, policy, (None, None), self.incumbent)?;
        search.labels.interest = Interest::Everywhere;
        while let Some(label) = search.next(meter)? {
            let state = search.labels.tree.state(label);
            if search.labels.actions.has_finished(&state) {
                let plan = search.plan(meter, label)?;
                self.incumbent.add(plan);
                break;
            }
            if matches!(search.labels.interest, Interest::Beyond(_)) {
                search.forget_queue();
            }
            search.labels.interest = Interest::Beyond(state.traveller);
            search.pass(meter, label)?;
        }
        Ok(())
    }
}
