//! The containers that searches share, one of each. All of them count their memory on a meter.

mod bit_set;
mod bucket_queue;
mod interner;
mod lists;
mod persistent_map;
mod radix_heap;
mod ring;
mod scratch;
mod shortlist;
mod union_find;

pub(crate) use bit_set::BitSet;
pub(crate) use bucket_queue::BucketQueue;
pub(crate) use interner::Interner;
pub(crate) use lists::Lists;
pub(crate) use persistent_map::{MapId, PersistentMaps};
pub(crate) use radix_heap::{Key, RadixHeap, Ties};
pub(crate) use ring::Ring;
pub(crate) use scratch::Scratch;
pub(crate) use shortlist::Shortlist;
pub(crate) use union_find::UnionFind;
