//! The truth about a case, found by visiting every state that a traveller or a network can be in.

mod blocks;
mod body;
mod fates;
mod front;
mod grid;
mod ground;
mod networks;
mod plans;
mod seals;
mod time;
mod unit;

pub use blocks::MAX_BLOCKS;
pub use fates::Fates;
pub use front::Front;
pub use grid::{Grid, MAX_CHANGEABLE, MAX_GIFTS, MAX_TOOLS, Squares, members};
pub use networks::Networks;
pub use plans::{Explorer, FirstMove};
pub use seals::Seals;
pub use time::{TOLERANCE, same};
