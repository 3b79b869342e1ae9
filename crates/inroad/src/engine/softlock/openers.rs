//! The blocked cells that are as good as open.
//!
//! Take a cell that a tool which never runs out makes into unhindered ground, and that no tool
//! makes into anything else. It can be cleared from wherever it can be entered, and once it is
//! cleared nothing is lost. So whether it has been need not be remembered.

use crate::graph::{CompiledTerrain, Grid, Weight};
use crate::model::Cell;
use crate::task::{Feature, Task};

/// What to make of a terrain that a tool which can run out works on too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shared {
    /// Count it as open, and still let that tool be wasted on it. That only adds mistakes, so it
    /// may prove a level safe; but a mistake may turn out to need a cell that was cleared on the
    /// way.
    Open,
    Tracked,
}

#[derive(Debug)]
pub(super) struct Openers<'g> {
    grid: &'g Grid<'g>,
    /// By terrain.
    tools: Vec<Option<usize>>,
    has_schedules: bool,
}

impl<'g> Openers<'g> {
    pub fn new(task: &'g Task, shared: Shared) -> Self {
        let (grid, has_schedules) = (&task.grid, task.has(Feature::Schedules));
        let makes_ground = |tool: usize| is_unhindered(grid.product(tool));
        let is_slow = |tool: usize| has_schedules && grid.tools[tool].time > Weight::ZERO;
        let mut harmless: Vec<bool> = (0..grid.tools.len())
            .map(|tool| {
                let is_slow_and_wide = is_slow(tool) && grid.tools[tool].is_wide();
                makes_ground(tool) && !task.can_run_out(tool) && !is_slow_and_wide
            })
            .collect();
        let suits = |terrain: &CompiledTerrain, harmless: &[bool]| {
            terrain
                .tools()
                .all(|tool| makes_ground(tool) && (harmless[tool] || shared == Shared::Open))
        };
        // A wide tool also changes the cells beside the one that is entered.
        while let Some(tool) = (0..harmless.len()).find(|&tool| {
            let spoils =
                |terrain: &CompiledTerrain| terrain.changed_by(tool) && !suits(terrain, &harmless);
            harmless[tool] && grid.tools[tool].is_wide() && grid.terrains.iter().any(spoils)
        }) {
            harmless[tool] = false;
        }
        let opener = |terrain: &CompiledTerrain| {
            let tools = terrain.tools().filter(|&tool| harmless[tool] && suits(terrain, &harmless));
            tools.min_by_key(|&tool| (is_slow(tool), grid.tools[tool].is_wide()))
        };
        Self { grid, tools: grid.terrains.iter().map(opener).collect(), has_schedules }
    }

    /// The tool that opens a cell, if it is as good as open.
    #[inline]
    pub fn of(&self, cell: Cell) -> Option<usize> {
        let grid = self.grid;
        let tool = self.tools[usize::from(grid.terrain_id(cell))]?;
        // A cell with a schedule may close under the user of a tool that takes time.
        let is_risky = self.has_schedules
            && grid.tools[tool].time > Weight::ZERO
            && grid.neighbours(cell).any(|(_, next)| forms(grid, next).any(closes));
        (!is_risky).then_some(tool)
    }

    /// Whether all that tools can change is as good as open.
    pub fn open_all(&self) -> bool {
        self.grid
            .terrains
            .iter()
            .zip(&self.tools)
            .all(|(terrain, tool)| terrain.tools == 0 || tool.is_some())
    }
}

/// What a cell can be when it is stood on.
pub(super) fn forms<'g>(grid: &'g Grid, cell: Cell) -> impl Iterator<Item = &'g CompiledTerrain> {
    let terrain = grid.terrain(cell);
    let products = terrain.tools().map(|tool| grid.product(tool));
    products.chain([terrain]).filter(|terrain| terrain.walkable)
}

pub(super) fn closes(terrain: &CompiledTerrain) -> bool {
    terrain.timetable.is_some()
}

fn is_unhindered(product: &CompiledTerrain) -> bool {
    product.walkable && !product.fragile && !closes(product) && product.needs.is_none()
}
