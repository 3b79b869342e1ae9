//! The distinct uses that can be made from each region.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::openers::Openers;
use super::regions::Regions;
use crate::graph::Blast;
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// A use of a tool.
#[derive(Debug)]
pub(super) struct Placement {
    pub tool: usize,
    pub at: Cell,
    pub aim: Cell,
    /// The cells that it changes and that are remembered, unless they are changed already.
    pub cells: Box<[Cell]>,
}

/// They are worked out when first asked for. One that clears less than another is kept, since
/// that may be the mistake.
#[derive(Debug)]
pub(super) struct Placements<'t> {
    task: &'t Task<'t>,
    openers: &'t Openers<'t>,
    all: Vec<Placement>,
    by_region: FxHashMap<u32, Range<u32>>,
}

impl<'t> Placements<'t> {
    pub fn new(task: &'t Task, openers: &'t Openers) -> Self {
        Self { task, openers, all: Vec::new(), by_region: FxHashMap::default() }
    }

    #[inline]
    pub fn get(&self, number: u32) -> &Placement {
        &self.all[number as usize]
    }

    /// The numbers of those that can be made from a region.
    pub fn in_region(
        &mut self,
        meter: &mut Meter,
        regions: &Regions,
        region: u32,
    ) -> Result<Range<u32>, Stop> {
        if let Some(numbers) = self.by_region.get(&region) {
            return Ok(numbers.clone());
        }
        let first = self.all.len() as u32;
        for tool in 0..self.task.grid.tools.len() {
            self.add(meter, tool, &regions.get(region).cells)?;
        }
        let numbers = first..self.all.len() as u32;
        meter.reserve_entry(&mut self.by_region)?;
        self.by_region.insert(region, numbers.clone());
        Ok(numbers)
    }

    fn add(&mut self, meter: &mut Meter, tool: usize, stances: &[Cell]) -> Result<(), Stop> {
        let (task, grid, compiled) = (self.task, &self.task.grid, &self.task.grid.tools[tool]);
        // What is as good as open matters only as something to waste a use on.
        let matters = |&cell: &Cell| {
            grid.terrain(cell).changed_by(tool)
                && (task.can_run_out(tool) || self.openers.of(cell).is_none())
        };
        let mut aims = Vec::new();
        for (_, aim) in stances.iter().flat_map(|&cell| grid.neighbours(cell)) {
            meter.tick(1)?;
            if matters(&aim) || compiled.is_wide() && grid.terrain(aim).carries(tool) {
                meter.push(&mut aims, aim)?;
            }
        }
        aims.sort_unstable();
        aims.dedup();
        let (mut region, mut seen) = (Blast::default(), FxHashSet::default());
        for aim in aims {
            for at in Blast::placements(grid, tool, aim) {
                meter.tick(4 + (compiled.width * compiled.height) as u64)?;
                region.spread(grid, tool, at, aim);
                let cells: Box<[Cell]> = region.cells().filter(matters).collect();
                if !cells.is_empty() && seen.insert(cells.clone()) {
                    meter.charge_small(2 * size_of_val(&*cells) + 64)?;
                    meter.push(&mut self.all, Placement { tool, at, aim, cells })?;
                }
            }
        }
        Ok(())
    }
}
