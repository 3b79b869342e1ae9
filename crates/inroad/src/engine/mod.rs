//! One search each. Engines do not import each other.

pub(crate) mod bitboard;
pub(crate) mod exact;
pub(crate) mod islands;
pub(crate) mod jump;
pub(crate) mod keys;
pub(crate) mod labels;
pub(crate) mod layers;
pub(crate) mod network;
pub(crate) mod wavefront;
pub(crate) mod weighted;
