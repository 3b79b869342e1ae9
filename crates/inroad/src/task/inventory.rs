//! The stock of a traveller along one plan.

use rustc_hash::FxHashSet;

use super::{Stock, Task};
use crate::model::{Action, Cell, Plan};

#[derive(Debug)]
pub(crate) struct Inventory<'t> {
    task: &'t Task<'t>,
    stock: Stock,
    /// The cells that have given their item.
    emptied: FxHashSet<Cell>,
}

impl<'t> Inventory<'t> {
    /// That of a traveller who stands on the start.
    pub fn new(task: &'t Task, start: Cell) -> Self {
        let mut inventory = Self { task, stock: Stock::new(task), emptied: FxHashSet::default() };
        inventory.pick_up(start);
        inventory
    }

    /// Whether a plan has the key for each lock on the map, and uses no tool that has run out.
    pub fn suffices(task: &'t Task, plan: &Plan) -> bool {
        let (grid, mut inventory) = (&task.grid, Self::new(task, plan.start()));
        for action in plan.actions() {
            if let Some(cell) = action.destination() {
                if !inventory.stock.holds(grid.terrain(cell).needs) {
                    return false;
                }
                inventory.pick_up(cell);
            } else if let Action::Use(used) = action
                && let Some(tool) = grid.tools.iter().position(|tool| tool.id == used.tool)
                && inventory.pay_for(tool).is_none()
            {
                return false;
            }
        }
        true
    }

    /// A bit for each item that is held.
    pub fn items(&self) -> u64 {
        self.stock.items()
    }

    pub fn can_use(&self, tool: usize) -> bool {
        self.stock.can_use(self.task, tool)
    }

    /// The item that still lies on a cell, if any.
    #[inline]
    pub fn item_at(&self, cell: Cell) -> Option<u8> {
        let item = self.task.grid.terrain(cell).gives?;
        (!self.emptied.contains(&cell)).then_some(item)
    }

    pub fn pick_up(&mut self, cell: Cell) {
        if let Some(item) = self.item_at(cell) {
            self.emptied.insert(cell);
            self.stock.gain(item);
        }
    }

    /// Spends what a use of a tool takes, unless that has run out.
    pub fn pay_for(&mut self, tool: usize) -> Option<()> {
        self.can_use(tool).then(|| self.stock.spend(self.task, tool, 1))
    }
}
