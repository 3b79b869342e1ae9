//! Cells that one query would rather not step on.

use super::Place;

/// Extra time for each move that ends on a place, whatever the move's length. Links are not charged.
///
/// ```
/// let query = inroad::Query::new().penalty("fire", 5.0);
/// assert_eq!(query.penalty, [inroad::Penalty::new("fire", 5.0)]);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Penalty {
    /// Where it is charged. The place may have no cell.
    pub at: Place,
    /// How much longer the move takes: 0 or more, and below 2³².
    pub time: f64,
}

impl Penalty {
    /// Each move that ends `at` this place takes `time` longer.
    pub fn new(at: impl Into<Place>, time: f64) -> Self {
        Self { at: at.into(), time }
    }
}
