//! The parts of the map within which one can walk without a new key or tool.

use super::legs::is_idle;
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::Task;

/// Connected cells that are walkable at the start, and all need the same item or none.
#[derive(Debug, Clone, Default)]
pub(super) struct Zone {
    pub needs: Option<u8>,
    /// An item for each cell that gives one.
    pub gives: Vec<u8>,
    idle: u64,
    /// How often one of its idle cells lies beside a point of interest.
    exits: u64,
}

#[derive(Debug)]
pub(super) struct Zones {
    /// For each cell, by index, one more than the number of its zone, or 0.
    numbers: Vec<u32>,
    pub all: Vec<Zone>,
}

impl Zones {
    pub fn survey(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let grid = &task.grid;
        let mut zones = Self { numbers: meter.zeroed(grid.area())?, all: Vec::new() };
        let mut stack = Vec::new();
        for seed in grid.cells() {
            if !grid.terrain(seed).walkable || zones.of(grid.index(seed)).is_some() {
                continue;
            }
            let number = zones.all.len() as u32 + 1;
            let mut zone = Zone { needs: grid.terrain(seed).needs, ..Zone::default() };
            zones.numbers[grid.index(seed)] = number;
            meter.push(&mut stack, seed)?;
            while let Some(cell) = stack.pop() {
                meter.tick(3)?;
                let idle = is_idle(task, cell, grid.terrain(cell));
                zone.idle += u64::from(idle);
                if let Some(item) = grid.terrain(cell).gives {
                    meter.push(&mut zone.gives, item)?;
                }
                for (_, next, terrain) in grid.neighbours(cell) {
                    zone.exits += u64::from(idle && !is_idle(task, next, terrain));
                    let slot = &mut zones.numbers[grid.index(next)];
                    if terrain.walkable && terrain.needs == zone.needs && *slot == 0 {
                        *slot = number;
                        meter.push(&mut stack, next)?;
                    }
                }
            }
            meter.push(&mut zones.all, zone)?;
        }
        Ok(zones)
    }

    pub fn of(&self, index: usize) -> Option<usize> {
        (self.numbers[index] as usize).checked_sub(1)
    }

    /// Whether the points of interest are few enough to measure the walks between them all.
    pub fn suit_legs(&self) -> bool {
        const FEW_EXITS: u64 = 256;
        const MOST_STEPS: u64 = 1 << 24;
        let crowded = self.all.iter().filter(|zone| zone.exits > FEW_EXITS);
        crowded.map(|zone| zone.exits * zone.idle).sum::<u64>() <= MOST_STEPS
    }
}
