//! The time heuristic of a world with links.
//!
//! It is the true time to the targets on a relaxed map: one that is empty but for its links and the
//! rock between its parts, such as floors, and in which every link is open. Each part keeps a short list of
//! *exits*, which are targets or ends of links, each with the time from there. Where a part has
//! more, one exit that covers all of it stands for the rest.
//!
//! Since these are distances in a graph that has every real step and link at no higher cost, the
//! heuristic is consistent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Grid, Links, Weight};
use crate::model::Cell;

/// A box of cells, from any of which the targets are at least so far.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exit {
    pub least: Cell,
    pub most: Cell,
    pub time: Weight,
}

impl Exit {
    #[inline(always)]
    fn time_from(&self, grid: &Grid, cell: Cell) -> Weight {
        let columns = (self.least.x - cell.x).max(cell.x - self.most.x).max(0);
        let rows = (self.least.y - cell.y).max(cell.y - self.most.y).max(0);
        self.time + grid.walk_time(columns as u32, rows as u32)
    }
}

#[derive(Debug, Clone)]
pub(super) struct LinkHeuristic {
    /// For each part, by rising time.
    exits: Vec<Vec<Exit>>,
    /// For each link, the time from the best of the ends that it leads to.
    beyond: Vec<Weight>,
}

impl LinkHeuristic {
    const MOST_EXITS: usize = 16;

    /// Dijkstra's search over the links, from the targets: each is a cell and the box that stands
    /// for it. It takes time about linear in the ends of the links.
    pub fn new(grid: &Grid, links: &Links, targets: impl Iterator<Item = (Cell, Exit)>) -> Self {
        let (table, rules) = (links.table, grid.world.rules());
        let parts = if links.are_parts_apart { table.partition.parts } else { 1 };
        let mut arrivals = vec![Vec::new(); parts];
        table.by_cell[1].iter().for_each(|end| arrivals[part_of(links, end.0)].push(end));
        let mut heuristic = Self {
            exits: vec![Vec::new(); parts],
            beyond: vec![Weight::INFINITE; table.directed.len()],
        };
        let (mut times, mut queue) =
            (vec![Weight::INFINITE; table.directed.len()], BinaryHeap::new());
        let mut add = |cell, exit, times: &mut [Weight], queue: &mut BinaryHeap<_>| {
            let part = part_of(links, cell);
            let Some(exit) = heuristic.add(grid, part, cell, exit) else { return };
            for &&(end, id) in &arrivals[part] {
                let link = &rules.links()[table.directed[id as usize].link];
                let beyond = &mut heuristic.beyond[id as usize];
                *beyond = exit.time_from(grid, end).min(*beyond);
                let time = grid.clock.weight(link.time) + *beyond;
                if time < times[id as usize] {
                    times[id as usize] = time;
                    queue.push(Reverse((time, id)));
                }
            }
        };
        targets.for_each(|(cell, exit)| add(cell, exit, &mut times, &mut queue));
        while let Some(Reverse((time, id))) = queue.pop() {
            if time == times[id as usize] {
                for &end in &*table.directed[id as usize].ends[0] {
                    add(end, Exit { least: end, most: end, time }, &mut times, &mut queue);
                }
            }
        }
        heuristic
    }

    /// Adds an exit for a cell, unless the part has one that is as good. Returns what was added.
    fn add(&mut self, grid: &Grid, part: usize, cell: Cell, mut exit: Exit) -> Option<Exit> {
        let exits = &mut self.exits[part];
        if exits.iter().rev().any(|other| other.time_from(grid, cell) <= exit.time) {
            return None;
        }
        if exits.len() == Self::MOST_EXITS {
            exit.least = Cell::new(-1, -1);
            exit.most = Cell::new(grid.world.width() as i32, grid.world.height() as i32);
        }
        exits.push(exit);
        Some(exit)
    }

    /// The time from a cell or a hub. It is infinite if no link leads on from the cell's part.
    #[inline]
    pub fn time_from(&self, grid: &Grid, links: &Links, cell: Cell) -> Weight {
        if let Some(link) = grid.link_of_hub(cell) {
            return self.beyond[link.id as usize];
        }
        let mut least = Weight::INFINITE;
        for exit in &self.exits[part_of(links, cell)] {
            if exit.time >= least {
                break;
            }
            least = least.min(exit.time_from(grid, cell));
        }
        least
    }
}

#[inline(always)]
fn part_of(links: &Links, cell: Cell) -> usize {
    if links.are_parts_apart { links.table.partition.of(cell) } else { 0 }
}
