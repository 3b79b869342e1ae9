//! The rooms of a map, and the fewest uses that dig from each to the cells and rooms near it.

use crate::graph::{Blast, CompiledTerrain, Placement};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::state::RoomGraph;
use crate::task::{Stock, Task};

/// The last use of a shortest tunnel from a room to a cell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dig {
    pub room: usize,
    pub cell: Cell,
    pub placement: Placement,
    /// Of the whole tunnel.
    pub uses: u32,
    /// Where the use is made from.
    pub from: Cell,
    /// The dig of `from`, unless that is in the room.
    pub parent: Option<usize>,
}

/// What tunnels have come to a cell.
#[derive(Debug, Clone, Copy)]
struct Visitors {
    /// A bit for each room from which one ends on it.
    ends: u64,
    /// A bit for each room from which one was aimed at it.
    aims: u64,
    /// The uses of the three shortest.
    shortest: [u32; 3],
}

/// Its rooms take in the cells that are cleared by a tool which cannot run out.
#[derive(Debug)]
pub(super) struct PassageGraph<'t> {
    task: &'t Task<'t>,
    pub rooms: RoomGraph<'t>,
    /// For each room, a bit for each that one step leads to.
    neighbours: Vec<u64>,
    /// For each room, each room and tool that a tunnel leads to, with the last dig of the shortest.
    pub passages: Vec<Vec<(usize, usize)>>,
    pub digs: Vec<Dig>,
    /// A bit for each room near which a tunnel could branch, or change its tool.
    pub unsure: u64,
    /// For each tool, the most uses that any plan makes, or `None` if it cannot run out.
    most_uses: Vec<Option<u32>>,
    visitors: Vec<Visitors>,
}

impl<'t> PassageGraph<'t> {
    /// There is none if the map has more rooms than a word has bits.
    pub fn new(meter: &mut Meter, task: &'t Task) -> Result<Option<Self>, Stop> {
        let grid = &task.grid;
        let mut richest = Stock::new(task);
        grid.cells()
            .filter_map(|cell| grid.terrain(cell).gives)
            .for_each(|item| richest.gain(item));
        let most_uses: Vec<_> =
            (0..grid.tools.len()).map(|tool| uses_left(task, &richest, 0, tool)).collect();
        let is_free = |terrain: &CompiledTerrain| {
            terrain.walkable || terrain.tools().any(|tool| most_uses[tool].is_none())
        };
        let rooms = RoomGraph::connected(meter, grid, is_free)?;
        let count = rooms.rooms.len();
        if count > u64::BITS as usize {
            return Ok(None);
        }
        let neighbours = rooms.rooms.iter();
        let neighbours = neighbours
            .map(|room| room.doors.iter().fold(0, |all, door| all | 1 << door.to))
            .collect();
        let mut graph = Self {
            task,
            rooms,
            neighbours,
            passages: vec![Vec::new(); count],
            digs: Vec::new(),
            unsure: 0,
            most_uses,
            visitors: meter
                .filled(grid.area(), Visitors { ends: 0, aims: 0, shortest: [u32::MAX; 3] })?,
        };
        for (room, border) in graph.borders(meter)?.into_iter().enumerate() {
            graph.dig_around(meter, room, &border)?;
        }
        for dig in &graph.digs {
            // Three tunnels that meet share their last use.
            let Visitors { ends, shortest, .. } = graph.visitors[grid.index(dig.cell)];
            let together = shortest.into_iter().map(u64::from).sum::<u64>() - 2;
            if graph.most_uses[dig.placement.tool].is_some_and(|most| together <= most.into()) {
                graph.unsure |= ends;
            }
        }
        Ok(Some(graph))
    }

    pub fn room(&self, cell: Cell) -> Option<usize> {
        self.rooms.of(cell).map(|room| room as usize)
    }

    /// For each room, its cells that lie beside one which only a scarce tool clears.
    fn borders(&self, meter: &mut Meter) -> Result<Vec<Vec<Cell>>, Stop> {
        let (grid, mut borders) = (&self.task.grid, vec![Vec::new(); self.passages.len()]);
        let is_walled = |cell| grid.terrain(cell).tools != 0 && self.room(cell).is_none();
        for wall in grid.cells().filter(|&cell| is_walled(cell)) {
            for (_, cell) in grid.neighbours(wall) {
                if let Some(room) = self.room(cell) {
                    meter.push(&mut borders[room], cell)?;
                }
            }
        }
        for border in &mut borders {
            border.sort_unstable();
            border.dedup();
        }
        Ok(borders)
    }

    /// A tool that clears a terrain and cannot run out.
    pub fn free_tool(&self, terrain: &CompiledTerrain) -> Option<usize> {
        terrain.tools().find(|&tool| self.most_uses[tool].is_none())
    }

    /// A bit for each room from which a tunnel could reach the cell with this index.
    pub fn rooms_near(&self, index: usize) -> u64 {
        self.visitors[index].ends
    }

    /// For each place that a plan must stand on, a bit for each room that holds a cell of it.
    /// There are none if it might be cheaper to dig to such a cell.
    pub fn targets(&self) -> Option<Vec<u64>> {
        let Task { grid, targets, visits, .. } = self.task;
        let rooms = |cells: &[Cell]| {
            let mut cells = cells.iter().filter(|&&cell| grid.terrain(cell).passable());
            cells.try_fold(0, |rooms, &cell| Some(rooms | 1 << self.room(cell)?))
        };
        targets.iter().map(|target| target.cells()).chain(visits.chunks(1)).map(rooms).collect()
    }

    /// Breadth-first search by uses, through cells that belong to no room.
    fn dig_around(&mut self, meter: &mut Meter, room: usize, border: &[Cell]) -> Result<(), Stop> {
        let (mut next, mut blast) = (self.digs.len(), Blast::default());
        for &from in border {
            self.dig_from(meter, &mut blast, room, from, None)?;
        }
        while let Some(dig) = self.digs.get(next) {
            self.dig_from(meter, &mut blast, room, dig.cell, Some(next))?;
            next += 1;
        }
        Ok(())
    }

    fn dig_from(
        &mut self,
        meter: &mut Meter,
        blast: &mut Blast,
        room: usize,
        from: Cell,
        parent: Option<usize>,
    ) -> Result<(), Stop> {
        let (grid, bit, before) = (&self.task.grid, 1 << room, parent.map(|id| self.digs[id]));
        meter.tick(3)?;
        for (_, aim) in grid.neighbours(from) {
            let terrain = grid.terrain(aim);
            if terrain.walkable || self.free_tool(terrain).is_some() {
                if let Some(id) = parent
                    && let Some(to) = self.room(aim)
                {
                    self.add_passage(room, to, id);
                }
                continue;
            }
            let Some(tool) = terrain.tools().next() else { continue };
            let changes_tool = before.is_some_and(|before| before.placement.tool != tool);
            if changes_tool || terrain.tools.count_ones() > 1 {
                self.unsure |= bit;
            }
            let uses = before.map_or(1, |before| before.uses + 1);
            let aims = &mut self.visitors[grid.index(aim)].aims;
            if changes_tool || Some(uses) > self.most_uses[tool] || *aims & bit != 0 {
                continue;
            }
            *aims |= bit;
            for placement in Placement::aimed_at(grid, tool, aim) {
                blast.spread(grid, tool, placement.at, aim);
                meter.tick(2 + (grid.tools[tool].width * grid.tools[tool].height) as u64)?;
                for cell in blast.cells().filter(|&cell| grid.terrain(cell).changed_by(tool)) {
                    if self.free_tool(grid.terrain(cell)).is_some() {
                        // The use may join that room to the tunnel as well.
                        self.unsure |= bit;
                        continue;
                    }
                    let Visitors { ends, shortest, .. } = &mut self.visitors[grid.index(cell)];
                    if *ends & bit == 0 {
                        *ends |= bit;
                        shortest[2] = shortest[2].min(uses);
                        shortest.sort_unstable();
                        let dig = Dig { room, cell, placement, uses, from, parent };
                        meter.push(&mut self.digs, dig)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The first tunnel to arrive is the shortest.
    fn add_passage(&mut self, from: usize, to: usize, dig: usize) {
        let (passages, digs) = (&mut self.passages[from], &self.digs);
        let is_alike = |&(end, old): &(usize, usize)| {
            end == to && digs[old].placement.tool == digs[dig].placement.tool
        };
        if to != from && !passages.iter().any(is_alike) {
            passages.push((to, dig));
        }
    }

    /// The rooms that can be walked to from these, with the keys that lie on the way.
    pub fn closure(&self, mut rooms: u64) -> u64 {
        loop {
            let keys = self.keys(rooms);
            let beside = ones(rooms).fold(0, |all, room| all | self.neighbours[room]);
            let entered = ones(beside & !rooms).filter(|&room| self.is_unlocked(room, keys));
            match entered.fold(0, |all, room| all | 1 << room) {
                0 => return rooms,
                more => rooms |= more,
            }
        }
    }

    /// An item for each cell of these rooms that gives one.
    pub fn items(&self, rooms: u64) -> impl Iterator<Item = u8> {
        ones(rooms).flat_map(|room| &self.rooms.rooms[room].gives).copied()
    }

    /// A bit for each item that is held at the start, or lies in one of these rooms.
    pub fn keys(&self, rooms: u64) -> u64 {
        self.items(rooms).fold(self.task.items_held(), |keys, item| keys | 1 << item)
    }

    pub fn is_unlocked(&self, room: usize, keys: u64) -> bool {
        self.rooms.rooms[room].needs.is_none_or(|item| keys >> item & 1 == 1)
    }
}

/// How often a tool can still be used, with a stock and once so much of the budget of effort is
/// spent. It is `None` if the tool cannot run out.
pub(super) fn uses_left(task: &Task, stock: &Stock, effort: u64, tool: usize) -> Option<u32> {
    let by_effort = match task.order.max_effort {
        u64::MAX => None,
        budget => (budget - effort).checked_div(task.grid.tools[tool].effort),
    };
    let by_effort = by_effort.map(|uses| u32::try_from(uses).unwrap_or(u32::MAX));
    stock.uses_left(task, tool).into_iter().chain(by_effort).min()
}
