//! The reasons why a goal cannot be reached.

use super::{Cell, Cost, Stop, named_enum};

/// The answer of [`Planner::why_not`](crate::Planner::why_not).
///
/// ```
/// # use inroad::{Planner, Query, Rules, Setting, World};
/// let world = World::from_text("S.AG", Rules::default())?;
/// let why_not = Planner::new().why_not(&world, &Query::new())?.unwrap();
/// assert_eq!(why_not.barriers[0].terrain, "lock_a");
/// assert_eq!(why_not.remedies[0].changes, [(Setting::Holding("a".into()), 1.into())]);
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WhyNot {
    /// The cells that some plan can stand on or slide over, stops aside, in reading order. With `outside` they
    /// include those of the ring.
    pub reached: Vec<Cell>,
    /// Whether `reached` is proven complete. If a limit stopped that search it may lack cells, and
    /// the barriers are then those around the cells that it has.
    pub complete: bool,
    /// The position in `via` of the first stop that no plan makes, or `None` if only the goal fails.
    pub missed_stop: Option<usize>,
    /// The cells of `visit` that no plan stands on, in reading order.
    pub missed_visits: Vec<Cell>,
    /// If each cell of `visit` can be reached, and so can the goal: a few of them that no plan to
    /// the goal collects together.
    pub conflicting_visits: Vec<Cell>,
    /// What blocks those ways from the cells reached to the stop or goal that cross the fewest
    /// obstacles, the ways to the items that these call for, and the plans of the remedies.
    pub barriers: Vec<Barrier>,
    /// The cells beside those barriers through which a [body](crate::RulesBuilder::body) does not
    /// fit, since too few of them lie side by side.
    #[cfg_attr(feature = "serde", serde(default))]
    pub narrow_gaps: Vec<Cell>,
    /// The blocks that no pushes can bring to a cell of `cover` or to a plate, if there is any such
    /// cell.
    #[cfg_attr(feature = "serde", serde(default))]
    pub dead_blocks: Vec<Cell>,
    /// The names of the links on those ways that need an item which cannot be had.
    pub locked_links: Vec<String>,
    /// The names of the links on those ways that lead only in the other direction.
    #[cfg_attr(feature = "serde", serde(default))]
    pub one_way_links: Vec<String>,
    /// The names of the links with a cell on the map that leads nowhere, since it is blocked or has
    /// no other end.
    #[cfg_attr(feature = "serde", serde(default))]
    pub dead_links: Vec<String>,
    /// The items that those barriers call for, or that a remedy hands out.
    pub shortages: Vec<Shortage>,
    /// Ways to make the level solvable. Each is enough by itself.
    pub remedies: Vec<Remedy>,
    /// A limit that cut one of the searches short. Without one, `remedies` has every setting that
    /// is enough by itself, and is empty only if no settings together are. To hold more is no remedy
    /// where it could also do harm: on a map with ice, or for the item of a switch or a plate.
    pub stopped: Option<Stop>,
}

/// Cells of one terrain that bar the way.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Barrier {
    /// The terrain's name.
    pub terrain: String,
    /// Its cells that are in the way, in reading order. None of them is reached, unless it is
    /// one-way and cannot be left in the direction needed.
    pub cells: Vec<Cell>,
}

/// An item that would help, but cannot be had.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Shortage {
    /// The item's name.
    pub item: String,
    /// Why it cannot be had.
    pub kind: ShortageKind,
    /// The cells that give it and are out of reach.
    pub cells: Vec<Cell>,
}

named_enum! {
    /// Why an item cannot be had.
    #[derive(Default)]
    pub enum ShortageKind("kind") {
        /// None is held, and no cell gives it.
        #[default]
        Missing = "missing",
        /// None is held, and no cell that gives it can be reached.
        OutOfReach = "out_of_reach",
        /// Some can be had, but they run out, or cannot be had on the same trip.
        TooFew = "too_few",
    }
}

/// Changes to limits, budgets or items held with which a plan was found.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Remedy {
    /// Each setting with its new value. There are several only if no single one is enough.
    pub changes: Vec<(Setting, Cost)>,
    /// Whether it is proven that none of these values can be lowered.
    pub least: bool,
}

/// A number that a [`Remedy`] raises.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Setting {
    /// The `limit` of the tool with this name.
    Limit(String),
    /// How many of this item are held at the start.
    Holding(String),
    /// The query's `max_effort`.
    MaxEffort,
    /// The query's `max_time`.
    MaxTime,
}

impl Setting {
    /// The key that sets it in a scenario file, such as `"limit"`.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Limit(_) => "limit",
            Self::Holding(_) => "holding",
            Self::MaxEffort => "max_effort",
            Self::MaxTime => "max_time",
        }
    }

    /// The name of the tool or item that it is for, if it is for one.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Limit(name) | Self::Holding(name) => Some(name),
            Self::MaxEffort | Self::MaxTime => None,
        }
    }
}
