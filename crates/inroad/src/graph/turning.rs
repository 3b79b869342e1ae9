//! What it takes to turn from one bearing to another.

use super::{Grid, Weight};
use crate::model::Heading;

/// The time of each turn.
#[derive(Debug, Clone, Default)]
pub(crate) struct Turns([[Weight; Heading::COMPASS.len()]; Heading::COMPASS.len()]);

impl Turns {
    pub fn new(grid: &Grid) -> Self {
        let (ring, notch) =
            (grid.world.bearings(), grid.clock.weight(grid.world.rules().turn_time()));
        let mut turns = Self::default();
        for (first, &from) in ring.iter().enumerate() {
            for (second, &to) in ring.iter().enumerate() {
                let apart = first.abs_diff(second);
                let notches = apart.min(ring.len() - apart);
                turns.0[from as usize][to as usize] = notch.times(notches as u32);
            }
        }
        turns
    }

    #[inline(always)]
    pub fn between(&self, from: Heading, to: Heading) -> Weight {
        self.0[from as usize][to as usize]
    }

    /// The same for a traveller who may not face any way yet, and whose first turn is then free.
    #[inline(always)]
    pub fn toward(&self, facing: Option<Heading>, to: Heading) -> Weight {
        facing.map_or(Weight::ZERO, |from| self.between(from, to))
    }
}
