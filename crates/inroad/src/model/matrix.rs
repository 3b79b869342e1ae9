//! The least costs between some points.

use super::{Cell, Cost, Measure, Status, Stop};

/// The answer of [`Planner::matrix`](crate::Planner::matrix).
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Matrix {
    /// [`Status::Optimal`], or [`Status::Unknown`], in which case there are no rows.
    pub status: Status,
    /// What the values measure.
    pub measure: Measure,
    /// The cells of [`Query::points`](crate::Query::points), in the order of rows and columns.
    pub points: Vec<Cell>,
    /// `rows[i][j]` is the measure of the best plan from point `i` to point `j`, if there is one.
    pub rows: Vec<Vec<Option<Cost>>>,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
}

impl Matrix {
    /// An answer with no points.
    pub fn new(status: Status, measure: Measure) -> Self {
        Self { status, measure, points: Vec::new(), rows: Vec::new(), stopped: None }
    }
}
