//! The places that a plan goes to, and the nodes that a tree must hold for them.

use super::graph::{Neighbours, NodeId, UseGraph};
use crate::graph::{Dijkstra, Targets, Weight};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// A bit for each of some terminals. The root has none.
pub(super) type Set = u64;

/// The top bit of a set is left for other uses.
const MOST_TERMINALS: usize = Set::BITS as usize - 1;
/// More items than these count as held from the start.
const MOST_PICKUPS: usize = 16;

/// Where a leg begins or ends.
#[derive(Debug)]
pub(super) struct Place {
    pub cells: Targets,
    pub terminal: Set,
    /// A bit for an item that can be had only here, and so not on the way here.
    pub lacking: u64,
    /// For an item that tools spend, how many uses it takes at least to come to it.
    pub depth: u64,
}

/// The item that every use spends, where a plan may have to fetch some.
#[derive(Debug, Clone, Copy)]
struct Purse {
    held: u64,
    /// No use takes more effort.
    effort_of_a_use: u64,
}

#[derive(Debug)]
pub(super) struct Terminals {
    /// The start, the waypoints, the goal, the visits and the pickups, in this order.
    pub places: Vec<Place>,
    pub goal: usize,
    pub first_pickup: usize,
    /// A tree holds one of these rooms.
    pub root: Vec<NodeId>,
    /// The nodes of each other terminal.
    pub nodes: Vec<Vec<NodeId>>,
    /// A tree holds a node of each of the first so many. The others have only pickups.
    pub required: usize,
    /// For each room, the terminals that have no other node.
    in_room: Vec<Set>,
    purse: Option<Purse>,
}

impl Terminals {
    /// There are none if they are too many.
    pub fn new(meter: &mut Meter, task: &Task, graph: &UseGraph) -> Result<Option<Self>, Stop> {
        let (purse, pickups) = purse(task).unzip();
        let single = |&cell: &Cell| Targets::new(vec![cell]);
        let mut all = vec![Targets::new(task.sources.clone())];
        all.extend(task.targets.iter().cloned().chain(task.visits.iter().map(single)));
        let first_pickup = all.len();
        all.extend(pickups.iter().flatten().map(single));

        let nodes_of = |place: &Targets| {
            let holders = place.cells().iter().flat_map(|&cell| graph.holders(cell));
            let mut nodes: Vec<_> = holders.copied().collect();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        };
        meter.tick(all.iter().map(|place| place.cells().len() as u64).sum())?;
        let groups: Vec<_> = all.iter().map(nodes_of).collect();
        // No search spreads from the root, so it is best the room with the longest border.
        let border = |nodes: &&Vec<NodeId>| match nodes[..] {
            [room] if graph.is_room(room) => graph.border(room).len(),
            _ => 0,
        };
        let widest = groups[..first_pickup].iter().rev().max_by_key(border);
        let mut terminals = Self {
            places: Vec::new(),
            goal: task.targets.len(),
            first_pickup,
            root: widest.cloned().unwrap_or_default(),
            nodes: Vec::new(),
            required: 0,
            in_room: meter.zeroed(graph.rooms)?,
            purse,
        };
        for (cells, nodes) in all.into_iter().zip(&groups) {
            let Some(terminal) = terminals.bit_for(graph, nodes) else { return Ok(None) };
            terminals.places.push(Place { cells, terminal, lacking: 0, depth: 0 });
            if terminals.places.len() == first_pickup {
                terminals.required = terminals.nodes.len();
            }
        }
        if purse.is_some() {
            meter.scoped(|meter| terminals.find_depths(meter, graph, &groups))?;
        }
        Ok(Some(terminals))
    }

    /// Places with the same nodes are one terminal.
    fn bit_for(&mut self, graph: &UseGraph, nodes: &[NodeId]) -> Option<Set> {
        if nodes == self.root {
            return Some(0);
        } else if let Some(known) = self.nodes.iter().position(|known| known == nodes) {
            return Some(1 << known);
        } else if self.nodes.len() == MOST_TERMINALS {
            return None;
        }
        let bit = 1 << self.nodes.len();
        self.nodes.push(nodes.to_vec());
        if let &[room] = nodes
            && graph.is_room(room)
        {
            self.in_room[room as usize] |= bit;
        }
        Some(bit)
    }

    /// Gives the pickups their depths, and sorts them by those.
    fn find_depths(
        &mut self,
        meter: &mut Meter,
        graph: &UseGraph,
        groups: &[Vec<NodeId>],
    ) -> Result<(), Stop> {
        let (mut search, mut neighbours) = (Dijkstra::default(), Neighbours::new(meter, graph)?);
        search.reset(meter, graph.len())?;
        for &start in &groups[0] {
            search.relax(meter, start as usize, Weight::ZERO, ())?;
        }
        while let Some((node, uses, ())) = search.settle(meter)? {
            for &next in neighbours.of(meter, node as NodeId)? {
                let more = Weight::whole((!graph.is_room(next)).into());
                search.relax(meter, next as usize, uses + more, ())?;
            }
        }
        for (place, nodes) in self.places.iter_mut().zip(groups).skip(self.first_pickup) {
            place.depth = search.distance(nodes[0] as usize).as_whole().unwrap_or(u64::MAX);
        }
        self.places[self.first_pickup..].sort_by_key(|place| place.depth);
        Ok(())
    }

    pub fn required_set(&self) -> Set {
        (1 << self.required) - 1
    }

    /// The terminals that have this node and no other, if it is a room.
    #[inline]
    pub fn held_by(&self, node: NodeId) -> Set {
        self.in_room.get(node as usize).copied().unwrap_or(0)
    }

    /// The required terminals of a set, by their numbers.
    pub fn required_in(&self, set: Set) -> impl Iterator<Item = usize> + use<> {
        ones(set & self.required_set())
    }

    /// Whether one who has fetched so many pickups could come to this one.
    pub fn can_fetch(&self, pickup: &Place, fetched: u64) -> bool {
        self.purse.is_some_and(|purse| pickup.depth <= purse.held + fetched)
    }

    /// The most effort that the pickups of a set of terminals could pay for.
    pub fn most_effort(&self, set: Set) -> u64 {
        let Some(Purse { held, effort_of_a_use }) = self.purse else { return u64::MAX };
        let pickups = self.places[self.first_pickup..].iter();
        let within = pickups.filter(|pickup| pickup.terminal & !set == 0);
        let fetched = within.fold(0, |count, next| count + u64::from(self.can_fetch(next, count)));
        (held + fetched).saturating_mul(effort_of_a_use)
    }

    /// How many pickups a plan of this effort must fetch.
    pub fn pickups_for(&self, effort: u64) -> u64 {
        let lacking =
            |purse: Purse| effort.div_ceil(purse.effort_of_a_use).saturating_sub(purse.held);
        self.purse.map_or(0, lacking)
    }
}

/// The purse and the cells that add to it, if all tools spend one item, and few cells give it.
fn purse(task: &Task) -> Option<(Purse, Vec<Cell>)> {
    let (grid, item) = (&task.grid, task.grid.tools.first()?.spends?);
    if grid.tools.iter().any(|tool| tool.spends != Some(item)) {
        return None;
    }
    let givers = grid.cells().filter(|&cell| grid.terrain(cell).gives == Some(item));
    let mut cells: Vec<_> = givers.collect();
    let mut held = u64::from(task.holding[usize::from(item)]);
    if cells.len() > MOST_PICKUPS {
        held += std::mem::take(&mut cells).len() as u64;
    }
    let effort_of_a_use = grid.tools.iter().map(|tool| tool.effort).max()?;
    Some((Purse { held, effort_of_a_use }, cells))
}
