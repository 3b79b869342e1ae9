//! The map as a graph of rooms: sets of cells within which walking changes nothing.
//!
//! A search says which cells may share a room. The doors between rooms, the links and the items
//! are then found in the same way for all.

use crate::graph::{CompiledTerrain, Components, Grid, strong_components};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;

#[derive(Debug, Default)]
pub(crate) struct Room {
    /// Its first cell in reading order.
    pub first: Cell,
    /// The item that each of its cells needs.
    pub needs: Option<u8>,
    /// An item for each cell that gives one.
    pub gives: Vec<u8>,
    /// One into each room that a step leads to; more if fragile ground makes them differ.
    pub doors: Vec<Door>,
    /// The directions of the links that can be taken from it.
    pub links: Vec<u32>,
}

/// A step out of a room.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Door {
    /// The room that it leads to.
    pub to: u32,
    /// Whether the cell left and the cell entered are fragile at the start.
    fragile: [bool; 2],
    pub from: Cell,
    pub heading: Heading,
}

impl Door {
    fn key(&self) -> (u32, [bool; 2]) {
        (self.to, self.fragile)
    }
}

#[derive(Debug)]
pub(crate) struct RoomGraph<'g> {
    grid: &'g Grid<'g>,
    pub rooms: Vec<Room>,
    /// For each direction of a link, each room that it leads to, with an end in that room.
    pub landings: Vec<Vec<(u32, Cell)>>,
    /// By index, one more than the room of each cell, or 0 if it is in none.
    numbers: Vec<u32>,
}

impl<'g> RoomGraph<'g> {
    /// The kind of a cell that is a room by itself.
    pub const ALONE: u32 = u32::MAX;

    /// Rooms of open cells that lie beside each other, and all need the same item or none. A room
    /// may hold one-way cells, so that its own cells do not all reach each other.
    pub fn connected(
        meter: &mut Meter,
        grid: &'g Grid,
        is_open: impl Fn(&CompiledTerrain) -> bool,
    ) -> Result<Self, Stop> {
        let class = |terrain: &CompiledTerrain| {
            is_open(terrain).then(|| terrain.needs.map_or(u32::MAX, u32::from))
        };
        let (mut numbers, mut count) = (meter.zeroed(grid.area())?, 0);
        for (indices, component) in Components::find(meter, grid, class)?.runs(grid) {
            numbers[indices].fill(component + 1);
            count = count.max(component as usize + 1);
        }
        Self::new(meter, grid, numbers, count)
    }

    /// Rooms of cells that all reach each other, once tools have cleared them. Only cells of one
    /// kind, given by index, share a room. Each that needs an item must be [alone](Self::ALONE).
    pub fn strongly_connected(
        meter: &mut Meter,
        grid: &'g Grid,
        kinds: &[u32],
    ) -> Result<Self, Stop> {
        let successors = |index: usize, found: &mut Vec<u32>| {
            if kinds[index] != Self::ALONE {
                let steps = grid.steps_from(grid.node(grid.cell_at(index)));
                let ends = steps.map(|step| grid.index(step.far.cell) as u32);
                found.extend(ends.filter(|&end| kinds[end as usize] == kinds[index]));
            }
        };
        let passable = grid.cells().filter(|&cell| grid.terrain(cell).passable());
        let indices = passable.map(|cell| grid.index(cell));
        let (numbers, count) = strong_components(meter, grid.area(), indices, successors)?;
        Self::new(meter, grid, numbers, count)
    }

    fn new(
        meter: &mut Meter,
        grid: &'g Grid,
        numbers: Vec<u32>,
        count: usize,
    ) -> Result<Self, Stop> {
        let mut rooms = meter.with_capacity(count)?;
        rooms.resize_with(count, Room::default);
        let mut graph = Self { grid, rooms, landings: Vec::new(), numbers };
        // Backward, so that the cell added last to a room is its first.
        for cell in grid.cells().rev() {
            if let Some(room) = graph.of(cell) {
                graph.add_cell(meter, room, cell)?;
            }
        }
        for room in &mut graph.rooms {
            room.doors.sort_by_key(Door::key);
            room.doors.dedup_by_key(|door| door.key());
            room.links.sort_unstable();
            room.links.dedup();
        }
        for id in 0..grid.link_count() as u32 {
            let ends = grid.link(id).into_iter().flat_map(|link| grid.landings(&link, false));
            let mut ends: Vec<_> =
                ends.filter_map(|end| Some((graph.of(end.cell)?, end.cell))).collect();
            ends.sort_unstable();
            ends.dedup_by_key(|&mut (room, _)| room);
            meter.push(&mut graph.landings, ends)?;
        }
        Ok(graph)
    }

    fn add_cell(&mut self, meter: &mut Meter, number: u32, cell: Cell) -> Result<(), Stop> {
        meter.tick(3)?;
        let (grid, node) = (self.grid, self.grid.node(cell));
        let room = &mut self.rooms[number as usize];
        (room.first, room.needs) = (cell, node.terrain.needs);
        if let Some(item) = node.terrain.gives {
            meter.push(&mut room.gives, item)?;
        }
        for &heading in grid.headings() {
            // Most neighbours are in the same room or in none, which is quicker to see than a step.
            let next = cell.step(heading);
            if grid.holds(next)
                && let Some(to) = self.numbers[grid.index(next)].checked_sub(1)
                && to != number
                && let Some(step) = grid.step(node, heading, false)
            {
                let fragile = [node.terrain.fragile, step.far.terrain.fragile];
                meter.charge_small(2 * size_of::<Door>())?;
                room.doors.push(Door { to, fragile, from: cell, heading });
            }
        }
        if grid.is_link_end(cell) {
            room.links.extend(grid.links_at(cell, false).map(|link| link.id));
        }
        Ok(())
    }

    /// The room of a cell of the map or the ring, if it is in one.
    #[inline]
    pub fn of(&self, cell: Cell) -> Option<u32> {
        self.numbers[self.grid.index(cell)].checked_sub(1)
    }

    #[inline]
    pub fn get(&self, room: u32) -> &Room {
        &self.rooms[room as usize]
    }

    /// Whether a door of a room is matched by one that leads back over the same kinds of ground.
    pub fn has_way_back(&self, room: u32, door: &Door) -> bool {
        let [left, entered] = door.fragile;
        self.get(door.to).doors.binary_search_by_key(&(room, [entered, left]), Door::key).is_ok()
    }
}
