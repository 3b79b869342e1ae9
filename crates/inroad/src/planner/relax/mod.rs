//! Relax, restrict, check: the order in which a route is put to the engines, and to simpler tasks.
//!
//! A *relaxation* has every true plan, at no greater cost, so its best score is a bound. A
//! *restriction* has only true plans. A plan that is *checked* under the true rules and meets a bound is
//! proven. Simpler tasks go to the same engines as the true one:
//!
//! | simpler task | gives |
//! |---|---|
//! | uses that cost nothing are made already ([`terrains`]) | the answer |
//! | a few odd cells are ordinary ground, or barred ([`uniform`]) | a bound, and plans |
//! | each terrain that hinders a step is rock ([`terrains`]) | a plan |
//!
//! Only then do the engines of last resort spend the limit.

mod odd_cells;
mod replay;
mod terrains;
mod uniform;

pub(super) use terrains::with_free_uses_made;

use super::dispatch::Dispatcher;
use crate::engine::report::Engine;
use crate::model::Stop;
use crate::task::{Incumbent, Task};

const WORK_FOR_A_RESTRICTION: u64 = 10_000_000;

impl Dispatcher<'_> {
    /// Improves the incumbent until it is proven, or a limit is met.
    pub fn route(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
        if self.route_quickly(task, incumbent)? { Ok(()) } else { self.route_on(task, incumbent) }
    }

    /// The part of that before the engines of last resort. Returns whether the incumbent is proven.
    pub fn route_quickly(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<bool, Stop> {
        if self.relaxes()
            && let Some(cleared) = with_free_uses_made(task)
        {
            return self.route_as(task, &cleared, incumbent);
        }
        // The engines above the first that needs tables settle a near route sooner than a census.
        let first =
            self.table.iter().position(|row| row.profile.engine == Engine::Jump).unwrap_or(0);
        let is_proven = self.route_by(0..first, |_| true, task, incumbent)?
            || self.relax(task, incumbent)?
            || self.route_without_modes(task, incumbent)?
            || self.route_by(first..self.first_resort(), |_| true, task, incumbent)?;
        if !is_proven && !incumbent.meets_first_bound() {
            self.restrict(task, incumbent)?;
        }
        Ok(is_proven || incumbent.meets_bound())
    }

    /// The rest of it.
    pub fn route_on(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let rows = self.first_resort()..self.table.len();
        let is_proven =
            incumbent.meets_bound() || self.route_by(rows, |_| true, task, incumbent)?;
        if is_proven { Ok(()) } else { Err(self.give_up(task)) }
    }

    /// The row of the first engine of last resort.
    fn first_resort(&self) -> usize {
        self.table.iter().position(|row| row.is_last_resort).unwrap_or(self.table.len())
    }

    pub fn relaxes(&self) -> bool {
        !self.disabled.contains(&Engine::Relaxation)
    }

    /// Solves a relaxation that loses nothing, and adds the uses to its plan.
    fn route_as(
        &mut self,
        task: &Task,
        cleared: &Task,
        incumbent: &mut Incumbent,
    ) -> Result<bool, Stop> {
        let (mut found, began) = (Incumbent::new(cleared), self.context.meter.steps());
        self.note_stage(
            Engine::Relaxation,
            "uses cost nothing, so what they clear is just ground",
            began,
        );
        let result = self.route(cleared, &mut found);
        incumbent.raise_bound(found.bound());
        let plan = found.into_plans().next().map(|plan| replay::replay(task, &plan));
        let is_kept = plan.is_none_or(|plan| plan.map(|plan| incumbent.add(plan)).is_some());
        result.map(|()| is_kept)
    }

    /// Offers the plans that keep off all terrain which hinders a step.
    fn restrict(&mut self, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let barred = terrains::with_hindrances_barred(task).filter(|_| self.relaxes());
        let Some(barred) = barred else { return Ok(()) };
        let mut found = Incumbent::new(&barred);
        let result = self.aside(|aside| {
            aside.briefly(WORK_FOR_A_RESTRICTION, |brief| brief.route_quickly(&barred, &mut found))
        });
        found.into_plans().for_each(|plan| incumbent.add(plan));
        if matches!(result, Err(Stop::Work | Stop::Memory)) { Ok(()) } else { result.map(drop) }
    }
}
