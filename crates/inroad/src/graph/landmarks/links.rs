//! The links of the relaxed map, all of which are open.

use std::sync::Arc;

use crate::collections::BitSet;
use crate::graph::Grid;
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// One direction of a link.
#[derive(Debug)]
pub(super) struct Hub {
    /// The link's id in the rules.
    link: usize,
    pub time: f64,
    /// The ends at which it is taken, and those that it leads to.
    pub ends: [Arc<[Cell]>; 2],
}

#[derive(Debug)]
pub(super) struct OpenLinks {
    pub hubs: Vec<Hub>,
    /// The position of each end at which a hub is taken, with the hub's number, in order.
    departures: Vec<(u32, u32)>,
    is_departure: BitSet,
    pub one_way: bool,
}

impl OpenLinks {
    /// The bytes that those of a grid take.
    pub fn bytes(grid: &Grid) -> usize {
        let bytes = |ends: usize| ends * size_of::<(u32, u32)>() + grid.area() / 8;
        grid.links.map_or(0, |links| bytes(links.table.by_cell[0].len()))
    }

    /// Those of a grid, if it has any, given the position of each cell.
    pub fn of(
        meter: &mut Meter,
        grid: &Grid,
        position_of: impl Fn(Cell) -> usize,
    ) -> Result<Option<Self>, Stop> {
        let Some(table) = grid.links.map(|links| links.table) else { return Ok(None) };
        let mut hubs = meter.with_capacity(table.directed.len())?;
        hubs.extend(table.directed.iter().map(|directed| Hub {
            link: directed.link,
            time: grid.world.rules().links()[directed.link].time,
            ends: directed.ends.clone(),
        }));
        let mut departures = meter.with_capacity(table.by_cell[0].len())?;
        let mut is_departure = BitSet::new(meter, grid.area())?;
        for &(cell, hub) in &table.by_cell[0] {
            let position = position_of(cell);
            departures.push((position as u32, hub));
            is_departure.insert(position);
        }
        Ok(Some(Self { hubs, departures, is_departure, one_way: table.one_way }))
    }

    /// The numbers of the hubs that are taken at a position.
    #[inline(always)]
    pub fn hubs_at(&self, position: u32) -> impl Iterator<Item = usize> {
        let onward = match self.is_departure.contains(position as usize) {
            true => &self.departures[self.departures.partition_point(|end| end.0 < position)..],
            false => &[],
        };
        onward.iter().take_while(move |end| end.0 == position).map(|end| end.1 as usize)
    }

    /// Whether each of the links that a grid has is among these. Both are in the order of the rules.
    pub fn include(&self, grid: &Grid) -> bool {
        let mut hubs = self.hubs.iter();
        let is_same = |(a, b): (&Arc<[Cell]>, &Arc<[Cell]>)| Arc::ptr_eq(a, b) || a == b;
        grid.links.iter().flat_map(|links| &links.table.directed).all(|directed| {
            hubs.any(|hub| {
                hub.link == directed.link && hub.ends.iter().zip(&directed.ends).all(is_same)
            })
        })
    }
}
