//! Whether the traveller can get stuck.

use super::{Cell, Plan, Status, Stop};

/// The answer of [`Planner::softlock`](crate::Planner::softlock).
///
/// ```
/// # use inroad::{Planner, Query, Rules, Status, World};
/// let world = World::from_text(".<S.G", Rules::default())?;
/// let softlock = Planner::new().softlock(&world, &Query::new())?;
/// assert_eq!(softlock.status, Status::Stuck);
/// assert_eq!(softlock.traps.unwrap(), [(0, 0).into(), (1, 0).into()]);
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Softlock {
    /// What is proven: [`Status::Safe`], [`Status::Stuck`], [`Status::Unreachable`], or nothing.
    pub status: Status,
    /// With [`Status::Stuck`], the witness: a plan whose last action is the mistake. If it has no
    /// action, its start is the mistake.
    pub plan: Option<Plan>,
    /// With [`Status::Stuck`], all the cells that can be reached and from which there is no way
    /// to the goal, in reading order. It is `None` where that depends on more than the cell, such
    /// as on the items held.
    pub traps: Option<Vec<Cell>>,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
}

impl Softlock {
    /// An answer with nothing but its status.
    pub fn new(status: Status) -> Self {
        Self { status, plan: None, traps: None, stopped: None }
    }
}
