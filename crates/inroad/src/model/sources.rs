//! The places from which a field spreads, each with a value of its own.

use super::place::Places;
use super::{Error, ErrorKind, Place};
use crate::form::{Data, Form, Mismatch, Shape, record};

/// Places with starting values, for [`Query::source`](crate::Query::source).
///
/// ```
/// use inroad::{Direction, Planner, Query, Rules, World};
///
/// // The goal on the right is worth three steps more.
/// let world = World::from_text(".....", Rules::default())?;
/// let mut query = Query::new().direction(Direction::To);
/// query.source = [((0, 0), 0.0), ((4, 0), -3.0)].into_iter().collect();
/// let field = Planner::new().field(&world, &query)?;
/// assert_eq!(field.get((1, 0)), Some(0.into()));
/// assert_eq!(field.get((3, 0)), Some((-2.0).into()));
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sources {
    places: Vec<Place>,
    values: Vec<f64>,
}

impl Sources {
    /// Adds a place, all of whose cells start with this value.
    pub fn push(&mut self, place: impl Into<Place>, value: f64) {
        self.places.push(place.into());
        self.values.push(value);
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Each place with its value, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Place, f64)> {
        self.places.iter().zip(self.values.iter().copied())
    }

    /// The places, for a reader to resolve.
    pub fn places_mut(&mut self) -> &mut [Place] {
        &mut self.places
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        /// Whole numbers below it, and their differences, are exact in an `f64`.
        const LIMIT: f64 = (1_u64 << 52) as f64;
        let Some((place, value)) =
            self.iter().find(|(_, value)| value.is_nan() || value.abs() >= LIMIT)
        else {
            return Ok(());
        };
        let (kind, fault) = match value.is_finite() {
            true => (ErrorKind::TooLarge, "is past the limit: it must lie between -2^52 and 2^52"),
            false => (ErrorKind::Invalid, "is no finite number"),
        };
        Err(Error::query(kind, "source", format!("the value {value} of {place} {fault}")))
    }
}

impl<P: Into<Place>> FromIterator<(P, f64)> for Sources {
    fn from_iter<I: IntoIterator<Item = (P, f64)>>(sources: I) -> Self {
        let (places, values) =
            sources.into_iter().map(|(place, value)| (place.into(), value)).unzip();
        Self { places, values }
    }
}

impl From<Vec<(Place, f64)>> for Sources {
    fn from(sources: Vec<(Place, f64)>) -> Self {
        sources.into_iter().collect()
    }
}

impl From<Sources> for Vec<(Place, f64)> {
    fn from(sources: Sources) -> Self {
        sources.places.into_iter().zip(sources.values).collect()
    }
}

impl Places for Sources {
    fn places(&self) -> impl Iterator<Item = &Place> {
        self.places.iter()
    }

    fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        self.places.iter_mut()
    }
}

record! {
    /// A place from which a field spreads.
    struct Source {
        /// Its cells.
        at: Place = Place::Outside => required(),
        /// The value that they start with, which may be negative.
        value: f64 = 0.0,
    }
}

impl Form for Sources {
    const SHAPE: Shape = Vec::<Source>::SHAPE;

    fn write(&self) -> Data {
        Data::list(self.iter().map(|(at, value)| Source { at: at.clone(), value }.write()))
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        Ok(Vec::read(data)?.into_iter().map(|Source { at, value }| (at, value)).collect())
    }
}
