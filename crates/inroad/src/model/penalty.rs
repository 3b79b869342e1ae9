//! Cells that one query would rather not step on.

use super::Place;
use super::place::Places;
use crate::form::record;

record! {
    /// Extra time for each move that ends on a place, whatever the move's length. Links are not charged.
    ///
    /// ```
    /// let query = inroad::Query::new().penalty("fire", 5.0);
    /// assert_eq!(query.penalty, [inroad::Penalty::new("fire", 5.0)]);
    /// ```
    #[derive(Debug, Clone, PartialEq)]
    #[non_exhaustive]
    pub struct Penalty {
        /// Where it is charged. The place may have no cell.
        at: Place = Place::Outside => required(),
        /// How much longer the move takes: 0 or more, and below 2³².
        time: f64 = 0.0 => required(),
    }
}

impl Penalty {
    /// Each move that ends `at` this place takes `time` longer.
    pub fn new(at: impl Into<Place>, time: f64) -> Self {
        Self { at: at.into(), time }
    }
}

impl Places for Penalty {
    fn places(&self) -> impl Iterator<Item = &Place> {
        self.at.places()
    }

    fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        self.at.places_mut()
    }
}
