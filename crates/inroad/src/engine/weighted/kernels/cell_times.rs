//! The times of a map's cells, as the kernels for real times read them.

use std::borrow::Cow;

use crate::graph::{Grid, Timing};
use crate::model::Stop;
use crate::runtime::Meter;

/// The time of each cell, in reading order.
pub(super) enum CellTimes<'g> {
    Reals(Cow<'g, [f64]>),
    /// A byte for each cell, and the time that each byte stands for.
    Coded(&'g [u8], Box<[f64; 256]>),
}

impl<'g> CellTimes<'g> {
    pub fn of(meter: &mut Meter, grid: &'g Grid) -> Result<Self, Stop> {
        let (world, own_times) = (grid.world, grid.world.cell_times());
        if let Some(own_times) = own_times.filter(|_| grid.overrides_cell_times()) {
            let ids = grid.view.bytes();
            let mut times = meter.with_capacity(world.width() * world.height())?;
            times.extend(ids.iter().enumerate().map(|(index, &id)| {
                let terrain = &grid.terrains[usize::from(id)];
                if terrain.timing == Timing::Cell {
                    own_times.get(index)
                } else {
                    terrain.time.as_f64()
                }
            }));
            return Ok(Self::Reals(times.into()));
        }
        if let Some(reals) = own_times.and_then(|times| times.as_reals()) {
            return Ok(Self::Reals(reals.into()));
        }
        if let Some(bytes) = own_times.and_then(|times| times.as_bytes()) {
            return Ok(Self::Coded(bytes, Box::new(std::array::from_fn(|byte| byte as f64))));
        }
        let time = |id: usize| grid.terrains.get(id).map_or(0.0, |terrain| terrain.time.as_f64());
        Ok(Self::Coded(grid.view.bytes(), Box::new(std::array::from_fn(time))))
    }
}
