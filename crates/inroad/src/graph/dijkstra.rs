//! Dijkstra's search over numbered nodes, for graphs other than the map.

use super::Weight;
use crate::collections::{Key, RadixHeap, Scratch, Ties};
use crate::model::Stop;
use crate::runtime::Meter;

/// The distances and the queue of a search. The caller follows the edges, and so decides what they
/// cost, what to note of them, and when to stop. Each queued node carries a `T` for its use.
///
/// Equally near nodes are settled in the order in which they were reached, so across ground that
/// costs nothing the search is breadth-first, and its paths do not wander.
#[derive(Debug)]
pub(crate) struct Dijkstra<T = ()> {
    distances: Distances,
    queue: RadixHeap<Weight, (u32, T)>,
}

impl<T> Default for Dijkstra<T> {
    fn default() -> Self {
        Self { distances: Distances::default(), queue: RadixHeap::default() }
    }
}

impl<T: Copy> Dijkstra<T> {
    /// Begins a search over so many nodes. That costs no more than the last search did.
    pub fn reset(&mut self, meter: &mut Meter, nodes: usize) -> Result<(), Stop> {
        self.queue.reset(Ties::Oldest);
        self.distances.reset(meter, nodes)
    }

    /// The length of the shortest path so far, which is final once the node is settled.
    #[inline(always)]
    pub fn distance(&self, node: usize) -> Weight {
        self.distances.get(node)
    }

    /// Offers a path to a node. Returns whether it is the shortest so far.
    #[inline(always)]
    pub fn relax(
        &mut self,
        meter: &mut Meter,
        node: usize,
        distance: Weight,
        payload: T,
    ) -> Result<bool, Stop> {
        if !self.distances.lower(node, distance) {
            return Ok(false);
        }
        self.queue.push(meter, distance, (node as u32, payload)).map(|()| true)
    }

    /// Settles the nearest node, and gives it with its distance and payload.
    #[inline(always)]
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<(usize, Weight, T)>, Stop> {
        while let Some((distance, (node, payload))) = self.queue.pop(meter)? {
            // A node is queued again each time that it improves, which leaves the old entry stale.
            if distance == self.distance(node as usize) {
                return Ok(Some((node as usize, distance, payload)));
            }
        }
        Ok(None)
    }

    /// The distances of the first so many nodes, in the same memory.
    pub fn into_distances(self, nodes: usize) -> Vec<Weight> {
        self.distances.into_vec(nodes)
    }
}

/// The least distance so far of each node, which at first is infinite.
#[derive(Debug, Default)]
pub(crate) struct Distances(Scratch<u64>);

impl Distances {
    /// Makes room for so many nodes. That costs no more than the last search did.
    pub fn reset(&mut self, meter: &mut Meter, nodes: usize) -> Result<(), Stop> {
        self.0.reset(meter, nodes)
    }

    #[inline(always)]
    pub fn get(&self, node: usize) -> Weight {
        Weight::from_bits(flip(self.0[node]).into())
    }

    #[inline(always)]
    pub fn prefetch(&self, node: usize) {
        self.0.prefetch(node);
    }

    #[inline(always)]
    pub fn set(&mut self, node: usize, distance: Weight) {
        *self.0.get_mut(node) = flip(distance.to_bits() as u64);
    }

    /// Gives a node a distance if that is less than its own, and returns whether it is.
    #[inline(always)]
    pub fn lower(&mut self, node: usize, distance: Weight) -> bool {
        let is_less = distance < self.get(node);
        if is_less {
            self.set(node, distance);
        }
        is_less
    }

    /// The same for up to eight nodes from the `first` on, without a branch. It returns a bit for each.
    #[inline(always)]
    pub fn lower_all(
        &mut self,
        first: usize,
        distances: impl ExactSizeIterator<Item = Weight>,
    ) -> u8 {
        let (stored, mut lowered) = (self.0.slice_mut(first, distances.len()), 0);
        for (bit, (stored, distance)) in stored.iter_mut().zip(distances).enumerate() {
            let (own, offered) = (flip(*stored), distance.to_bits() as u64);
            lowered |= u8::from(offered < own) << bit;
            *stored = flip(offered.min(own));
        }
        lowered
    }

    /// Those of the first so many nodes, in the same memory.
    pub fn into_vec(self, nodes: usize) -> Vec<Weight> {
        let stored = self.0.into_vec().into_iter().take(nodes);
        stored.map(|bits| Weight::from_bits(flip(bits).into())).collect()
    }
}

/// Between the bits of a distance and those that are stored, in which zero means infinite.
#[inline(always)]
fn flip(bits: u64) -> u64 {
    bits ^ Weight::INFINITE.to_bits() as u64
}
