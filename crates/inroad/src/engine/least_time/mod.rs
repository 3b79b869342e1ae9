//! The fastest route with a number of uses to spend, where the way to a cell matters only by its
//! time and by the uses that it has left.
//!
//! **One rule of dominance.** An arrival at a cell is needless if another came no later and with no
//! fewer uses left. That is exact where a best plan enters no cell twice, and where one can wait
//! before each scheduled cell, so that leaving later never arrives sooner. A search that takes
//! arrivals in the order of one of the two measures then needs one number for each cell: the best so
//! far in the other. The searches here differ in their open lists, and in which measure comes first.
//!
//! | search | order | open list |
//! |---|---|---|
//! | [`AStar`] | time | a radix heap; it takes every task of the others that has time first |
//! | [`Buckets`] | time | a ring of buckets; it makes no use |
//! | [`Dial`] | time | a bucket for each tick, with no heuristic |
//! | [`Layers`] | time | a list for each number of detours, with a vector sweep for the first |
//! | [`Rounds`] | uses | a radix heap for each number of uses |
//!
//! Those that go by time keep a *credit*: one more than the uses that are left, so that zero stands
//! for a cell that no arrival has reached.

mod a_star;
mod buckets;
mod dial;
mod layers;
mod rounds;
mod sweep;

pub(crate) use a_star::AStar;
pub(crate) use buckets::{Buckets, NearBuckets};
pub(crate) use dial::Dial;
pub(crate) use layers::Layers;
pub(crate) use rounds::Rounds;
