//! The map as a graph: the one move model, its heuristic, and the plain searches over it.

mod clock;
mod grid;
mod region;
mod selector;
mod targets;
mod window;

pub(crate) use clock::{Clock, NEVER, Ticks, Timetable};
pub(crate) use grid::{CompiledTerrain, Grid, TerrainId, item_bit};
pub(crate) use region::Region;
pub(crate) use selector::Selector;
pub(crate) use targets::Targets;
pub(crate) use window::Window;
