//! Soft-locks under any rules, by a search over every state that a plan can come to.
//!
//! **It takes** everything.
//!
//! **Method.** A state is a [room](super::rooms), the traveller's state, and where it matters the
//! tick. A state is stuck once all that follow it are known and none has finished. A short
//! breadth-first search decides most levels, with a short witness. Where there are too many ways
//! to waste a tool for that, a search that always goes on from the poorest state soon comes to a
//! dead end, if there is one.
//!
//! **Cost.** Linear in the map to find the rooms, and then exponential in the cells that tools
//! which run out can change, and in the items that can be left behind.
//!
//! **Why it is exact.** Each [transition](super::transitions) stands for actions that the rules
//! allow, and every action is one of them or cannot change whether the plan can finish.

use super::linear;
use super::openers::{Openers, Shared};
use super::rooms::Rooms;
use super::state_graph::{StateGraph, Traversal};
use super::transitions::Game;
use super::witness;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::MoveKinds;
use crate::model::{Plan, Stop};
use crate::runtime::Meter;
use crate::task::{Features, Task, Verdict, features};

/// The steps of the breadth-first search.
const SHORT_SEARCH: u64 = 4_000_000;
/// The steps of the best-first search before it first looks for a dead end. They then double.
const FIRST_ROUND: u64 = 256;
/// How many mistakes are made into plans, of which the shortest is given.
const CANDIDATES: usize = 4;

const SUPPORTS: Features = linear::SUPPORTS.and(features! {
    Schedules, FirmSchedules, ScheduledLinks, Items, UseLimits, Waypoints, Visits,
});

#[derive(Debug, Default)]
pub(crate) struct BreadthFirst;

impl Strategy for BreadthFirst {
    fn profile(&self) -> Profile {
        let reason = "the level may have few enough states to try them all";
        Profile {
            engine: Engine::Regions,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS,
        }
    }

    fn softlock(&mut self, context: &mut Context, task: &Task, verdict: &mut Verdict) -> Attempt {
        match context.meter.scoped(|meter| decide(meter, task, Traversal::BreadthFirst)) {
            Ok(Verdict::Unknown | Verdict::Doomed(_)) | Err(Stop::Work) => Ok(Outcome::Open),
            found => {
                *verdict = found?;
                Ok(Outcome::Proven)
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct BestFirst;

impl Strategy for BestFirst {
    fn profile(&self) -> Profile {
        let reason = "every state must be tried, until one is a dead end";
        Profile {
            engine: Engine::Exact,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS,
        }
    }

    fn softlock(&mut self, context: &mut Context, task: &Task, verdict: &mut Verdict) -> Attempt {
        *verdict = context.meter.scoped(|meter| decide(meter, task, Traversal::BestFirst))?;
        Ok(Outcome::proven_if(!matches!(verdict, Verdict::Unknown)))
    }
}

fn decide(meter: &mut Meter, task: &Task, traversal: Traversal) -> Result<Verdict, Stop> {
    // The cheaper model comes first. If its witness cannot be written, the true one follows.
    for shared in [Shared::Open, Shared::Tracked] {
        let openers = Openers::new(task, shared);
        let rooms = Rooms::new(meter, task, &openers)?;
        let mut game = Game::new(task, &openers, &rooms)?;
        // The last expansion of a short search may be a long one.
        let most = if traversal == Traversal::BreadthFirst { 2 * SHORT_SEARCH } else { u64::MAX };
        let (states, found) = meter.hard(most, |meter| search(meter, &mut game, traversal))?;
        let mut shortest_plan = |ends: Vec<usize>| -> Result<Option<Plan>, Stop> {
            let plans =
                ends.into_iter().map(|end| witness::write(meter, &game, &states.path_to(end)));
            let plans: Vec<_> = plans.collect::<Result<_, _>>()?;
            Ok(plans.into_iter().flatten().min_by_key(|plan| plan.actions().count()))
        };
        let verdict = match found {
            Found::Nothing => Some(Verdict::Unknown),
            Found::Safe => Some(Verdict::Safe),
            Found::Unreachable => Some(Verdict::Unreachable),
            Found::Mistakes(ends) => shortest_plan(ends)?.map(|plan| Verdict::Stuck(plan, None)),
            Found::DeadEnds(ends) => shortest_plan(ends)?.map(Verdict::Doomed),
        };
        if let Some(verdict) = verdict {
            return Ok(verdict);
        }
    }
    Ok(Verdict::Unknown)
}

/// What the states so far prove.
enum Found {
    Nothing,
    Safe,
    Unreachable,
    /// Stuck states that follow one which can finish, or that are starts while another can.
    Mistakes(Vec<usize>),
    /// Other stuck states.
    DeadEnds(Vec<usize>),
}

fn search(
    meter: &mut Meter,
    game: &mut Game,
    traversal: Traversal,
) -> Result<(StateGraph, Found), Stop> {
    let mut states = StateGraph::new(meter, game, traversal)?;
    let mut steps = if traversal == Traversal::BreadthFirst { SHORT_SEARCH } else { FIRST_ROUND };
    loop {
        states.explore(meter, game, steps)?;
        let found = meter.scoped(|meter| judge(meter, &states))?;
        if traversal == Traversal::BreadthFirst || !matches!(found, Found::Nothing) {
            return Ok((states, found));
        }
        steps = steps.saturating_mul(2);
    }
}

fn judge(meter: &mut Meter, states: &StateGraph) -> Result<Found, Stop> {
    let fates = states.fates(meter)?;
    // Every state was found from a start.
    let is_solvable = fates.can_finish.iter().next().is_some();
    if states.is_complete() && !is_solvable {
        return Ok(Found::Unreachable);
    }
    let stuck = states.with_parents().filter(|&(state, _)| {
        !fates.can_finish.contains(state) && !fates.leads_to_open.contains(state)
    });
    let mistakes = stuck.clone().filter(|&(_, parent)| {
        parent.map_or(is_solvable, |parent| fates.can_finish.contains(parent))
    });
    let first_few = |ends: &mut dyn Iterator<Item = (usize, Option<usize>)>| {
        let first = Vec::from_iter(ends.take(CANDIDATES).map(|(end, _)| end));
        (!first.is_empty()).then_some(first)
    };
    let found = first_few(&mut { mistakes }).map(Found::Mistakes);
    let found = found.or_else(|| first_few(&mut { stuck }).map(Found::DeadEnds));
    Ok(found.unwrap_or(if states.is_complete() { Found::Safe } else { Found::Nothing }))
}
