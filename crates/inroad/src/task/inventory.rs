//! The items that a traveller holds along one plan.

use rustc_hash::FxHashSet;

use super::Task;
use crate::graph::Grid;
use crate::model::{Action, Cell, Plan};
use crate::platform::ones;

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

    /// Whether a plan has the key for each lock on the map, and uses no tool that has run out.
    pub fn suffices(task: &'t Task, plan: &Plan) -> bool {
        let grid = &task.grid;
        let (mut inventory, mut uses) = (Self::new(task, plan.start()), vec![0; grid.tools.len()]);
        for action in plan.actions() {
            if let Some(cell) = action.destination() {
                if !inventory.holds(grid.terrain(cell).needs) {
                    return false;
                }
                inventory.pick_up(cell);
            } else if let Action::Use(used) = action
                && let Some(tool) = grid.tools.iter().position(|tool| tool.id == used.tool)
            {
                uses[tool] += 1;
                if inventory.pay_for(tool).is_none() {
                    return false;
                }
            }
        }
        let total = |tools: u16| ones(tools.into()).map(|tool| uses[tool]).sum::<u32>();
        task.limits.iter().all(|limit| total(limit.tools) <= limit.capacity)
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
