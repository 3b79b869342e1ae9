//! Dijkstra's search over numbered nodes.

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
    /// The bits of each distance, changed so that zero means infinite.
    distances: Scratch<u64>,
    queue: RadixHeap<Weight, (u32, T)>,
}

impl<T> Default for Dijkstra<T> {
    fn default() -> Self {
        Self { distances: Scratch::default(), queue: RadixHeap::default() }
    }
}

impl<T: Copy> Dijkstra<T> {
    /// Begins a search over so many nodes. That costs no more than the last search did.
    pub fn reset(&mut self, meter: &mut Meter, nodes: usize) -> Result<(), Stop> {
        self.queue.reset(Ties::Oldest);
        self.distances.reset(meter, nodes)
    }

    /// Empties the queue but keeps the distances, so that a next search visits only what it improves.
    pub fn clear_queue(&mut self, ties: Ties) {
        self.queue.reset(ties);
    }

    /// The length of the shortest path so far, which is final once the node is settled.
    #[inline(always)]
    pub fn distance(&self, node: usize) -> Weight {
        decode(self.distances[node])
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
        if distance >= self.distance(node) {
            return Ok(false);
        }
        *self.distances.get_mut(node) = (distance.to_bits() ^ Weight::INFINITE.to_bits()) as u64;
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
        self.distances.into_vec().into_iter().take(nodes).map(decode).collect()
    }
}

#[inline(always)]
fn decode(stored: u64) -> Weight {
    Weight::from_bits(u128::from(stored) ^ Weight::INFINITE.to_bits())
}
