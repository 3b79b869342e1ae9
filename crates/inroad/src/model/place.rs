//! Ways to name cells in a query.

use std::{fmt, iter};

use super::Cell;

/// Some cells, as the map was at the start.
///
/// A string converts as in a scenario file:
///
/// ```
/// use inroad::{Cell, Place};
///
/// assert_eq!(Place::from("G"), Place::Symbol('G'));
/// assert_eq!(Place::from("outside"), Place::Outside);
/// assert_eq!(Place::from("door"), Place::Named("door".into()));
/// assert_eq!(Place::from((3, 4)), Place::Cell(Cell::new(3, 4)));
/// assert_eq!(Place::from([[3_u32, 4], [5, 6]]), Place::from([(3, 4), (5, 6)]));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// One cell.
    Cell(Cell),
    /// Every cell with this symbol.
    Symbol(char),
    /// The cells of a place from [`World::set_place`](super::World::set_place), or else of a terrain. If neither has the
    /// name `anywhere`, that is every cell of the map.
    Named(String),
    /// A ring of plain cells of time 1, which the map gains when a question names it.
    Outside,
    /// The cells of all of these.
    Any(Vec<Place>),
    /// The part of a place that is on one [floor](super::World::from_floors), where a cell's column and row
    /// are counted on that floor. The floor is given by its name, or else its position from 0.
    OnFloor(Box<Place>, String),
}

impl Place {
    /// The name of the whole map, unless a place or terrain has it.
    pub(crate) const ANYWHERE: &str = "anywhere";
    /// How deep lists may nest.
    pub(super) const MAX_DEPTH: usize = 64;

    /// The part of this place that is on one floor.
    ///
    /// ```
    /// let place = inroad::Place::from((3, 4)).on_floor("cellar");
    /// assert_eq!(place.to_string(), r#"(3, 4) on floor "cellar""#);
    /// ```
    #[must_use]
    pub fn on_floor(self, floor: impl ToString) -> Self {
        Self::OnFloor(self.into(), floor.to_string())
    }

    /// The places that are no lists, or `None` in place of a list that is nested too deep.
    pub(super) fn leaves(&self) -> impl Iterator<Item = Option<&Place>> {
        let mut current = std::slice::from_ref(self).iter();
        let mut outer = Vec::new();
        iter::from_fn(move || {
            loop {
                match current.next() {
                    Some(Place::Any(_)) if outer.len() == Self::MAX_DEPTH => return Some(None),
                    Some(Place::Any(list)) => {
                        outer.push(std::mem::replace(&mut current, list.iter()))
                    }
                    Some(leaf) => return Some(Some(leaf)),
                    None => current = outer.pop()?,
                }
            }
        })
    }

    pub(crate) fn names_outside(&self) -> bool {
        match self {
            Self::Any(_) => self.leaves().any(|leaf| matches!(leaf, Some(Self::Outside))),
            leaf => matches!(leaf, Self::Outside),
        }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<char> for Place {
    fn from(symbol: char) -> Self {
        Self::Symbol(symbol)
    }
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        match text.parse() {
            Ok(symbol) => Self::Symbol(symbol),
            Err(_) if text == "outside" => Self::Outside,
            Err(_) => Self::Named(text.to_owned()),
        }
    }
}

impl<P: Into<Place>> FromIterator<P> for Place {
    fn from_iter<I: IntoIterator<Item = P>>(places: I) -> Self {
        Self::Any(places.into_iter().map(Into::into).collect())
    }
}

impl<P: Into<Place>, const N: usize> From<[P; N]> for Place {
    fn from(places: [P; N]) -> Self {
        places.into_iter().collect()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Symbol(symbol) => write!(f, "{symbol:?}"),
            Self::Named(name) => write!(f, "{name:?}"),
            Self::OnFloor(place, floor) => write!(f, "{place} on floor {floor:?}"),
            Self::Outside => f.write_str("outside"),
            Self::Any(_) => {
                let leaves: Vec<_> = self.leaves().flatten().map(Place::to_string).collect();
                write!(f, "in [{}]", leaves.join(", "))
            }
        }
    }
}

/// The value of a query's key, which may name places.
pub(super) trait Places {
    fn places(&self) -> impl Iterator<Item = &Place> {
        iter::empty()
    }

    fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        iter::empty()
    }
}

impl Places for Place {
    fn places(&self) -> impl Iterator<Item = &Place> {
        iter::once(self)
    }

    fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        iter::once(self)
    }
}

macro_rules! places_of_items {
    ($($container:ident),+) => {$(
        impl<T: Places> Places for $container<T> {
            fn places(&self) -> impl Iterator<Item = &Place> {
                self.iter().flat_map(T::places)
            }

            fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
                self.iter_mut().flat_map(T::places_mut)
            }
        }
    )+};
}

places_of_items!(Option, Vec);
