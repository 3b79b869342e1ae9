//! The distinct things that a use aimed at a cell can do.

use std::ops::Range;

use rustc_hash::FxHashMap;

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
    /// The indices, in order, of the cells that it changes unless they are changed already.
    pub cells: Box<[u32]>,
}

/// The placements for each aim, worked out when first asked for.
#[derive(Debug)]
pub(super) struct Placements<'t> {
    task: &'t Task<'t>,
    /// Whether clearing more can never harm.
    more_is_better: bool,
    by_aim: FxHashMap<Cell, Range<u32>>,
    all: Vec<Placement>,
    blast: Blast,
}

impl<'t> Placements<'t> {
    pub fn new(task: &'t Task) -> Self {
        let (by_aim, blast) = Default::default();
        Self { task, more_is_better: task.tools_agree(), by_aim, all: Vec::new(), blast }
    }

    #[inline]
    pub fn get(&self, id: u32) -> &Placement {
        &self.all[id as usize]
    }

    pub fn all(&self) -> &[Placement] {
        &self.all
    }

    #[inline]
    pub fn aimed_at(&mut self, meter: &mut Meter, aim: Cell) -> Result<Range<u32>, Stop> {
        if let Some(ids) = self.by_aim.get(&aim) {
            return Ok(ids.clone());
        }
        let first = self.all.len() as u32;
        let grid = &self.task.grid;
        for tool in (0..grid.tools.len()).filter(|&tool| grid.terrain(aim).carries(tool)) {
            for placement in self.worth_trying(meter, tool, aim)? {
                meter.charge_small(size_of_val(&*placement.cells) + 16)?;
                meter.push(&mut self.all, placement)?;
            }
        }
        let ids = first..self.all.len() as u32;
        meter.reserve_entry(&mut self.by_aim)?;
        self.by_aim.insert(aim, ids.clone());
        Ok(ids)
    }

    fn worth_trying(
        &mut self,
        meter: &mut Meter,
        tool: usize,
        aim: Cell,
    ) -> Result<Vec<Placement>, Stop> {
        let grid = &self.task.grid;
        let covers = |a: &Placement, b: &Placement| {
            let has = |index| a.cells.binary_search(index).is_ok();
            let large_enough = if self.more_is_better {
                a.cells.len() >= b.cells.len()
            } else {
                a.cells.len() == b.cells.len()
            };
            large_enough && b.cells.iter().all(has)
        };
        let mut kept: Vec<Placement> = Vec::new();
        for at in Blast::placements(grid, tool, aim) {
            self.blast.spread(grid, tool, at, aim);
            let changed = self.blast.cells().filter(|&cell| grid.terrain(cell).changed_by(tool));
            let new = Placement {
                tool,
                at,
                aim,
                cells: changed.map(|cell| grid.index(cell) as u32).collect(),
            };
            meter.tick(8 + (new.cells.len() + kept.len()) as u64)?;
            if !new.cells.is_empty() && !kept.iter().any(|old| covers(old, &new)) {
                kept.retain(|old| !covers(&new, old));
                kept.push(new);
            }
        }
        Ok(kept)
    }
}
