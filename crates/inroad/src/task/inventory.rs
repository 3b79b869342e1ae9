//! The items that a traveller holds along one plan.

use rustc_hash::FxHashSet;

use super::Task;
use crate::graph::Grid;
use crate::model::Cell;

#[derive(Debug)]
pub(crate) struct Inventory<'t> {
    grid: &'t Grid<'t>,
    counts: Vec<u64>,
    /// The cells that have given their item.
    emptied: FxHashSet<Cell>,
}

impl<'t> Inventory<'t> {
    /// That of a traveller who stands on the start.
    pub fn new(task: &'t Task, start: Cell) -> Self {
        let counts = task.holding.iter().map(|&count| count.into()).collect();
        let mut inventory = Self { grid: &task.grid, counts, emptied: FxHashSet::default() };
        inventory.pick_up(start);
        inventory
    }

    /// Whether it has what a lock needs or a tool spends, if anything.
    pub fn holds(&self, item: Option<u8>) -> bool {
        item.is_none_or(|item| self.counts[usize::from(item)] > 0)
    }

    /// A bit for each item that is held.
    pub fn items(&self) -> u64 {
        (0..).zip(&self.counts).map(|(item, &count)| u64::from(count > 0) << item).sum()
    }

    pub fn can_pick_up(&self, cell: Cell) -> bool {
        self.grid.terrain(cell).gives.is_some() && !self.emptied.contains(&cell)
    }

    pub fn pick_up(&mut self, cell: Cell) {
        if let Some(item) = self.grid.terrain(cell).gives.filter(|_| self.emptied.insert(cell)) {
            self.counts[usize::from(item)] += 1;
        }
    }

    /// Spends what a use of a tool takes, if that is held.
    pub fn pay_for(&mut self, tool: usize) -> Option<()> {
        if let Some(item) = self.grid.tools[tool].spends.map(usize::from) {
            self.counts[item] = self.counts[item].checked_sub(1)?;
        }
        Some(())
    }
}
