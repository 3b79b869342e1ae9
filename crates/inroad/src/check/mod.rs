//! Replays plans and networks against the rules. It shares no move logic with any search.
//!
//! ```
//! use inroad::check::{self, FaultKind, Rejection};
//! use inroad::{Action, Cell, Plan, Query, Rules, World};
//!
//! let world = World::from_text("S+G", Rules::default())?;
//! let moves = [(1, 0), (2, 0)].map(|cell| Action::Move(cell.into()));
//! let plan = Plan::new(Cell::new(0, 0), moves, 0, 2.into());
//!
//! let Err(Rejection::Fault(fault)) = check::plan(&world, &Query::new(), &plan) else { panic!() };
//! assert_eq!(fault.kind(), FaultKind::Blocked);
//! assert_eq!(fault.to_string(), r#"actions[0]: (1, 0) is "door", which is blocked"#);
//! # Ok::<(), inroad::Error>(())
//! ```

mod fault;
mod line;
mod map_state;
mod mechanisms;
mod move_time;
mod network;
mod place_test;
mod plan;
mod replay;
mod seal;
mod seal_cells;
mod sight;
mod total;
mod traveller;
mod tree;
mod turns;

pub use fault::{Fault, FaultKind, Rejection};
#[doc(hidden)] // For the playground alone.
pub use plan::measured;
pub(crate) use plan::situation;
pub(crate) use replay::Situation;
pub use replay::{Change, Push, Replay, Swing};
pub use seal_cells::enclosed_count;
use sight::Sight;

use crate::model::{Cell, Cost, Network, Plan, Query, Question, Seal, World};

/// Replays a plan as a route: its start, each action, the budgets, the stops and visits, the goal, and the
/// measures that it claims, and then its line if it has one. It does not say whether a better plan exists.
///
/// A valid plan takes time in its length and its footprints, and in the cells
/// [`within`](Query::within) reach of its end, not in the size of the map.
///
/// # Errors
///
/// The plan's first fault, or what is wrong with the query.
pub fn plan(world: &World, query: &Query, plan: &Plan) -> Result<Replay, Rejection> {
    plan::replay(world, query, plan, plan::Ending::AtGoal)
}

/// Like [`plan`], but it may end anywhere, as the plan for [`nearest`](Query::nearest) does.
///
/// # Errors
///
/// The plan's first fault, or what is wrong with the query.
pub fn partial_plan(world: &World, query: &Query, plan: &Plan) -> Result<Replay, Rejection> {
    plan::replay(world, query, plan, plan::Ending::Anywhere)
}

/// Verifies the cells of a [straight line](Plan::line) for a plan, and the time that it claims if it
/// has one, and returns its true time. [`plan`] does this for a plan that has a line.
///
/// Each cell stands for the next moment at which the plan is there. It takes time in the length of
/// the plan and of the line.
///
/// # Errors
///
/// The first fault in the line or in the plan's actions, or what is wrong with the query.
pub fn line(
    world: &World,
    query: &Query,
    plan: &Plan,
    cells: &[Cell],
    time: Option<Cost>,
) -> Result<Cost, Rejection> {
    plan::replay_line(world, query, plan, (cells, time))
}

/// Replays a network: each use in turn, then whether its cells are connected, and the measures
/// that it claims. It does not say whether a cheaper network exists.
///
/// It takes time in the network's size if each use is made from one of its cells, and at most in
/// the size of the map.
///
/// # Errors
///
/// The network's first fault, or what is wrong with the query. It refuses the rules that
/// [`Planner::connect`](crate::Planner::connect) refuses.
pub fn network(world: &World, query: &Query, network: &Network) -> Result<Replay, Rejection> {
    network::replay(&Sight::new(world, query, Question::Connect)?, query, network)
}

/// Replays the plan of a [`Softlock`](crate::Softlock): it must keep the rules, and not finish the
/// level at any moment. That it is stuck takes a search to show: the route
/// [`after`](Query::after) it is unreachable.
///
/// # Errors
///
/// The plan's first fault, or what is wrong with the query.
pub fn witness(world: &World, query: &Query, plan: &Plan) -> Result<Replay, Rejection> {
    plan::replay(world, &query.as_read_by(Question::Softlock), plan, plan::Ending::Unfinished)
}

/// Verifies a seal, in time linear in the map and the certificate.
///
/// Its walls must stand on sites, keep the traveller out, and have the measures that it claims, and
/// none may be spare. If it has a certificate, that must prove that no seal is cheaper. If it has a
/// plan instead, that must keep the rules with a wall on every site. If it lists cells as
/// `enclosed`, or has `chokepoints`, those must be the true ones.
///
/// # Errors
///
/// The first fault, or what is wrong with the query. It refuses the rules that
/// [`Planner::seal`](crate::Planner::seal) refuses.
pub fn seal(world: &World, query: &Query, seal: &Seal) -> Result<(), Rejection> {
    let sight = Sight::new(world, query, Question::Seal)?;
    let check = seal::SealCheck::new(&sight, query)?;
    let Some(breach) = &seal.plan else { return check.check_walls(seal) };
    // As everywhere, a wrong total is the last fault to be reported.
    let replayed = plan(world, &query.as_read_by(Question::Seal), breach);
    match replayed {
        Err(Rejection::Fault(fault)) if fault.kind() == FaultKind::WrongTotal => {
            check.check_breach(breach)?;
            Err(fault.into())
        }
        _ => {
            replayed?;
            check.check_breach(breach)?;
            Ok(check.check_cells(seal)?)
        }
    }
}
