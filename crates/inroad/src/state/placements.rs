//! The distinct things that uses of tools can do, worked out when first asked for.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Blast, Grid, Placement};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// Which placements of one tool are worth trying.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// One for each set of cells that can be changed.
    Distinct,
    /// Of those, the ones that no other covers. It suits a task in which to clear more never harms.
    Largest,
}

/// A placement, with the indices, in order, of the cells that it changes unless they are changed.
type Entry = (Placement, Box<[u32]>);

/// Placements are numbered, and come in groups that a search names: by the aim, or by the room from
/// which they are made.
#[derive(Debug)]
pub(crate) struct Placements<'g> {
    grid: &'g Grid<'g>,
    keep: Keep,
    all: Vec<Entry>,
    groups: FxHashMap<u32, Range<u32>>,
    blast: Blast,
}

impl<'g> Placements<'g> {
    pub fn new(grid: &'g Grid, keep: Keep) -> Self {
        Self { grid, keep, all: Vec::new(), groups: FxHashMap::default(), blast: Blast::default() }
    }

    #[inline]
    pub fn get(&self, number: u32) -> Placement {
        self.all[number as usize].0
    }

    /// The indices of the cells that a placement changes, in order.
    #[inline]
    pub fn cells(&self, number: u32) -> &[u32] {
        &self.all[number as usize].1
    }

    /// The numbers of all that are worked out.
    pub fn numbers(&self) -> Range<u32> {
        0..self.all.len() as u32
    }

    /// The numbers of a group, if it is worked out.
    #[inline]
    pub fn group(&self, name: u32) -> Option<Range<u32>> {
        self.groups.get(&name).cloned()
    }

    /// The group of the uses with one aim, which the aim's index names.
    #[inline]
    pub fn aimed_at(&mut self, meter: &mut Meter, aim: Cell) -> Result<Range<u32>, Stop> {
        let name = self.grid.index(aim) as u32;
        match self.group(name) {
            Some(numbers) => Ok(numbers),
            None => self.add_group(meter, name, &[aim], |_, _| true),
        }
    }

    /// Works out the group of the uses with any of some aims. Of the cells that a tool changes,
    /// only those count for which `matters` is true.
    pub fn add_group(
        &mut self,
        meter: &mut Meter,
        name: u32,
        aims: &[Cell],
        matters: impl Fn(usize, Cell) -> bool,
    ) -> Result<Range<u32>, Stop> {
        let first = self.all.len() as u32;
        for tool in 0..self.grid.tools.len() {
            self.add_tool(meter, tool, aims, |cell| matters(tool, cell))?;
        }
        let numbers = first..self.all.len() as u32;
        meter.reserve_entry(&mut self.groups)?;
        self.groups.insert(name, numbers.clone());
        Ok(numbers)
    }

    fn add_tool(
        &mut self,
        meter: &mut Meter,
        tool: usize,
        aims: &[Cell],
        matters: impl Fn(Cell) -> bool,
    ) -> Result<(), Stop> {
        let (grid, compiled) = (self.grid, &self.grid.tools[tool]);
        let counts = |cell: Cell| grid.terrain(cell).changed_by(tool) && matters(cell);
        // A wide tool may be aimed at a cell that it does not change, for the sake of those beyond.
        let suits = |aim| counts(aim) || compiled.is_wide() && grid.terrain(aim).carries(tool);
        let (mut kept, mut seen) = (Vec::<Entry>::new(), FxHashSet::default());
        for &aim in aims.iter().filter(|&&aim| suits(aim)) {
            for placement in Placement::aimed_at(grid, tool, aim) {
                self.blast.spread(grid, tool, placement.at, aim);
                let changed = self.blast.cells().filter(|&cell| counts(cell));
                let cells: Box<[u32]> = changed.map(|cell| grid.index(cell) as u32).collect();
                let is_kept = match self.keep {
                    Keep::Distinct => {
                        meter.tick(4 + (compiled.width * compiled.height) as u64)?;
                        !cells.is_empty() && seen.insert(cells.clone())
                    }
                    Keep::Largest => {
                        meter.tick(8 + (cells.len() + kept.len()) as u64)?;
                        !cells.is_empty() && drop_covered(&mut kept, &cells)
                    }
                };
                if is_kept {
                    meter.charge_small(size_of_val(&*cells) + 16)?;
                    kept.push((placement, cells));
                }
            }
        }
        meter.reserve(&mut self.all, kept.len())?;
        self.all.append(&mut kept);
        Ok(())
    }
}

/// Drops the entries whose cells are all among some new ones. Returns false instead if an entry
/// has all of those.
fn drop_covered(kept: &mut Vec<Entry>, new: &[u32]) -> bool {
    let covers = |large: &[u32], small: &[u32]| {
        large.len() >= small.len() && small.iter().all(|index| large.binary_search(index).is_ok())
    };
    if kept.iter().any(|(_, old)| covers(old, new)) {
        return false;
    }
    kept.retain(|(_, old)| !covers(new, old));
    true
}
