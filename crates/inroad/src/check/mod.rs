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
mod map_state;
mod move_time;
mod network;
mod place_test;
mod plan;
mod replay;
mod total;
mod tree;

pub use fault::{Fault, FaultKind, Rejection};
pub use replay::{Change, Replay};

use crate::model::{Network, Plan, Query, Question, World};

/// Replays a plan as a route: its start, each action, the budgets, the stops and visits, the goal, and the
/// measures that it claims. It does not say whether a better plan exists.
///
/// A valid plan takes time in its length and its footprints, and in the cells
/// [`within`](Query::within) reach of its end, not in the size of the map.
///
/// # Errors
///
/// The plan's first fault, or what is wrong with the query.
pub fn plan(world: &World, query: &Query, plan: &Plan) -> Result<Replay, Rejection> {
    world.with_starts_freed(Question::Route, query, |world, query| {
        plan::replay(world, query, plan, plan::Ending::AtGoal)
    })
}

/// Like [`plan`], but it may end anywhere, as the plan for [`nearest`](Query::nearest) does.
///
/// # Errors
///
/// The plan's first fault, or what is wrong with the query.
pub fn partial_plan(world: &World, query: &Query, plan: &Plan) -> Result<Replay, Rejection> {
    world.with_starts_freed(Question::Route, query, |world, query| {
        plan::replay(world, query, plan, plan::Ending::Anywhere)
    })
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
    query.validate(Question::Connect, world)?;
    network::replay(world, query, network)
}
