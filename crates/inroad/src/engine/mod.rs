//! One search each, behind one trait. Each module begins with what it takes, its method, its cost,
//! and why it is exact.

pub(crate) mod bitboard;
#[cfg(feature = "hard-searches")]
pub(crate) mod errands;
#[cfg(feature = "hard-searches")]
pub(crate) mod exact;
#[cfg(feature = "hard-searches")]
pub(crate) mod general;
pub(crate) mod jump;
pub(crate) mod keys;
pub(crate) mod labels;
pub(crate) mod least_time;
pub(crate) mod modes;
#[cfg(feature = "networks")]
pub(crate) mod network;
#[cfg(feature = "hard-searches")]
pub(crate) mod passages;
pub(crate) mod pocket;
pub(crate) mod recall;
pub(crate) mod report;
#[cfg(feature = "seals")]
pub(crate) mod seal;
#[cfg(feature = "softlocks")]
pub(crate) mod softlock;
pub(crate) mod strategy;
#[cfg(feature = "hard-searches")]
pub(crate) mod tour;
pub(crate) mod wavefront;
pub(crate) mod weighted;
