//! The order in which sweeps visit the square tiles of a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::{Stop, World};
use crate::runtime::Meter;

pub(super) const SIDE: usize = 16;

/// What a visit costs beyond its sweeps, and what each tile may cost, both in sweeps. With more,
/// Dijkstra's search is faster.
pub(super) const PRICE_OF_VISIT: u64 = 6;
const ALLOWANCE: u64 = 56;
/// The tiles that are allowed for in advance, since a few say little about a map.
const HEAD_START: u64 = 16;

/// The columns and rows of tiles, unless the map is so thin that their rest would take more room.
pub(super) fn tiling(world: &World) -> Option<(usize, usize)> {
    let (width, height) = (world.width(), world.height());
    (width.min(height) >= SIDE / 2).then(|| (width.div_ceil(SIDE), height.div_ceil(SIDE)))
}

/// The tiles into which a step would lower some value, by the least such value.
pub(super) struct Queue {
    heap: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each tile that value, or one of the two below.
    offers: Vec<u32>,
    /// How many tiles were ever queued.
    met: u64,
    /// The sweeps that their visits have cost.
    spent: u64,
}

impl Queue {
    const IDLE: u32 = u32::MAX - 1;
    const UNMET: u32 = u32::MAX;

    pub fn new(meter: &mut Meter, tiles: usize) -> Result<Self, Stop> {
        Ok(Self {
            heap: BinaryHeap::new(),
            offers: meter.filled(tiles, Self::UNMET)?,
            met: 0,
            spent: 0,
        })
    }

    pub fn offer(&mut self, meter: &mut Meter, tile: usize, value: u32) -> Result<(), Stop> {
        self.met += u64::from(self.offers[tile] == Self::UNMET);
        if value < self.offers[tile] {
            self.offers[tile] = value;
            meter.reserve_heap(&mut self.heap)?;
            self.heap.push(Reverse((value, tile as u32)));
        }
        Ok(())
    }

    /// The next tile, and the value that it was offered. No other is offered less.
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        loop {
            let Reverse((value, tile)) = self.heap.pop()?;
            if self.offers[tile as usize] == value {
                self.offers[tile as usize] = Self::IDLE;
                return Some((tile as usize, value));
            }
        }
    }

    /// The tile that is likely to come next.
    pub fn peek(&self) -> Option<usize> {
        self.heap.peek().map(|&Reverse((_, tile))| tile as usize)
    }

    /// Counts a visit of so many sweeps, and returns whether sweeping is still worth its while.
    pub fn count_visit(&mut self, sweeps: u64) -> bool {
        self.spent += PRICE_OF_VISIT + sweeps;
        self.spent <= ALLOWANCE * (self.met + HEAD_START)
    }
}
