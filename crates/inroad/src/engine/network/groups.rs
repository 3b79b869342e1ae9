//! The cells to join, and their groups.

use crate::collections::UnionFind;
use crate::graph::Grid;
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;

/// The [parts](crate::Connection::parts) that no network joins.
pub(super) type Parts = Vec<Vec<Cell>>;

/// The cells that a network must join, in groups that touch. Making it takes time in their number,
/// not the map's size.
#[derive(Debug)]
pub(super) struct Groups {
    /// In reading order.
    pub cells: Vec<Cell>,
    /// The group of each of `cells`. Groups are numbered in the order of their first cells.
    groups: Vec<u32>,
    /// The first cell of each group.
    pub firsts: Vec<Cell>,
}

impl Groups {
    /// The cells are input, so their tables count against no limit. Where a network pays for
    /// the steps between them, they stay `separate`.
    pub fn new(grid: &Grid, joined: &[Cell], separate: bool) -> Result<Self, Stop> {
        let meter = &mut Meter::unlimited();
        let mut cells = meter.with_capacity(joined.len())?;
        cells.extend_from_slice(joined);
        let mut touching = UnionFind::new(cells.len(), meter)?;
        let slant = i32::from(grid.neighbourhood.has_slants());
        // The first cell that may touch the current one from the row above.
        let mut above = 0;
        for (index, &cell) in cells.iter().enumerate().filter(|_| !separate) {
            if index > 0 && cells[index - 1] == cell.offset(-1, 0) {
                touching.merge(index as u32 - 1, index as u32);
            }
            while cells[above] < cell.offset(-slant, -1) {
                above += 1;
            }
            for other in (above..index).take_while(|&at| cells[at] <= cell.offset(slant, -1)) {
                if Heading::between(cell, cells[other])
                    .is_some_and(|way| grid.has_neighbour(cell, way))
                {
                    touching.merge(other as u32, index as u32);
                }
            }
        }
        let (mut groups, mut firsts) = (meter.filled(cells.len(), u32::MAX)?, Vec::new());
        for (index, &cell) in cells.iter().enumerate() {
            let leader = touching.leader(index as u32) as usize;
            if groups[leader] == u32::MAX {
                groups[leader] = firsts.len() as u32;
                meter.push(&mut firsts, cell)?;
            }
            groups[index] = groups[leader];
        }
        Ok(Self { cells, groups, firsts })
    }

    pub fn count(&self) -> usize {
        self.firsts.len()
    }

    /// The group of a cell to join.
    pub fn of(&self, cell: Cell) -> u32 {
        self.groups[self.cells.partition_point(|&other| other < cell)]
    }

    /// Each cell, with its group.
    pub fn members(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.cells.iter().copied().zip(self.groups.iter().copied())
    }

    /// The first cells of the groups, gathered by `part`, which gives each group's as a group.
    pub fn parts(&self, mut part: impl FnMut(u32) -> u32) -> Parts {
        let mut parts = vec![Vec::new(); self.firsts.len()];
        (0..).zip(&self.firsts).for_each(|(group, &first)| parts[part(group) as usize].push(first));
        parts.retain(|part| !part.is_empty());
        parts.sort_unstable();
        parts
    }
}
