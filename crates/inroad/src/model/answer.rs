//! The answers to questions.

use super::{
    Cell, Cost, Field, Matrix, Measure, Network, Plan, Question, Seal, Softlock, Status, Stop,
};

/// The answer of [`Planner::route`](crate::Planner::route).
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Route {
    /// What is proven.
    pub status: Status,
    /// The best plan found, unless the query is [`cost_only`](crate::Query::cost_only).
    pub plan: Option<Plan>,
    /// The first measure of the best plan found.
    pub cost: Option<Cost>,
    /// With [`Status::Feasible`], a true lower bound on the first measure. It equals the cost
    /// when only the tie-break is unproven.
    pub bound: Option<Cost>,
    /// When only the tie-break is unproven, a true lower bound on the second measure of the plans
    /// that are as good in the first.
    #[cfg_attr(feature = "serde", serde(default))]
    pub second_bound: Option<Cost>,
    /// With [`Status::Unreachable`] and [`nearest`](crate::Query::nearest), the best route that
    /// ends as near to the goal as any can.
    pub nearest: Option<Box<Route>>,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
}

impl Route {
    /// An answer with nothing but its status.
    pub fn new(status: Status) -> Self {
        Self {
            status,
            plan: None,
            cost: None,
            bound: None,
            second_bound: None,
            nearest: None,
            stopped: None,
        }
    }
}

/// The answer of [`Planner::tradeoffs`](crate::Planner::tradeoffs).
///
/// ```
/// # use inroad::{Planner, Query, Rules, World};
/// let world = World::from_text("S+G\n...", Rules::default())?;
/// let plans = Planner::new().tradeoffs(&world, &Query::new())?.plans;
/// let measures: Vec<_> = plans.iter().map(|plan| (plan.effort(), plan.time())).collect();
/// assert_eq!(measures, [(0, 4.into()), (1, 2.into())]);
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tradeoffs {
    /// What is proven. With [`Status::Feasible`] the plans may be beaten or incomplete.
    pub status: Status,
    /// One plan for each pair of effort and time that no plan beats, by rising effort.
    pub plans: Vec<Plan>,
    /// With [`Status::Feasible`], a true lower bound on the effort of any plan.
    pub bound: Option<Cost>,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
}

impl Tradeoffs {
    /// An answer with nothing but its status.
    pub fn new(status: Status) -> Self {
        Self { status, plans: Vec::new(), bound: None, stopped: None }
    }
}

/// The answer of [`Planner::connect`](crate::Planner::connect).
///
/// ```
/// # use inroad::{Planner, Query, Rules, World};
/// let world = World::from_text("$+$+$", Rules::default())?;
/// let network = Planner::new().connect(&world, &Query::new())?.network.unwrap();
/// assert_eq!(network.uses().len(), 2);
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Connection {
    /// What is proven.
    pub status: Status,
    /// The best network found, unless the query is [`cost_only`](crate::Query::cost_only).
    pub network: Option<Network>,
    /// The measure of the best network found.
    pub cost: Option<Cost>,
    /// With [`Status::Feasible`], a true lower bound on the measure.
    pub bound: Option<Cost>,
    /// With [`Status::Unreachable`], the parts that are cut off from each other. Each lists the
    /// first cell of every group in it; a group is cells of `join` that touch.
    pub parts: Vec<Vec<Cell>>,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
}

impl Connection {
    /// An answer with nothing but its status.
    pub fn new(status: Status) -> Self {
        Self { status, network: None, cost: None, bound: None, parts: Vec::new(), stopped: None }
    }

    pub(crate) fn optimal(network: Network, measure: Measure) -> Self {
        let cost = Some(network.cost(measure));
        Self { network: Some(network), cost, ..Self::new(Status::Optimal) }
    }

    pub(crate) fn unreachable(parts: Vec<Vec<Cell>>) -> Self {
        Self { parts, ..Self::new(Status::Unreachable) }
    }
}

/// The answer of [`Planner::ask`](crate::Planner::ask), to any [`Question`].
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Answer {
    /// From [`Planner::route`](crate::Planner::route).
    Route(Route),
    /// From [`Planner::tradeoffs`](crate::Planner::tradeoffs).
    Tradeoffs(Tradeoffs),
    /// From [`Planner::field`](crate::Planner::field).
    Field(Field),
    /// From [`Planner::connect`](crate::Planner::connect).
    Connection(Connection),
    /// From [`Planner::matrix`](crate::Planner::matrix).
    Matrix(Matrix),
    /// From [`Planner::softlock`](crate::Planner::softlock).
    Softlock(Softlock),
    /// From [`Planner::seal`](crate::Planner::seal).
    Seal(Seal),
}

impl Answer {
    /// The question that it answers.
    pub fn question(&self) -> Question {
        match self {
            Self::Route(_) => Question::Route,
            Self::Tradeoffs(_) => Question::Tradeoffs,
            Self::Field(_) => Question::Field,
            Self::Connection(_) => Question::Connect,
            Self::Matrix(_) => Question::Matrix,
            Self::Softlock(_) => Question::Softlock,
            Self::Seal(_) => Question::Seal,
        }
    }

    /// What is proven.
    pub fn status(&self) -> Status {
        match self {
            Self::Route(route) => route.status,
            Self::Tradeoffs(tradeoffs) => tradeoffs.status,
            Self::Field(field) => field.status,
            Self::Connection(connection) => connection.status,
            Self::Matrix(matrix) => matrix.status,
            Self::Softlock(softlock) => softlock.status,
            Self::Seal(seal) => seal.status,
        }
    }

    /// The limit that ended the search, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        match self {
            Self::Route(route) => route.stopped,
            Self::Tradeoffs(tradeoffs) => tradeoffs.stopped,
            Self::Field(field) => field.stopped,
            Self::Connection(connection) => connection.stopped,
            Self::Matrix(matrix) => matrix.stopped,
            Self::Softlock(softlock) => softlock.stopped,
            Self::Seal(seal) => seal.stopped,
        }
    }
}
