//! Answers as JSON, as text for people and as grids of numbers.
//!
//! [`Answer::ask`] puts any question, a [`Report`] prints the answer, and a [`Claim`] reads it back
//! to be checked. [`FieldFormat`] writes a field for NumPy or a spreadsheet.

mod claim;
mod grid;
mod inert;
mod json;
mod parse;
mod report;
mod text;
mod verdict;

use inroad::{Connection, Field, Planner, Query, Question, Route, Status, Stop, Tradeoffs, World};

pub use claim::Claim;
pub use grid::FieldFormat;
pub use inert::inert;
pub use json::write_json_error;
pub use report::Report;
pub use verdict::Verdict;

/// The version of the JSON that is written, and the newest that is read.
pub const FORMAT: u64 = 1;

/// The answer to any [`Question`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// From [`Planner::route`].
    Route(Route),
    /// From [`Planner::tradeoffs`].
    Tradeoffs(Tradeoffs),
    /// From [`Planner::field`].
    Field(Field),
    /// From [`Planner::connect`].
    Connection(Connection),
}

impl Answer {
    /// Calls the method of `planner` that answers `question`, at that method's cost.
    ///
    /// # Errors
    ///
    /// If the query does not fit the world.
    pub fn ask(
        planner: &mut Planner,
        question: Question,
        world: &World,
        query: &Query,
    ) -> Result<Self, inroad::Error> {
        match question {
            Question::Route => planner.route(world, query).map(Self::Route),
            Question::Tradeoffs => planner.tradeoffs(world, query).map(Self::Tradeoffs),
            Question::Field => planner.field(world, query).map(Self::Field),
            Question::Connect => planner.connect(world, query).map(Self::Connection),
            _ => unreachable!("this crate is pinned to one version of the planner"),
        }
    }

    /// The question that it answers.
    pub fn question(&self) -> Question {
        match self {
            Self::Route(_) => Question::Route,
            Self::Tradeoffs(_) => Question::Tradeoffs,
            Self::Field(_) => Question::Field,
            Self::Connection(_) => Question::Connect,
        }
    }

    /// What is proven.
    pub fn status(&self) -> Status {
        match self {
            Self::Route(route) => route.status,
            Self::Tradeoffs(tradeoffs) => tradeoffs.status,
            Self::Field(field) => field.status,
            Self::Connection(connection) => connection.status,
        }
    }

    /// The limit that ended the search, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        match self {
            Self::Route(route) => route.stopped,
            Self::Tradeoffs(tradeoffs) => tradeoffs.stopped,
            Self::Field(field) => field.stopped,
            Self::Connection(connection) => connection.stopped,
        }
    }
}
