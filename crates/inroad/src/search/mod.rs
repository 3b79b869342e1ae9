//! What every search needs: the world as numbers, the rules of movement, and a meter.

mod board;
mod clock;
mod meter;
mod region;

pub(crate) use board::{Board, Gear, Kind, KindId};
pub(crate) use clock::{Clock, NEVER, Ticks, Timetable};
pub(crate) use meter::Meter;
pub(crate) use region::Region;
