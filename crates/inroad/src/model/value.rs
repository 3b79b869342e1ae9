//! The value of a query key, for code that treats all keys alike.

use std::collections::BTreeMap;

use super::{Cost, Direction, Objective, Place, Plan, Sources};

macro_rules! value_types {
    ($($(#[$doc:meta])* $variant:ident($type:ty),)+) => {
        /// The value of a key. This enum is exhaustive on purpose: a new type of value does not
        /// compile until each file format and binding can spell it.
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum Value<'a> {
            $($(#[$doc])* $variant(&'a $type),)+
        }

        /// Like [`Value`], for setting it.
        #[derive(Debug)]
        pub enum ValueMut<'a> {
            $($(#[$doc])* $variant(&'a mut $type),)+
        }

        $(
            impl<'a> From<&'a $type> for Value<'a> {
                fn from(value: &'a $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl<'a> From<&'a mut $type> for ValueMut<'a> {
                fn from(value: &'a mut $type) -> Self {
                    Self::$variant(value)
                }
            }
        )+
    };
}

value_types! {
    /// Some cells.
    Place(Place),
    /// Some cells, or none.
    OptionalPlace(Option<Place>),
    /// Places in order.
    Stops(Vec<Place>),
    /// Places with starting values.
    Sources(Sources),
    /// A distance, 0 or more.
    Distance(f64),
    /// On or off.
    Switch(bool),
    /// What to minimize, if it is said.
    Objective(Option<Objective>),
    /// An amount of effort, or none.
    Effort(Option<u64>),
    /// An amount of time, or none.
    Time(Option<Cost>),
    /// A count for each item.
    Items(BTreeMap<String, u32>),
    /// A reading of the clock.
    Tick(i64),
    /// Which way a field runs.
    Direction(Direction),
    /// Some actions, or none. No file or flag spells them.
    Plan(Option<Plan>),
}

impl<'a> Value<'a> {
    /// The places that it names.
    #[inline]
    pub fn places(self) -> &'a [Place] {
        match self {
            Self::Place(place) => std::slice::from_ref(place),
            Self::OptionalPlace(place) => place.as_slice(),
            Self::Stops(stops) => stops,
            Self::Sources(sources) => &sources.places,
            Self::Distance(_) | Self::Switch(_) | Self::Objective(_) | Self::Effort(_) => &[],
            Self::Time(_) | Self::Items(_) | Self::Tick(_) | Self::Direction(_) => &[],
            Self::Plan(_) => &[],
        }
    }
}
