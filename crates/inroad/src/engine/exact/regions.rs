//! The parts of the map within which one can walk without a new key or tool.

use super::shortcuts::is_uneventful;
use crate::graph::{CompiledTerrain, Components, Step};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// Connected cells that are walkable at the start, and all need the same item or none.
#[derive(Debug, Clone, Default)]
pub(super) struct RegionInfo {
    pub needs: Option<u8>,
    /// An item for each cell that gives one.
    pub gives: Vec<u8>,
    uneventful: u64,
    /// How often one of its uneventful cells lies beside a point of interest.
    exits: u64,
}

#[derive(Debug)]
pub(super) struct Regions {
    components: Components,
    pub all: Vec<RegionInfo>,
}

impl Regions {
    pub fn precompute(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let grid = &task.grid;
        let class = |terrain: &CompiledTerrain| {
            terrain.walkable.then(|| terrain.needs.map_or(u32::MAX, u32::from))
        };
        let (components, mut all) = (Components::find(meter, grid, class)?, Vec::new());
        for cell in grid.cells() {
            let (Some(number), node) = (components.of(cell), grid.node(cell)) else { continue };
            meter.tick(3)?;
            if number == all.len() {
                meter.push(
                    &mut all,
                    RegionInfo { needs: node.terrain.needs, ..RegionInfo::default() },
                )?;
            }
            let region = &mut all[number];
            node.terrain.gives.map_or(Ok(()), |item| meter.push(&mut region.gives, item))?;
            if is_uneventful(task, cell, node.terrain) {
                let leaves = |edge: &Step| !is_uneventful(task, edge.far.cell, edge.far.terrain);
                region.uneventful += 1;
                region.exits += grid.steps_from(node).filter(leaves).count() as u64;
            }
        }
        Ok(Self { components, all })
    }

    pub fn of(&self, cell: Cell) -> Option<usize> {
        self.components.of(cell)
    }

    /// Whether the points of interest are few enough to measure the walks between them all.
    pub fn suit_shortcuts(&self) -> bool {
        const FEW_EXITS: u64 = 256;
        const MOST_STEPS: u64 = 1 << 24;
        let crowded = self.all.iter().filter(|region| region.exits > FEW_EXITS);
        crowded.map(|region| region.exits * region.uneventful).sum::<u64>() <= MOST_STEPS
    }
}
