//! The rooms of a level, and what each means for getting stuck.
//!
//! A cell on which something depends is a room by itself: one that gives or needs an item, is to be
//! visited, can be changed, or where the tick matters. The other cells fall into strongly connected
//! components, each within the same waypoints and on one side of the goal.

use rustc_hash::FxHashMap;

use super::openers::{Openers, closes, forms};
use crate::graph::{Weight, item_bit};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::state::{Door, RoomGraph};
use crate::task::{Feature, Task};

#[derive(Debug, Clone, Copy)]
pub(super) struct Traits {
    pub is_goal: bool,
    /// Whether it gives an item or is to be visited.
    pub is_errand: bool,
    /// Whether the tick at which it is stood on can matter.
    pub is_timed: bool,
    /// Whether every hop that can ever be made from here on can be taken back, at any later time.
    pub is_reversible: bool,
}

#[derive(Debug)]
pub(super) struct Rooms<'t> {
    pub graph: RoomGraph<'t>,
    /// By room.
    pub traits: Vec<Traits>,
    /// For each room, the cells at which a tool may be aimed from it to some effect.
    aims: Vec<Vec<Cell>>,
}

impl<'t> Rooms<'t> {
    pub fn new(meter: &mut Meter, task: &'t Task, openers: &Openers) -> Result<Self, Stop> {
        let kinds = kinds(meter, task, openers)?;
        let mut graph = RoomGraph::strongly_connected(meter, &task.grid, &kinds)?;
        let mut traits = meter.with_capacity(graph.rooms.len())?;
        for room in &mut graph.rooms {
            let is_goal = task.goal().is_some_and(|goal| goal.contains(room.first));
            let (is_errand, is_timed) = (is_errand(task, room.first), is_timed(task, room.first));
            traits.push(Traits { is_goal, is_errand, is_timed, is_reversible: true });
            if is_goal && ends_at_goal(task) {
                room.doors.clear();
                room.links.clear();
            }
        }
        let aims = aims(meter, task, &graph)?;
        let mut rooms = Self { graph, traits, aims };
        rooms.find_irreversible(meter, task)?;
        Ok(rooms)
    }

    /// The room of a cell that can be stood on.
    #[inline]
    pub fn of(&self, cell: Cell) -> u32 {
        self.graph.of(cell).expect("each passable cell is in a room")
    }

    #[inline]
    pub fn traits(&self, room: u32) -> Traits {
        self.traits[room as usize]
    }

    pub fn aims(&self, room: u32) -> &[Cell] {
        &self.aims[room as usize]
    }

    /// Marks the rooms that have a hop which might not be taken back, and all that lead to them.
    fn find_irreversible(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        let (grid, graph) = (&task.grid, &self.graph);
        // A lock may close behind whoever spends its item, or has spent it already.
        let spent = grid.tools.iter().map(|tool| tool.spends).chain([grid.lock_underfoot()]);
        let consumables = spent.fold(0, |items, item| items | item_bit(item));
        let is_consumable = |item| item_bit(item) & consumables != 0;
        let door_returns = |room: u32, door: &Door| {
            self.traits(door.to).is_goal && ends_at_goal(task) || graph.has_way_back(room, door)
        };
        let link_returns = |&id: &u32| {
            grid.link(id).is_none_or(|link| {
                let both_ways = grid.world.rules().links()[link.link].both_ways;
                (both_ways || link.from == link.to) && !is_consumable(link.needs)
            })
        };
        // Links are numbered after the rooms.
        let count = graph.rooms.len();
        let mut predecessors = meter.filled(count + graph.landings.len(), Vec::new())?;
        let mut pending = Vec::new();
        for (number, room) in (0..).zip(&graph.rooms) {
            meter.tick(1 + room.doors.len() as u64)?;
            let doors = room.doors.iter().map(|door| door.to as usize);
            let links = room.links.iter().map(|&id| count + id as usize);
            doors.chain(links).for_each(|next| predecessors[next].push(number));
            let returns = !self.traits(number).is_timed
                && !forms(grid, room.first).any(|form| is_consumable(form.needs))
                && room.doors.iter().all(|door| door_returns(number, door))
                && room.links.iter().all(link_returns);
            if !returns {
                pending.push(number);
            }
        }
        for (hub, landings) in (count as u32..).zip(&graph.landings) {
            landings.iter().for_each(|&(room, _)| predecessors[room as usize].push(hub));
        }
        // Each list of predecessors is emptied as it is followed, so the flood ends.
        while let Some(number) = pending.pop() {
            if let Some(traits) = self.traits.get_mut(number as usize) {
                traits.is_reversible = false;
            }
            pending.append(&mut predecessors[number as usize]);
        }
        Ok(())
    }
}

/// For each room, the cells beside it that a tool changes or spreads through, in reading order.
fn aims(meter: &mut Meter, task: &Task, graph: &RoomGraph) -> Result<Vec<Vec<Cell>>, Stop> {
    let (grid, is_wide) = (&task.grid, task.has(Feature::WideTools));
    let mut aims = meter.filled(graph.rooms.len(), Vec::new())?;
    let spreads = |cell| {
        let terrain = grid.terrain(cell);
        terrain.tools != 0 || is_wide && (terrain.plain || terrain.former_tools != 0)
    };
    for aim in grid.cells().filter(|&cell| spreads(cell)) {
        meter.tick(2)?;
        for room in grid.neighbours(aim).filter_map(|(_, cell)| graph.of(cell)) {
            if aims[room as usize].last() != Some(&aim) {
                meter.charge_small(2 * size_of::<Cell>())?;
                aims[room as usize].push(aim);
            }
        }
    }
    Ok(aims)
}

/// Whether the game is over as soon as the goal is stood on.
fn ends_at_goal(task: &Task) -> bool {
    task.waypoints().is_empty() && task.visits.is_empty()
}

fn is_errand(task: &Task, cell: Cell) -> bool {
    task.grid.terrain(cell).gives.is_some() || task.visits.binary_search(&cell).is_ok()
}

/// Whoever stands on a cell without a schedule can wait for any tick, and can step off one with a
/// schedule at any time. So the tick matters only on a scheduled cell from which another can be
/// reached at once, or a tool be used that takes time.
fn is_timed(task: &Task, cell: Cell) -> bool {
    let grid = &task.grid;
    let may_close = |cell| forms(grid, cell).any(closes);
    if !task.has(Feature::Schedules) || !may_close(cell) {
        return false;
    }
    let is_firm = |cell| forms(grid, cell).any(|form| closes(form) && !form.fragile);
    let has_slow_use = |aim| {
        let mut slow = grid.tools.iter().enumerate().filter(|(_, tool)| tool.time > Weight::ZERO);
        slow.any(|(id, tool)| tool.is_wide() || grid.terrain(aim).changed_by(id))
    };
    grid.is_link_end(cell)
        || grid.neighbours(cell).any(|(_, next)| {
            has_slow_use(next) || may_close(next) && (is_firm(cell) || is_firm(next))
        })
}

/// A number for each cell, by its index. Only cells of one kind may share a room.
fn kinds(meter: &mut Meter, task: &Task, openers: &Openers) -> Result<Vec<u32>, Stop> {
    let grid = &task.grid;
    let (mut kinds, mut count) = (meter.zeroed::<u32>(grid.area())?, 0);
    // Each target splits every kind that it meets in two.
    for place in &task.targets {
        let mut split = FxHashMap::default();
        for &cell in place.cells() {
            let kind = &mut kinds[grid.index(cell)];
            *kind = *split.entry(*kind).or_insert_with(|| {
                count += 1;
                count
            });
        }
    }
    for cell in grid.cells() {
        meter.tick(1)?;
        let terrain = grid.terrain(cell);
        let is_changeable = terrain.tools != 0 && openers.of(cell).is_none();
        if is_changeable || terrain.needs.is_some() || is_errand(task, cell) || is_timed(task, cell)
        {
            kinds[grid.index(cell)] = RoomGraph::ALONE;
        }
    }
    Ok(kinds)
}
