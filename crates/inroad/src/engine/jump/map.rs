//! What is kept of a map: its bits, the jumps that were scanned, and its landmarks.

use fearless_simd::Level;

use super::bitmap::Bitmap;
use super::gait::Gait;
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::lanes::Lanes;
use super::survey::Survey;
use crate::graph::{Grid, Selector};
use crate::model::{Cell, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;

#[derive(Debug)]
pub(super) struct Map {
    /// The terrains that are taken as open.
    open: Selector,
    pub bitmap: Bitmap,
    pub graph: Graph,
    pub landmarks: Landmarks,
    pub survey: Survey,
}

/// The maps of one world, the last used first. A query may take its doors as shut and then as open.
#[derive(Debug, Default)]
pub(super) struct Maps {
    maps: Vec<Map>,
    pub forgone: Forgone,
}

/// The long searches with four moves that other engines have made since an edit last changed the bits.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Forgone {
    pub searches: u64,
    pub steps: u64,
}

impl Maps {
    const MOST: usize = 2;

    /// Catches up with the edits of the world, if they are known.
    pub fn mend(&mut self, grid: &Grid, edits: Option<Vec<Cell>>) {
        let Some(edits) = edits else { return *self = Self::default() };
        if self.maps.is_empty() && !edits.is_empty() {
            self.forgone = Forgone::default();
        }
        for Map { open, bitmap, graph, landmarks, survey } in &mut self.maps {
            let mut has_changed = false;
            for &cell in &edits {
                has_changed |= bitmap.set(cell, open.has(grid.terrain_id(cell) as u8));
            }
            if has_changed {
                self.forgone = Forgone::default();
                graph.clear();
                (*landmarks, *survey) = Default::default();
            }
        }
    }

    /// The map on which the grid's walkable cells are open.
    pub fn of(&mut self, meter: &mut Meter, level: Level, grid: &Grid) -> Result<&mut Map, Stop> {
        let open = Selector::new(grid, |terrain| terrain.walkable);
        if let Some(position) = self.maps.iter().position(|map| map.open == open) {
            self.maps[..=position].rotate_right(1);
        } else {
            self.maps.truncate(Self::MOST - 1);
            let gait = if grid.neighbourhood.has_diagonals() { Gait::Octile } else { Gait::Four };
            let bitmap =
                Bitmap(vectorized!(level, simd => Lanes::pack(simd, meter, grid, &open))?, gait);
            let (graph, landmarks, survey) = Default::default();
            self.maps.insert(0, Map { open, bitmap, graph, landmarks, survey });
        }
        Ok(&mut self.maps[0])
    }
}
