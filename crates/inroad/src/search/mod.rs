//! What the searches share: the world as numbers, the rules of movement, a meter, and the means
//! to turn what they find into plans.

mod board;
mod clock;
mod findings;
mod meter;
mod order;
mod region;
mod selector;
mod sketch;
mod straighten;
mod targets;
mod task;
mod window;

pub(crate) use board::{Board, Kind, KindId, item_bit};
pub(crate) use clock::{Clock, NEVER, Ticks, Timetable};
pub(crate) use findings::Findings;
pub(crate) use meter::Meter;
pub(crate) use order::{Order, Score};
pub(crate) use region::Region;
pub(crate) use selector::Selector;
pub(crate) use sketch::{Hop, Sketch};
pub(crate) use straighten::straighten;
pub(crate) use targets::Targets;
pub(crate) use task::{Pool, Task};
pub(crate) use window::Window;
