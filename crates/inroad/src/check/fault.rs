//! Why a plan or network is not accepted.

use std::fmt;

use crate::model::{Cell, Error, named_enum};

/// Why a plan or network is not accepted.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// The query does not fit the world, so nothing can be judged.
    BadInput(Error),
    /// It breaks a rule.
    Fault(Fault),
}

/// The first rule that a plan or network breaks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    /// The name of the list of actions or uses, and a position in it.
    entry: Option<(&'static str, usize)>,
    cell: Option<Cell>,
    message: String,
}

named_enum! {
    /// The rule that a [`Fault`] breaks.
    pub enum FaultKind("fault") {
        /// The plan begins on a cell that is not in `start`.
        WrongStart = "wrong_start",
        /// A cell is off the map.
        OffMap = "off_map",
        /// A move or an aim is not one step away, or cuts a corner that it may not.
        NotANeighbour = "not_a_neighbour",
        /// A cell that is stood on is blocked.
        Blocked = "blocked",
        /// A cell is stood on while its schedule has it closed.
        Closed = "closed",
        /// A cell is entered, a link taken or a tool used without the items that it needs.
        Locked = "locked",
        /// A step goes from one fragile cell to another, or an edge has no plain end.
        Fragile = "fragile",
        /// A wait lasts no tick.
        EmptyWait = "empty_wait",
        /// No tool has that id.
        UnknownTool = "unknown_tool",
        /// A use is aimed outside its footprint.
        AimOutside = "aim_outside",
        /// A use changes no cell.
        NoChange = "no_change",
        /// A tool is used more often than its `limit`.
        OverLimit = "over_limit",
        /// A tool is used without the item that it spends.
        NothingToSpend = "nothing_to_spend",
        /// The plan takes more than `max_effort` or `max_time`.
        OverBudget = "over_budget",
        /// The time is too great for a [`Cost`](crate::Cost) to hold exactly.
        Overflow = "overflow",
        /// The plan ends before it has made every stop of `via`.
        MissedStop = "missed_stop",
        /// The plan ends too far from the goal.
        MissedGoal = "missed_goal",
        /// A network's use is made from a cell that `join` does not reach yet.
        OutOfReach = "out_of_reach",
        /// A network's cells are not all connected.
        Disconnected = "disconnected",
        /// The effort or time claimed is not the true one.
        WrongTotal = "wrong_total",
        /// A step leaves or enters a one-way cell in a direction that it does not allow.
        OneWay = "one_way",
        /// No link has that id.
        UnknownLink = "unknown_link",
        /// A link does not lead from the cell stood on to the cell given.
        NotLinked = "not_linked",
        /// The plan ends before it has stood on every cell of `visit`.
        MissedVisit = "missed_visit",
        /// The edges of a network form a cycle, or end on a cell that it does not have.
        NotATree = "not_a_tree",
        /// A plan that is said to be stuck finishes the level on its way.
        Finished = "finished",
        /// A wall stands where none may.
        NotASite = "not_a_site",
        /// A route gets past the walls.
        Leak = "leak",
        /// The other walls would do without this one.
        SpareWall = "spare_wall",
        /// A certificate carries less than the walls cost, or too much through a site.
        Unproven = "unproven",
        /// The walls enclose other cells than a seal says.
        WrongEnclosure = "wrong_enclosure",
        /// Other sites seal on their own than a seal says.
        WrongChokepoints = "wrong_chokepoints",
        /// A tool is used, or a link taken, that the query's unit may not.
        NotForUnit = "not_for_unit",
        /// A traveller who slides does something else than move on, or the plan ends there.
        Sliding = "sliding",
        /// A move goes into a block that cannot be pushed that way.
        Immovable = "immovable",
        /// The plan ends while a cell of `cover` holds no block.
        MissedCover = "missed_cover",
        /// A line leaves its plan, skips a cell that it may not, or runs where it may not.
        WrongLine = "wrong_line",
        /// A move is steeper than `max_slope`.
        TooSteep = "too_steep",
    }
}

impl Fault {
    pub(super) fn new(kind: FaultKind, cell: impl Into<Option<Cell>>, message: String) -> Self {
        Self { kind, entry: None, cell: cell.into(), message }
    }

    pub(super) fn in_list(self, list: &'static str, index: usize) -> Self {
        Self { entry: Some((list, index)), ..self }
    }

    /// The rule that is broken.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The position, from 0, of the plan's action or the network's use that is at fault, if one is.
    pub fn index(&self) -> Option<usize> {
        self.entry.map(|(_, index)| index)
    }

    /// The name, as in JSON, of the list in which [`index`](Self::index) counts.
    pub fn list(&self) -> Option<&'static str> {
        self.entry.map(|(list, _)| list)
    }

    /// The cell at fault, if one is.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The fault in words, without the position of the action or use.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((list, index)) = self.entry {
            write!(f, "{list}[{index}]: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadInput(error) => error.fmt(f),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

impl std::error::Error for Rejection {}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self::BadInput(error)
    }
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Returns a [`Fault`] of this kind, at this cell, unless the condition holds.
macro_rules! require {
    ($holds:expr, $kind:ident, $cell:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            let kind = $crate::check::FaultKind::$kind;
            return Err($crate::check::Fault::new(kind, $cell, format!($($message)+)).into());
        }
    };
}

pub(super) use require;
