//! A* over the traveller's whole state, one action at a time. It is right for every mix of rules,
//! and may take exponential time. It serves those that no faster engine knows.
//!
//! What keeps it small, none of which loses a best plan:
//!
//! - A use is [put off](uses) until its hole is entered, where the rules allow that. Where it is
//!   proven not to matter which cells were changed, states that differ only in that are one.
//! - [`bounds`] give the time to the goal on a map with every door open, and the uses that no way
//!   there can do without.
//! - The [`blocks`] give the pushes that are left, and show which layouts are dead.
//! - An [`overview`] solves the level from site to site, and so knows what its switches, keys and plates take.
//! - Plain Sokoban is searched from push to push: see [`pushes`].
//! - A [flood](outlook) under relaxed rules shows what is out of reach.
//!
//! Before the proof, quicker runs of the same [`search`] merge states that are not equal. Their
//! plans are valid all the same, since each label keeps its true state.

mod actions;
mod blocks;
mod bounds;
mod cuts;
mod dash;
mod field;
mod locks;
mod novelty;
mod outlook;
mod overview;
mod pushes;
mod route;
mod search;
#[cfg(feature = "softlocks")]
mod softlock;
mod tree;
mod uses;
mod walks;

pub(crate) use blocks::dead_blocks;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::MoveKinds;
use crate::task::{Features, Incumbent, PartialField, Task, features};

#[derive(Debug, Default)]
pub(crate) struct General;

/// Under other rules, the engines that were made for them go further with the same work.
fn is_needed(task: &Task) -> bool {
    task.features().has_any(Features::MODAL.and(Features::OVERLAND))
}

impl Strategy for General {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::General,
            reason: "only a search over single actions knows this mix of rules",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: Features::MODAL.and(Features::OVERLAND).and(features! {
                Route, Tradeoffs, Field, Reach, Softlock, Diagonals, UnequalSteps, CellSize,
                MeanTimes, CornerCutting, Ring, WideIds, VariedTimes, Penalties, NotPlain, Fragile,
                Schedules, FirmSchedules, Items, OneWay, Links, OneWayLinks, ScheduledLinks, Tools,
                SeveralTools, WideTools, ToolTimes, VariedEfforts, UseLimits, Waypoints, Visits,
                SeveralStarts, SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget,
            }),
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !is_needed(task) {
            return Ok(Outcome::Declined);
        }
        let (meter, mut progress) = context.meter_and_progress();
        let report = &mut |incumbent: &Incumbent| {
            let cost = incumbent.best().map(|best| task.order.first_of(best).cost());
            if !task.derived {
                progress(cost, incumbent.bound().cost());
            }
        };
        meter.scoped(|meter| route::solve(meter, task, incumbent, report))?;
        Ok(Outcome::Proven)
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        if !is_needed(task) {
            return Ok(Outcome::Declined);
        }
        field::solve(&mut context.meter, task, field).map(|()| Outcome::Proven)
    }

    #[cfg(feature = "softlocks")]
    fn softlock(
        &mut self,
        context: &mut Context,
        task: &Task,
        verdict: &mut crate::task::Verdict,
    ) -> Attempt {
        if !is_needed(task) {
            return Ok(Outcome::Declined);
        }
        *verdict = softlock::decide(&mut context.meter, task)?;
        Ok(Outcome::Proven)
    }
}
