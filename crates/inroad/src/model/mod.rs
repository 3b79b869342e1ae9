//! Worlds, questions and answers as plain data. Nothing here searches.

mod answer;
mod builder;
mod builtin;
mod cell;
mod cost;
mod field;
mod in_play;
mod named;
mod network;
mod place;
mod plan;
mod query;
mod question;
mod rules;
mod stop;
mod symbol_table;
mod terrain;
mod terrain_set;
mod times;
mod tool;
mod value;
mod why_not;
mod world;

pub use answer::{Answer, Connection, Route, Status, Tradeoffs};
pub use builder::WorldBuilder;
pub use builtin::Digits;
pub use cell::Cell;
pub(crate) use cell::Heading;
pub use cost::Cost;
pub(crate) use cost::TOLERANCE;
pub use field::Field;
pub(crate) use field::Values;
pub(crate) use named::named_enum;
pub use network::Network;
pub use place::Place;
pub use plan::{Action, Plan, Use};
pub(crate) use plan::{Leg, PlanWriter};
pub use query::{Key, Query};
pub use question::{Direction, Measure, Objective, Question};
pub use rules::{CutCorners, Moves, Rules, RulesBuilder};
pub use stop::Stop;
pub use terrain::{Schedule, Terrain};
pub(crate) use times::Times;
pub use tool::Tool;
pub use value::{Value, ValueMut};
pub use why_not::{Barrier, Remedy, Setting, Shortage, ShortageKind, WhyNot};
pub use world::World;

/// The most cells in a map.
pub const MAX_CELLS: usize = 1 << 30;
/// The most terrains in a set of rules.
pub const MAX_TERRAINS: usize = 256;
/// The most tools in a set of rules.
pub const MAX_TOOLS: usize = 16;
/// The most kinds of item in a set of rules.
pub const MAX_ITEMS: usize = 64;
/// The greatest width or height of a tool's footprint.
pub const MAX_FOOTPRINT: u32 = 64;
/// The longest period of a schedule.
pub const MAX_PERIOD: u32 = 1_000_000;
