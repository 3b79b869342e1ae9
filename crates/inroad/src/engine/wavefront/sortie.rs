//! A dash for the goal, which often ends a wave long before its last level is flooded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tile::{Layout, SIDE};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// Queued tiles, which are visited one by one, the nearest to a lure first.
#[derive(Debug)]
pub(super) struct Sortie {
    layout: Layout,
    lure: Cell,
    nearest: BinaryHeap<Reverse<(u32, u32)>>,
    /// The visits that are left, once the first tile has shown how far it is.
    patience: Option<u32>,
}

impl Sortie {
    /// The visits that each tile of the way may take.
    const PATIENCE: u32 = 12;

    pub fn new(layout: Layout, lure: Cell) -> Self {
        Self { layout, lure, nearest: BinaryHeap::new(), patience: None }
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
            let distance = middle.x.abs_diff(self.lure.x) + middle.y.abs_diff(self.lure.y);
            let larger = middle.x.abs_diff(self.lure.x).max(middle.y.abs_diff(self.lure.y));
            meter.reserve_heap(&mut self.nearest)?;
            // Counting the longer way twice keeps it near the straight line.
            self.nearest.push(Reverse((distance.saturating_add(larger), tile)));
        }
        let Some(Reverse((distance, nearest))) = self.nearest.pop() else { return Ok((0, false)) };
        tiles[0] = nearest;
        let patience = self.patience.get_or_insert((distance / SIDE as u32 + 1) * Self::PATIENCE);
        *patience -= 1;
        if *patience > 0 {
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
