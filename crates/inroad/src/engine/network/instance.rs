//! What one `connect` query asks.

use super::groups::Groups;
use crate::graph::{CompiledTerrain, Grid, Weight};
use crate::model::{Cell, Measure, Stop};
use crate::task::Task;

#[derive(Debug)]
pub(super) struct Instance<'w> {
    pub grid: &'w Grid<'w>,
    pub groups: Groups,
    pub measure: Measure,
    /// Whether a network pays for its steps and not its cells. Then there are no tools.
    pub pays_for_steps: bool,
    /// For each terrain, its [useful tools](useful_tools).
    tools: Vec<[Option<u8>; 2]>,
    /// Whether any terrain has two of those.
    pub layered: bool,
}

impl<'w> Instance<'w> {
    pub fn new(task: &'w Task) -> Result<Self, Stop> {
        let (grid, measure) = (&task.grid, task.order.first());
        let tools: Vec<_> =
            grid.terrains.iter().map(|terrain| useful_tools(grid, terrain, measure)).collect();
        let layered = tools.iter().any(|tools| tools[1].is_some());
        let pays_for_steps =
            measure == Measure::Time && grid.metric.is_some_and(|metric| metric.mean);
        let groups = Groups::new(grid, &task.sources, pays_for_steps)?;
        Ok(Self { grid, groups, measure, pays_for_steps, tools, layered })
    }

    /// The tool that clears a cell in one of the two layers. A walkable cell has none.
    #[inline]
    pub fn tool(&self, cell: Cell, layer: u8) -> Option<usize> {
        self.tools[usize::from(self.grid.terrain_id(cell))][usize::from(layer)].map(usize::from)
    }

    /// The most cells that one use changes.
    pub fn widest_footprint(&self) -> u64 {
        self.grid.tools.iter().map(|tool| (tool.width * tool.height) as u64).max().unwrap_or(1)
    }
}

/// The cheapest tool that makes a terrain plain, and then the cheapest that does not, if that costs
/// less or is the only one. No network gains by any other: a plain cell has every edge.
fn useful_tools(grid: &Grid, terrain: &CompiledTerrain, measure: Measure) -> [Option<u8>; 2] {
    let rank = |&tool: &usize| {
        let score = grid.tools[tool].cost().delayed(grid.product(tool).time);
        match measure {
            Measure::Effort => (Weight::whole(score.effort), score.time),
            Measure::Time => (score.time, Weight::whole(score.effort)),
        }
    };
    let making = |plain| terrain.tools().filter(move |&tool| grid.product(tool).plain == plain);
    let tools = match [true, false].map(|plain| making(plain).min_by_key(rank)) {
        [Some(plain), other] => [Some(plain), other.filter(|other| rank(other).0 < rank(&plain).0)],
        [None, other] => [other, None],
    };
    tools.map(|tool| tool.map(|tool| tool as u8))
}
