//! Worlds, questions and answers as plain data. Nothing here searches.

mod answer;
mod blocked_starts;
mod builder;
mod builtin;
mod cell;
mod coordinates;
mod cost;
mod error;
mod field;
mod floors;
mod in_play;
mod link;
mod link_table;
mod macros;
mod matrix;
mod maxima;
mod network;
mod place;
mod plan;
mod query;
mod question;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod side;
mod sources;
mod status;
mod step_costs;
mod stop;
mod symbol_table;
mod terrain;
mod terrain_set;
mod times;
mod tool;
mod value;
mod why_not;
mod world;

pub use answer::{Answer, Connection, Route, Tradeoffs};
pub use builder::WorldBuilder;
pub use builtin::Digits;
pub use cell::Cell;
pub(crate) use cell::Heading;
pub use cost::Cost;
pub(crate) use cost::TOLERANCE;
pub use error::{Error, ErrorKind, Origin};
pub use field::Field;
pub(crate) use field::{LinkFlow, NO_SOURCE, Values};
pub use link::Link;
pub(crate) use link_table::LinkTable;
pub(crate) use macros::named_enum;
use macros::setters;
pub use matrix::Matrix;
pub use maxima::{
    MAX_CELLS, MAX_FOOTPRINT, MAX_ITEMS, MAX_LINKS, MAX_PERIOD, MAX_POINTS, MAX_TERRAINS,
    MAX_TOOLS, MAX_VISITS,
};
pub use network::Network;
pub use place::Place;
pub use plan::{Action, Plan, Use};
pub(crate) use plan::{Leg, PlanWriter};
pub use query::{Key, Query};
pub use question::{Direction, Measure, Objective, Question};
pub use rules::{CutCorners, Moves, Rules, RulesBuilder};
pub use side::{Side, Sides};
pub use sources::Sources;
pub use status::Status;
pub(crate) use step_costs::CellSize;
pub use step_costs::StepTime;
pub use stop::Stop;
pub use terrain::{Schedule, Terrain};
pub(crate) use times::Times;
pub use tool::Tool;
pub use value::{Value, ValueMut};
pub use why_not::{Barrier, Remedy, Setting, Shortage, ShortageKind, WhyNot};
pub use world::World;
