//! One search each, behind one trait. Each module begins with what it takes, its method, its cost,
//! and why it is exact.

pub(crate) mod bitboard;
pub(crate) mod errands;
pub(crate) mod exact;
pub(crate) mod jump;
pub(crate) mod keys;
pub(crate) mod labels;
pub(crate) mod least_time;
pub(crate) mod memory;
pub(crate) mod network;
pub(crate) mod passages;
pub(crate) mod report;
pub(crate) mod seal;
pub(crate) mod softlock;
pub(crate) mod strategy;
pub(crate) mod tour;
pub(crate) mod wavefront;
pub(crate) mod weighted;
