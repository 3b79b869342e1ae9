//! All that a plan has done, as far as it bears on what it can still do.

use super::regions::Region;
use crate::collections::BitSet;
use crate::graph::item_bit;
use crate::model::Cell;
use crate::task::Task;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    /// In reading order, each with the first of the tools that make what it has become.
    changes: Vec<(Cell, u8)>,
    /// How many there are of each item, and then of the uses under each limit.
    stock: Vec<u32>,
    /// The errands that are done.
    done: BitSet,
    visits_left: usize,
    stops_made: usize,
}

impl Progress {
    pub fn new(task: &Task, errand_count: usize) -> Self {
        let uses = task.limits.iter().map(|limit| limit.capacity);
        Self {
            changes: Vec::new(),
            stock: task.holding.iter().copied().chain(uses).collect(),
            done: BitSet(vec![0; errand_count.div_ceil(64)]),
            visits_left: task.visits.len(),
            stops_made: 0,
        }
    }

    /// The memory that it owns.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.changes) + size_of_val(&*self.stock) + size_of_val(&*self.done.0) + 48
    }

    /// A tool that makes what a cell has been changed into.
    #[inline]
    pub fn change_at(&self, cell: Cell) -> Option<usize> {
        let position = self.changes.binary_search_by_key(&cell, |&(changed, _)| changed).ok()?;
        Some(self.changes[position].1.into())
    }

    /// How many items and uses are left in all.
    pub fn stock(&self) -> u32 {
        self.stock.iter().copied().fold(0, u32::saturating_add)
    }

    /// A bit for each item that is held.
    pub fn held(&self, task: &Task) -> u64 {
        let counts = self.stock[..task.holding.len()].iter().enumerate();
        counts.map(|(item, &count)| u64::from(count > 0) << item).sum()
    }

    pub fn is_pending(&self, region: &Region) -> bool {
        region.errand.is_some_and(|errand| !self.done.contains(errand))
    }

    /// Whether to stand on a region would make the next stop.
    pub fn is_next_stop(&self, task: &Task, region: &Region) -> bool {
        task.waypoints().get(self.stops_made).is_some_and(|stop| stop.contains(region.cells[0]))
    }

    /// Takes the region's item, and makes its visit and its stops.
    pub fn arrive(&mut self, task: &Task, region: &Region) {
        let cell = region.cells[0];
        if region.errand.is_some_and(|errand| self.done.insert(errand)) {
            self.visits_left -= usize::from(task.visits.binary_search(&cell).is_ok());
            if let Some(item) = task.grid.terrain(cell).gives {
                let count = &mut self.stock[usize::from(item)];
                *count = count.saturating_add(1);
            }
        }
        while self.is_next_stop(task, region) {
            self.stops_made += 1;
        }
    }

    /// Whether only the goal is left.
    pub fn is_complete(&self, task: &Task) -> bool {
        self.visits_left == 0 && self.stops_made == task.waypoints().len()
    }

    pub fn can_use(&self, task: &Task, tool: usize) -> bool {
        let mut left = task.limits.iter().zip(&self.stock[task.holding.len()..]);
        item_bit(task.grid.tools[tool].spends) & !self.held(task) == 0
            && left.all(|(limit, &left)| left > 0 || !limit.binds(tool))
    }

    /// Pays for a use, and changes those of some cells that are still unchanged.
    pub fn use_tool(&mut self, task: &Task, tool: usize, cells: &[Cell]) {
        let tools = &task.grid.tools;
        if let Some(item) = tools[tool].spends {
            self.stock[usize::from(item)] -= 1;
        }
        for (limit, left) in task.limits.iter().zip(&mut self.stock[task.holding.len()..]) {
            *left -= u32::from(limit.binds(tool));
        }
        let first = tools.iter().position(|other| other.into == tools[tool].into).unwrap_or(tool);
        for &cell in cells {
            if let Err(position) = self.changes.binary_search_by_key(&cell, |&(other, _)| other) {
                self.changes.insert(position, (cell, first as u8));
            }
        }
    }
}
