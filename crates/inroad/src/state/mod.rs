//! What the searches over a traveller's whole state share: that state, the graph of the map's
//! rooms, and the table of what tools can do.

mod placements;
mod rooms;
mod traveller;

pub(crate) use placements::{Keep, Placements};
pub(crate) use rooms::{Door, RoomGraph};
pub(crate) use traveller::{Collected, States, TravellerState};
