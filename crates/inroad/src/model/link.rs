//! Ways between cells that need not be neighbours.

use super::times::check_time;
use super::{Error, ErrorKind, Needs, Origin, Place, setters};
use crate::form::{Record, record};

record! {
    /// Joins cells that need not be neighbours: stairs, a lift, a teleporter.
    ///
    /// Its *ends* are the cells of its two places that are on the map and walkable. It leads from any
    /// `from` end to any other cell that is a `to` end, and with no ends it does nothing.
    ///
    /// ```
    /// use inroad::{Link, Rules};
    ///
    /// // Every `$` leads to every other.
    /// let rules = Rules::builtin().link(Link::new("teleporter", '$', '$').time(0.0)).build()?;
    /// assert_eq!(rules.link_id("teleporter"), Some(0));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    #[derive(Debug, Clone, PartialEq)]
    #[non_exhaustive]
    pub struct Link {
        /// What plans call it.
        name: String = String::new() => required(),
        /// Where it may be taken: the walkable cells of this place.
        from: Place = Place::Outside => required(),
        /// Where it leads: any other walkable cell of this place.
        to: Place = Place::Outside => required(),
        /// Whether it also leads from `to` to `from`.
        both_ways: bool = true,
        /// The time of taking it. That of the cell arrived at is not paid.
        time: f64 = 1.0,
        /// An item that must be held to take it, or a table of items to their least counts. None
        /// is used up.
        needs: Option<Needs> = None,
        /// Whether it leads only from a floor to the next, as stairs do.
        next_floor: bool = false,
        /// Whether it leads only to the same column and row of another floor, as a lift does.
        aligned: bool = false,
    }
}

impl Link {
    /// A link of time 1 that goes both ways.
    pub fn new(name: impl Into<String>, from: impl Into<Place>, to: impl Into<Place>) -> Self {
        Self { name: name.into(), from: from.into(), to: to.into(), ..Self::blank() }
    }

    setters! {
        /// Sets whether it also leads from `to` to `from`.
        both_ways(both_ways: bool) = both_ways;
        /// Sets the time of taking it: 0 or more, and below 2³².
        time(time: f64) = time;
        /// Lets it be taken only while holding these items.
        needs(items: impl Into<Needs>) = Some(items.into());
        /// Sets whether it leads only to the next floor.
        next_floor(on: bool) = on;
        /// Sets whether it leads only to the same column and row of another floor.
        aligned(on: bool) = on;
    }

    pub(crate) fn error(&self, kind: ErrorKind, key: &'static str, message: &str) -> Error {
        Error::new(kind, Origin::Link(self.name.clone(), key), message)
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        check_time(self.time).map_err(|(kind, message)| self.error(kind, "time", &message))
    }
}
