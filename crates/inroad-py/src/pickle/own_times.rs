//! Which cells have a time of their own. Beside the time that each cell takes now, that tells what
//! it will take after an edit.

use std::collections::HashMap;

use inroad::{Cell, World};
use pyo3::prelude::*;

use crate::array::reading_order;
use crate::convert::{Pair, pair};

#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
pub struct OwnTimes {
    /// A bit for each cell whose present time is its own.
    in_force: Vec<u8>,
    /// The own times that wait for their cell to get a terrain back, with that terrain's id.
    dormant: Vec<(Pair, u8, f64)>,
}

impl OwnTimes {
    pub fn of(world: &World) -> Self {
        let mut own = Self::none(world);
        for (index, (cell, id)) in cells(world).enumerate() {
            match world.own_time(cell) {
                Some((tied, time)) if tied == id && time == present_time(world, cell) => {
                    own.mark(index);
                }
                Some((tied, time)) => own.dormant.push((pair(cell), tied, time)),
                None => {}
            }
        }
        own
    }

    /// For a pickle that has only the present `times`. A grid of costs is made of floor and wall;
    /// a cell of another terrain has a time of its own only if it differs from that terrain's.
    pub fn inferred(world: &World, times: impl Iterator<Item = f64>) -> Self {
        let mut own = Self::none(world);
        let of_costs = ["floor", "wall"].map(|name| world.rules().terrain_id(name));
        for (index, ((cell, id), time)) in cells(world).zip(times).enumerate() {
            if of_costs.contains(&Some(id)) || time != present_time(world, cell) {
                own.mark(index);
            }
        }
        own
    }

    /// Gives them to a world that has its terrains, but no times yet.
    pub fn restore(
        self,
        world: &mut World,
        times: impl Iterator<Item = f64>,
    ) -> Result<(), inroad::Error> {
        let dormant: HashMap<_, _> =
            self.dormant.iter().map(|&(cell, id, time)| (cell, (id, time))).collect();
        let ids = world.terrain_ids().to_vec();
        let all = reading_order(world.width(), world.height()).zip(ids).zip(times).enumerate();
        world.set_own_times(all.map(|(index, ((cell, id), time))| {
            if self.is_marked(index) { Some((id, time)) } else { dormant.get(&pair(cell)).copied() }
        }))
    }

    fn none(world: &World) -> Self {
        Self { in_force: vec![0; world.terrain_ids().len().div_ceil(8)], dormant: Vec::new() }
    }

    fn mark(&mut self, index: usize) {
        self.in_force[index / 8] |= 1 << (index % 8);
    }

    fn is_marked(&self, index: usize) -> bool {
        self.in_force.get(index / 8).is_some_and(|bits| bits >> (index % 8) & 1 == 1)
    }
}

/// The time to enter a cell, which is infinite if it is blocked.
pub fn present_time(world: &World, cell: Cell) -> f64 {
    world.time(cell).unwrap_or(f64::INFINITY)
}

/// Each cell with its terrain's id.
fn cells(world: &World) -> impl Iterator<Item = (Cell, u8)> {
    reading_order(world.width(), world.height()).zip(world.terrain_ids().iter().copied())
}
