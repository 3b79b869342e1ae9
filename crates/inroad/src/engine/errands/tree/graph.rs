//! The map as a graph of rooms, which cost nothing, and of uses, which cost their effort.
//!
//! Locks and schedules count as open, and one-way cells and links as going both ways. So the uses
//! that a plan walks through are connected here, with the rooms between them. The edges between
//! uses are too many to store, and are read from the map.

use crate::collections::Lists;
use crate::graph::{Blast, CompiledTerrain, Components, Grid, Placement, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// The rooms come first, and then the uses.
pub(super) type NodeId = u32;

#[derive(Debug)]
pub(super) struct UseGraph<'g> {
    grid: &'g Grid<'g>,
    pub rooms: usize,
    /// The tool of each use, and the corner of its footprint.
    uses: Vec<(u8, Cell)>,
    /// For each use, the indices of the cells that it changes, in order.
    changes: Lists,
    /// By index, the room of a cell, or the uses that change it.
    holders: Lists,
    /// For each room, the uses that change a cell beside it.
    borders: Lists,
}

impl<'g> UseGraph<'g> {
    /// The tools must agree, so that to change more cells never harms.
    pub fn new(meter: &mut Meter, grid: &'g Grid) -> Result<Self, Stop> {
        let is_open = |terrain: &CompiledTerrain| terrain.walkable.then_some(0);
        let rooms = Components::find(meter, grid, is_open)?.joined_by_links(meter, grid)?;
        let runs: Vec<_> = rooms.runs(grid).collect();
        let rooms = runs.iter().map(|&(_, room)| room as usize + 1).max().unwrap_or(0);
        let (uses, changes, holders, borders) = Default::default();
        let mut graph = Self { grid, rooms, uses, changes, holders, borders };
        for tool in 0..grid.tools.len() {
            graph.add_uses(meter, tool)?;
        }

        let walkable = (runs.iter().cloned())
            .flat_map(|(indices, room)| indices.map(move |index| (index as u32, room)));
        let changed = |node| graph.changed_by(node).iter().map(move |&index| (index, node));
        let mut uses: Vec<NodeId> = (rooms as u32..graph.len() as u32).collect();
        if grid.tools.iter().any(|tool| tool.is_wide()) {
            meter.scoped(|meter| {
                let pairs = uses.iter().copied().flat_map(changed);
                let rivals = Lists::from_pairs(meter, grid.area(), pairs)?;
                uses.retain(|&node| !graph.is_covered(node, &rivals));
                meter.tick(2 * uses.len() as u64)
            })?;
        }
        let pairs = walkable.chain(uses.iter().copied().flat_map(changed));
        graph.holders = Lists::from_pairs(meter, grid.area(), pairs)?;
        graph.borders = graph.find_borders(meter, &uses)?;
        Ok(graph)
    }

    fn add_uses(&mut self, meter: &mut Meter, tool: usize) -> Result<(), Stop> {
        let (grid, mut indices) = (self.grid, Vec::new());
        let is_target = |cell| grid.terrain(cell).changed_by(tool);
        Blast::for_each_on_map(meter, grid, tool, is_target, |meter, placement, cells| {
            indices.clear();
            indices.extend(cells.iter().map(|&cell| grid.index(cell) as u32));
            self.changes.push(meter, &indices)?;
            meter.push(&mut self.uses, (tool as u8, placement.at))
        })
    }

    /// Whether another use of the same tool changes all that this one does. Of equals, one is not.
    fn is_covered(&self, node: NodeId, rivals: &Lists) -> bool {
        let (own, tool) = (self.changed_by(node), self.tool(node));
        rivals[own[0] as usize].iter().any(|&rival| {
            let cells = self.changed_by(rival);
            (cells.len(), rival) > (own.len(), node)
                && self.tool(rival) == tool
                && own.iter().all(|index| cells.binary_search(index).is_ok())
        })
    }

    fn find_borders(&self, meter: &mut Meter, uses: &[NodeId]) -> Result<Lists, Stop> {
        let mut pairs = Vec::new();
        for &node in uses {
            let first = pairs.len();
            meter.tick(2 * self.changed_by(node).len() as u64)?;
            for cell in self.cells_beside(node) {
                if let &[room] = self.holders(cell)
                    && self.is_room(room)
                    && !pairs[first..].contains(&(room, node))
                {
                    meter.push(&mut pairs, (room, node))?;
                }
            }
        }
        Lists::from_pairs(meter, self.rooms, pairs.iter().copied())
    }

    pub fn len(&self) -> usize {
        self.rooms + self.uses.len()
    }

    /// The number of the grid's indices.
    pub fn area(&self) -> usize {
        self.grid.area()
    }

    /// That of the cheapest use.
    pub fn least_effort(&self) -> u64 {
        self.grid.tools.iter().map(|tool| tool.effort).min().unwrap_or(0)
    }

    /// That of all uses together, which no tree exceeds.
    pub fn total_effort(&self) -> u64 {
        let dearest = self.grid.tools.iter().map(|tool| tool.effort).max().unwrap_or(0);
        dearest.saturating_mul(self.uses.len() as u64)
    }

    #[inline]
    pub fn is_room(&self, node: NodeId) -> bool {
        (node as usize) < self.rooms
    }

    #[inline]
    pub fn tool(&self, node: NodeId) -> usize {
        self.uses[node as usize - self.rooms].0.into()
    }

    #[inline]
    pub fn effort(&self, node: NodeId) -> u64 {
        if self.is_room(node) { 0 } else { self.grid.tools[self.tool(node)].effort }
    }

    /// A use, as it is aimed at one of the cells that it changes.
    pub fn placement(&self, node: NodeId, aim: Cell) -> Placement {
        Placement { tool: self.tool(node), at: self.uses[node as usize - self.rooms].1, aim }
    }

    /// The indices of the cells that a use changes, in order.
    #[inline]
    pub fn changed_by(&self, node: NodeId) -> &[u32] {
        &self.changes[node as usize - self.rooms]
    }

    /// The nodes in which one can stand on a cell.
    #[inline]
    pub fn holders(&self, cell: Cell) -> &[NodeId] {
        &self.holders[self.grid.index(cell)]
    }

    /// The uses beside a room.
    pub fn border(&self, room: NodeId) -> &[NodeId] {
        &self.borders[room as usize]
    }

    #[inline]
    fn cells_beside(&self, node: NodeId) -> impl Iterator<Item = Cell> {
        let cells = self.changed_by(node).iter().map(|&index| self.grid.cell_at(index as usize));
        cells.flat_map(|cell| self.grid.neighbours(cell)).map(|(_, next)| next)
    }
}

/// Lists the neighbours of one node after another, each once.
#[derive(Debug)]
pub(super) struct Neighbours<'g> {
    graph: &'g UseGraph<'g>,
    found: Vec<NodeId>,
    is_found: Vec<u8>,
}

impl<'g> Neighbours<'g> {
    pub fn new(meter: &mut Meter, graph: &'g UseGraph) -> Result<Self, Stop> {
        Ok(Self { graph, found: Vec::new(), is_found: meter.zeroed(graph.len())? })
    }

    pub fn of(&mut self, meter: &mut Meter, node: NodeId) -> Result<&[NodeId], Stop> {
        let Self { graph, found, is_found } = self;
        if graph.is_room(node) {
            meter.tick(1 + graph.border(node).len() as u64 / 2)?;
            return Ok(graph.border(node));
        }
        found.clear();
        is_found[node as usize] = 1;
        graph.cells_beside(node).for_each(|cell| {
            for &other in graph.holders(cell) {
                if std::mem::replace(&mut is_found[other as usize], 1) == 0 {
                    found.push(other);
                }
            }
        });
        found.iter().chain([&node]).for_each(|&other| is_found[other as usize] = 0);
        meter.tick(3 * graph.changed_by(node).len() as u64 + found.len() as u64)?;
        Ok(found)
    }
}

/// An effort that a search has added up. It is the greatest number if there is no way.
#[inline]
pub(super) fn whole(effort: Weight) -> u64 {
    effort.as_whole().unwrap_or(u64::MAX)
}
