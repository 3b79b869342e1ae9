//! The map as a small graph of rooms, and of the breaches that tools can make between them.

use rustc_hash::FxHashMap;

use crate::collections::{BitSet, Interner};
use crate::graph::{Dijkstra, Grid, Targets, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::state::{Placements, RoomGraph};
use crate::task::Task;

/// A larger graph is not worth its square table.
const MOST_NODES: usize = 4096;
const MOST_PLACEMENTS: usize = 1 << 19;
/// Of more cells to visit, only some are targets here.
const MOST_VISITS: usize = 64;

/// Its nodes are the rooms, then the breaches, then the targets. A **breach** is all uses of one
/// tool that touch the same rooms. Taking one use to open them all can only help a plan, and so
/// can taking one-way cells and links both ways. What is impossible here is impossible on the map.
#[derive(Debug)]
pub(super) struct AbstractGraph<'t> {
    pub rooms: RoomGraph<'t>,
    /// The tool of each breach.
    pub tools: Vec<usize>,
    /// The node of each placement.
    pub breaches: Vec<u32>,
    /// For each room and breach, the nodes that it touches.
    pub adjacent: Vec<BitSet>,
    /// For each target and node, the least effort from entering the node on, with all locks open.
    pub efforts: Vec<Vec<u64>>,
}

impl<'t> AbstractGraph<'t> {
    /// The graph, unless it would be too large.
    pub fn build(
        meter: &mut Meter,
        task: &Task,
        rooms: RoomGraph<'t>,
        placements: &mut Placements,
    ) -> Result<Option<Self>, Stop> {
        let grid = &task.grid;
        let (room_count, room_of) = (rooms.rooms.len(), |cell| Some(rooms.of(cell)? as usize));
        let changeable = || grid.cells().filter(|&cell| grid.terrain(cell).tools != 0);
        let footprints: i32 = grid.tools.iter().map(|tool| tool.width * tool.height).sum();
        if room_count > MOST_NODES || changeable().count() * footprints as usize > MOST_PLACEMENTS {
            return Ok(None);
        }
        changeable().try_for_each(|cell| placements.aimed_at(meter, cell).map(drop))?;

        // Each breach as its tool and the rooms that it touches, and those that clear each cell.
        let mut signatures = Interner::default();
        let mut breaches_over: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        let mut breaches = Vec::new();
        for number in placements.numbers() {
            let (tool, indices) = (placements.get(number).tool, placements.cells(number));
            meter.tick(20 + 8 * indices.len() as u64)?;
            let cells = indices.iter().map(|&index| grid.cell_at(index as usize));
            let beside = cells.flat_map(|cell| either_way(grid, cell));
            let mut touched: Vec<usize> = beside.filter_map(room_of).collect();
            touched.sort_unstable();
            touched.dedup();
            let node = room_count + signatures.intern(meter, (tool, touched), 64)?.0 as usize;
            meter.push(&mut breaches, node as u32)?;
            for &index in indices {
                meter.reserve_entry(&mut breaches_over)?;
                let over = breaches_over.entry(index as usize).or_default();
                if !over.contains(&node) {
                    meter.charge_small(32)?;
                    over.push(node);
                }
            }
        }
        let first_target = room_count + signatures.len();
        let visits = task.visits.chunks(1).step_by(task.visits.len() / MOST_VISITS + 1);
        let targets: Vec<_> = visits.chain(task.targets.iter().map(Targets::cells)).collect();
        let nodes = first_target + targets.len();
        if nodes > MOST_NODES {
            return Ok(None);
        }

        let mut adjacent =
            (0..first_target).map(|_| BitSet::new(meter, nodes)).collect::<Result<Vec<_>, _>>()?;
        let nodes_of = |cell| {
            let room = room_of(cell);
            let over = if room.is_none() { breaches_over.get(&grid.index(cell)) } else { None };
            room.into_iter().chain(over.into_iter().flatten().copied())
        };
        let mut join = |a: usize, b: usize| {
            adjacent[a].insert(b);
            adjacent[b].insert(a);
        };
        for (node, room) in rooms.rooms.iter().enumerate() {
            room.doors.iter().for_each(|door| join(node, door.to as usize));
            for landings in room.links.iter().map(|&link| &rooms.landings[link as usize]) {
                meter.tick(1 + landings.len() as u64 / 4)?;
                landings.iter().for_each(|&(to, _)| join(node, to as usize));
            }
        }
        for cell in changeable() {
            for node in nodes_of(cell) {
                meter.tick(6)?;
                either_way(grid, cell).flat_map(nodes_of).for_each(|other| join(node, other));
            }
        }
        for (target, node) in targets.into_iter().zip(first_target..) {
            for holder in target.iter().flat_map(|&cell| nodes_of(cell)) {
                adjacent[holder].insert(node);
            }
        }
        let tools = (0..signatures.len() as u32).map(|breach| signatures[breach].0).collect();
        let mut graph = Self { rooms, tools, breaches, adjacent, efforts: Vec::new() };
        for target in first_target..nodes {
            meter.tick((nodes * nodes / 64) as u64)?;
            graph.efforts.push(graph.efforts_to(meter, task, target)?);
        }
        Ok(Some(graph))
    }

    /// The tool of a node that is a breach.
    #[inline]
    pub fn tool(&self, node: usize) -> Option<usize> {
        self.tools.get(node.wrapping_sub(self.rooms.rooms.len())).copied()
    }

    fn efforts_to(&self, meter: &mut Meter, task: &Task, target: usize) -> Result<Vec<u64>, Stop> {
        let toll =
            |node| Weight::whole(self.tool(node).map_or(0, |tool| task.grid.tools[tool].effort));
        let (nodes, mut search) = (self.adjacent.len(), Dijkstra::default());
        search.reset(meter, nodes)?;
        for node in (0..nodes).filter(|&node| self.adjacent[node].contains(target)) {
            search.relax(meter, node, toll(node), ())?;
        }
        while let Some((node, effort, ())) = search.settle(meter)? {
            for next in self.adjacent[node].iter().take_while(|&next| next < nodes) {
                search.relax(meter, next, effort + toll(next), ())?;
            }
        }
        let efforts = search.into_distances(nodes).into_iter();
        Ok(efforts.map(|effort| effort.as_whole().unwrap_or(u64::MAX)).collect())
    }
}

/// The cells to or from which there is a step.
fn either_way(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let node = grid.node(cell);
    let step =
        move |heading| grid.step(node, heading, false).or_else(|| grid.step(node, heading, true));
    grid.headings().iter().filter_map(move |&heading| Some(step(heading)?.far.cell))
}
