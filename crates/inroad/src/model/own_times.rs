//! The times that cells have of their own, in place of their terrain's.
//!
//! An own time is tied to the terrain that the cell had when it was given. While the cell has
//! another terrain, the own time is *dormant*. So a wall that is built and taken down again leaves
//! the ground as it was, and mud that is spread on it still takes the time of mud.

use rustc_hash::FxHashMap;

use super::{Terrain, Times};
use crate::platform::{OutOfMemory, zeroed};

/// A terrain's id, and a time for it. An infinite time is that of a cell which its cost blocks.
pub(super) type OwnTime = (u8, f64);

#[derive(Debug, Clone)]
pub(super) struct OwnTimes {
    /// The time of every walkable cell, whether its own or its terrain's, as the searches read it.
    pub table: Times,
    /// A bit for each cell that takes its terrain's time.
    follows_terrain: Vec<u64>,
    dormant: FxHashMap<usize, OwnTime>,
}

impl OwnTimes {
    /// Each of so many cells has the time in `table` as its own.
    pub fn of_all(table: Times, cells: usize) -> Result<Self, OutOfMemory> {
        let follows_terrain = zeroed(cells.div_ceil(64))?;
        Ok(Self { table, follows_terrain, dormant: FxHashMap::default() })
    }

    /// Those of a map of terrain `ids`, given the own time of each cell that has one.
    pub fn tabulate(
        ids: &[u8],
        terrains: &[Terrain],
        mut own_time: impl FnMut(usize) -> Option<OwnTime>,
    ) -> Result<Self, OutOfMemory> {
        let mut times = Self::of_all(Times::empty(zeroed(ids.len())?), ids.len())?;
        for (index, &id) in ids.iter().enumerate() {
            let time = times.assign(index, own_time(index), id, &terrains[usize::from(id)])?;
            times.table.set(index, time)?;
        }
        Ok(times)
    }

    /// The own time of a cell that has this terrain now.
    pub fn get(&self, index: usize, id: u8, terrain: &Terrain) -> Option<OwnTime> {
        if self.follows_terrain[index / 64] >> (index % 64) & 1 == 1 {
            return self.dormant.get(&index).copied();
        }
        Some((id, if terrain.blocked { f64::INFINITY } else { self.table.get(index) }))
    }

    /// Notes a cell's own time and its terrain, and returns what the table must hold for it.
    pub fn assign(
        &mut self,
        index: usize,
        own: Option<OwnTime>,
        id: u8,
        terrain: &Terrain,
    ) -> Result<Option<f64>, OutOfMemory> {
        let fits =
            |&(tied_to, time): &OwnTime| tied_to == id && time.is_finite() != terrain.blocked;
        let active = own.filter(fits);
        match own {
            Some(own) if active.is_none() => {
                self.dormant.try_reserve(1).map_err(|_| OutOfMemory)?;
                self.dormant.insert(index, own);
            }
            _ if self.dormant.is_empty() => {}
            _ => drop(self.dormant.remove(&index)),
        }
        let (word, bit) = (&mut self.follows_terrain[index / 64], 1 << (index % 64));
        *word = if active.is_some() { *word & !bit } else { *word | bit };
        Ok((!terrain.blocked).then(|| active.map_or(terrain.time, |(_, time)| time)))
    }
}
