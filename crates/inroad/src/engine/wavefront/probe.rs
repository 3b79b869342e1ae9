//! Greedy best-first search over tiles, which often meets the goal long before its level is flooded.
//! It changes only the order of the visits within one level, so no level is affected.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tile::{Layout, SIDE};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// Queued tiles, which are visited one by one, the nearest to a target first.
#[derive(Debug)]
pub(super) struct GreedyProbe {
    layout: Layout,
    target: Cell,
    /// Distances fall as it goes, which rules out a radix heap.
    nearest: BinaryHeap<Reverse<(u32, u32)>>,
    /// The visits that are left, once the first tile has shown how far it is.
    budget: Option<u32>,
}

impl GreedyProbe {
    /// The visits that each tile of the way may take.
    const VISITS_A_TILE: u32 = 12;

    pub fn new(layout: Layout, target: Cell) -> Self {
        Self { layout, target, nearest: BinaryHeap::new(), budget: None }
    }

    /// Takes the first `count` of `tiles`, and puts those to visit next in their place: the
    /// nearest, or all that it holds when it gives up. Returns how many, and whether it goes on.
    pub fn choose(
        &mut self,
        meter: &mut Meter,
        tiles: &mut [u32],
        count: usize,
    ) -> Result<(usize, bool), Stop> {
        for &tile in &tiles[..count] {
            let middle = self.layout.corner(tile as usize).offset(SIDE as i32 / 2, SIDE as i32 / 2);
            let distance = middle.x.abs_diff(self.target.x) + middle.y.abs_diff(self.target.y);
            let larger = middle.x.abs_diff(self.target.x).max(middle.y.abs_diff(self.target.y));
            meter.reserve_heap(&mut self.nearest)?;
            // Counting the longer way twice keeps it near the straight line.
            self.nearest.push(Reverse((distance.saturating_add(larger), tile)));
        }
        let Some(Reverse((distance, nearest))) = self.nearest.pop() else { return Ok((0, false)) };
        tiles[0] = nearest;
        let budget = self.budget.get_or_insert((distance / SIDE as u32 + 1) * Self::VISITS_A_TILE);
        *budget -= 1;
        if *budget > 0 {
            return Ok((1, true));
        }
        let count = 1 + self.nearest.len();
        self.nearest
            .drain()
            .zip(&mut tiles[1..])
            .for_each(|(Reverse((_, tile)), slot)| *slot = tile);
        Ok((count, false))
    }
}
